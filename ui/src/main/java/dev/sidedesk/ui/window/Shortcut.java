package dev.sidedesk.ui.window;

import dev.sidedesk.client.Address;
import dev.sidedesk.protocol.Key;
import dev.sidedesk.ui.fx.Keyboard;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/**
 * The application's shortcuts: Command and a key on macOS, Ctrl+Shift and the key elsewhere, which
 * no shell can use. Outside a terminal, a browser's plain Ctrl shortcuts work too.
 */
enum Shortcut {
  NEW_PAGE(KeyCode.N, "New page"),
  NEW_TERMINAL(KeyCode.T, "New terminal"),
  CLOSE(KeyCode.W, "Close tab"),
  ADDRESS(KeyCode.L, "Go to address"),
  RELOAD(KeyCode.R, "Reload"),
  BACK(KeyCode.OPEN_BRACKET, "Back"),
  FORWARD(KeyCode.CLOSE_BRACKET, "Forward"),
  FIND(KeyCode.F, "Find"),
  COMMENT(KeyCode.E, "Comment"),
  SPLIT(KeyCode.D, "Side by side"),
  ACTIVITY(KeyCode.J, "Activity"),
  SIDEBAR(KeyCode.B, "Go to sidebar"),
  PAUSE(KeyCode.P, "Pause or resume"),
  NEXT(KeyCode.PAGE_DOWN, "Next tab"),
  PREVIOUS(KeyCode.PAGE_UP, "Previous tab"),
  QUIT(KeyCode.Q, "Quit");

  private final KeyCode code;
  private final String title;

  Shortcut(KeyCode code, String title) {
    this.code = code;
    this.title = title;
  }

  String title() {
    return title;
  }

  /** The title with the keys, for a tip. */
  String tip() {
    return title
        + " ("
        + (Address.MAC ? "⌘" : "Ctrl+Shift+")
        + (code.isLetterKey() || code.isNavigationKey() ? code.getName() : code.getChar())
        + ")";
  }

  static Optional<Shortcut> of(KeyEvent event, boolean inTerminal) {
    int held = Keyboard.of(event).modifiers();
    KeyCode pressed = event.getCode();
    if (pressed == KeyCode.TAB && event.isControlDown())
      return Optional.of(event.isShiftDown() ? PREVIOUS : NEXT);
    Optional<Shortcut> named = Stream.of(values()).filter(each -> each.code == pressed).findFirst();
    if (held == (Address.MAC ? Key.META : Key.CTRL | Key.SHIFT)) return named;
    if (inTerminal) return Optional.empty();
    if (held == 0 && pressed == KeyCode.F5) return Optional.of(RELOAD);
    if (held == Key.ALT && !Address.MAC && (pressed == KeyCode.LEFT || pressed == KeyCode.RIGHT))
      return Optional.of(pressed == KeyCode.LEFT ? BACK : FORWARD);
    return named.filter(each ->
        held == Key.CTRL
            && !Address.MAC
            && Set.of(NEW_PAGE, NEW_TERMINAL, CLOSE, ADDRESS, RELOAD, NEXT, PREVIOUS, QUIT)
                .contains(each));
  }
}
