package dev.sidedesk.terminal.shell;

import dev.sidedesk.terminal.screen.Capture;
import dev.sidedesk.terminal.screen.Emulator;
import org.jspecify.annotations.Nullable;

/**
 * Where a shell stands, by the marks that its hooks print. Marks without this terminal's nonce are
 * some other program's.
 */
public final class Prompts {
  public enum State {
    STARTING,
    WAITING,
    ENTERED,
    RUNNING,
    WANTS_MORE,
    DONE
  }

  private final String nonce;
  private final Emulator emulator;
  private State state = State.STARTING;
  private boolean typedAtPrompt;
  private @Nullable Command command;

  /** A command that a {@code run} entered. */
  public static final class Command {
    @Nullable Capture capture;
    @Nullable String output;
    @Nullable Integer exitCode;
    boolean marked;
  }

  public Prompts(String nonce, Emulator emulator) {
    this.nonce = nonce;
    this.emulator = emulator;
  }

  public State state() {
    return state;
  }

  /** Whether keys went to the waiting prompt since it appeared. */
  public boolean typedAtPrompt() {
    return typedAtPrompt;
  }

  public void typed(String bytes) {
    if (state != State.WAITING && state != State.WANTS_MORE) return;
    typedAtPrompt = true;
    if (bytes.replaceAll("(?s)\033\\[200~.*?\033\\[201~|\033\r", "").matches("(?s).*[\r\n].*"))
      state = State.ENTERED;
  }

  /** Follows the command that is about to be entered. */
  public Command follow() {
    Command next = new Command();
    command = next;
    // Old versions of bash mark no start, and a syntax error has none: the output then starts after
    // the echo.
    emulator.beforeNextLineFeed(() -> {
      if (next.capture == null) next.capture = new Capture(emulator.screen());
    });
    return next;
  }

  public void unfollow() {
    if (command != null && command.capture != null) command.capture.end();
    command = null;
  }

  public void mark(String text) {
    if (!text.endsWith(";" + nonce)) return;
    Command followed = command;
    switch (text.charAt(0)) {
      case 'B', 'R' -> {
        // A prompt that is only redrawn prints B again.
        if (text.charAt(0) == 'B' && (state == State.ENTERED || state == State.WAITING)) return;
        state = State.WAITING;
        typedAtPrompt = false;
      }
      case 'M' -> state = State.WANTS_MORE;
      case 'C' -> {
        state = State.RUNNING;
        if (followed == null || followed.marked || followed.exitCode != null) return;
        if (followed.capture != null) followed.capture.end();
        followed.capture = new Capture(emulator.screen());
        followed.marked = true;
      }
      case 'Z' -> takeOutput();
      case 'D' -> {
        state = State.DONE;
        takeOutput();
        String code = text.substring(2, Math.max(2, text.lastIndexOf(';')));
        if (followed != null && followed.exitCode == null && code.matches("\\d{1,9}"))
          followed.exitCode = Integer.parseInt(code);
      }
      default -> {}
    }
  }

  /** Fixes the followed command's output as what has been printed by now. */
  public void takeOutput() {
    if (command == null || command.output != null) return;
    String text = command.capture == null ? "" : command.capture.text();
    command.output =
        command.marked
            ? text
            : text.substring(text.contains("\n") ? text.indexOf('\n') + 1 : text.length());
  }

  /** The mark that puts a replay in this state. */
  public String redraw() {
    return "\033]133;" + (state == State.WAITING ? "R" : "C") + ";" + nonce + "\007";
  }
}
