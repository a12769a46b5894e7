package dev.sidedesk.app.window;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.app.cli.Calls;
import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.base.store.ProcessLock;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.base.store.StoredFormat;
import dev.sidedesk.client.Address;
import dev.sidedesk.desk.Desk;
import dev.sidedesk.desk.owner.Control;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.desk.server.Server;
import dev.sidedesk.security.permission.SavedCeiling;
import dev.sidedesk.tab.PendingCall;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.webview.RestingPulse;
import dev.sidedesk.ui.webview.WebViews;
import dev.sidedesk.ui.window.Presence;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.robot.Robot;
import javafx.stage.PopupWindow;
import javafx.stage.Window;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.testfx.api.FxRobot;
import org.testfx.util.WaitForAsyncUtils;

/** The real window in this JVM, with TestFX as the person and a socket client as the agent. */
@Tag("image")
abstract class WithWindow {
  static final String MEMORY_WARNING = "sidedesk.memoryWarningMib";
  static TestDesk place;
  static Desk desk;
  static Server server;
  static ProcessLock lock;
  private static final AtomicBoolean STARTED = new AtomicBoolean();
  static final AtomicBoolean QUIT = new AtomicBoolean();
  static final KeyCode[] HELD =
      Address.MAC
          ? new KeyCode[] {KeyCode.COMMAND}
          : new KeyCode[] {KeyCode.CONTROL, KeyCode.SHIFT};

  final FxRobot person = new FxRobot();
  final String owner = "p" + Text.token().substring(0, 6);
  Agent agent;

  @BeforeAll
  static void start() throws IOException, ReflectiveOperationException {
    System.setProperty("sidedesk.image", TestDesk.IMAGE.toString());
    System.setProperty("testfx.robot", "glass");
    // The pointer crosses the window in this many steps, where TestFX would take up to 200.
    System.setProperty("testfx.robot.move_max_count", "8");
    place = new TestDesk("SIDEDESK_KEEP_EXPANDED", "1");
    place.address().prepare();
    lock = ProcessLock.take(place.address().lock(), 0);
    // The headless screen is 1000 pixels a side, and cannot draw a window that leaves it.
    new StateFile(Home.of(place.env).window(), StoredFormat.WINDOW, _ -> {})
        .save((ObjectNode) Json.read("{\"window\":[0,0,980,800]}"));
    QUIT.set(false);
    if (!STARTED.getAndSet(true)) {
      HeadlessScreen.dropFrames();
      Fx.start(true);
      Fx.later(RestingPulse::install);
    }
    desk = new Desk(place.env, SavedCeiling.NONE, new WebViews());
    Presence presence = new Presence(desk, () -> QUIT.set(true));
    desk.setWindow(presence);
    presence.start(true);
    server = new Server(place.address());
    server.serve(
        desk,
        new Server.Host() {
          @Override
          public PendingCall command(
              Path cwd, Map<String, String> env, List<String> arguments, String stdin) {
            return Calls.run(desk, cwd, env, arguments, stdin);
          }

          @Override
          public boolean present(Map<String, String> env) {
            return true;
          }

          @Override
          public void stop() {}
        });
    TestDesk.until(presence::isOpen);
  }

  @AfterAll
  static void stop() throws IOException {
    desk.stop();
    Fx.run(() -> List.copyOf(Window.getWindows()).forEach(Window::hide));
    server.close();
    lock.close();
    place.close();
  }

  @BeforeEach
  void join() {
    // This JVM's memory is mostly that of earlier tests.
    System.setProperty(MEMORY_WARNING, "1000000");
    agent = new Agent(place, owner);
    desk.window().bringForward();
    named("Copy sidedesk setup claude");
    // The headless platform sends keys to the window that was last clicked, which may be a menu
    // that is gone.
    person.clickOn(label("Connect an agent"));
  }

  @AfterEach
  void leave() {
    Owner own = desk.owners().get(owner, place.project);
    own.setControl(Control.OPEN);
    own.tabs().forEach(tab -> own.setControl(tab, Control.OPEN));
    own.view().setKept(false);
    agent.finish();
    Fx.run(() ->
        Window.getWindows().stream()
            .filter(PopupWindow.class::isInstance)
            .toList()
            .forEach(Window::hide));
  }

  static boolean isShown(Node node) {
    return node == null || (node.isVisible() && isShown(node.getParent()));
  }

  List<Node> all(Predicate<Node> test) {
    return Fx.call(
        () -> person.lookup(test).queryAll().stream().filter(WithWindow::isShown).toList());
  }

  Node find(Predicate<Node> test) {
    try {
      TestDesk.until(() -> !all(test).isEmpty());
    } catch (org.awaitility.core.ConditionTimeoutException absent) {
      throw new AssertionError(
          "It is not in the window, which shows: " + texts().replaceAll("\n+", " | "), absent);
    }
    WaitForAsyncUtils.waitForFxEvents();
    Fx.run(() -> Window.getWindows().forEach(window -> window.getScene().getRoot().layout()));
    return all(test).getFirst();
  }

  /** The control whose accessible name starts so. */
  Node named(String name) {
    return find(node ->
        name.equals(node.getUserData())
            || (node.getAccessibleText() != null && node.getAccessibleText().startsWith(name)));
  }

  Node label(String text) {
    return find(node ->
        node instanceof Labeled labeled
            && labeled.getText() != null
            && labeled.getText().contains(text));
  }

  void press(String name) {
    person.clickOn(named(name));
  }

  /** TestFX waits between the clicks, which on a busy machine makes them two single ones. */
  void doubleClick(Point2D point) {
    person.moveTo(point);
    Fx.run(() -> {
      Robot robot = new Robot();
      robot.mouseMove(point);
      for (int click = 0; click < 2; click++) robot.mouseClick(MouseButton.PRIMARY);
    });
    WaitForAsyncUtils.waitForFxEvents();
  }

  void shortcut(KeyCode key) {
    person.push(Stream.concat(Stream.of(HELD), Stream.of(key)).toArray(KeyCode[]::new));
  }

  Point2D at(String view, double x, double y) {
    Node node = named(view);
    return Fx.call(() -> node.localToScreen(x, y));
  }

  void page(String html) {
    agent.page(
        "<body style='margin:0'><style>button,input{display:block;width:200px;height:50px;margin:0}</style>"
            + html);
    plainClicks();
  }

  private static boolean isWithin(Node node, Node ancestor) {
    return node != null && (node.equals(ancestor) || isWithin(node.getParent(), ancestor));
  }

  void plainClicks() {
    Node page = named("Page w1");
    // The headless platform's robot marks every click as one that opens a context menu.
    Fx.run(() ->
        page.getScene()
            .addEventFilter(
                MouseEvent.ANY,
                e -> {
                  if (!e.isPopupTrigger()
                      || !(e.getTarget() instanceof Node hit && isWithin(hit, page))) return;
                  e.consume();
                  page.fireEvent(
                      new MouseEvent(
                          e.getEventType(),
                          e.getSceneX(),
                          e.getSceneY(),
                          e.getScreenX(),
                          e.getScreenY(),
                          e.getButton(),
                          e.getClickCount(),
                          false,
                          false,
                          false,
                          false,
                          e.isPrimaryButtonDown(),
                          false,
                          false,
                          false,
                          false,
                          true,
                          null));
                }));
  }

  void send(String words) {
    find(node -> node instanceof TextArea && node.isFocused());
    person.write(words, 0).type(KeyCode.ENTER);
    TestDesk.until(() -> all(TextArea.class::isInstance).isEmpty());
  }

  void choose(String menu, String item) {
    press(menu);
    person.clickOn(
        find(node ->
            node instanceof Labeled labeled
                && labeled.getText() != null
                && labeled.getText().startsWith(item)
                && node.getScene().getWindow() instanceof PopupWindow));
  }

  void gone(String name) {
    TestDesk.until(() ->
        all(node ->
                name.equals(node.getUserData())
                    || (node.getAccessibleText() != null
                        && node.getAccessibleText().startsWith(name)))
            .isEmpty());
  }

  Owner own() {
    return desk.owners().get(owner, place.project);
  }

  String texts() {
    return all(Labeled.class::isInstance).stream()
        .map(node -> Fx.call(((Labeled) node)::getText))
        .collect(Collectors.joining("\n"));
  }
}
