package dev.sidedesk.terminal.shell;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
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
public final class ShellCommand {
  private final Shell shell;
  private final Prompts.Command command;

  /** Waits for an empty prompt that can take the line, or throws with nothing typed. */
  public static void awaitPrompt(Shell shell, String line, Call call) {
    // A prompt may be a moment away: the shell is starting, or the last command is ending.
    double patience =
        shell.state() == Prompts.State.STARTING
            ? 15
            : shell.state() == Prompts.State.RUNNING ? 1 : 3;
    shell
        .changed()
        .await(
            call,
            Deadline.in(patience),
            () -> shell.hasEnded() || shell.state() == Prompts.State.WAITING);
    if (shell.state() != Prompts.State.WAITING || shell.hasEnded()) {
      throw new Failure(
          ErrorCode.NO_PROMPT,
          "No shell prompt is waiting, so nothing was typed. "
              + (shell.state() == Prompts.State.WANTS_MORE
                  ? "The shell wants the rest of an earlier line. "
                  : "A program is still running. ")
              + "Use \"input\" to talk to it, \"keys\": [\"Ctrl+C\"] to stop it, or another terminal.");
    }
    if (shell.locked((prompts, _) -> prompts.typedAtPrompt())) {
      // Whatever stands at the prompt would be joined to the command. Ctrl+Y brings it back.
      shell.type("\005\025");
      call.reply().say("Cleared what had been typed at the prompt.");
    }
    BooleanSupplier brackets =
        () -> shell.locked((_, emulator) -> emulator.screen().modes().has(Modes.BRACKETED_PASTE));
    if (line.contains("\n") || line.contains("\t"))
      shell.changed().await(call, Deadline.in(1), brackets);
    if (line.contains("\n") && !brackets.getAsBoolean()) {
      throw new Failure(
          ErrorCode.NO_PASTE,
          "This shell does not take several lines as one unit, so nothing was typed. Join them with ; or &&.");
    }
  }

  /** Enters the line. {@link #awaitPrompt} comes first. */
  public ShellCommand(Shell shell, String line) {
    this.shell = shell;
    command = shell.locked((prompts, _) -> prompts.follow());
    shell.type(
        shell.locked((_, emulator) -> KeyEncoder.paste(line, emulator.screen().modes())) + "\r");
  }

  /** Whether the command is over, one way or another. */
  public boolean isOver() {
    return shell.hasEnded()
        || shell.locked((prompts, _) ->
            command.exitCode != null || prompts.state() == Prompts.State.WANTS_MORE);
  }

  /** Puts the output so far in the reply, with the exit code if there is one, which it returns. */
  public @Nullable Integer report(Call call) {
    boolean unfinished = shell.state() == Prompts.State.WANTS_MORE && !shell.hasEnded();
    String output =
        shell.locked((prompts, _) -> {
          prompts.takeOutput();
          prompts.unfollow();
          return requireNonNullElse(command.output, "");
        });
    call.reply().block(output).fields().put("output", output);
    if (unfinished) {
      shell.type("\003");
      shell.changed().await(call, Deadline.in(2), () -> shell.state() == Prompts.State.WAITING);
      throw new Failure(
          ErrorCode.INCOMPLETE,
          "The shell found the command incomplete or wrong, as with an open quote or bracket. It was cancelled with Ctrl+C.");
    }
    Integer code =
        shell.locked((_, _) -> Optional.ofNullable(command.exitCode)).orElse(shell.exitCode());
    if (code != null) call.reply().fields().put("exit_code", code);
    return code;
  }
}
