package dev.sidedesk.terminal;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Key;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Input;
import dev.sidedesk.call.operation.Keys;
import dev.sidedesk.call.operation.Run;
import dev.sidedesk.call.operation.Wait;
import dev.sidedesk.tab.StepContext;
import dev.sidedesk.terminal.shell.PromptWait;
import dev.sidedesk.terminal.shell.Prompts;
import dev.sidedesk.terminal.shell.ShellCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One call's text, keys and commands for a terminal. It remembers where the program's answer to
 * them begins.
 */
final class TerminalInput {
  private final TerminalSession session;

  private final boolean marksPrompts;
  private @Nullable Echo echo;

  TerminalInput(TerminalSession session, boolean marksPrompts) {
    this.session = session;

    this.marksPrompts = marksPrompts;
  }

  /** The echo of the call's latest input, if it gave any. */
  Optional<Echo> echo() {
    return Optional.ofNullable(echo);
  }

  private void requireRunning(StepContext context) {
    if (session.hasEnded())
      throw new Failure(
          ErrorCode.EXITED,
          "The program in "
              + context.tabId()
              + " has ended, so nothing was typed. Open another terminal. To restart a server in one tab, open a shell and start it with \"run\" and \"wait_for\".");
  }

  /**
   * Whether the program reads lines with echo off, as for a password. Where the keeper does not
   * say, it might.
   */
  private boolean isHidden() {
    return session.state() != Prompts.ShellState.WAITING
        && session.ttyState(false).map(tty -> tty.canonical() && !tty.echo()).orElse(true);
  }

  TerminalResult type(Input input, StepContext context) {
    requireRunning(context);
    session.setPersonHasLine(false);
    String text = context.reveal(input.input(), null);
    boolean hidden = isHidden();
    if (hidden) context.hidePassword(input.input());
    else context.allowRecording(input.input());
    if (!text.equals(input.input())) new PromptWait(session, context.call()).keepLineFromHistory();
    Echo typed = Typist.input(session, text, context.call());
    echo = typed;
    session.setLastTyped(typed.typed());
    if (!context.step().has(Keys.class)) settle(context);
    return new TerminalResult.Typed(input.input(), hidden);
  }

  TerminalResult press(Keys pressed, StepContext context) {
    boolean followsText = context.step().has(Input.class);
    if (!followsText) requireRunning(context);
    session.setPersonHasLine(false);
    List<Key> keys = pressed.keys();
    String letters = Text.squeeze(String.join("", pressed.texts()));
    boolean hidden = !pressed.texts().isEmpty() && isHidden();
    if (!hidden) pressed.texts().forEach(context::allowRecording);
    if (!followsText)
      echo =
          Typist.mark(
              session,
              letters.length() > 1 ? List.of(letters) : List.of(),
              keys.getFirst().name().equals("Enter")
                  && session.state() == Prompts.ShellState.WAITING);
    Typist.keys(session, keys, followsText, context.call());
    settle(context);
    return new TerminalResult.Pressed(pressed, hidden);
  }

  /** Gives the program a moment to answer, unless the step says what to wait for. */
  private void settle(StepContext context) {
    if (echo != null && context.step().waitAfterActions().isEmpty())
      session.settle(context.call(), echo.from(), 40, 0.5);
  }

  List<TerminalResult> run(Run run, StepContext context) {
    requireRunning(context);

    HalfTypedLine persons = new HalfTypedLine(session);
    String line =
        new PromptWait(session, context.call())
            .await(context.reveal(run.run(), null).strip(), marksPrompts);
    persons.noteCleared(context.deadline());
    context.allowRecording(run.run());
    Echo typed =
        Typist.mark(
            session,
            line.lines().map(Text::squeeze).filter(each -> !each.isEmpty()).toList(),
            !line.contains("\n"));
    echo = typed;
    session.setLastTyped(typed.typed());
    ShellCommand command = new ShellCommand(session, line, context.call());
    Optional<Wait> wait = context.step().waitAfterActions();
    Deadline deadline = context.deadline();
    List<TerminalResult> results = new ArrayList<>();
    Integer code;
    Optional<ShellCommand.Pause> pause;
    try {
      // With a wait the command may be a server, which is not expected to end.
      wait.ifPresent(each ->
          results.addAll(OutputWait.all(each, session, typed, command::isOver, context.call())));
      pause =
          context
              .call()
              .whileWaiting(
                  () -> command.await(wait.isPresent() ? deadline.inner(0.05) : deadline));
      if (command.isOver())
        session
            .changed()
            .await(
                context.call().deadline().inner(0.2),
                () -> session.hasEnded() || session.state() != Prompts.ShellState.DONE);
    } finally {
      code = command.report();
    }
    if (code != null) persons.putBack(context.call().deadline());
    if (code == null && pause.isPresent()) {
      results.add(paused(pause.get(), run));
      return results;
    }
    if (code == null && wait.isEmpty())
      throw new Failure(
          ErrorCode.TIMEOUT,
          "The command is still running after "
              + deadline
              + ". Wait for it with \"wait_for\", or stop it with \"keys\": [\"Ctrl+C\"].");

    results.add(new TerminalResult.Ran(run.run(), code));
    return results;
  }

  private static TerminalResult paused(ShellCommand.Pause pause, Run run) {
    return switch (pause) {
      case ShellCommand.NewShell(String name) -> new TerminalResult.EnteredShell(run.run(), name);
      case ShellCommand.NeedsInput(String program) ->
          throw new Failure(
              ErrorCode.NEEDS_INPUT,
              "The command is still running: "
                  + Text.line(program, 40)
                  + " is waiting for input. Answer with \"input\" or \"keys\" (q leaves a pager), or stop it with \"keys\": [\"Ctrl+C\"].");
    };
  }
}
