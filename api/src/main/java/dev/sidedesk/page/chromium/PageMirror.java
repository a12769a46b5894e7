package dev.sidedesk.page.chromium;

import dev.sidedesk.base.Key;
import dev.sidedesk.base.Point;
import dev.sidedesk.tab.Mirror;
import java.nio.file.Path;
import java.util.List;

/**
 * The mirror of a page, which takes the finer input that a browser's window would give it. Each
 * method may wait.
 */
public interface PageMirror extends Mirror {
  /** How far a drag from outside the page has come. */
  enum DragPhase {
    ENTER,
    OVER,
    DROP,
    CANCEL
  }

  /** What is dragged in from outside the page. */
  record Dragged(List<Path> files, String text) {}

  /** A key goes down, or repeats while it is held. */
  void keyDown(Key key, boolean repeats);

  void keyUp(Key key);

  /**
   * Shows an input method's unfinished text at the caret; empty text ends that. {@link #insert}
   * commits it.
   */
  void compose(String text, int caret);

  /** Scrolls by a distance, which is spread over a few frames if it {@code glides}. */
  void scroll(Point at, double right, double down, int modifiers, boolean glides);

  void drag(DragPhase phase, Point at, Dragged dragged);
}
