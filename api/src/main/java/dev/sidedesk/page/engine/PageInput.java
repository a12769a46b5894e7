package dev.sidedesk.page.engine;

import dev.sidedesk.base.Key;
import dev.sidedesk.base.Motion;
import dev.sidedesk.base.Point;

/** An agent's input to a page, which the page takes for a person's. */
public interface PageInput {
  /** Sends one pointer event. Buttons are 0 to 2 as in the DOM, and modifiers as in {@link Key}. */
  void pointer(Motion motion, Point at, int button, int clicks, int modifiers);

  /** Presses and releases a button {@code count} times. */
  default void click(Point at, int button, int count, int modifiers) {
    for (int click = 1; click <= count; click++) {
      pointer(Motion.PRESS, at, button, click, modifiers);
      pointer(Motion.RELEASE, at, button, click, modifiers);
    }
  }

  void wheel(Point at, double down);

  /** Presses and releases a key. Copy and paste use the agent's clipboard. */
  void press(Key key);

  /** Inserts text at the caret as an editing command; a line break starts a paragraph. */
  void insert(String text);
}
