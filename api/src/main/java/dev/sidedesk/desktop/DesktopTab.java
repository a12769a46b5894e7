package dev.sidedesk.desktop;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.image.Pictures;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.security.permission.Sandbox;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Mirror;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.tab.TabOwner;
import java.util.Optional;
import java.util.OptionalInt;

/** A desktop: a hidden display, a container or a VNC server. */
public final class DesktopTab extends Tab {
  private final DesktopBackend backend;
  private final Pictures pictures;
  private final DesktopConnection connection;
  private final ScreenText screenText;

  DesktopTab(
      String id, TabOwner owner, DesktopBackend backend, Pictures pictures, Sandbox sandbox) {
    super(id, Kind.DESKTOP, owner);
    this.backend = backend;
    this.pictures = pictures;
    connection = new DesktopConnection(id, backend, owner::changed);
    screenText = new ScreenText(connection::live, sandbox);
  }

  static Size checked(Size size) {
    return size.within(new Size(320, 240), new Size(4000, 4000), "A desktop's size");
  }

  /** The screen, while there is a connection to it. */
  public Optional<Mirror> mirror() {
    return connection.ifOpen().map(Mirror.class::cast);
  }

  /** Connects unless there is a connection, trying until the deadline. */
  public void connect(Deadline patience) {
    connection.connect(patience);
  }

  @Override
  protected String ownTitle() {
    return !connection.frontWindow().isEmpty()
        ? connection.frontWindow()
        : backend instanceof HiddenDisplay ? "Desktop" : backend.detail();
  }

  @Override
  protected boolean isWorking() {
    return false;
  }

  @Override
  public String detail() {
    return backend.detail();
  }

  @Override
  public int errors() {
    return 0;
  }

  @Override
  public OptionalInt exitCode() {
    return backend instanceof HiddenDisplay display ? display.exitCode() : OptionalInt.empty();
  }

  @Override
  public ObjectNode saved() {
    return backend.saved();
  }

  @Override
  protected void release() {
    connection.close();
    backend.close();
  }

  @Override
  public DesktopDriver drive(Interaction interaction, Call call) {
    return new DesktopDriver(backend, connection, screenText, pictures, interaction, call);
  }
}
