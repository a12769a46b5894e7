package dev.sidedesk.base;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One key press, from an agent or the person, for a page or a terminal.
 *
 * @param name the character, or a name as in the DOM's {@code KeyboardEvent.key}
 * @param modifiers a bit mask of {@link #SHIFT}, {@link #ALT}, {@link #CTRL} and {@link #META},
 *     whose values are xterm's
 */
public record Key(String name, int modifiers) {
  public static final int SHIFT = 1;
  public static final int ALT = 2;
  public static final int CTRL = 4;
  public static final int META = 8;

  /** The modifier of the platform's editing shortcuts. */
  public static final int SHORTCUT =
      System.getProperty("os.name", "").startsWith("Mac") ? META : CTRL;

  /** The unshifted and shifted characters of a US keyboard's digit and punctuation keys. */
  public static final String PLAIN = "`1234567890-=[]\\;',./";

  public static final String SHIFTED = "~!@#$%^&*()_+{}|:\"<>?";

  private static final Map<String, String> NAMES = names();
  private static final Pattern PREFIX =
      Pattern.compile("([A-Za-z]+)\\s*[+-]\\s*(.+)", Pattern.DOTALL);

  private static Map<String, String> names() {
    Map<String, String> names = new TreeMap<>();
    for (String row :
        List.of(
            "Enter return ret cr",
            "Tab",
            "Escape esc",
            "Backspace bs bspace",
            "Delete del dc",
            "Insert ins ic",
            "Home",
            "End",
            "PageUp pgup ppage prior",
            "PageDown pgdn pgdown npage",
            "ArrowUp up uparrow",
            "ArrowDown down downarrow",
            "ArrowLeft left leftarrow",
            "ArrowRight right rightarrow",
            "Shift",
            "Control ctrl",
            "Alt option",
            "Meta cmd command",
            "ContextMenu",
            "CapsLock")) {
      List<String> words = List.of(row.split(" "));
      words.forEach(word -> names.put(word.toLowerCase(Locale.ROOT), words.getFirst()));
    }
    for (int i = 1; i <= 12; i++) names.put("f" + i, "F" + i);
    names.putAll(
        Map.of(
            "space",
            " ",
            "spacebar",
            " ",
            "plus",
            "+",
            "minus",
            "-",
            "comma",
            ",",
            "period",
            ".",
            "slash",
            "/",
            "backslash",
            "\\",
            "\n",
            "Enter",
            "\t",
            "Tab"));
    return names;
  }

  /** Reads {@code Enter}, {@code ctrl+c}, {@code C-c}, {@code ^C} and the like. */
  public static Key parse(String text) {
    String rest = text.isBlank() ? text : text.strip();
    int modifiers = 0;
    if (rest.length() == 2 && rest.charAt(0) == '^') rest = "Ctrl+" + rest.substring(1);
    for (Matcher match = PREFIX.matcher(rest);
        match.matches() && modifier(match.group(1)) != 0;
        match = PREFIX.matcher(rest)) {
      modifiers |= modifier(match.group(1));
      rest = match.group(2);
    }
    String lower = rest.toLowerCase(Locale.ROOT);
    String named = NAMES.get(lower.length() > 1 ? lower.replaceAll("[ _-]", "") : lower);
    if (named != null) return new Key(named, modifiers);
    if (lower.matches("key[a-z]|digit\\d")) rest = lower.substring(lower.length() - 1);
    if (rest.codePointCount(0, rest.length()) != 1 || Character.isISOControl(rest.codePointAt(0))) {
      throw Failure.malformed(
          "Unknown key "
              + Text.quote(text, 40)
              + ". Give one key an item, such as \"Enter\", \"ArrowDown\", \"a\" or \"Ctrl+C\"; text goes in \"type\" or \"input\".");
    }
    if ((modifiers & SHIFT) != 0) {
      int plain = PLAIN.indexOf(rest);
      return new Key(
          plain >= 0
              ? SHIFTED.substring(plain, plain + 1)
              : Character.toString(Character.toUpperCase(rest.codePointAt(0))),
          modifiers);
    }
    // By code point, since a text's other case can be two characters.
    return new Key(
        modifiers == 0 ? rest : Character.toString(Character.toLowerCase(rest.codePointAt(0))),
        modifiers);
  }

  /** The bit mask of the named modifiers. */
  public static int modifiers(List<String> names) {
    int all = 0;
    for (String name : names) {
      int one = modifier(name.strip());
      if (one == 0)
        throw Failure.malformed(
            "Unknown modifier " + Text.quote(name, 40) + ". Use Shift, Ctrl, Alt or Meta.");
      all |= one;
    }
    return all;
  }

  private static int modifier(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "shift", "s" -> SHIFT;
      case "alt", "option", "opt", "m" -> ALT;
      case "ctrl", "control", "ctl", "c" -> CTRL;
      case "meta", "cmd", "command", "super", "win" -> META;
      case "mod", "controlormeta", "cmdorctrl" -> SHORTCUT;
      default -> 0;
    };
  }

  public boolean has(int modifier) {
    return (modifiers & modifier) != 0;
  }

  public boolean isCharacter() {
    return name.codePointCount(0, name.length()) == 1;
  }

  @Override
  public String toString() {
    String shown =
        name.equals(" ")
            ? "Space"
            : name.matches("[a-z]") && modifiers != 0 ? name.toUpperCase(Locale.ROOT) : name;
    return (has(CTRL) ? "Ctrl+" : "")
        + (has(ALT) ? "Alt+" : "")
        + (has(META) ? "Meta+" : "")
        + (has(SHIFT) ? "Shift+" : "")
        + shown;
  }
}
