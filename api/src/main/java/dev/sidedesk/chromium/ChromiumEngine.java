package dev.sidedesk.chromium;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.desk.Events;
import dev.sidedesk.mirror.Mirror;
import dev.sidedesk.net.PageSockets;
import dev.sidedesk.net.Traffic;
import dev.sidedesk.page.Box;
import dev.sidedesk.page.PageEngine;
import dev.sidedesk.page.Pictures;
import dev.sidedesk.page.state.AgentClipboard;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Internal;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Key;
import dev.sidedesk.protocol.Point;
import dev.sidedesk.protocol.Records;
import dev.sidedesk.protocol.Size;
import dev.sidedesk.terminal.screen.Frame;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One page of a Chromium as a {@link PageEngine}. */
public final class ChromiumEngine implements PageEngine, RemotePage {

  /**
   * What a headless browser cannot show the person itself. Each is called on a thread that may
   * wait.
   */
  public interface Person {
    boolean isActing();

    List<Path> chooseFiles(boolean several);

    /** The index that they pick from a drop-down list, or -1. */
    int pick(List<String> options, int selected);

    void copied(String text);

    /** The day that they pick from a calendar, as YYYY-MM-DD, or empty. */
    @Internal
    default String pickDay(String shown) {
      return "";
    }

    /** Shows the context menu; the link is empty where there is none. It does not wait. */
    @Internal
    default void showMenu(String link) {}

    /** Takes a CSS cursor's name. It does not wait. */
    @Internal
    default void showCursor(String name) {}
  }

  private final Browser browser;
  private final Setup setup;
  private final String target;
  private final PageSession session;
  private final FrameTree tree;
  private final PageWatch watch;
  private final InputDispatcher input;
  private final Screencast screencast;
  private final PageSockets sockets;
  private final Rest rest;
  private final ReentrantLock turn = new ReentrantLock();
  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile Size size;
  private volatile boolean mobile;
  private volatile double density = 1;
  private volatile @Nullable Person person;

  /** A command that must have been answered before the page is read again. */
  private volatile CompletableFuture<JsonNode> pendingCommand = new CompletableFuture<>();

  private boolean gesture;

  ChromiumEngine(Browser browser, Setup setup, String sessionId, String target) {
    this.browser = browser;
    this.setup = setup;
    this.target = target;
    size = setup.size();
    session = new PageSession(browser.pipe(), sessionId, setup.traffic()::say);
    tree = new FrameTree(target);
    watch = new PageWatch(setup, browser, session, target, tree, this::emitted);
    input = new InputDispatcher(session, watch::isLeaving);
    rest =
        new Rest(
            browser.pipe(),
            session,
            target,
            on -> tellAll("rest", Json.object().put("on", on)),
            this::isInUse);
    screencast = new Screencast(session, input, this::size, rest::wake);
    sockets = new PageSockets(setup.traffic(), event -> tellAll("socket", event));
  }

  /**
   * Sets the page up and lets it run. It does not wait, since the pipe's thread calls it for a
   * popup.
   */
  void prepare() {
    List<CompletableFuture<JsonNode>> needed = new ArrayList<>();
    for (String domain : List.of("Page", "Runtime", "Log", "Network", "Inspector"))
      needed.add(session.send(domain + ".enable", Json.object()));
    for (String feature :
        List.of(
            "Page.setInterceptFileChooserDialog",
            "Emulation.setFocusEmulationEnabled",
            "Input.setInterceptDrags"))
      needed.add(session.send(feature, Json.object().put("enabled", true)));
    needed.add(session.send("Network.setCacheDisabled", Json.object().put("cacheDisabled", true)));
    needed.add(session.send("Target.setAutoAttach", Browser.attaching("worker")));
    needed.add(session.send("Emulation.setDeviceMetricsOverride", metrics()));
    needed.add(
        session.send(
            "Page.addScriptToEvaluateOnNewDocument",
            Json.object()
                .put("source", setup.injected().bundled("chromium"))
                .put("runImmediately", true)));
    CompletableFuture<JsonNode> ready = pendingCommand;
    var _ =
        CompletableFuture.allOf(needed.toArray(CompletableFuture<?>[]::new))
            .whenComplete((_, refusal) -> {
              if (refusal == null) ready.complete(Json.object());
              else ready.completeExceptionally(refusal);
            });
    session.tell("Runtime.runIfWaitingForDebugger", Json.object());
  }

  void awaitReady() {
    try {
      pendingCommand.copy().orTimeout(20, TimeUnit.SECONDS).join();
    } catch (CompletionException e) {
      throw CommandError.of(e).failure();
    }
  }

  private boolean isInUse() {
    return screencast.isWatched() || watch.isLeaving() || session.inDialog;
  }

  boolean holds(String frame) {
    return tree.holds(frame);
  }

  Events events() {
    return setup.events();
  }

  Traffic traffic() {
    return setup.traffic();
  }

  @Override
  public Mirror mirror() {
    return screencast;
  }

  @Override
  public void setPerson(@Nullable Person watching) {
    person = watching;
  }

  @Internal
  @Override
  public void setDensity(double pixels) {
    if (pixels == density) return;
    density = pixels;
    resize(size);
  }

  private Optional<Person> acting() {
    return Optional.ofNullable(person).filter(Person::isActing);
  }

  void event(String from, String method, JsonNode params) {
    if (session.isOver()) return;
    switch (method) {
      case "Page.screencastFrame" -> screencast.frame(params);
      case "Input.dragIntercepted" -> input.dragStarted(params.path("data"));
      case "Page.fileChooserOpened" -> supplyFiles(params);
      case "Inspector.targetCrashed" -> {
        if (session.is(from)) crashed("The page's process in Chromium crashed");
      }
      default -> watch.event(from, method, params);
    }
  }

  private void supplyFiles(JsonNode chooser) {
    Optional<Person> chooses = acting();
    CompletableFuture<JsonNode> done = new CompletableFuture<>();
    if (chooses.isEmpty()) pendingCommand = done;
    Thread.startVirtualThread(() -> {
      List<Path> files =
          chooses
              .map(each -> each.chooseFiles(chooser.path("mode").asText().equals("selectMultiple")))
              .orElseGet(setup.events()::chooseFiles);
      try {
        if (!files.isEmpty())
          session
              .send(
                  "DOM.setFileInputFiles",
                  Json.object()
                      .put("backendNodeId", chooser.path("backendNodeId").asLong())
                      .set("files", Json.array(files.stream().map(Path::toString).toList())))
              .join();
      } catch (CompletionException e) {
        session.failNext(CommandError.of(e));
      } finally {
        done.complete(Json.object());
      }
    });
  }

  private void emitted(String kind, JsonNode data) {
    switch (kind) {
      case "socket" -> sockets.handle(data.path("origin").asText(), "Mozilla/5.0", data);
      case "document" -> {
        sockets.closeAll();
        rest.wake();
        screencast.resume();
      }
      case "readClipboard" ->
          tellAll("clipboard", Json.object().put("text", setup.events().clipboard().text()));
      case "selection" -> browser.clipboardHolds(data.path("text").asText());
      default -> {}
    }
    if (person instanceof Person watching)
      new PersonRequests(watching, this::tellAll).handle(kind, data);
  }

  private void tellAll(String operation, ObjectNode arguments) {
    for (Frame frame : tree.all()) {
      if (tree.context(frame.id()) instanceof FrameTree.ExecutionContext context)
        session.tell(
            "Runtime.evaluate", expression(context, setup.injected().call(operation, arguments)));
    }
  }

  void crashed(String what) {
    if (session.end(
        new Failure(
            ErrorCode.CRASHED,
            what
                + ". The next call on this tab starts it again at the same address, with its cookies; what was typed in the page is gone.")))
      setup.events().crashed(what);
  }

  void detached() {
    if (session.isOver()) return;
    // A browser that is exiting detaches its targets too, which must not pass for window.close().
    CompletableFuture<JsonNode> alive = browser.pipe().ask("", "Target.getTargets", Json.object());
    var _ =
        alive.whenComplete((_, gone) -> {
          if (gone != null) crashed("Chromium ended unexpectedly");
          else if (!session.isOver()) {
            setup.events().closeRequested();
            session.end(new Failure(ErrorCode.NO_TAB, "The page closed itself."));
          }
        });
  }

  @Override
  public boolean isAlive() {
    return !session.isOver();
  }

  @Override
  public void shareCookies() {
    browser.syncCookies();
  }

  @Override
  public void load(String url) {
    session.check();
    watch.navigate("Page.navigate", Json.object().put("url", url));
  }

  @Override
  public boolean go(int steps) {
    Answers.NavigationHistory history =
        session.ask("Page.getNavigationHistory", Json.object(), Answers.NavigationHistory.class);
    int index = history.currentIndex() + steps;
    if (index < history.first() || index >= history.entries().size()) return false;
    watch.navigate(
        "Page.navigateToHistoryEntry",
        Json.object().put("entryId", history.entries().get(index).id()));
    return true;
  }

  @Override
  public boolean canGo(int steps) {
    return watch.canGo(steps);
  }

  @Override
  public void reload() {
    session.check();
    watch.navigate("Page.reload", Json.object());
  }

  private ObjectNode metrics() {
    return Json.object()
        .put("width", size.width())
        .put("height", size.height())
        .put("deviceScaleFactor", density)
        // The screencast takes no notice of the factor alone.
        .put("scale", density)
        .put("dontSetVisibleSize", density != 1)
        .put("mobile", mobile)
        .put("screenWidth", mobile ? size.width() : Math.max(1920, size.width()))
        .put("screenHeight", mobile ? size.height() : Math.max(1080, size.height()));
  }

  @Override
  public void resize(Size newSize) {
    size = newSize;
    input.density = density;
    pendingCommand = session.send("Emulation.setDeviceMetricsOverride", metrics());
    if (density != 1)
      pendingCommand =
          session.send(
              "Emulation.setVisibleSize",
              Json.object()
                  .put("width", Math.round(size.width() * density))
                  .put("height", Math.round(size.height() * density)));
  }

  @Override
  public void emulate(@Nullable String colorScheme, boolean phone) {
    ObjectNode media = Json.object();
    media
        .putArray("features")
        .addObject()
        .put("name", "prefers-color-scheme")
        .put("value", requireNonNullElse(colorScheme, ""));
    session.ask("Emulation.setEmulatedMedia", media, JsonNode.class);
    if (phone != mobile) {
      String version =
          session
              .ask("Browser.getVersion", Json.object(), Answers.BrowserVersion.class)
              .product()
              .replaceFirst(".*/", "");
      session.ask(
          "Emulation.setUserAgentOverride",
          Json.object()
              .put(
                  "userAgent",
                  phone
                      ? "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/"
                          + version
                          + " Mobile Safari/537.36"
                      : ""),
          JsonNode.class);
      session.ask(
          "Emulation.setTouchEmulationEnabled",
          Json.object().put("enabled", phone).put("maxTouchPoints", 5),
          JsonNode.class);
    }
    mobile = phone;
    resize(size);
  }

  @Override
  @Internal
  public void setOffline(boolean offline) {
    session.ask(
        "Network.emulateNetworkConditions",
        Json.object()
            .put("offline", offline)
            .put("latency", 0)
            .put("downloadThroughput", -1)
            .put("uploadThroughput", -1),
        JsonNode.class);
    if (offline) sockets.breakAll();
  }

  @Override
  @Internal
  public void clearDatabases(String origin) {
    session.ask(
        "Storage.clearDataForOrigin",
        Json.object()
            .put("origin", origin)
            .put("storageTypes", "indexeddb,cache_storage,service_workers,file_systems"),
        JsonNode.class);
  }

  @Override
  public Size size() {
    return size;
  }

  @Override
  public List<Frame> frames() {
    List<Frame> all = tree.all();
    for (Frame frame : all) {
      if (watch.isLeaving()
          || !(tree.unregisteredParent(frame) instanceof FrameTree.ExecutionContext parent))
        continue;
      inPage(
              "DOM.getFrameOwner",
              Json.object().put("frameId", frame.id()),
              Answers.FrameOwner.class)
          .flatMap(owner ->
              inPage(
                  "DOM.resolveNode",
                  Json.object()
                      .put("executionContextId", parent.number())
                      .put("backendNodeId", owner.backendNodeId()),
                  Answers.ResolvedNode.class))
          .map(node -> node.object().objectId())
          .ifPresent(element -> register(frame, element, parent));
    }
    return all;
  }

  /** Tells a parent's scripts which element holds a frame. */
  private void register(Frame frame, String element, FrameTree.ExecutionContext parent) {
    String own = "function () { " + setup.injected().name() + ".own(this, '" + frame.id() + "'); }";
    if (inPage(
            "Runtime.callFunctionOn",
            Json.object()
                .put("objectId", element)
                .put("silent", true)
                .put("functionDeclaration", own),
            JsonNode.class)
        .isEmpty()) return;
    session.tell("Runtime.releaseObject", Json.object().put("objectId", element));
    tree.register(frame.id(), parent);
  }

  /**
   * Asks the page's own process. Empty while the page is leaving its document, or where the
   * command's target has gone.
   */
  private <T> Optional<T> inPage(String method, ObjectNode params, Class<T> type) {
    session.check();
    rest.wake();
    if (watch.isLeaving()) return Optional.empty();
    CompletableFuture<JsonNode> earlier = pendingCommand;
    try {
      var _ = session.await(earlier, watch::isLeaving);
    } finally {
      // Its refusal fails one call, not every later one.
      if (earlier.isCompletedExceptionally()) earlier.obtrudeValue(Json.object());
    }
    return session
        .await(session.send(method, params), watch::isLeaving)
        .map(answer -> Records.read(answer, type, method));
  }

  private static ObjectNode expression(FrameTree.ExecutionContext context, String source) {
    return Json.object()
        .put("expression", source)
        .put("uniqueContextId", context.unique())
        .put("silent", true);
  }

  @Override
  public @Nullable String evaluate(String frame, String source) {
    session.check();
    return tree.context(frame) instanceof FrameTree.ExecutionContext context
        ? inPage(
                "Runtime.evaluate",
                expression(context, source).put("userGesture", gesture),
                Answers.Evaluation.class)
            .map(Answers.Evaluation::text)
            .orElse(null)
        : null;
  }

  /** Keeps other callers out. The page itself runs on between two commands. */
  @Override
  public <T> T atomically(Supplier<T> work) {
    try {
      if (!turn.tryLock(2 * PageSession.patience().remaining(), TimeUnit.NANOSECONDS))
        throw session.busy();
    } catch (InterruptedException e) {
      throw new Failure(ErrorCode.CANCELLED, "The call was interrupted.");
    }
    try {
      return work.get();
    } finally {
      turn.unlock();
    }
  }

  @Override
  @Deprecated
  public boolean parses(String source) {
    return !session
        .ask(
            "Runtime.compileScript",
            Json.object()
                .put("expression", source)
                .put("sourceURL", "")
                .put("persistScript", false),
            JsonNode.class)
        .has("exceptionDetails");
  }

  @Override
  public @Nullable String script(String source, String afterwards) {
    if (watch.isLeaving())
      throw new Failure(
          ErrorCode.BUSY,
          "The page is on its way to another document, so the script was not run. Wait for it with \"wait_for\".");
    browser.used(this);
    String name = setup.injected().name();
    String whole =
        "try { "
            + name
            + ".keep("
            + name
            + ".evaluate("
            + Json.write(TextNode.valueOf(source))
            + "), false); } catch (thrown) { "
            + name
            + ".keep(thrown, true); }\n"
            + afterwards;
    // It has been sent before any navigation that it starts, so it is answered.
    return session
        .ask(
            "Runtime.evaluate",
            Json.object()
                .put("expression", whole)
                .put("userGesture", true)
                .put("allowUnsafeEvalBlockedByCSP", true),
            Answers.Evaluation.class)
        .text();
  }

  @Override
  public <T> T asGesture(String frame, Supplier<T> work) {
    return atomically(() -> {
      gesture = true;
      try {
        return work.get();
      } finally {
        gesture = false;
      }
    });
  }

  @Override
  public void pointer(Motion motion, Point at, int button, int clicks, int modifiers) {
    browser.used(this);
    input.pointer(motion, at, button, clicks, modifiers);
  }

  @Override
  public void wheel(Point at, double down) {
    input.wheel(at, 0, down);
  }

  @Override
  public void press(Key key) {
    input.press(key);
  }

  @Override
  @Internal
  public void pressForAgent(Key key) {
    AgentClipboard clipboard = setup.events().clipboard();
    boolean pastes =
        (key.has(Key.SHORTCUT) && key.name().equalsIgnoreCase("v"))
            || (key.has(Key.SHIFT) && key.name().equals("Insert"));
    if (pastes && !browser.clipboardHolds(clipboard.text()))
      asGesture(
          target,
          () ->
              Optional.ofNullable(
                  evaluate(
                      target,
                      setup
                          .injected()
                          .call(
                              "loadClipboard",
                              Json.object()
                                  .put("text", clipboard.text())
                                  .put("html", clipboard.html())))));
    press(key);
  }

  @Override
  @Internal
  public Runnable beforeDocuments(String script) {
    String id =
        session
            .ask(
                "Page.addScriptToEvaluateOnNewDocument",
                Json.object().put("source", script),
                Answers.AddedScript.class)
            .identifier();
    return () ->
        session.tell(
            "Page.removeScriptToEvaluateOnNewDocument", Json.object().put("identifier", id));
  }

  @Override
  @Internal
  public void callOnClosedShadowRoots(String function) {
    inPage("DOM.getDocument", Json.object().put("depth", -1).put("pierce", true), JsonNode.class)
        .stream()
        .flatMap(ChromiumEngine::closedShadowRoots)
        .flatMap(root ->
            inPage(
                "DOM.resolveNode",
                Json.object().put("backendNodeId", root),
                Answers.ResolvedNode.class)
                .stream())
        .forEach(node ->
            inPage(
                "Runtime.callFunctionOn",
                Json.object()
                    .put("objectId", node.object().objectId())
                    .put("silent", true)
                    .put("functionDeclaration", function),
                JsonNode.class));
    session.tell("DOM.disable", Json.object());
  }

  private static Stream<Long> closedShadowRoots(JsonNode node) {
    Stream<Long> own =
        node.path("shadowRootType").asText().equals("closed")
            ? Stream.of(node.path("backendNodeId").asLong())
            : Stream.empty();
    return Stream.concat(
        own,
        node.valueStream()
            .filter(JsonNode::isContainerNode)
            .flatMap(ChromiumEngine::closedShadowRoots));
  }

  @Override
  public void insert(String text) {
    input.insert(text);
  }

  @Override
  public BufferedImage capture() {
    BufferedImage picture = picture(Json.object());
    return density == 1 ? picture : Pictures.toWidth(picture, size.width());
  }

  @Override
  public BufferedImage capture(Box part) {
    ObjectNode params = Json.object().put("captureBeyondViewport", true);
    params
        .putObject("clip")
        .put("x", (int) part.x())
        .put("y", (int) part.y())
        .put("width", Math.ceil(part.width()))
        .put("height", Math.ceil(part.height()))
        .put("scale", 1 / density);
    return picture(params);
  }

  @Internal
  @Override
  public byte @Nullable [] captureJpeg() {
    return density == 1 ? screenshot(Json.object().put("format", "jpeg").put("quality", 85)) : null;
  }

  private BufferedImage picture(ObjectNode params) {
    return Pictures.decode(screenshot(params.put("format", "png")));
  }

  private byte[] screenshot(ObjectNode params) {
    String data =
        inPage(
                "Page.captureScreenshot",
                params.put("optimizeForSpeed", true),
                Answers.Screenshot.class)
            .map(Answers.Screenshot::data)
            .orElseThrow(() ->
                new Failure(
                    ErrorCode.NO_PICTURE,
                    "The page is on its way to another document. Wait until it has loaded."));
    return Base64.getDecoder().decode(data);
  }

  @Override
  public void close() {
    if (closed.getAndSet(true)) return;
    session.end(new Failure(ErrorCode.NO_TAB, "The tab was closed."));
    sockets.closeAll();
    browser.close(target);
  }
}
