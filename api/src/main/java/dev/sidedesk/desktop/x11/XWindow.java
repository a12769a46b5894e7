package dev.sidedesk.desktop.x11;

import dev.sidedesk.base.Box;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Text;

/** A window, with its place on the screen. */
public record XWindow(int id, String title, Box box, boolean focused, boolean minimised) {
  public String name() {
    return "0x" + Integer.toHexString(id);
  }

  @Override
  public String toString() {
    return name()
        + " "
        + Text.quote(title, 120)
        + " at "
        + new Point(box.x(), box.y())
        + " "
        + (int) box.width()
        + "x"
        + (int) box.height()
        + (focused ? " [focused]" : "")
        + (minimised ? " [minimised]" : "");
  }
}
