package dev.sidedesk.terminal.shell;

import dev.sidedesk.base.Text;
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

  /** Ctrl+X Ctrl+], which starts a paste in zsh and is Enter in fish. */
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
    return isBash() || (this == ZSH && (text.contains("!") || text.contains("^")));
  }

  /** The keys that put the text in the line editor as it is. */
  String keys(String text, Modes modes) {
    String pasted = KeyEncoder.paste(this == FISH ? text.replace('\t', FISH_TAB) : text, modes);
    boolean bracketed = modes.has(Modes.BRACKETED_PASTE);
    if (this == ZSH)
      return OWN_KEY + (bracketed ? pasted.substring(PASTE_END.length()) : pasted + PASTE_END);
    // Ctrl+V quotes the next key.
    return bracketed ? pasted : pasted.replace("\t", "\026\t").replace("\r", "\026\n");
  }

  String enter() {
    return this == FISH ? OWN_KEY : "\r";
  }

  boolean isBash() {
    return this == BASH || this == BASH3;
  }

  /**
   * The text to enter for a command. Bash records and runs several lines one by one. Where the
   * claim on them would not last, after a start-up file or before 4.4, they become one {@code
   * eval}.
   */
  String asOneEntry(String text) {
    boolean split =
        this == BASH3
            ? text.contains("\n")
            : this == BASH && SOURCES_THEN_GOES_ON.matcher(text).find();
    return split ? "eval " + Text.shellQuote(text) : text;
  }
}
