package dev.sidedesk.terminal.shell;

import dev.sidedesk.terminal.screen.Capture;
import dev.sidedesk.terminal.screen.Emulator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a shell stands, by the marks that its hooks print. Marks without this terminal's nonce are
 * some other program's. A mark is a letter and its fields:
 *
 * <ul>
 *   <li>B or R, with the dialect: the prompt is drawn, or the line editor is reading a new line
 *   <li>M: the shell wants the rest of a command
 *   <li>C, Z: a command's output starts, and ends
 *   <li>D, with the exit code and in bash the prompt's id: it is over
 *   <li>Y, with the exit code: the same, for a command whose D was lost
 *   <li>S: the answer to the sync key
 *   <li>Q: the shell's own {@code read} is asking
 * </ul>
 */
public final class Prompts {
  public enum ShellState {
    STARTING,
    WAITING,
    ENTERED,
    RUNNING,
    WANTS_MORE,
    DONE
  }

  private static final Pattern PASTED =
      Pattern.compile("(?s)\033\\[200~.*?\033\\[201~|\033\r|\026.");

  private final String nonce;
  private final Emulator emulator;
  private ShellState state = ShellState.STARTING;
  private Dialect dialect = Dialect.PLAIN;
  private String promptId = "";
  private boolean typedAtPrompt;
  private boolean asking;
  private long inputs;
  private long syncedInputs;
  private long answers;
  private @Nullable EnteredCommand command;

  /** A command that a {@code run} entered. */
  static final class EnteredCommand {
    @Nullable Capture capture;
    @Nullable String output;
    @Nullable Integer exitCode;

    /** The code that zsh gave before its hooks ran, for when those are gone. */
    @Nullable Integer earlyCode;

    boolean marked;

    /** Whether the hook that runs first at a prompt was still in place at its end. */
    boolean hooked;

    boolean over;
  }

  public Prompts(String nonce, Emulator emulator) {
    this.nonce = nonce;
    this.emulator = emulator;
  }

  public ShellState state() {
    return state;
  }

  Dialect dialect() {
    return dialect;
  }

  String nonce() {
    return nonce;
  }

  /** Whether keys went to the waiting prompt since it appeared. */
  boolean typedAtPrompt() {
    return typedAtPrompt;
  }

  boolean isAsking() {
    return asking;
  }

  /** How often input has been sent, other than by {@code run}. */
  long inputs() {
    return inputs;
  }

  /** How often the sync key has been answered. */
  long answers() {
    return answers;
  }

  /** Whether the shell is known to have read all input, and to have none of it in its line. */
  boolean isSynced() {
    return inputs == syncedInputs;
  }

  void synced(long upTo) {
    syncedInputs = upTo;
    typedAtPrompt = false;
  }

  /** Notes input that may still be unread at the next prompt, such as the answer to a query. */
  public void noteUnreadInput() {
    inputs++;
  }

  public void typed(String bytes) {
    inputs++;
    if (state != ShellState.WAITING && state != ShellState.WANTS_MORE) return;
    typedAtPrompt = true;
    if (PASTED.matcher(bytes).replaceAll("").chars().anyMatch(c -> c == '\r' || c == '\n'))
      entered();
  }

  private void entered() {
    state = dialect == Dialect.BASH3 ? ShellState.RUNNING : ShellState.ENTERED;
  }

  /** Follows the command whose Enter is about to be sent. */
  EnteredCommand follow() {
    EnteredCommand next = new EnteredCommand();
    command = next;
    entered();
    // Old versions of bash mark no start, and a syntax error has none: the output then starts after
    // the echo.
    emulator.beforeNextLineFeed(() -> {
      if (next.capture == null && next.equals(command))
        next.capture = new Capture(emulator.screen());
    });
    return next;
  }

  void unfollow() {
    if (command != null && command.capture != null) command.capture.end();
    command = null;
  }

  public void mark(String text) {
    if (!text.endsWith(";" + nonce)) return;
    List<String> fields = List.of(text.split(";", -1));
    String first = fields.size() > 2 ? fields.get(1) : "";
    Integer code = first.matches("\\d{1,9}") ? Integer.valueOf(first) : null;
    EnteredCommand open = command != null && !command.over ? command : null;
    switch (text.charAt(0)) {
      case 'B' -> {
        // A prompt that is only redrawn prints B again.
        if (state == ShellState.DONE
            || state == ShellState.STARTING
            || (first.isEmpty() && state != ShellState.ENTERED && state != ShellState.WAITING))
          waiting(first);
      }
      case 'R' -> {
        if (open != null) end(open, open.earlyCode);
        waiting(first);
      }
      case 'M' -> state = ShellState.WANTS_MORE;
      case 'C' -> started(open);
      case 'Z' -> {
        if (open == null) return;
        // Before 4.4, bash runs its prompt hooks after each of several lines.
        open.output = printed(open);
        open.earlyCode = code;
        open.hooked = true;
      }
      case 'Y' -> {
        if (open != null) end(open, open.earlyCode != null ? open.earlyCode : code);
      }
      case 'D' -> {
        if (fields.size() > 3 && fields.get(2).equals(promptId)) return;
        String before = promptId;
        if (fields.size() > 3) promptId = fields.get(2);
        // After a key that runs a function, old versions of bash ask for more with PS1 and not PS2.
        if (dialect == Dialect.BASH3
            && open != null
            && !open.hooked
            && ranNothing(before, promptId)) {
          state = ShellState.WANTS_MORE;
          return;
        }
        state = ShellState.DONE;
        if (open != null) end(open, code);
      }
      case 'S' -> answers++;
      case 'Q' -> asking = true;
      default -> {}
    }
  }

  private void waiting(String dialectName) {
    state = ShellState.WAITING;
    dialect = Dialect.of(dialectName);
    typedAtPrompt = false;
    asking = false;
  }

  private void started(@Nullable EnteredCommand open) {
    state = ShellState.RUNNING;
    if (open == null) return;
    open.output = null;
    if (open.marked) return;
    if (open.capture != null) open.capture.end();
    open.capture = new Capture(emulator.screen());
    open.marked = true;
  }

  private static void end(EnteredCommand open, @Nullable Integer code) {
    if (open.output == null) open.output = printed(open);
    open.exitCode = code;
    open.over = true;
  }

  /** What a command has printed by now. */
  static String printed(EnteredCommand of) {
    if (of.capture == null) return "";
    String text = of.capture.text();
    if (of.marked || of.capture.wasCleared()) return text;
    return text.substring(text.contains("\n") ? text.indexOf('\n') + 1 : text.length());
  }

  /** The marks that put a replay in this state. */
  public String redraw() {
    return Stream.of("D;0;" + promptId, "R;" + dialect.wire(), "C")
        .limit(state == ShellState.WAITING ? 2 : 3)
        .map(mark -> "\033]133;" + mark + ";" + nonce + "\007")
        .collect(Collectors.joining());
  }

  /** Whether two of bash's prompt ids end in the same command number. */
  private static boolean ranNothing(String before, String now) {
    return before.contains("/") && now.endsWith(before.substring(before.indexOf('/')));
  }
}
