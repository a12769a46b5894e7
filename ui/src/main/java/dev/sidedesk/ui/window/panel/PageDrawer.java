package dev.sidedesk.ui.window.panel;

import static dev.sidedesk.ui.look.Parts.field;
import static dev.sidedesk.ui.look.Parts.icon;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.spring;
import static dev.sidedesk.ui.look.Parts.styled;

import dev.sidedesk.page.PageTab;
import dev.sidedesk.page.PageView;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.fx.Ticker;
import java.util.List;
import java.util.Locale;
import javafx.css.PseudoClass;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A page's console and network log, below it. */
final class PageDrawer extends VBox {
  private final PageTab tab;
  private final ListView<PageView.LogEntry> lines = named(new ListView<>(), "Log entries");
  private final TextArea details = named(new TextArea(), "Details");
  private final TextField filter = field("Filter");
  private final ToggleButton network = named(new ToggleButton("Network"), "Network");
  private final Ticker ticker = new Ticker(300, this::tick);
  private List<?> shownFor = List.of();

  PageDrawer(PageTab tab, Runnable close) {
    this.tab = tab;
    ToggleButton console = named(new ToggleButton("Console"), "Console");
    ToggleGroup group = new ToggleGroup();
    for (ToggleButton each : List.of(console, network)) {
      styled(each, "tool").setToggleGroup(group);
      each.setMinWidth(USE_PREF_SIZE);
      each.setOnAction(_ -> {
        each.setSelected(true);
        ticker.wake();
      });
    }
    console.setSelected(true);
    filter.setMaxWidth(200);
    filter.textProperty().addListener(_ -> ticker.wake());
    lines.setPlaceholder(label("Nothing yet", "muted"));
    lines.setCellFactory(_ -> new LogCell());
    lines
        .getSelectionModel()
        .selectedItemProperty()
        .subscribe(entry -> {
          shown(details, entry != null);
          details.setText(entry == null ? "" : entry.details());
        });
    details.setEditable(false);
    details.setWrapText(true);
    details.setPrefWidth(360);
    HBox.setHgrow(lines, Priority.ALWAYS);
    HBox body = new HBox(lines, details);
    setVgrow(body, Priority.ALWAYS);
    styled(this, "drawer")
        .getChildren()
        .addAll(
            row(
                "toolbar",
                console,
                network,
                spring(),
                filter,
                icon(Feather.X, "Close the drawer", close)),
            body);
  }

  void setFollowing(boolean following) {
    if (following) ticker.wake();
    else ticker.stop();
  }

  private boolean tick() {
    boolean requests = network.isSelected();
    String wanted = filter.getText().toLowerCase(Locale.ROOT);
    List<?> state = List.of(tab.view().logState(), requests, wanted);
    if (state.equals(shownFor)) return false;
    shownFor = state;
    Thread.startVirtualThread(() -> {
      List<PageView.LogEntry> entries =
          (requests
                  ? tab.view().requests().stream()
                  : tab.view().console().stream()
                      .map(line ->
                          new PageView.LogEntry(
                              line, line.matches("(?s)(error|exception).*"), line)))
              .filter(entry -> entry.line().toLowerCase(Locale.ROOT).contains(wanted))
              .toList();
      Fx.later(() -> {
        if (state.equals(shownFor)) show(entries);
      });
    });
    return true;
  }

  private void show(List<PageView.LogEntry> entries) {
    PageView.LogEntry chosen = lines.getSelectionModel().getSelectedItem();
    lines.getItems().setAll(entries);
    if (chosen != null && entries.contains(chosen)) lines.getSelectionModel().select(chosen);
    else lines.scrollTo(entries.size() - 1);
  }

  private static final class LogCell extends ListCell<PageView.LogEntry> {
    @Override
    protected void updateItem(PageView.@Nullable LogEntry entry, boolean empty) {
      super.updateItem(entry, empty);
      setPrefWidth(0);
      setText(entry == null ? null : entry.line());
      pseudoClassStateChanged(
          PseudoClass.getPseudoClass("failed"), entry != null && entry.failed());
    }
  }
}
