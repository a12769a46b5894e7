package dev.sidedesk.ui.webview;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.javafx.webkit.Accessor;
import com.sun.webkit.LoadListenerClient;
import com.sun.webkit.WebPage;
import com.sun.webkit.event.WCFocusEvent;
import com.sun.webkit.event.WCKeyEvent;
import dev.sidedesk.base.Box;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.image.Pictures;
import dev.sidedesk.page.engine.Injected;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.engine.PageInput;
import dev.sidedesk.page.engine.ScriptCall;
import dev.sidedesk.page.net.PageSockets;
import dev.sidedesk.page.net.Traffic;
import dev.sidedesk.page.state.AgentClipboard;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.fx.Keyboard;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.image.Image;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Pane;
import javafx.scene.web.WebEngine;
import javafx.scene.web.WebView;
import netscape.javascript.JSException;
import netscape.javascript.JSObject;
import org.jspecify.annotations.Nullable;

/** A WebView as a {@link PageEngine}. It works the same whether or not its node is in a window. */
@SuppressWarnings("removal")
public final class WebViewEngine implements PageEngine, EmbeddedPage {

  /** Held here also because WebKit's view is collected mid-load once nothing refers to it. */
  private static final Map<WebPage, WebViewEngine> OPEN = new ConcurrentHashMap<>();

  private static volatile long lastStorageChange = System.nanoTime() - 2_000_000_000L;

  /**
   * The view that last got a call or a part of a load, and when. Timers run with no word of whose
   * they are.
   */
  private static volatile @Nullable WebViewEngine lastActive;

  private static volatile long lastActiveAt;

  private final Setup setup;
  private final String fontRules;
  private final UserStyle style;
  private volatile String colorScheme = "light";
  private String seed = "";
  private final WebView view = new WebView();
  private final WebEngine engine = view.getEngine();
  private final WebPage page = Accessor.getPageFor(engine);
  private final String topFrame = Long.toString(page.getMainFrame());
  private final WebPointer pointer = new WebPointer(page);
  private final Inspector inspector;
  private final PageSockets sockets;

  private volatile Size size;
  private final Screenshots screenshots;

  private boolean closed;
  private boolean expectsDocument;
  private int agentCalls;
  private Runnable gesture = () -> {};
  private BooleanSupplier personActs = () -> false;

  WebViewEngine(Setup setup, String fontRules) {
    this.fontRules = fontRules;
    this.setup = setup;
    size = setup.size();

    OPEN.put(page, this);

    view.setManaged(false);
    engine.setUserDataDirectory(setup.storage().toFile());
    engine.executeScript("0");
    style = new UserStyle(page, fontRules);
    screenshots = new Screenshots(view, page, style);
    inspector = new Inspector(engine, new PageConsole(setup, this::onEmitted)::add);
    inspector.send("Page.enable", Json.object());
    inspector.send("Console.enable", Json.object());
    // The memory cache is shared by all owners, and would hide a dev server's changes.
    inspector.send("Network.setResourceCachingDisabled", Json.object().put("disabled", true));
    setBootstrapScript();
    sockets = new PageSockets(setup.traffic(), event -> Fx.later(() -> deliver(event)));
    listen();
    new PageClients(this, page, pointer, setup.events()).install();
    applySize();
    // The page has the focus as far as it can tell, wherever the person's really is.
    focusPage();
    view.focusedProperty().addListener(_ -> keepFocus());
    view.addEventFilter(KeyEvent.ANY, this::onPersonsKey);
  }

  static @Nullable WebViewEngine of(WebPage page) {
    return OPEN.get(page);
  }

  static @Nullable WebViewEngine withKey(String key) {
    return OPEN.values().stream()
        .filter(each -> each.setup.injected().key().equals(key))
        .findFirst()
        .orElse(null);
  }

  private String source() {
    return setup.injected().bundled("webview")
        + setup.injected().call("setColorScheme", Json.object().put("scheme", colorScheme))
        + ";";
  }

  private void setBootstrapScript() {
    if (!closed)
      inspector.send("Page.setBootstrapScript", Json.object().put("source", seed + source()));
  }

  void noteActive() {
    lastActive = this;
    lastActiveAt = System.nanoTime();
  }

  static Optional<WebViewEngine> lastActive() {
    return Optional.ofNullable(lastActive);
  }

  static List<WebViewEngine> all() {
    return List.copyOf(OPEN.values());
  }

  /** Whether an operation answers true in some frame. */
  boolean holdsInAnyFrame(String operation, ObjectNode arguments) {
    String call = setup.injected().call(operation, arguments);
    return !closed
        && frames().stream()
            .anyMatch(
                frame -> String.valueOf(evaluate(frame.id(), call)).startsWith("{\"value\":true"));
  }

  static void blameStall() {
    if (lastActive instanceof WebViewEngine suspect
        && (OPEN.size() == 1 || System.nanoTime() - lastActiveAt < 8_000_000_000L))
      suspect.setup.events().signal("stalled", Json.object());
  }

  /** Empty while the person acts in a page, and so means their own clipboard. */
  static Optional<AgentClipboard> agentsClipboard() {
    boolean persons =
        OPEN.values().stream().noneMatch(each -> each.agentCalls > 0)
            && OPEN.values().stream().anyMatch(each -> each.personActs.getAsBoolean());
    return persons
        ? Optional.empty()
        : Optional.of(
            lastActive instanceof WebViewEngine active
                ? active.setup.events().clipboard()
                : new AgentClipboard());
  }

  String colorScheme() {
    return colorScheme;
  }

  void addFaces(List<String> faces) {
    if (!closed && style.add(faces)) Fx.later(() -> callInAll("noteVariableFont", Json.object()));
  }

  /** Runs an operation in every frame, for its effect. */
  void callInAll(String operation, ObjectNode arguments) {
    if (!closed)
      act(() ->
          frames()
              .forEach(frame -> evaluate(frame.id(), setup.injected().call(operation, arguments))));
  }

  /** Fires {@code beforeunload}, which WebKit here never does, and asks if the page objects. */
  boolean mayLeave() {
    return Fx.call(() ->
        closed
            || !String.valueOf(
                    run(topFrame, setup.injected().call("objectsToLeaving", Json.object())))
                .startsWith("{\"value\":true")
            || setup.events().dialog("beforeunload", "", "") != null);
  }

  @Override
  public void emulate(@Nullable String scheme, boolean phone) {
    if (phone)
      throw new Failure(
          ErrorCode.WRONG_ENGINE, "WebView cannot emulate a phone. Add \"engine\": \"chromium\".");
    if (colorScheme.equals(requireNonNullElse(scheme, "light"))) return;
    colorScheme = requireNonNullElse(scheme, "light");
    act(this::setBootstrapScript);
    callInAll("setColorScheme", Json.object().put("scheme", colorScheme));
  }

  @Override
  public Runnable beforeDocuments(String script) {
    act(() -> {
      seed = script;
      setBootstrapScript();
    });
    return () ->
        Fx.later(() -> {
          seed = "";
          setBootstrapScript();
        });
  }

  @Override
  public void callOnClosedShadowRoots(String function) {
    act(() -> inspector.callOnClosedShadowRoots(function));
  }

  static long lastStorageChange() {
    return lastStorageChange;
  }

  Traffic traffic() {
    return setup.traffic();
  }

  /** Whether a request that is starting is for the top frame's document. */
  boolean isTopDocument(Map<String, String> headers) {
    return expectsDocument
        && headers.getOrDefault("Accept", "").startsWith("text/html,application/xhtml");
  }

  /** The node that shows the page and takes the person's input. */
  @Override
  public Node node() {
    return view;
  }

  /**
   * Sets what tells whether the page is answering the person, who may then get a native file
   * chooser and the clipboard.
   */
  @Override
  public void setPersonActs(BooleanSupplier test) {
    personActs = test;
  }

  /** Whether the page has changed since it was last drawn. FX thread. */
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

  private void focusPage() {
    if (!closed)
      page.dispatchFocusEvent(new WCFocusEvent(WCFocusEvent.FOCUS_GAINED, WCFocusEvent.UNKNOWN));
  }

  /**
   * WebView is about to tell the page that it lost the focus, which would close the menu that the
   * person wants to comment on.
   */
  private void keepFocus() {
    if (closed || view.isFocused()) return;
    callInAll("muteFocus", Json.object().put("on", true));
    Fx.later(() -> {
      focusPage();
      callInAll("muteFocus", Json.object().put("on", false));
    });
  }

  private void listen() {
    Events events = setup.events();
    page.addLoadListenerClient(
        new LoadListenerClient() {
          @Override
          public void dispatchLoadEvent(
              long frame, int state, String url, String type, double progress, int error) {
            // Any call has the scripts catch up with a document that reused its window. One from
            // inside this listener can crash the JVM.
            if (state == DOCUMENT_AVAILABLE)
              Fx.later(() -> {
                if (!closed)
                  evaluate(Long.toString(frame), setup.injected().name() + ".call('title',{},0)");
              });
            if (closed || frame != page.getMainFrame()) return;
            if (state == PAGE_STARTED) events.loading(url);
            if (state == TITLE_RECEIVED || state == PAGE_FINISHED)
              Fx.later(() -> {
                if (!closed)
                  events.titled(requireNonNullElse(page.getTitle(page.getMainFrame()), ""));
              });
            if (state == PAGE_FINISHED || state == LOAD_FAILED || state == LOAD_STOPPED)
              events.loadEnded();
            if (state != PROGRESS_CHANGED)
              expectsDocument = state == PAGE_STARTED || state == PAGE_REDIRECTED;
          }

          @Override
          public void dispatchResourceLoadEvent(
              long frame, int state, String url, String type, double progress, int error) {}
        });

    engine.setOnAlert(event -> events.dialog("alert", event.getData(), ""));
    engine.setConfirmHandler(message -> events.dialog("confirm", message, "") != null);
    engine.setPromptHandler(
        data -> events.dialog("prompt", data.getMessage(), data.getDefaultValue()));
    engine.setCreatePopupHandler(_ -> {
      List<WebViewEngine> made = new ArrayList<>();
      boolean opened =
          events.popup(popup -> {
            made.add(new WebViewEngine(popup, fontRules));
            return made.getFirst();
          });
      return opened ? made.getFirst().engine : null;
    });
  }

  private void onEmitted(Injected.Emitted emitted) {
    switch (emitted.kind()) {
      case "socket" -> sockets.handle(emitted.origin(), engine.getUserAgent(), emitted.data());
      case "gesture" -> gesture.run();
      case "stored" -> lastStorageChange = System.nanoTime();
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

  private void deliver(ObjectNode event) {
    if (closed || holdsInAnyFrame("socket", event)) return;
    // Its frame is gone.
    sockets.handle(
        "",
        "",
        Json.object().put("id", event.path("id").asText()).put("do", "close").put("code", 1001));
  }

  private void onPersonsKey(KeyEvent event) {
    if (event.getEventType() == KeyEvent.KEY_TYPED) {
      if (event.getCharacter().length() < 2) return;
      WebKeys.type(page, event.getCharacter(), 0);
    } else {
      WebKeys.send(
          page,
          event.getEventType() == KeyEvent.KEY_PRESSED
              ? WCKeyEvent.KEY_PRESSED
              : WCKeyEvent.KEY_RELEASED,
          Keyboard.of(event),
          event.getCode());
    }
    event.consume();
  }

  /** Runs an agent's work on the FX thread. */
  private <T> T onFxThread(Supplier<T> work) {
    return Fx.call(() -> {
      if (closed) throw new Failure(ErrorCode.NO_TAB, "The tab was closed.");
      noteActive();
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
    act(() -> {
      // WebKit would put the load off until the last one ends.
      page.stop();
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
    return onFxThread(() -> {
      List<Frame> all = new ArrayList<>(List.of(new Frame(topFrame, "")));
      for (int i = 0; i < all.size() && all.size() < 200; i++) {
        String parent = all.get(i).id();
        for (long child :
            requireNonNullElse(page.getChildFrames(Long.parseLong(parent)), List.<Long>of())) {
          if (page.getOwnerElement(child) instanceof JSObject element
              && run(parent, setup.injected().name()) instanceof JSObject scripts) {
            scripts.call("own", element, Long.toString(child));
            all.add(new Frame(Long.toString(child), parent));
          }
        }
      }
      return all;
    });
  }

  @Override
  public @Nullable String evaluate(String frame, String expression) {
    return onFxThread(
            () -> Optional.ofNullable(run(frame, expression) instanceof String text ? text : null))
        .orElse(null);
  }

  /**
   * Evaluates, first putting the scripts into a frame that did not get them, such as an empty or
   * sandboxed one.
   */
  private @Nullable Object run(String frame, String expression) {
    if (!frame.matches("\\d{1,18}")) return null;
    long id = Long.parseLong(frame);
    try {
      return page.executeScript(id, expression);
    } catch (JSException absent) {
      try {
        // The document that replaces a frame's first, blank one may reuse its window, and must find
        // that unspoilt.
        boolean mayBeBlank = id == page.getMainFrame() && !expectsDocument;
        if (!Boolean.TRUE.equals(
            page.executeScript(
                id,
                "typeof "
                    + setup.injected().name()
                    + " === 'undefined' && ("
                    + mayBeBlank
                    + " || document.URL !== 'about:blank' || !!document.body?.firstChild)")))
          return null;
        page.executeScript(id, source());
        return page.executeScript(id, expression);
      } catch (JSException refused) {
        return null;
      }
    }
  }

  @Override
  public Optional<ScriptCall.Result> call(String frame, ScriptCall call) {
    return onFxThread(() -> {
      String expression = setup.injected().expression(call);
      return setup
          .injected()
          .result(
              call,
              call.gesture() ? evaluateAsGesture(frame, expression) : evaluate(frame, expression));
    });
  }

  @Override
  public Optional<ScriptCall.Result> script(String script, ScriptCall afterwards) {
    return onFxThread(() -> {
      String name = setup.injected().name();
      run(topFrame, name + ".keep(undefined, false)");
      inspector.keepValueOf(script, name);
      return call(topFrame, afterwards);
    });
  }

  /**
   * Only the inspector can emulate a gesture, and only in the top frame, whose script calls back.
   */
  private @Nullable String evaluateAsGesture(String frame, String expression) {
    FutureTask<Optional<String>> task =
        new FutureTask<>(() -> Optional.ofNullable(evaluate(frame, expression)));
    gesture = task;
    inspector.evaluate(setup.injected().call("gesture", Json.object()));
    task.run();
    if (task.state() == Future.State.FAILED
        && task.exceptionNow() instanceof RuntimeException thrown) throw thrown;
    return task.resultNow().orElse(null);
  }

  @Override
  public PageInput input() {
    return new WebViewInput(page, pointer, this::act);
  }

  @Override
  public String topFrame() {
    return topFrame;
  }

  @Override
  public boolean isAlive() {
    return true;
  }

  /** A fresh picture at a scale, also of a view that is not showing. FX thread. */
  @Override
  public Image thumbnail(double scale) {
    return screenshots.draw(scale, null);
  }

  @Override
  public BufferedImage capture() {
    return onFxThread(() -> screenshots.viewport(size));
  }

  @Override
  public BufferedImage capture(Box part) {
    return Pictures.decode(
        onFxThread(() -> {
          String ticks = evaluate(topFrame, setup.injected().name() + ".call('nativeTicks',{},0)");
          return screenshots.part(
              part,
              Json.texts(Json.read(requireNonNullElse(ticks, "{}")).path("value")),
              inspector);
        }));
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
      OPEN.remove(page);
      if (equals(lastActive)) lastActive = null;
      ScriptGarbage.documentWent();
      // A frame that shows the page may still be on the render thread.
      Fx.after(500, () -> Internals.invoke(engine, "dispose"));
      com.sun.javafx.tk.Toolkit.getToolkit()
          .removeStageTkPulseListener(
              (com.sun.javafx.tk.TKPulseListener) Internals.field(view, "stagePulseListener"));
    });
  }
}
