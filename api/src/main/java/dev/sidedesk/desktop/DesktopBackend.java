package dev.sidedesk.desktop;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.page.Box;
import dev.sidedesk.protocol.Point;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.vnc.Vnc;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** What is behind a desktop tab. */
sealed interface DesktopBackend permits HiddenDisplay, Remote, Container {
  /** A window, with its place on the screen. */
  record Window(int id, String title, Box box, boolean focused, boolean minimised) {
    String name() {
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

  /** What it is, for lists. */
  String detail();

  Vnc connect(Runnable onLost) throws IOException;

  /** The windows, front first; empty where VNC's pixels are all that there is to go by. */
  default Optional<List<Window>> windows() {
    return Optional.empty();
  }

  /** What a new desk needs to find it again. It holds no password. */
  ObjectNode saved();

  /** Ends all that the tab started. */
  void close();
}
