package dev.sidedesk.ui.window.panel;

import static dev.sidedesk.ui.look.Parts.*;
import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.field;
import static dev.sidedesk.ui.look.Parts.icon;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.paragraph;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.spring;
import static dev.sidedesk.ui.look.Parts.styled;

import dev.sidedesk.desk.owner.Control;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.desk.owner.Question;
import dev.sidedesk.desktop.DesktopTab;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.terminal.TerminalTab;
import dev.sidedesk.ui.window.command.Shortcut;
import dev.sidedesk.ui.window.command.WindowActions;
import dev.sidedesk.ui.window.command.WindowCommands;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * One tab in the window: its toolbar, the notices of a pause and of an agent's question, and its
 * body.
 */
public final class TabPanel extends VBox {
  private final Tab tab;
  private final Owner owner;
  private final TabBody body;
  private final Label heldWords = label("");
  private final HBox held;
  private final Label question = paragraph("", "strong");
  private final TextField answer = field("Your answer, if any");
  private final HBox asking;
  private final Button done = button("Done", this::answer, "accent");
  private final Button deny = button("Deny", this::answer);
  private final Button allow =
      button(
          "Allow",
          () -> asked().ifPresent(open -> open.answer().complete(Question.ALLOW)),
          "accent");

  public TabPanel(Tab tab, Owner owner, WindowCommands window) {
    this.tab = tab;
    this.owner = owner;
    body =
        tab instanceof PageTab page
            ? new PageBody(page, owner, window)
            : tab instanceof DesktopTab desktop
                ? new DesktopBody(desktop, owner, window)
                : new TerminalBody((TerminalTab) tab, owner, window);
    HBox bar = row("toolbar", body.tools().toArray(Node[]::new));
    bar.getChildren()
        .addAll(
            icon(Feather.MESSAGE_SQUARE, Shortcut.COMMENT.tip(), body::comment),
            icon(Feather.COLUMNS, Shortcut.SPLIT.tip(), () -> window.perform(Shortcut.SPLIT, tab)),
            icon(Feather.X, Shortcut.CLOSE.tip(), () -> window.actions().close(tab)));
    held =
        row(
            "notice",
            heldWords,
            spring(),
            button("Resume", () -> resume(window.actions()), "small"));
    answer.setOnAction(_ -> answer());
    answer.setMinWidth(120);
    asking =
        styled(
            row("notice", new FontIcon(Feather.HELP_CIRCLE), question, answer, done, deny, allow),
            "ask");
    setVgrow(body.content(), Priority.ALWAYS);
    setMinWidth(240);
    styled(this, "tab-panel");
    getChildren().addAll(bar, held, asking, body.content());
    focusWithinProperty()
        .addListener((_, _, within) -> {
          if (within) window.setCurrent(tab);
        });
  }

  public TabBody body() {
    return body;
  }

  private void resume(WindowActions actions) {
    if (owner.control() != Control.OPEN) actions.control(owner, Control.OPEN);
    else actions.inBackground(() -> owner.setControl(tab, Control.OPEN));
  }

  private Optional<Question> asked() {
    return owner.questions().stream().filter(each -> each.tab().equals(tab)).findFirst();
  }

  private void answer() {
    asked()
        .ifPresent(open -> open.answer().complete(open.approval() ? "" : answer.getText().strip()));
    answer.clear();
    body.focus();
  }

  public void refresh() {
    Control control = owner.control() != Control.OPEN ? owner.control() : owner.control(tab);
    shown(held, control != Control.OPEN);
    heldWords.setText(
        control == Control.READ_ONLY
            ? "Read-only: agents can look but not act."
            : "Paused: agents' calls "
                + (owner.control() == Control.OPEN ? "on this tab" : "in this project")
                + " are refused.");
    boolean approval = asked().filter(Question::approval).isPresent();
    Stream.of(answer, done).forEach(each -> shown(each, !approval));
    Stream.of(deny, allow).forEach(each -> shown(each, approval));
    shown(asking, asked().isPresent());
    asked().ifPresent(open -> question.setText(open.words()));
    body.refresh();
  }
}
