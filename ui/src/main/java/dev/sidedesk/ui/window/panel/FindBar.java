package dev.sidedesk.ui.window.panel;

import static dev.sidedesk.ui.look.Parts.field;
import static dev.sidedesk.ui.look.Parts.icon;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.spring;
import static dev.sidedesk.ui.look.Parts.styled;

import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The field for finding text in a tab, hidden until it is asked for. */
final class FindBar extends HBox {
  /** Looks for the text: anew for step 0, else for the next match or the one before. */
  interface Search {
    void find(String text, int step);
  }

  private final TextField field = field("Find");
  private final Label result = label("", "muted", "small-text");

  FindBar(Search search, Runnable onClosed) {
    Runnable close =
        () -> {
          shown(this, false);
          search.find("", 0);
          onClosed.run();
        };
    field.textProperty().addListener((_, _, text) -> search.find(text, 0));
    field.setOnKeyPressed(event -> {
      if (event.getCode() == KeyCode.ENTER)
        search.find(field.getText(), event.isShiftDown() ? -1 : 1);
      if (event.getCode() == KeyCode.ESCAPE) close.run();
    });
    field.setMaxWidth(260);
    result.setMinWidth(USE_PREF_SIZE);
    styled(this, "line", "toolbar")
        .getChildren()
        .addAll(
            field,
            icon(Feather.CHEVRON_UP, "Previous match", () -> search.find(field.getText(), -1)),
            icon(Feather.CHEVRON_DOWN, "Next match", () -> search.find(field.getText(), 1)),
            result,
            spring(),
            icon(Feather.X, "Close Find", close));
    shown(this, false);
  }

  void open() {
    shown(this, true);
    field.requestFocus();
    field.selectAll();
  }

  void setResult(String words) {
    result.setText(words);
  }
}
