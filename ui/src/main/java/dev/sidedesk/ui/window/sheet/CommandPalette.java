package dev.sidedesk.ui.window.sheet;

import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.spring;
import static dev.sidedesk.ui.look.Parts.styled;

import atlantafx.base.controls.CustomTextField;
import dev.sidedesk.desk.owner.Owners;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.ui.look.SymbolLabel;
import dev.sidedesk.ui.look.TabNames;
import dev.sidedesk.ui.look.Wording;
import dev.sidedesk.ui.window.command.Shortcut;
import dev.sidedesk.ui.window.command.WindowCommands;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Every command, tab and recent project, found by typing a few of its words. */
public final class CommandPalette extends VBox {
  record PaletteItem(String title, String hint, Runnable action) {}

  private final WindowCommands window;
  private final List<PaletteItem> entries = new ArrayList<>();
  private final CustomTextField query =
      named(new CustomTextField(), "Type a command, a tab or a project");
  private final ListView<PaletteItem> matches = new ListView<>();
  private Runnable close = () -> {};

  public CommandPalette(WindowCommands window) {
    this.window = window;
    Owners owners = window.actions().desk().owners();
    for (Tab tab : owners.tabs())
      entries.add(
          new PaletteItem(TabNames.of(tab), owners.of(tab).label(), () -> window.select(tab)));
    for (Shortcut each : EnumSet.complementOf(EnumSet.of(Shortcut.PALETTE)))
      entries.add(new PaletteItem(each.title(), each.keys(), () -> window.perform(each)));
    for (Path folder : owners.recent().folders()) {
      String title = "Open " + Wording.folder(folder, owners.env());
      entries.add(new PaletteItem(title, "Recent", () -> window.openProject(folder)));
    }
    query.setPromptText(query.getAccessibleText());
    query.setLeft(new FontIcon(Feather.SEARCH));
    query.textProperty().subscribe(this::filter);
    query.addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
    matches.setFocusTraversable(false);
    matches.setPlaceholder(label("Nothing matches", "muted"));
    matches.setCellFactory(_ -> new ItemCell());
    styled(this, "sheet", "palette").getChildren().addAll(query, matches);
    setMaxSize(520, 380);
  }

  public void show() {
    close = window.actions().sheets().show(this, Pos.TOP_CENTER, true, () -> {});
    query.requestFocus();
  }

  private void filter(String text) {
    matches.getItems().setAll(matching(entries, text));
    matches.getSelectionModel().selectFirst();
  }

  /**
   * The commands whose title and hint hold every word, those whose title starts with the text
   * first.
   */
  static List<PaletteItem> matching(List<PaletteItem> commands, String text) {
    String typed = text.strip().toLowerCase(Locale.ROOT);
    return commands.stream()
        .filter(each ->
            Stream.of(typed.split(" +"))
                .allMatch((each.title() + " " + each.hint()).toLowerCase(Locale.ROOT)::contains))
        .sorted(
            Comparator.comparing(each -> !each.title().toLowerCase(Locale.ROOT).startsWith(typed)))
        .toList();
  }

  private void onKey(KeyEvent event) {
    switch (event.getCode()) {
      case DOWN -> matches.getSelectionModel().selectNext();
      case UP -> matches.getSelectionModel().selectPrevious();
      case ENTER -> run(matches.getSelectionModel().getSelectedItem());
      case ESCAPE -> close.run();
      default -> {
        return;
      }
    }
    matches.scrollTo(Math.max(0, matches.getSelectionModel().getSelectedIndex() - 4));
    event.consume();
  }

  private void run(@Nullable PaletteItem entry) {
    if (entry == null) return;
    close.run();
    entry.action().run();
  }

  private final class ItemCell extends ListCell<PaletteItem> {
    @Override
    protected void updateItem(@Nullable PaletteItem entry, boolean empty) {
      super.updateItem(entry, empty);
      SymbolLabel title = new SymbolLabel();
      title.setText(entry == null ? "" : entry.title());
      setPrefWidth(0);
      setGraphic(
          entry == null
              ? null
              : row("match", title, spring(), label(entry.hint(), "muted", "small-text")));
      setOnMouseClicked(_ -> run(entry));
    }
  }
}
