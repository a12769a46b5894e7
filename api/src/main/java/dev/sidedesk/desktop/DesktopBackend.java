package dev.sidedesk.desktop;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.desktop.vnc.Vnc;
import dev.sidedesk.desktop.x11.XWindow;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** What is behind a desktop tab. */
sealed interface DesktopBackend permits HiddenDisplay, Remote, Container {

  /** A few words that name the backend in lists. */
  String detail();

  Vnc connect(Runnable onLost) throws IOException;

  /**
   * The windows, front first; empty for a container or a server, of which VNC shows only pixels.
   */
  default Optional<List<XWindow>> windowsIfKnown() {
    return this instanceof HiddenDisplay display
        ? Optional.of(display.windows())
        : Optional.empty();
  }

  /** What a new desk needs to find the backend again. That holds no password. */
  ObjectNode saved();

  /** Ends all that the tab started. */
  void close();
}
