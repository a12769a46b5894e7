package dev.sidedesk.ui.fx;

import dev.sidedesk.base.Key;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import javafx.geometry.Point2D;
import javafx.scene.input.InputMethodRequests;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** JavaFX's key events as the keys that pages and terminals take. */
public final class Keyboard {
  private Keyboard() {}

  private static final Map<KeyCode, String> NAMES = names();

  private static Map<KeyCode, String> names() {
    Map<KeyCode, String> names = new EnumMap<>(KeyCode.class);
    for (String pair :
        List.of(
            ("ENTER:Enter TAB:Tab ESCAPE:Escape BACK_SPACE:Backspace DELETE:Delete INSERT:Insert HOME:Home END:End PAGE_UP:PageUp PAGE_DOWN:PageDown UP:ArrowUp "
                    + "DOWN:ArrowDown LEFT:ArrowLeft RIGHT:ArrowRight KP_UP:ArrowUp KP_DOWN:ArrowDown KP_LEFT:ArrowLeft KP_RIGHT:ArrowRight SHIFT:Shift CONTROL:Control ALT:Alt WINDOWS:Meta META:Meta COMMAND:Meta CONTEXT_MENU:ContextMenu CAPS:CapsLock")
                .split(" "))) {
      names.put(
          KeyCode.valueOf(pair.substring(0, pair.indexOf(':'))),
          pair.substring(pair.indexOf(':') + 1));
    }
    for (int i = 1; i <= 12; i++) names.put(KeyCode.valueOf("F" + i), "F" + i);
    return names;
  }

  public static KeyCode codeNamed(String name) {
    return NAMES.entrySet().stream()
        .filter(entry -> entry.getValue().equals(name))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(KeyCode.UNDEFINED);
  }

  public static int modifiers(boolean shift, boolean alt, boolean control, boolean meta) {
    return (shift ? Key.SHIFT : 0)
        | (alt ? Key.ALT : 0)
        | (control ? Key.CTRL : 0)
        | (meta ? Key.META : 0);
  }

  /**
   * What an input method asks of a view that has no text of its own: only where to put its window.
   */
  public static InputMethodRequests composingAt(Supplier<Point2D> place) {
    return new InputMethodRequests() {
      @Override
      public Point2D getTextLocation(int offset) {
        return place.get();
      }

      @Override
      public int getLocationOffset(int x, int y) {
        return 0;
      }

      @Override
      public void cancelLatestCommittedText() {}

      @Override
      public String getSelectedText() {
        return "";
      }
    };
  }

  /** The key of a press or a release. */
  public static Key of(KeyEvent event) {
    int modifiers =
        modifiers(
            event.isShiftDown(), event.isAltDown(), event.isControlDown(), event.isMetaDown());
    String named = NAMES.get(event.getCode());
    if (named != null) return new Key(named, modifiers);
    String text = event.getText();
    if (text.codePointCount(0, text.length()) != 1 || Character.isISOControl(text.charAt(0))) {
      int code =
          event.getCode() == KeyCode.QUOTE
              ? '\''
              : event.getCode() == KeyCode.BACK_QUOTE ? '`' : event.getCode().getCode();
      text =
          code >= ' ' && code <= '`' && !event.getCode().isKeypadKey()
              ? Character.toString(Character.toLowerCase(code))
              : "Unidentified";
    }
    // Some platforms report the unshifted character.
    return new Key(
        event.isShiftDown() && text.length() == 1 && event.getCode().isLetterKey()
            ? text.toUpperCase(Locale.ROOT)
            : text,
        modifiers);
  }
}
