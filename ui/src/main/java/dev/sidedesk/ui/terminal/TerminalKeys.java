package dev.sidedesk.ui.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.Key;
import dev.sidedesk.client.Address;
import dev.sidedesk.terminal.TerminalSession;
import dev.sidedesk.terminal.screen.KeyEncoder;
import dev.sidedesk.terminal.screen.Modes;
import dev.sidedesk.ui.fx.Keyboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** The person's keys and input method in a terminal. */
record TerminalKeys(TerminalView view, TerminalSession session) {

  void install() {
    view.addEventHandler(KeyEvent.KEY_PRESSED, this::pressed);
    view.addEventHandler(
        KeyEvent.KEY_TYPED,
        event -> {
          view.send(typedText(event));
          event.consume();
        });
    view.setInputMethodRequests(Keyboard.composingAt(view::cursorOnScreen));
    view.setOnInputMethodTextChanged(event -> view.send(event.getCommitted()));
    view.focusedProperty()
        .addListener((_, _, focused) -> {
          if (session.modes().has(Modes.FOCUS_REPORTS))
            view.report((focused ? "\033[I" : "\033[O").getBytes(UTF_8));
        });
  }

  /**
   * The text of a typed event; empty for a control character or a chord, which the press has sent.
   */
  static String typedText(KeyEvent event) {
    // With both Ctrl and Alt it is AltGr, and on macOS Option composes characters.
    boolean chord =
        event.isMetaDown()
            || (event.isControlDown() != event.isAltDown() && !(Address.MAC && event.isAltDown()));
    String text = event.getCharacter();
    return chord || text.isEmpty() || Character.isISOControl(text.charAt(0)) ? "" : text;
  }

  private void pressed(KeyEvent event) {
    event.consume();
    Key key = Keyboard.of(event);
    if (handleOwn(event, key) || key.has(Key.META)) return;
    // Plain characters come as typed events, after any dead key has had its say.
    if (key.isCharacter() && !key.has(Key.CTRL) && (!key.has(Key.ALT) || Address.MAC)) return;
    view.send(KeyEncoder.encode(key, session.modes()));
  }

  /** The view's own shortcuts, none of which a shell can tell from another key. */
  private boolean handleOwn(KeyEvent event, Key key) {
    boolean own = key.modifiers() == (Address.MAC ? Key.META : Key.CTRL | Key.SHIFT);
    boolean scrolls = key.modifiers() == Key.SHIFT && !session.isAlternateScreen();
    KeyCode code = event.getCode();
    if (own && code == KeyCode.C) view.copy();
    else if ((own && code == KeyCode.V) || (key.modifiers() == Key.SHIFT && code == KeyCode.INSERT))
      view.paste();
    else if (event.isShortcutDown()
        && (code == KeyCode.EQUALS || code == KeyCode.PLUS || code == KeyCode.ADD)) view.zoom(1);
    else if (key.modifiers() == Key.SHORTCUT && (code == KeyCode.MINUS || code == KeyCode.SUBTRACT))
      view.zoom(-1);
    else if (key.modifiers() == Key.SHORTCUT && code == KeyCode.DIGIT0) view.zoom(0);
    else if (scrolls && (code == KeyCode.PAGE_UP || code == KeyCode.PAGE_DOWN))
      view.scrollBy((code == KeyCode.PAGE_UP ? -1L : 1L) * (view.rows() - 1));
    else return false;
    return true;
  }
}
