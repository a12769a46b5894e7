package dev.sidedesk.terminal.shell;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.tab.Call;
import dev.sidedesk.terminal.keeper.TtyState;
import org.jspecify.annotations.Nullable;

/**
 * Gets a shell to an empty prompt with no input unread, so that the next command to start is ours.
 */
public final class PromptWait {
  private static final long LOOK_MILLIS = 120;

  private final Shell shell;
  private final Call call;
  private @Nullable Foreground holder;
  private boolean installed;

  /** What became of the sync key. */
  enum Probe {
    ANSWERED,
    /** The shell read it and said nothing, so it has no hooks. */
    IGNORED,
    UNCLEAR
  }

  public PromptWait(Shell shell, Call call) {
    this.shell = shell;
    this.call = call;
  }

  /** Waits for a new terminal's first prompt, or until something else plainly holds it. */
  public void awaitFirst() {
    Deadline patience = call.deadline().inner(5);
    while (!awaitWaiting(patience.atMost(0.25)) && !patience.passed())
      if (shell.quietMillis() > 2 * LOOK_MILLIS
          && Foreground.of(shell)
              .filter(found -> found.awaitsInput() || found.isShell())
              .isPresent()) return;
  }

  private boolean awaitWaiting(Deadline deadline) {
    return shell
        .changed()
        .await(deadline, () -> shell.hasEnded() || shell.state() == Prompts.ShellState.WAITING);
  }

  /**
   * Returns the text to enter for a line, at a prompt that can take it, or throws with nothing of
   * it typed.
   */
  public String await(String line, boolean startedWithHooks) {
    // A prompt may be a moment away: the shell is starting, or the last command is ending.
    Deadline patience =
        call.deadline()
            .inner(
                switch (shell.state()) {
                  case STARTING -> startedWithHooks ? 15 : 1;
                  case RUNNING -> 1;
                  default -> 3;
                });
    while (!shell.hasEnded() && !patience.passed()) {
      if (shell.state() == Prompts.ShellState.WAITING) {
        if (clear(line)) return shell.withPrompts(Prompts::dialect).asOneEntry(line);
      } else if (!awaitWaiting(patience.atMost(LOOK_MILLIS / 1000.0))
          && shell.quietMillis() >= LOOK_MILLIS) {
        holder = Foreground.of(shell).orElse(null);
        if (holder == null || shell.state() == Prompts.ShellState.WANTS_MORE) continue;
        if (holder.isShell() && !installed) {
          if (install(holder)) patience = call.deadline().inner(5);
        } else if (holder.awaitsInput() && !holder.isShell() && shell.quietMillis() > 700) break;
      }
    }
    throw new Failure(
        ErrorCode.NO_PROMPT, "No shell prompt is waiting, so nothing was typed. " + reason());
  }

  private String reason() {
    if (shell.hasEnded()) return "The shell has ended. Open another terminal.";
    String remedy =
        "Use \"input\" to talk to it, \"keys\": [\"Ctrl+C\"] to stop it, or another terminal.";
    if (shell.state() == Prompts.ShellState.WANTS_MORE)
      return "The shell wants the rest of an earlier line. " + remedy;
    if (holder == null) return "A program is still running. " + remedy;
    String name = Text.line(holder.name(), 40);
    if (holder.awaitsInput() && (holder.hidesShell() || (holder.isShell() && installed)))
      return name
          + " holds the terminal, and no prompt marks can be had through it, so \"run\" cannot tell a command's output or exit code. Use \"input\" with \"wait_for\".";
    return "A program is still running ("
        + name
        + (holder.awaitsInput() ? ", which waits for input). " : "). ")
        + remedy;
  }

  /**
   * Empties the line and, where other input may be unread, has the shell confirm that it got this
   * far.
   */
  private boolean clear(String line) {
    Dialect dialect = shell.withPrompts(Prompts::dialect);
    boolean synced = shell.withPrompts(Prompts::isSynced);
    if (synced && !dialect.needsSync(line)) return true;
    // A line that was typed ahead may be about to start, and would get our keys as its input.
    if (!synced
        && (shell.quietMillis() < 25
            || (dialect != Dialect.PLAIN
                && shell.ttyState(false).filter(TtyState::canonical).isPresent()))) {
      call.deadline().sleep(5);
      return false;
    }
    long inputs = shell.withPrompts(Prompts::inputs);
    boolean halfTyped = shell.withPrompts(Prompts::typedAtPrompt);
    if (!synced) shell.send(Dialect.CLEAR_LINE);
    if (dialect != Dialect.PLAIN && !sync(call.deadline().inner(0.7))) return false;
    boolean ready =
        shell.withPrompts(prompts -> {
          if (prompts.state() == Prompts.ShellState.WAITING) prompts.synced(inputs);
          return prompts.isSynced();
        });
    if (ready && halfTyped) call.reply().say("Cleared what had been typed at the prompt.");
    return ready;
  }

  private boolean sync(Deadline deadline) {
    long before = shell.withPrompts(Prompts::answers);
    shell.send(Dialect.SYNC_KEY);
    if (!shell
        .changed()
        .await(deadline, () -> shell.withPrompts(prompts -> prompts.answers() > before)))
      return false;
    // Bash answers with its line editor off, and the kernel would echo and cut what came meanwhile.
    if (shell.withPrompts(Prompts::dialect).isBash())
      deadline.poll(1, () -> shell.ttyState(false).filter(TtyState::canonical).isEmpty());
    return true;
  }

  /**
   * Asks a shell whose line editor is active, though no mark said so, whether it has the hooks. One
   * that had lost them repairs itself.
   */
  Probe probe(Foreground found) {
    if (found.shell().equals("fish"))
      return shell.withPrompts(Prompts::isAsking) ? Probe.ANSWERED : Probe.IGNORED;
    // A shell that does not know the key may put it in its line.
    shell.noteUnreadInput();
    if (sync(call.deadline().inner(0.3))) return Probe.ANSWERED;
    return Foreground.of(shell).filter(found::equals).isPresent() ? Probe.IGNORED : Probe.UNCLEAR;
  }

  /**
   * Gives the hooks to a shell that was started later, by exec or from another. True if a prompt
   * may follow.
   */
  private boolean install(Foreground found) {
    Probe probe = probe(found);
    if (shell.state() == Prompts.ShellState.WAITING) return true;
    if (probe == Probe.ANSWERED) holder = new Foreground("the shell's own read", "", true);
    if (probe != Probe.IGNORED) return false;
    installed = true;
    String nonce = shell.withPrompts(Prompts::nonce);
    shell.send(
        Dialect.CLEAR_LINE + ShellHooks.sourceLine(found.shell(), shell.scripts(), nonce) + "\r");
    return true;
  }

  /** Keeps the line that is being typed at a waiting prompt out of the shell's history. */
  public void keepLineFromHistory() {
    if (shell.state() != Prompts.ShellState.WAITING) return;
    switch (shell.withPrompts(Prompts::dialect)) {
      case BASH, BASH3 -> sync(call.deadline().inner(2));
      case ZSH -> shell.send(Dialect.ZSH_CLAIM);
      case FISH -> {
        if (!shell.withPrompts(Prompts::typedAtPrompt)) shell.send(" ");
      }
      case PLAIN -> {}
    }
  }
}
