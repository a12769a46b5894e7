package dev.sidedesk.terminal.screen;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.Key;
import java.util.List;
import java.util.Map;

/**
 * The bytes that xterm sends for keys, pastes and the mouse. It serves the agent and the person
 * alike.
 */
public final class KeyEncoder {
  private KeyEncoder() {}

  private static final Map<String, String> LETTERS =
      Map.of(
          "ArrowUp",
          "A",
          "ArrowDown",
          "B",
          "ArrowRight",
          "C",
          "ArrowLeft",
          "D",
          "Home",
          "H",
          "End",
          "F",
          "F1",
          "P",
          "F2",
          "Q",
          "F3",
          "R",
          "F4",
          "S");
  private static final List<String> NUMBERED =
      List.of(
          "",
          "",
          "Insert",
          "Delete",
          "",
          "PageUp",
          "PageDown",
          "",
          "",
          "",
          "",
          "",
          "",
          "",
          "",
          "F5",
          "",
          "F6",
          "F7",
          "F8",
          "F9",
          "F10",
          "",
          "F11",
          "F12");

  /** What a key sends; empty for one that sends nothing, such as a bare Shift. */
  public static String encode(Key key, Modes modes) {
    String name = key.name();
    int held = key.modifiers();
    String letter = LETTERS.get(name);
    if (letter != null) {
      if (held != 0) return "\033[1;" + (held + 1) + letter;
      return (name.startsWith("F") || modes.has(Modes.APPLICATION_CURSOR) ? "\033O" : "\033[")
          + letter;
    }
    if (NUMBERED.contains(name))
      return "\033[" + NUMBERED.indexOf(name) + (held == 0 ? "" : ";" + (held + 1)) + "~";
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
