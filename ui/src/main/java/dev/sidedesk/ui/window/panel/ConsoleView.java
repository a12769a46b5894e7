package dev.sidedesk.ui.window.panel;

import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.styled;

import atlantafx.base.controls.CustomTextField;
import dev.sidedesk.base.Text;
import dev.sidedesk.page.PageTools;
import dev.sidedesk.page.state.ConsoleHistory;
import dev.sidedesk.ui.fx.Fx;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javafx.css.PseudoClass;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A page's console, with a prompt. */
final class ConsoleView extends VBox {
  private final ListView<ConsoleHistory.Line> lines = named(new ListView<>(), "Log entries");
  private final TextArea details = PageDrawer.details();
  private final CustomTextField prompt =
      named(styled(new CustomTextField(), "prompt"), "Run JavaScript in the page");
  private final List<String> entered = new ArrayList<>();
  private int recalled;

  /** {@code onChange} runs, on the FX thread, when the prompt has added a line. */
  ConsoleView(PageTools tools, Runnable onChange) {
    lines.setPlaceholder(label("Nothing yet", "muted"));
    lines.setCellFactory(_ -> new LineCell());
    lines
        .getSelectionModel()
        .selectedItemProperty()
        .subscribe(line -> {
          shown(details, line != null);
          details.setText(line == null ? "" : (line.text() + "\n" + line.stack()).strip());
        });
    prompt.setPromptText(prompt.getAccessibleText());
    prompt.setLeft(new FontIcon(Feather.CHEVRON_RIGHT));
    prompt.setOnAction(_ -> {
      if (prompt.getText().isBlank()) return;
      entered.add(prompt.getText());
      recalled = entered.size();
      lines.getSelectionModel().clearSelection();
      var _ = tools.evaluate(prompt.getText()).thenRun(() -> Fx.later(onChange));
      prompt.clear();
      onChange.run();
    });
    prompt.addEventFilter(KeyEvent.KEY_PRESSED, this::recall);
    HBox.setHgrow(lines, Priority.ALWAYS);
    HBox body = new HBox(lines, details);
    body.setMinHeight(0);
    setVgrow(body, Priority.ALWAYS);
    getChildren().addAll(body, prompt);
  }

  private void recall(KeyEvent event) {
    if (event.getCode() != KeyCode.UP && event.getCode() != KeyCode.DOWN) return;
    recalled = Math.clamp(recalled + (event.getCode() == KeyCode.UP ? -1L : 1L), 0, entered.size());
    prompt.setText(recalled < entered.size() ? entered.get(recalled) : "");
    prompt.end();
    event.consume();
  }

  void show(List<ConsoleHistory.Line> now) {
    if (now.equals(lines.getItems())) return;
    ConsoleHistory.Line chosen = lines.getSelectionModel().getSelectedItem();
    lines.getItems().setAll(now);
    if (chosen != null && now.contains(chosen)) lines.getSelectionModel().select(chosen);
    else lines.scrollTo(now.size() - 1);
  }

  private static final class LineCell extends ListCell<ConsoleHistory.Line> {
    @Override
    protected void updateItem(ConsoleHistory.@Nullable Line line, boolean empty) {
      super.updateItem(line, empty);
      setPrefWidth(0);
      setText(line == null ? null : words(line));
      for (ConsoleHistory.Kind kind : ConsoleHistory.Kind.values())
        pseudoClassStateChanged(
            PseudoClass.getPseudoClass(kind.name().toLowerCase(Locale.ROOT)),
            line != null && line.kind() == kind);
    }

    private static String words(ConsoleHistory.Line line) {
      String text = Text.line(line.text(), 400);
      return switch (line.kind()) {
        case NAVIGATED -> "Went to " + text;
        case ENTERED -> "› " + text;
        case RESULT -> "‹ " + text;
        case LOGGED, ERROR ->
            text + line.stack().lines().findFirst().map(place -> " at " + place).orElse("");
      };
    }
  }
}
