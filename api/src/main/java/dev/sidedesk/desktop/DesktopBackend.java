package dev.sidedesk.desktop;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.desktop.vnc.Vnc;
import dev.sidedesk.desktop.x11.XWindow;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** What is behind a desktop tab. */
sealed interface DesktopBackend permits HiddenDisplay, Remote, Container {

  /** What it is, for lists. */
  String detail();

  Vnc connect(Runnable onLost) throws IOException;

  /** The windows, front first; empty where the backend cannot list them. */
  Optional<List<XWindow>> windows();

  /** What a new desk needs to find it again. It holds no password. */
  ObjectNode saved();

  /** Ends all that the tab started. */
  void close();
}
