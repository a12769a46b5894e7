package dev.sidedesk.terminal.screen;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.Key;

/**
 * The bytes that xterm sends for keys, pastes and the mouse. It serves the agent and the person
 * alike.
 */
public final class KeyEncoder {
  private KeyEncoder() {}

  /** What a key sends; empty for one that sends nothing, such as a bare Shift. */
  public static String encode(Key key, Modes modes) {
    String name = key.name();
    int held = key.modifiers();
    String letter = letterOf(name);
    if (!letter.isEmpty()) {
      if (held != 0) return "\033[1;" + (held + 1) + letter;
      return (name.startsWith("F") || modes.has(Modes.APPLICATION_CURSOR) ? "\033O" : "\033[")
          + letter;
    }
    if (numberOf(name) > 0)
      return "\033[" + numberOf(name) + (held == 0 ? "" : ";" + (held + 1)) + "~";
    if (name.equals("Tab") && held == Key.SHIFT) return "\033[Z";
    String plain =
        switch (name) {
          case "Enter" -> "\r";
          case "Tab" -> "\t";
          case "Escape" -> "\033";
          case "Backspace" -> key.has(Key.CTRL) ? "\b" : "\177";
          default -> key.isCharacter() ? name : "";
        };
    if (plain.isEmpty()) return "";
    if (modes.wantsOtherKeys()
        && held != 0
        && !(held == Key.SHIFT && key.isCharacter())
        && !name.equals("Backspace"))
      return "\033[27;" + (held + 1) + ";" + plain.codePointAt(0) + "~";
    // Shift+Enter is sent as Alt+Enter, which prompts of agents take as a line break.
    boolean escaped =
        key.has(Key.ALT) || key.has(Key.META) || (name.equals("Enter") && key.has(Key.SHIFT));
    return (escaped ? "\033" : "")
        + (key.has(Key.CTRL) && key.isCharacter() ? control(plain) : plain);
  }

  /** The final letter of a key's sequence; empty for a key that has none. */
  private static String letterOf(String name) {
    return switch (name) {
      case "ArrowUp" -> "A";
      case "ArrowDown" -> "B";
      case "ArrowRight" -> "C";
      case "ArrowLeft" -> "D";
      case "Home" -> "H";
      case "End" -> "F";
      case "F1" -> "P";
      case "F2" -> "Q";
      case "F3" -> "R";
      case "F4" -> "S";
      default -> "";
    };
  }

  /** The number in the sequence of a key that ends with a tilde; 0 for any other key. */
  private static int numberOf(String name) {
    return switch (name) {
      case "Insert" -> 2;
      case "Delete" -> 3;
      case "PageUp" -> 5;
      case "PageDown" -> 6;
      case "F5" -> 15;
      case "F6", "F7", "F8", "F9", "F10" -> 11 + Integer.parseInt(name.substring(1));
      case "F11" -> 23;
      case "F12" -> 24;
      default -> 0;
    };
  }

  private static String control(String character) {
    char c = Character.toUpperCase(character.charAt(0));
    if (c >= '@' && c <= '_') return String.valueOf((char) (c - '@'));
    if (c >= '3' && c <= '7') return String.valueOf((char) (c - '3' + 0x1B));
    return switch (c) {
      case ' ', '2', '`' -> "\0";
      case '/', '-' -> "\037";
      case '8', '?' -> "\177";
      default -> character;
    };
  }

  /**
   * Text as a paste: line breaks as Enter, in brackets if the program asked, with nothing inside
   * that could close them.
   */
  public static String paste(String text, Modes modes) {
    String plain =
        text.replace("\r\n", "\r")
            .replace('\n', '\r')
            .replaceAll("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\x7F-\\x9F]", "");
    return modes.has(Modes.BRACKETED_PASTE) ? "\033[200~" + plain + "\033[201~" : plain;
  }

  /**
   * A mouse report. Buttons are 0 to 2, 3 for none, plus 32 while moving; the wheel is 64 and 65.
   */
  public static byte[] mouse(
      int button, boolean released, int modifiers, int column, int row, Modes modes) {
    int held = (modifiers & (Key.SHIFT | Key.ALT | Key.CTRL)) << 2;
    if (modes.has(Modes.MOUSE_SGR))
      return ("\033[<"
              + (button + held)
              + ";"
              + (column + 1)
              + ";"
              + (row + 1)
              + (released ? "m" : "M"))
          .getBytes(UTF_8);
    if (column > 222 || row > 222) return new byte[0];
    return new byte[] {
      0x1B,
      '[',
      'M',
      (byte) (32 + (released ? 3 : button) + held),
      (byte) (33 + column),
      (byte) (33 + row)
    };
  }
}
