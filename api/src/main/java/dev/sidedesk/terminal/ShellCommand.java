package dev.sidedesk.terminal;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Deadline;
import dev.sidedesk.terminal.screen.KeyEncoder;
import dev.sidedesk.terminal.screen.Modes;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Enters one command at a shell's prompt, as typed, and takes its output and exit code from the
 * prompt marks.
 */
final class ShellCommand {
  private final Session session;
  private final Prompts.Command command;
  private final Echo echo;

  ShellCommand(Session session, String text, Call call) {
    this.session = session;
    // A prompt may be a moment away: the shell is starting, or the last command is ending.
    double patience =
        session.state() == Prompts.State.STARTING
            ? 15
            : session.state() == Prompts.State.RUNNING ? 1 : 3;
    session
        .changed()
        .await(
            call,
            Deadline.in(patience),
            () -> session.hasEnded() || session.state() == Prompts.State.WAITING);
    if (session.state() != Prompts.State.WAITING || session.hasEnded()) {
      throw new Failure(
          ErrorCode.NO_PROMPT,
          "No shell prompt is waiting, so nothing was typed. "
              + (session.state() == Prompts.State.WANTS_MORE
                  ? "The shell wants the rest of an earlier line. "
                  : "A program is still running. ")
              + "Use \"input\" to talk to it, \"keys\": [\"Ctrl+C\"] to stop it, or another terminal.");
    }
    if (session.locked(_ -> session.prompts().typedAtPrompt())) {
      // Whatever stands at the prompt would be joined to the command. Ctrl+Y brings it back.
      session.type("\005\025");
      call.reply().say("Cleared what had been typed at the prompt.");
    }
    String line = text.strip();
    BooleanSupplier brackets =
        () -> session.locked(emulator -> emulator.screen().modes().has(Modes.BRACKETED_PASTE));
    if (line.contains("\n") || line.contains("\t"))
      session.changed().await(call, Deadline.in(1), brackets);
    if (line.contains("\n") && !brackets.getAsBoolean()) {
      throw new Failure(
          ErrorCode.NO_PASTE,
          "This shell does not take several lines as one unit, so nothing was typed. Join them with ; or &&.");
    }
    echo =
        Typist.mark(
            session,
            line.lines().map(Text::squeeze).filter(each -> !each.isEmpty()).toList(),
            !line.contains("\n"));
    command = session.locked(_ -> session.prompts().follow());
    session.type(
        session.locked(emulator -> KeyEncoder.paste(line, emulator.screen().modes())) + "\r");
  }

  Echo echo() {
    return echo;
  }

  /** Whether the command is over, one way or another. */
  boolean isOver() {
    return session.hasEnded()
        || session.locked(
            _ -> command.exitCode != null || session.prompts().state() == Prompts.State.WANTS_MORE);
  }

  /** Puts the output so far in the reply, with the exit code if there is one, which it returns. */
  @Nullable Integer report(Call call) {
    boolean unfinished = session.state() == Prompts.State.WANTS_MORE && !session.hasEnded();
    String output =
        session.locked(_ -> {
          session.prompts().takeOutput();
          session.prompts().unfollow();
          return requireNonNullElse(command.output, "");
        });
    call.reply().block(output).fields().put("output", output);
    if (unfinished) {
      session.type("\003");
      session.changed().await(call, Deadline.in(2), () -> session.state() == Prompts.State.WAITING);
      throw new Failure(
          ErrorCode.INCOMPLETE,
          "The shell found the command incomplete or wrong, as with an open quote or bracket. It was cancelled with Ctrl+C.");
    }
    Integer code =
        session.locked(_ -> Optional.ofNullable(command.exitCode)).orElse(session.exitCode());
    if (code != null) call.reply().fields().put("exit_code", code);
    return code;
  }
}
