package dev.sidedesk.ui.webview;

import com.sun.webkit.WebPage;
import com.sun.webkit.event.WCMouseEvent;
import dev.sidedesk.base.Key;
import dev.sidedesk.base.Motion;
import dev.sidedesk.base.Point;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An agent's pointer in a page. It carries an HTML5 drag itself, which JavaFX would hand to the
 * person's real mouse. FX thread only.
 */
final class WebPointer {
  private static final int COPY_OR_MOVE = 0x3;

  private final WebPage page;
  private String @Nullable [] types;
  private String[] values = {};
  private boolean entered;

  WebPointer(WebPage page) {
    this.page = page;
  }

  /** WebKit has begun a drag of this data. */
  void dragStarted(String[] mimeTypes, Object[] data) {
    types = mimeTypes;
    values = Stream.of(data).map(each -> Objects.toString(each, null)).toArray(String[]::new);
    entered = false;
  }

  void send(Motion motion, Point at, int button, int clicks, int modifiers) {
    int x = (int) at.x();
    int y = (int) at.y();
    String[] dragged = types;
    if (dragged != null) {
      int action =
          page.dispatchDragOperation(
              entered ? WebPage.DND_DST_OVER : WebPage.DND_DST_ENTER,
              dragged,
              values,
              x,
              y,
              x,
              y,
              COPY_OR_MOVE);
      entered = true;
      if (motion == Motion.DRAG) return;
      types = null;
      page.dispatchDragOperation(
          action == 0 ? WebPage.DND_DST_EXIT : WebPage.DND_DST_DROP,
          dragged,
          values,
          x,
          y,
          x,
          y,
          COPY_OR_MOVE);
      page.dispatchDragOperation(WebPage.DND_SRC_DROP, null, null, x, y, x, y, action);
      return;
    }
    int id =
        switch (motion) {
          case MOVE -> WCMouseEvent.MOUSE_MOVED;
          case PRESS -> WCMouseEvent.MOUSE_PRESSED;
          case RELEASE -> WCMouseEvent.MOUSE_RELEASED;
          case DRAG -> WCMouseEvent.MOUSE_DRAGGED;
        };
    int which =
        motion == Motion.MOVE
            ? WCMouseEvent.NOBUTTON
            : List.of(WCMouseEvent.BUTTON1, WCMouseEvent.BUTTON2, WCMouseEvent.BUTTON3).get(button);
    Key held = new Key("", modifiers);
    page.dispatchMouseEvent(
        new WCMouseEvent(
            id,
            which,
            clicks,
            x,
            y,
            x,
            y,
            System.currentTimeMillis(),
            held.has(Key.SHIFT),
            held.has(Key.CTRL),
            held.has(Key.ALT),
            held.has(Key.META),
            button == 2 && motion == Motion.PRESS,
            motion == Motion.RELEASE ? WCMouseEvent.NOBUTTON : which));
  }
}
