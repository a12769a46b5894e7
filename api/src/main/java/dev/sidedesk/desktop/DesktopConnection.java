package dev.sidedesk.desktop;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Motion;
import dev.sidedesk.base.Point;
import dev.sidedesk.desktop.vnc.Vnc;
import dev.sidedesk.desktop.x11.XWindow;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A desktop's VNC connection, made again after a restart or a break. */
final class DesktopConnection {
  private final String id;
  private final DesktopBackend backend;
  private final Runnable onChange;
  private volatile @Nullable Vnc vnc;
  private volatile String frontWindow = "";

  DesktopConnection(String id, DesktopBackend backend, Runnable onChange) {
    this.id = id;
    this.backend = backend;
    this.onChange = onChange;
  }

  Optional<Vnc> ifOpen() {
    return Optional.ofNullable(vnc).filter(open -> open.lost().isEmpty());
  }

  synchronized void connect(Deadline patience) {
    while (ifOpen().isEmpty()) {
      try {
        vnc = backend.connect(onChange);
        parkPointer();
        onChange.run();
        return;
      } catch (IOException e) {
        if (backend instanceof HiddenDisplay)
          throw new Failure(
              ErrorCode.DISPLAY_LOST,
              "The display of "
                  + id
                  + " has ended, and its windows with it. Close the tab and open another.");
        if (patience.passed())
          throw new Failure(
              ErrorCode.NO_VNC,
              "No VNC server answers ("
                  + backend.detail()
                  + ": "
                  + requireNonNullElse(e.getMessage(), "it closed the connection")
                  + "). Is it running?");
        patience.sleep(250);
      }
    }
  }

  /**
   * Until it has been moved, the server draws the pointer into the picture, over whatever is in the
   * middle.
   */
  void parkPointer() {
    if (backend instanceof HiddenDisplay)
      live()
          .pointer(Motion.MOVE, new Point(live().size().width(), live().size().height()), 0, 0, 0);
  }

  Vnc live() {
    Vnc open = requireNonNull(vnc);
    if (open.lost().orElse(null) instanceof String why)
      throw new Failure(ErrorCode.DISPLAY_LOST, "The display of " + id + " is gone: " + why + ".");
    return open;
  }

  /** The windows, front first; empty where VNC's pixels are all that there is to go by. */
  Optional<List<XWindow>> windows() {
    Optional<List<XWindow>> windows = backend.windowsIfKnown();
    frontWindow = windows.flatMap(all -> all.stream().findFirst()).map(XWindow::title).orElse("");
    return windows;
  }

  /** The front window's title when they were last listed, or empty. */
  String frontWindow() {
    return frontWindow;
  }

  void close() {
    if (vnc instanceof Vnc open) open.close();
  }
}
