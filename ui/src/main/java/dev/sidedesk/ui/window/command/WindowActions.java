package dev.sidedesk.ui.window.command;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.CloseRequest;
import dev.sidedesk.call.FinishedReply;
import dev.sidedesk.call.OpenRequest;
import dev.sidedesk.call.Request;
import dev.sidedesk.desk.Desk;
import dev.sidedesk.desk.owner.Control;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.terminal.TerminalTab;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.look.Parts;
import dev.sidedesk.ui.look.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.MenuItem;
import org.jspecify.annotations.Nullable;

/** What the window asks of the desk for the person. Nothing here waits on the FX thread. */
public record WindowActions(Desk desk, Sheets sheets) {
  /** Every project's tabs, in the sidebar's order. */
  public List<Tab> allTabs() {
    return desk.owners().tabs();
  }

  public Owner ownerOf(Tab tab) {
    return desk.owners().of(tab);
  }

  /** Sends a call as the person, and hands its answer to the FX thread. */
  public void submit(Owner owner, Request request, Consumer<FinishedReply> then) {
    var _ = owner.submit(request).thenAccept(answer -> Fx.later(() -> then.accept(answer)));
  }

  /** Opens a tab, or shows why not. */
  public void open(Owner owner, OpenRequest request, Consumer<Tab> then) {
    submit(
        owner,
        request,
        answer ->
            owner
                .find(answer.tab())
                .ifPresentOrElse(
                    then, () -> answer.failure().ifPresent(why -> warn(why.getMessage()))));
  }

  public void close(Tab tab) {
    confirm(
        tab instanceof TerminalTab terminal && terminal.hasRunningProgram(),
        "Close this terminal?",
        tab.title() + " is still running, and will be ended.",
        "Close",
        () -> close(ownerOf(tab), List.of(tab)));
  }

  private void close(Owner owner, List<Tab> tabs) {
    if (tabs.isEmpty()) return;
    submit(
        owner,
        new CloseRequest(null, tabs.stream().map(Tab::id).toList()),
        answer ->
            answer
                .failure()
                .filter(why -> why.is(ErrorCode.NOT_CLOSED))
                .ifPresent(why -> warn(why.getMessage())));
  }

  public void closeProject(Owner owner) {
    confirm(
        !owner.tabs().isEmpty(),
        "Close " + owner.label() + "?",
        "Its tabs close and their programs end. Its comments are kept.",
        "Close",
        () -> {
          owner.view().setKept(false);
          close(owner, owner.tabs());
        });
  }

  public void rename(Tab tab) {
    askFor("Rename this tab", "", tab.title(), "Rename", tab::rename);
  }

  /** Pauses a project's agents, or resumes them if they are restricted in any way. */
  public void togglePause(Owner owner) {
    control(owner, owner.control() == Control.OPEN ? Control.PAUSED : Control.OPEN);
  }

  public void control(Owner owner, Control control) {
    confirm(
        control == Control.STOPPED,
        "Stop " + owner.label() + "?",
        "Its tabs close and their programs end. Agents are refused until you resume it.",
        "Stop",
        () -> inBackground(() -> owner.setControl(control)));
  }

  /** The menu items that choose how far agents may go, short of stopping them. */
  public static List<MenuItem> controlChoices(Control now, Consumer<Control> set) {
    return new ArrayList<>(
        List.of(
            Parts.choice("Let agents work", now == Control.OPEN, () -> set.accept(Control.OPEN)),
            Parts.choice(
                "Read-only", now == Control.READ_ONLY, () -> set.accept(Control.READ_ONLY)),
            Parts.choice("Pause agents", now == Control.PAUSED, () -> set.accept(Control.PAUSED))));
  }

  public void quit(Runnable quit) {
    List<String> running =
        allTabs().stream()
            .filter(tab -> tab instanceof TerminalTab terminal && terminal.hasRunningProgram())
            .map(Tab::title)
            .toList();
    confirm(
        !running.isEmpty(),
        "Quit Sidedesk?",
        "This ends "
            + Text.count(running.size(), "running program")
            + ": "
            + String.join(", ", running)
            + ". Your projects and tabs come back next time.",
        "Quit",
        quit);
  }

  /** Runs work that may wait, and shows the person its failure. */
  public void inBackground(Runnable work) {
    Fx.inBackground(work, this::warn);
  }

  public void confirm(boolean needed, String title, String words, String yes, Runnable action) {
    if (needed) askFor(title, words, null, yes, _ -> action.run());
    else action.run();
  }

  /** Asks in a sheet that can be cancelled, and passes on any other answer. */
  public void askFor(
      String title, String words, @Nullable String suggestion, String yes, Consumer<String> then) {
    sheets.ask(
        title, words, suggestion, yes, true, answer -> Optional.ofNullable(answer).ifPresent(then));
  }

  public void warn(String words) {
    tell("That did not work", Wording.forPerson(words));
  }

  public void tell(String title, String words) {
    sheets.ask(title, words, null, "OK", false, _ -> {});
  }
}
