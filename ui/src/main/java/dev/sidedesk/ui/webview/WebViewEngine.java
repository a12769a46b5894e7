package dev.sidedesk.ui.webview;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.javafx.tk.TKPulseListener;
import com.sun.javafx.tk.Toolkit;
import com.sun.javafx.webkit.Accessor;
import com.sun.webkit.WebPage;
import dev.sidedesk.base.Box;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.image.Pictures;
import dev.sidedesk.page.engine.DevTools;
import dev.sidedesk.page.engine.Injected;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.engine.PageInput;
import dev.sidedesk.page.engine.ScriptCall;
import dev.sidedesk.page.net.PageSockets;
import dev.sidedesk.page.net.Traffic;
import dev.sidedesk.ui.fx.Fx;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.image.Image;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.InputEvent;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Pane;
import javafx.scene.web.WebEngine;
import javafx.scene.web.WebView;
import org.jspecify.annotations.Nullable;

/** A WebView as a {@link PageEngine}. It works the same whether or not its node is in a window. */
public final class WebViewEngine implements PageEngine, EmbeddedPage {

  private final Setup setup;

  private final UserStyle style;

  private final WebView view = new WebView();
  final WebEngine engine = view.getEngine();
  private final WebPage page = Accessor.getPageFor(engine);

  private final WebPointer pointer = new WebPointer(page);
  final PageRequests requests = new PageRequests(page, engine.getHistory());
  final CredentialedElements credentialed = new CredentialedElements(this);

  /** The address that it was last told to load. */
  private volatile String destination = "";

  private final Inspector inspector;
  private final FrameScripts scripts;
  private final PageSockets sockets;

  private volatile Size size;
  private final Screenshots screenshots;

  private boolean closed;

  private int agentCalls;

  private BooleanSupplier personActs = () -> false;

  WebViewEngine(Setup setup) {
    this.setup = setup;
    size = setup.size();

    WebViews.add(page, this);

    view.setManaged(false);
    engine.setUserDataDirectory(setup.storage().toFile());
    engine.executeScript("0");
    style = new UserStyle(page, WebViews.fontRules());
    screenshots = new Screenshots(view, page, style);
    inspector = new Inspector(engine, new PageConsole(setup, this::onEmitted)::add);
    inspector.send("Page.enable", Json.object());
    inspector.send("Console.enable", Json.object());
    // The memory cache is shared by all owners, and would hide a dev server's changes.
    inspector.send("Network.setResourceCachingDisabled", Json.object().put("disabled", true));
    scripts = new FrameScripts(page, setup.injected(), inspector);

    sockets = new PageSockets(setup.traffic(), event -> Fx.later(() -> deliver(event)));
    PageClients clients = new PageClients(this, page, pointer, setup.events());
    clients.install();
    clients.listen(engine, scripts);
    applySize();
    clients.keepFocus(view);
    view.addEventFilter(InputEvent.ANY, _ -> WebViews.noteActive(this));
    view.addEventFilter(KeyEvent.ANY, event -> WebKeys.forward(page, event));
  }

  /** Whether an operation answers true in some frame. */
  boolean holdsInAnyFrame(String operation, ObjectNode arguments) {
    return !closed
        && frames().stream().anyMatch(frame -> scripts.holds(frame.id(), operation, arguments));
  }

  /** Whether an operation answers true in one frame. Any thread. */
  boolean holds(long frame, String operation, ObjectNode arguments) {
    return Fx.call(() -> !closed && scripts.holds(Long.toString(frame), operation, arguments));
  }

  Setup setup() {
    return setup;
  }

  boolean isClosed() {
    return closed;
  }

  String colorScheme() {
    return scripts.colorScheme;
  }

  void addFaces(List<String> faces) {
    if (!closed && style.add(faces)) Fx.later(() -> callInAll("noteVariableFont", Json.object()));
  }

  /** Runs an operation in every frame, for its effect. */
  void callInAll(String operation, ObjectNode arguments) {
    if (!closed) act(() -> scripts.callInAll(operation, arguments));
  }

  /** Fires {@code beforeunload}, which WebKit here never does, and asks if the page objects. */
  boolean mayLeave() {
    return Fx.call(() ->
        closed
            || !scripts.holds(scripts.top, "objectsToLeaving", Json.object())
            || setup.events().dialog("beforeunload", "", "") != null);
  }

  @Override
  public void emulate(@Nullable String scheme, boolean phone) {
    if (phone)
      throw new Failure(
          ErrorCode.WRONG_ENGINE, "WebView cannot emulate a phone. Add \"engine\": \"chromium\".");
    String wanted = requireNonNullElse(scheme, "light");
    if (!colorScheme().equals(wanted)) act(() -> scripts.setColorScheme(wanted));
  }

  @Override
  public Runnable beforeDocuments(String script) {
    act(() -> scripts.bootstrap(script));
    return () ->
        Fx.later(() -> {
          if (!closed) scripts.bootstrap("");
        });
  }

  @Override
  public void callOnClosedShadowRoots(String function) {
    act(() -> inspector.callOnClosedShadowRoots(function));
  }

  Traffic traffic() {
    return setup.traffic();
  }

  /** Whether a request that is starting is for the top frame's document. */
  boolean isTopDocument(Map<String, String> headers) {
    return scripts.expectsDocument
        && headers.getOrDefault("Accept", "").startsWith("text/html,application/xhtml");
  }

  @Override
  public Node node() {
    return view;
  }

  @Override
  public void setPersonActs(BooleanSupplier test) {
    personActs = test;
  }

  @Override
  public boolean isDirty() {
    return !closed && page.isDirty();
  }

  boolean isAgentCalling() {
    return agentCalls > 0;
  }

  boolean isPersonActing() {
    return !isAgentCalling() && personActs.getAsBoolean();
  }

  boolean isOffScreen() {
    return view.getScene() == null || view.getScene().getWindow() == null;
  }

  private void onEmitted(Injected.Emitted emitted) {
    switch (emitted.kind()) {
      case "socket" -> sockets.handle(emitted.origin(), engine.getUserAgent(), emitted.data());
      case "policy" -> {
        String url = emitted.data().path("url").asText();
        if (traffic().policies().hasAny(url)) callInAll("hasPolicy", Json.object().put("url", url));
      }
      case "gesture" -> scripts.gesture.run();
      case "stored" -> WebViews.noteStorageChange();
      case "document" -> {
        sockets.closeAll();
        style.newDocument();
        ScriptGarbage.documentWent();
      }
      case "css" ->
          addFaces(
              UserStyle.woff2Faces(
                  emitted.data().path("text").asText(), emitted.data().path("base").asText()));
      case "readClipboard" ->
          Fx.later(() ->
              callInAll("clipboard", Json.object().put("text", setup.events().clipboard().text())));
      case "copied" -> {
        if (isPersonActing())
          Clipboard.getSystemClipboard()
              .setContent(Map.of(DataFormat.PLAIN_TEXT, emitted.data().path("text").asText()));
      }
      default -> {}
    }
    setup.events().signal(emitted.kind(), emitted.data());
  }

  /** Hands an event to its socket, and closes one whose frame is gone. */
  private void deliver(ObjectNode event) {
    if (closed || holdsInAnyFrame("socket", event)) return;
    ObjectNode close = Json.object().put("id", event.path("id").asText()).put("do", "close");
    sockets.handle("", "", close.put("code", 1001));
  }

  /** Runs an agent's work on the FX thread. */
  private <T> T onFxThread(Supplier<T> work) {
    long asked = System.nanoTime();
    return Fx.call(() -> {
      if (closed) throw new Failure(ErrorCode.NO_TAB, "The tab was closed.");
      WebViews.noteActive(this);
      if (RunningPage.delayed(this, asked)) setup.events().signal("delayed", Json.object());
      agentCalls++;
      try {
        return work.get();
      } finally {
        agentCalls--;
      }
    });
  }

  private void act(Runnable work) {
    onFxThread(() -> {
      work.run();
      return true;
    });
  }

  @Override
  public void load(String url) {
    destination = url;
    act(() -> {
      // WebKit would put the load off until the last one ends.
      page.stop();
      requests.expectEntered(url);
      page.open(page.getMainFrame(), url);
    });
  }

  @Override
  public boolean go(int steps) {
    return onFxThread(() -> steps < 0 ? page.goBack() : page.goForward());
  }

  @Override
  public boolean canGo(int steps) {
    int index = engine.getHistory().getCurrentIndex() + steps;
    return index >= 0 && index < engine.getHistory().getEntries().size();
  }

  @Override
  public History history() {
    return onFxThread(() ->
        new History(
            engine.getHistory().getEntries().stream().map(entry -> entry.getUrl()).toList(),
            engine.getHistory().getCurrentIndex()));
  }

  @Override
  public void reload() {
    act(engine::reload);
  }

  @Override
  public void resize(Size newSize) {
    act(() -> {
      size = newSize;
      applySize();
    });
  }

  private void applySize() {
    view.resize(size.width(), size.height());
    // A view that is not showing never passes its size on.
    page.setBounds(0, 0, size.width(), size.height());
  }

  @Override
  public void setOffline(boolean offline) {
    if (offline) sockets.breakAll();
    callInAll("setOffline", Json.object().put("offline", offline));
  }

  @Override
  public Size size() {
    return size;
  }

  @Override
  public List<Frame> frames() {
    return onFxThread(scripts::frames);
  }

  @Override
  public @Nullable String evaluate(String frame, String expression) {
    return onFxThread(() -> Optional.ofNullable(scripts.evaluate(frame, expression))).orElse(null);
  }

  @Override
  public Optional<ScriptCall.Result> call(String frame, ScriptCall call) {
    return onFxThread(() -> scripts.call(frame, call));
  }

  @Override
  public Optional<ScriptCall.Result> script(String script, ScriptCall afterwards) {
    return onFxThread(() -> scripts.script(script, afterwards));
  }

  @Override
  public PageInput input() {
    return new WebViewInput(page, pointer, this::act);
  }

  @Override
  public DevTools devTools() {
    return inspector;
  }

  @Override
  public String topFrame() {
    return scripts.top;
  }

  @Override
  public boolean isAlive() {
    return true;
  }

  @Override
  public Image thumbnail(double scale) {
    return screenshots.draw(scale, null);
  }

  @Override
  public void draw() {
    act(page::updateRendering);
  }

  @Override
  public BufferedImage capture() {
    return onFxThread(() -> screenshots.viewport(size));
  }

  @Override
  public BufferedImage capture(Box part) {
    return Pictures.decode(
        onFxThread(() -> {
          String ticks = evaluate(scripts.top, setup.injected().call("nativeTicks", Json.object()));
          JsonNode selectors = Json.read(requireNonNullElse(ticks, "{}")).path("value");
          return screenshots.part(part, Json.texts(selectors), inspector);
        }));
  }

  @Override
  public Optional<String> congestion() {
    return OpenLoads.congestion(traffic(), destination);
  }

  @Override
  public void close() {
    // Later, since WebKit may be in the middle of a call of this very page's.
    Fx.later(() -> {
      if (closed) return;
      closed = true;
      sockets.closeAll();
      if (view.getParent() instanceof Pane parent) parent.getChildren().remove(view);
      screenshots.close();
      page.stop();
      inspector.close();
      WebViews.remove(page);
      ScriptGarbage.documentWent();
      // A frame that shows the page may still be on the render thread.
      Fx.after(500, () -> Internals.invoke(engine, "dispose"));
      Toolkit.getToolkit()
          .removeStageTkPulseListener(
              (TKPulseListener) Internals.field(view, "stagePulseListener"));
    });
  }
}
