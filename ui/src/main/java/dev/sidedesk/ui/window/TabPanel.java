package dev.sidedesk.ui.window;

import static dev.sidedesk.ui.look.Parts.*;

import dev.sidedesk.desk.Control;
import dev.sidedesk.desk.Owner;
import dev.sidedesk.desk.Question;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.terminal.TerminalTab;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * One tab in the window: its bar, what an agent asks there, whether the project is held, and its
 * content.
 */
final class TabPanel extends VBox {
  private final dev.sidedesk.tab.Tab tab;
  private final Owner owner;
  private final TabBody body;
  private final Label heldWords = label("");
  private final HBox held;
  private final Label question = paragraph("", "strong");
  private final TextField answer = field("Your answer, if any");
  private final HBox asking;

  TabPanel(dev.sidedesk.tab.Tab tab, Owner owner, MainWindow window) {
    this.tab = tab;
    this.owner = owner;
    body =
        tab instanceof PageTab page
            ? new PageBody(page, owner, window)
            : new TerminalBody((TerminalTab) tab, owner, window);
    HBox bar = row("bar", body.tools().toArray(Node[]::new));
    bar.getChildren()
        .addAll(
            icon(Feather.MESSAGE_SQUARE, Shortcut.COMMENT.tip(), body::comment),
            icon(Feather.COLUMNS, Shortcut.SPLIT.tip(), () -> window.toggleSplit(tab)),
            icon(Feather.X, Shortcut.CLOSE.tip(), () -> window.close(tab)));
    held =
        row(
            "notice",
            heldWords,
            spring(),
            button("Resume", () -> window.control(owner, Control.OPEN), "small"));
    answer.setOnAction(_ -> answer());
    answer.setMinWidth(120);
    asking =
        styled(
            row(
                "notice",
                new FontIcon(Feather.HELP_CIRCLE),
                question,
                answer,
                button("Done", this::answer, "accent")),
            "ask");
    setVgrow(body.content(), Priority.ALWAYS);
    setMinWidth(240);
    getChildren().addAll(bar, held, asking, body.content());
    focusWithinProperty()
        .addListener((_, _, within) -> {
          if (within) window.turnedTo(tab);
        });
  }

  TabBody body() {
    return body;
  }

  private Optional<Question> asked() {
    return owner.questions().stream().filter(each -> each.tab().equals(tab)).findFirst();
  }

  private void answer() {
    asked().ifPresent(open -> open.answer().complete(answer.getText().strip()));
    answer.clear();
    body.focus();
  }

  void refresh() {
    shown(held, owner.control() != Control.OPEN);
    heldWords.setText(
        owner.control() == Control.READ_ONLY
            ? "Read-only: agents can look but not act."
            : "Paused: agents' calls in this project are refused.");
    shown(asking, asked().isPresent());
    asked().ifPresent(open -> question.setText(open.words()));
    body.refresh();
  }
}
