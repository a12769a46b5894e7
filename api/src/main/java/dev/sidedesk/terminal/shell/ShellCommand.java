package dev.sidedesk.terminal.shell;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.tab.Call;
import dev.sidedesk.terminal.keeper.Pty;
import dev.sidedesk.terminal.screen.Emulator;
import dev.sidedesk.terminal.screen.Modes;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Enters one command at a shell's prompt, literally, and takes its output and exit code from the
 * prompt marks.
 */
public final class ShellCommand {
  private static final long FIRST_LOOK_MILLIS = 300;

  /**
   * A trace of our hooks that could not be silenced, as under {@code set -v} or {@code fish_trace}.
   */
  private static final Pattern TRACED_HOOK =
      Pattern.compile("(?m)(\\{ |-+> |\\+)__sidedesk_[a-z]+\\b.*\\n?");

  private final Shell shell;
  private final Call call;
  private final String line;
  private final Prompts.EnteredCommand command;

  /** The output from before the sync key was sent, which makes a shell redraw its prompt. */
  private @Nullable String beforeProbe;

  /** Why the wait for a command ended before the command did. */
  public sealed interface Pause {}

  public record NeedsInput(String program) implements Pause {}

  public record NewShell(String name) implements Pause {}

  /** Enters the line. {@link PromptWait#await} comes first. */
  public ShellCommand(Shell shell, String line, Call call) {
    this.shell = shell;
    this.call = call;
    this.line = line;
    Dialect dialect = shell.withPrompts(Prompts::dialect);

    if (dialect == Dialect.FISH || isBlock()) awaitPasteMode(dialect);
    String keys = shell.locked(emulator -> dialect.keys(line, emulator.screen().modes()));
    // Where no mark may start the output, the line feed after the echo does. So that must be the
    // next.
    boolean enterApart =
        dialect == Dialect.BASH3 || (dialect == Dialect.BASH && line.contains("\n"));
    if (enterApart) {
      shell.send(keys);
      awaitEcho();
    }
    command =
        shell.withPrompts(prompts -> {
          if (!prompts.isSynced() || prompts.state() != Prompts.ShellState.WAITING)
            throw new Failure(
                ErrorCode.NO_PROMPT,
                "Someone else typed in the terminal just then, so the command was not entered. Try again, or use another terminal.");
          shell.send((enterApart ? "" : keys) + dialect.enter());
          return prompts.follow();
        });
  }

  private boolean isBlock() {
    return line.contains("\n") || line.contains("\t");
  }

  /** Fish would expand abbreviations in text that was typed and not pasted. */
  private void awaitPasteMode(Dialect dialect) {
    if (dialect != Dialect.FISH && dialect != Dialect.PLAIN) return;
    BooleanSupplier brackets =
        () -> shell.locked(emulator -> emulator.screen().modes().has(Modes.BRACKETED_PASTE));
    if (!shell.changed().await(call.deadline().inner(1), brackets) && isBlock())
      throw new Failure(
          ErrorCode.NO_PASTE,
          "This shell does not take several lines or a tab as one unit, so nothing was typed. Join them with ; or &&.");
  }

  private void awaitEcho() {
    String last = Text.squeeze(line.substring(line.lastIndexOf('\n') + 1));
    String end = last.substring(Math.max(0, last.length() - 20));
    Function<Emulator, Boolean> echoed =
        emulator -> Text.squeeze(emulator.screen().cursorParagraph()).endsWith(end);
    BooleanSupplier done =
        () -> shell.quietMillis() > 150 || (shell.quietMillis() > 8 && shell.locked(echoed));
    shell.changed().poll(call.deadline().inner(5), 3, done);
  }

  /** Whether the command is over, one way or another. */
  public boolean isOver() {
    return shell.hasEnded()
        || shell.withPrompts(
            prompts -> command.over || prompts.state() == Prompts.ShellState.WANTS_MORE);
  }

  /** Waits for the command's end, or until it plainly will not end by itself. */
  public Optional<Pause> await(Deadline deadline) {
    Foreground earlier = null;
    while (!deadline.passed()) {
      long quiet = shell.quietMillis();
      double pause = quiet < 3000 ? 0.15 : 1;
      if (shell.changed().await(deadline.atMost(pause), this::isOver)) break;
      Foreground now =
          shell.quietMillis() < FIRST_LOOK_MILLIS ? null : Foreground.of(shell).orElse(null);
      // Two looks, since one may catch a program between its steps.
      if (now != null && now.equals(earlier) && !isOver()) {
        if (now.isShell()) {
          PromptWait.Probe probe = probe(now);
          if (isOver()) break;
          if (probe == PromptWait.Probe.IGNORED) return Optional.of(new NewShell(now.shell()));
          if (probe == PromptWait.Probe.ANSWERED) return Optional.of(new NeedsInput(now.name()));
        } else if (now.awaitsInput()) return Optional.of(new NeedsInput(now.name()));
      }
      earlier = now;
    }
    return Optional.empty();
  }

  private PromptWait.Probe probe(Foreground found) {
    // Its last line is the prompt that has no marks.
    beforeProbe =
        shell.locked(_ ->
            command.output != null
                ? command.output
                : Prompts.printed(command).replaceFirst("\\n?.*\\z", ""));
    return new PromptWait(shell, call).probe(found);
  }

  /** Puts the output so far in the reply, with the exit code if there is one, which it returns. */
  public @Nullable Integer report() {
    boolean unfinished =
        !command.over && shell.state() == Prompts.ShellState.WANTS_MORE && !shell.hasEnded();
    String printed =
        shell.withPrompts(prompts -> {
          String text = command.output != null ? command.output : Prompts.printed(command);
          prompts.unfollow();
          return requireNonNullElse(beforeProbe, text);
        });
    String output =
        printed.contains("__sidedesk_")
            ? TRACED_HOOK.matcher(printed).replaceAll("").stripTrailing()
            : printed;
    call.reply().output(output);
    if (unfinished) cancel();
    if (shell.withPrompts(
        prompts ->
            command.over
                && !command.hooked
                && prompts.dialect().isBash()
                && prompts.state() == Prompts.ShellState.WAITING)) shell.send(Dialect.REPAIR_KEY);
    Integer code =
        shell.locked(_ -> Optional.ofNullable(command.exitCode)).orElse(shell.exitCode());
    if (code != null && code == Pty.LOST)
      throw new Failure(
          ErrorCode.NO_KEEPER,
          "The process that held the terminal died, so the command has no exit code and may not have finished. Open another terminal.");
    if (code == null && command.over)
      throw new Failure(
          ErrorCode.NO_PROMPT,
          "The shell is back at its prompt but gave no exit code, as after Ctrl+C there. Check the effect before repeating the command.");
    // After nothing but comments a shell still holds the code of the command before.
    if (code != null
        && output.isEmpty()
        && line.lines().allMatch(each -> each.isBlank() || each.strip().startsWith("#"))) code = 0;
    if (code != null) call.reply().fields().put("exit_code", code);
    return code;
  }

  private void cancel() {
    shell.noteUnreadInput();
    // A Ctrl+C that comes while the shell is still drawing its prompt can be lost.
    for (int attempt = 0;
        attempt < 4 && shell.state() != Prompts.ShellState.WAITING && !shell.hasEnded();
        attempt++) {
      call.deadline().sleep(20);
      shell.send("\003");
      shell
          .changed()
          .await(call.deadline().inner(0.7), () -> shell.state() == Prompts.ShellState.WAITING);
    }
    throw new Failure(
        ErrorCode.INCOMPLETE,
        "The shell found the command incomplete or wrong, as with an open quote or bracket. It was cancelled with Ctrl+C.");
  }
}
