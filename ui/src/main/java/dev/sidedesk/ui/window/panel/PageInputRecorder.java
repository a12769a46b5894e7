package dev.sidedesk.ui.window.panel;

import static dev.sidedesk.ui.look.Parts.*;

import dev.sidedesk.base.Point;
import dev.sidedesk.page.person.PersonInPage;
import dev.sidedesk.ui.fx.Fx;
import java.util.function.Consumer;
import javafx.scene.input.InputEvent;
import javafx.scene.input.InputMethodEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;

/** Tells the record of steps about the person's clicks and keys in a page. */
final class PageInputRecorder {
  private PageInputRecorder() {}

  /**
   * {@code beforeInput} runs work just before the page gets the input that is now on its way to it.
   */
  static void record(InputEvent event, PersonInPage person, Consumer<Runnable> beforeInput) {
    if (event instanceof MouseEvent mouse && mouse.getEventType() == MouseEvent.MOUSE_PRESSED) {
      Point at = new Point(mouse.getX(), mouse.getY());
      beforeInput.accept(
          () -> person.recordClick(at, mouse.isSecondaryButtonDown(), mouse.getClickCount()));
      if (mouse.isShiftDown() || mouse.isShortcutDown() || mouse.isAltDown())
        beforeInput.accept(() -> person.noteUnrecorded("a key that the person held for a click"));
    } else if (event instanceof MouseEvent mouse
        && mouse.getEventType() == MouseEvent.MOUSE_RELEASED
        && !mouse.isStillSincePress()) {
      beforeInput.accept(() -> person.noteUnrecorded("the person's drag"));
    } else if (event instanceof KeyEvent key && key.getEventType() == KeyEvent.KEY_PRESSED) {
      person.noteInput();
      switch (key.getCode()) {
        case ENTER -> beforeInput.accept(person::recordEnter);
        case ESCAPE -> beforeInput.accept(() -> person.recordKey("Escape"));
        case TAB ->
            beforeInput.accept(() -> person.recordKey(key.isShiftDown() ? "Shift+Tab" : "Tab"));
        case UP -> beforeInput.accept(() -> person.recordKey("ArrowUp"));
        case DOWN -> beforeInput.accept(() -> person.recordKey("ArrowDown"));
        default -> {
          if (!key.getCode().isModifierKey()) beforeInput.accept(person::noteKey);
        }
      }
    }
    // A field's new text can be read only after the page has had this event.
    if (editsText(event)) Fx.later(() -> beforeInput.accept(person::recordTyping));
  }

  static boolean isPaste(InputEvent event) {
    return event instanceof KeyEvent key
        && key.getEventType() == KeyEvent.KEY_PRESSED
        && key.getCode() == KeyCode.V
        && key.isShortcutDown();
  }

  private static boolean editsText(InputEvent event) {
    if (!(event instanceof KeyEvent key)) return event instanceof InputMethodEvent;
    if (key.getEventType() == KeyEvent.KEY_TYPED) return key.getCharacter().compareTo(" ") >= 0;
    return isPaste(key)
        || (key.getEventType() == KeyEvent.KEY_PRESSED
            && (key.getCode() == KeyCode.BACK_SPACE || key.getCode() == KeyCode.DELETE));
  }
}
