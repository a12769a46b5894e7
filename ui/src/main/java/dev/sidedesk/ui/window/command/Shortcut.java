package dev.sidedesk.ui.window.command;

import dev.sidedesk.base.Key;
import dev.sidedesk.client.Address;
import dev.sidedesk.ui.fx.Keyboard;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/**
 * What the person can ask of the window, with its key if it has one: Command and the key on macOS,
 * Ctrl+Shift and the key elsewhere, which no shell can use. Outside a terminal, a browser's plain
 * Ctrl shortcuts work too.
 */
public enum Shortcut {
  OPEN_FOLDER(KeyCode.O, "Open folder…"),
  START_APP(KeyCode.UNDEFINED, "Start the app"),
  NEW_PAGE(KeyCode.N, "New page"),
  NEW_TERMINAL(KeyCode.T, "New terminal"),
  CLOSE(KeyCode.W, "Close tab"),
  RENAME(KeyCode.UNDEFINED, "Rename tab…"),
  ADDRESS(KeyCode.L, "Go to address"),
  RELOAD(KeyCode.R, "Reload"),
  BACK(KeyCode.OPEN_BRACKET, "Back"),
  FORWARD(KeyCode.CLOSE_BRACKET, "Forward"),
  FIND(KeyCode.F, "Find"),
  ZOOM_IN(KeyCode.EQUALS, "Zoom in"),
  ZOOM_OUT(KeyCode.MINUS, "Zoom out"),
  ZOOM_RESET(KeyCode.DIGIT0, "Actual size"),
  DRAWER(KeyCode.I, "Console and network"),
  INSPECT(KeyCode.UNDEFINED, "Inspect element"),
  COMMENT(KeyCode.E, "Comment"),
  COMMENTS(KeyCode.M, "All comments"),
  REVIEW(KeyCode.H, "Review the work"),
  FLOWS(KeyCode.Y, "Flows: save what I just did, or run one"),
  SPLIT(KeyCode.D, "Side by side"),
  SPLIT_RIGHT(KeyCode.BACK_SLASH, "New terminal to the right"),
  SPLIT_DOWN(KeyCode.S, "New terminal below"),
  ACTIVITY(KeyCode.J, "Activity"),
  SIDEBAR(KeyCode.B, "Go to sidebar"),
  NEXT_PANE(KeyCode.F6, "Next pane"),
  PREVIOUS_PANE(KeyCode.F7, "Previous pane"),
  INBOX(KeyCode.F8, "Inbox"),
  TOGGLE_SIDEBAR(KeyCode.F9, "Hide or show the sidebar"),
  PAUSE(KeyCode.P, "Pause or resume"),
  NEXT(KeyCode.PAGE_DOWN, "Next tab"),
  PREVIOUS(KeyCode.PAGE_UP, "Previous tab"),
  // Not U, with which GTK starts the entry of a character by its number.
  NEXT_MARKED(KeyCode.G, "Next tab that needs attention"),
  PALETTE(KeyCode.K, "Commands"),
  SETTINGS(KeyCode.COMMA, "Settings"),
  QUIT(KeyCode.Q, "Quit");

  private static final Set<Shortcut> AS_IN_BROWSERS =
      Set.of(
          NEW_PAGE,
          NEW_TERMINAL,
          CLOSE,
          ADDRESS,
          RELOAD,
          NEXT,
          PREVIOUS,
          QUIT,
          FIND,
          ZOOM_IN,
          ZOOM_OUT,
          ZOOM_RESET);

  private final KeyCode code;
  private final String title;

  Shortcut(KeyCode code, String title) {
    this.code = code;
    this.title = title;
  }

  public String title() {
    return title;
  }

  /** The key combination as the person reads it; empty for a command that has none. */
  public String keys() {
    if (code == KeyCode.UNDEFINED) return "";
    return (Address.MAC ? "⌘" : "Ctrl+Shift+")
        + (code.isLetterKey() || code.isNavigationKey() || code.isFunctionKey()
            ? code.getName()
            : code.getChar());
  }

  /** The title with the keys, for a tip. */
  public String tip() {
    return keys().isEmpty() ? title : title + " (" + keys() + ")";
  }

  public static Optional<Shortcut> of(KeyEvent event, boolean inTerminal) {
    int held = Keyboard.of(event).modifiers();
    KeyCode pressed =
        switch (event.getCode()) {
          case PLUS, ADD -> KeyCode.EQUALS;
          case SUBTRACT -> KeyCode.MINUS;
          case LESS -> KeyCode.COMMA;
          default -> event.getCode();
        };
    if (pressed == KeyCode.TAB && event.isControlDown())
      return Optional.of(event.isShiftDown() ? PREVIOUS : NEXT);
    // In a terminal Ctrl+Shift+- is Ctrl+_, the shell's undo.
    if (pressed == KeyCode.UNDEFINED || (inTerminal && pressed == KeyCode.MINUS))
      return Optional.empty();
    Optional<Shortcut> named = Stream.of(values()).filter(each -> each.code == pressed).findFirst();
    if (held == (Address.MAC ? Key.META : Key.CTRL | Key.SHIFT)) return named;
    if (inTerminal) return Optional.empty();
    if (held == 0 && pressed == KeyCode.F5) return Optional.of(RELOAD);
    if (held == 0 && pressed == KeyCode.F12) return Optional.of(DRAWER);
    if (held == Key.ALT && !Address.MAC && (pressed == KeyCode.LEFT || pressed == KeyCode.RIGHT))
      return Optional.of(pressed == KeyCode.LEFT ? BACK : FORWARD);
    return named.filter(each -> held == Key.CTRL && !Address.MAC && AS_IN_BROWSERS.contains(each));
  }
}
