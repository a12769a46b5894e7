package dev.sidedesk.terminal.shell;

import dev.sidedesk.terminal.screen.KeyEncoder;
import dev.sidedesk.terminal.screen.Modes;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which hooks a shell has, as its prompt marks say, and so how a command is entered. */
enum Dialect {
  /** A bash with no line editor. It has no sync key. */
  PLAIN,
  BASH,
  /** A bash before 4.4, which marks no command's start. */
  BASH3,
  ZSH,
  FISH;

  /** Ctrl+X Ctrl+^, which the hooks bind and answer with an S mark. */
  static final String SYNC_KEY = "\030\036";

  /** Ctrl+E Ctrl+U. Ctrl+Y brings the line back. */
  static final String CLEAR_LINE = "\005\025";

  /**
   * Ctrl+X Ctrl+], which starts a paste in zsh, is Enter in fish, and keeps history expansion off
   * in bash.
   */
  private static final String OWN_KEY = "\030\035";

  /** Ctrl+X Ctrl+_, which has bash put back hooks that a command removed. */
  static final String REPAIR_KEY = "\030\037";

  private static final String PASTE_END = "\033[201~";

  /** An empty paste, which keeps the line that is typed next out of zsh's history. */
  static final String ZSH_CLAIM = OWN_KEY + PASTE_END;

  /** The hooks turn this private-use character back into the tab that fish would drop. */
  private static final char FISH_TAB = 0xE009;

  private static final Pattern SOURCES_THEN_GOES_ON =
      Pattern.compile("(?m)^(?:[^#\\n]*[;&|])?[ \\t]*(?:source|\\.)[ \\t].*\\n");

  static Dialect of(String name) {
    return Stream.of(values()).filter(each -> each.wire().equals(name)).findFirst().orElse(PLAIN);
  }

  String wire() {
    return this == PLAIN ? "" : name().toLowerCase(Locale.ROOT);
  }

  /**
   * Whether the sync key must come before this text. In bash it also keeps the line out of the
   * history.
   */
  boolean needsSync(String text) {
    return isBash() || (this == ZSH && expands(text));
  }

  /** The keys that put the text in the line editor as it is. */
  String keys(String text, Modes modes) {
    String pasted = KeyEncoder.paste(this == FISH ? text.replace('\t', FISH_TAB) : text, modes);
    boolean bracketed = modes.has(Modes.BRACKETED_PASTE);
    if (this == ZSH)
      return OWN_KEY + (bracketed ? pasted.substring(PASTE_END.length()) : pasted + PASTE_END);
    // Ctrl+V quotes the next key.
    return (this == BASH3 && expands(text) && text.contains("\n") ? OWN_KEY : "")
        + (bracketed ? pasted : pasted.replace("\t", "\026\t").replace("\r", "\026\n"));
  }

  String enter() {
    return this == FISH ? OWN_KEY : "\r";
  }

  private static boolean expands(String text) {
    return text.contains("!") || text.contains("^");
  }

  boolean isBash() {
    return this == BASH || this == BASH3;
  }

  /**
   * The text to enter for a line. Bash records each line as it reads it, so lines after a start-up
   * file, which may replace HISTIGNORE, are read with it in one group.
   */
  String grouped(String text) {
    return isBash() && SOURCES_THEN_GOES_ON.matcher(text).find() ? "{\n" + text + "\n}" : text;
  }
}
