package dev.sidedesk.ui.webview;

import static java.util.Objects.requireNonNullElse;

import com.sun.javafx.webkit.KeyCodeMap;
import com.sun.webkit.WebPage;
import com.sun.webkit.event.WCInputMethodEvent;
import com.sun.webkit.event.WCKeyEvent;
import dev.sidedesk.base.Key;
import dev.sidedesk.ui.fx.Keyboard;
import java.util.List;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/** Keys for a page, sent to the page itself and never to whatever has the focus. FX thread only. */
final class WebKeys {
  private WebKeys() {}

  private static final List<KeyCode> PUNCTUATION =
      List.of(
          KeyCode.MINUS,
          KeyCode.EQUALS,
          KeyCode.OPEN_BRACKET,
          KeyCode.CLOSE_BRACKET,
          KeyCode.BACK_SLASH,
          KeyCode.SEMICOLON,
          KeyCode.QUOTE,
          KeyCode.COMMA,
          KeyCode.PERIOD,
          KeyCode.SLASH,
          KeyCode.BACK_QUOTE);
  private static final List<String> CODES =
      List.of(
          "Minus",
          "Equal",
          "BracketLeft",
          "BracketRight",
          "Backslash",
          "Semicolon",
          "Quote",
          "Comma",
          "Period",
          "Slash",
          "Backquote");

  /** An agent's key: down, its character if it has one, and up. */
  static void press(WebPage page, Key key) {
    String name = key.name();
    boolean shifted =
        key.isCharacter() && (Key.SHIFTED.contains(name) || Character.isUpperCase(name.charAt(0)));
    Key whole = new Key(name, key.modifiers() | (shifted ? Key.SHIFT : 0));
    KeyCode code = codeOf(key);
    String character =
        key.isCharacter() ? name : name.equals("Enter") ? "\r" : name.equals("Tab") ? "\t" : "";
    send(page, WCKeyEvent.KEY_PRESSED, whole, code);
    if (!character.isEmpty() && !key.has(Key.CTRL) && !key.has(Key.META) && !key.has(Key.ALT))
      type(page, character, whole.modifiers());
    send(page, WCKeyEvent.KEY_RELEASED, whole, code);
  }

  static void type(WebPage page, String character, int modifiers) {
    // A typed event drops what is outside the Basic Multilingual Plane.
    if (character.length() > 1)
      page.dispatchInputMethodEvent(new WCInputMethodEvent("", character, new int[0], 0));
    else
      page.dispatchKeyEvent(
          event(WCKeyEvent.KEY_TYPED, character, null, 0, new Key(character, modifiers)));
  }

  /**
   * Sends a key's press or release, with the character and the DOM's code packed where keys.js
   * finds them.
   */
  static boolean send(WebPage page, int type, Key key, KeyCode code) {
    KeyCodeMap.Entry entry = KeyCodeMap.lookup(code);
    String domCode =
        code.isLetterKey()
            ? "Key" + code.getName()
            : code.isDigitKey()
                ? (code.isKeypadKey() ? "Numpad" : "Digit") + code.getName().replace("Numpad ", "")
                : PUNCTUATION.contains(code) ? CODES.get(PUNCTUATION.indexOf(code)) : "";
    String identifier =
        key.isCharacter() && !key.name().equals(" ")
            ? "key:" + domCode + ":" + key.name()
            : entry.getKeyIdentifier();
    return page.dispatchKeyEvent(
        event(type, null, identifier, entry.getWindowsVirtualKeyCode(), key));
  }

  private static WCKeyEvent event(
      int type, @Nullable String text, @Nullable String identifier, int virtualKey, Key key) {
    return new WCKeyEvent(
        type,
        text,
        identifier,
        virtualKey,
        key.has(Key.SHIFT),
        key.has(Key.CTRL),
        key.has(Key.ALT),
        key.has(Key.META),
        System.currentTimeMillis());
  }

  /** The key of a US keyboard that gives this. */
  private static KeyCode codeOf(Key key) {
    String name = key.name();
    if (!key.isCharacter()) return Keyboard.codeNamed(name);
    char c =
        Key.SHIFTED.contains(name)
            ? Key.PLAIN.charAt(Key.SHIFTED.indexOf(name))
            : Character.toUpperCase(name.charAt(0));
    int mark = "-=[]\\;',./`".indexOf(c);
    if (mark >= 0) return PUNCTUATION.get(mark);
    return c == ' '
        ? KeyCode.SPACE
        : c < 0x80
            ? requireNonNullElse(KeyCode.getKeyCode(String.valueOf(c)), KeyCode.UNDEFINED)
            : KeyCode.UNDEFINED;
  }

  /** Takes over a key of the person's, to send it as an agent's is sent. */
  static void forward(WebPage page, KeyEvent event) {
    if (event.getEventType() == KeyEvent.KEY_TYPED) {
      if (event.getCharacter().length() < 2) return;
      type(page, event.getCharacter(), 0);
    } else {
      boolean down = event.getEventType() == KeyEvent.KEY_PRESSED;
      send(
          page,
          down ? WCKeyEvent.KEY_PRESSED : WCKeyEvent.KEY_RELEASED,
          Keyboard.of(event),
          event.getCode());
    }
    event.consume();
  }
}
