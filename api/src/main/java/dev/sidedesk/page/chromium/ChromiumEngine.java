package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Box;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Size;
import dev.sidedesk.page.engine.DevTools;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.engine.PageInput;
import dev.sidedesk.page.engine.ScriptCall;
import dev.sidedesk.page.engine.SeparateStorage;
import dev.sidedesk.page.net.Traffic;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One page of a Chromium as a {@link PageEngine}. */
public final class ChromiumEngine implements PageEngine, RemotePage, SeparateStorage {

  private final Browser browser;
  private final BrowserContext context;
  private final Setup setup;
  private final String target;
  private final PageSession session;
  private final FrameTree tree;
  private final PageTargets targets;
  private final PageWatch watch;
  private final InputDispatcher input;
  private final Screencast screencast;
  private final DeskSockets sockets;
  private final Rest rest;
  private final Renderer renderer;
  private final DomNodes nodes;
  private final RemoteFrames remoteFrames;
  private final Device device;
  private final Evaluator scripts;
  private final PageDevTools devTools;
  private final AtomicBoolean closed = new AtomicBoolean();
  private final List<ChromiumEngine> popups = new CopyOnWriteArrayList<>();
  private volatile @Nullable Person person;

  ChromiumEngine(BrowserContext context, Setup setup, String sessionId, String target) {
    this.context = context;
    browser = context.browser();
    this.setup = setup;
    this.target = target;
    tree = new FrameTree(target);
    session = new PageSession(browser.pipe(), sessionId, setup.traffic()::say, tree::sessions);
    devTools = new PageDevTools(session);
    targets = new PageTargets(session, tree, setup.injected());
    watch = new PageWatch(setup, context, session, target, tree, this::emitted);
    input = new InputDispatcher(session, watch::isLeaving);
    rest = new Rest(browser.pipe(), session, target, this::tellResting, this::isInUse);
    renderer = new Renderer(session, watch, rest);
    scripts = new Evaluator(session, renderer, tree, setup.injected());
    nodes = new DomNodes(renderer, session, tree, setup.injected());
    remoteFrames = new RemoteFrames(session, renderer, tree, nodes, setup.injected());
    device = new Device(session, targets, remoteFrames, renderer, input, setup.size());
    screencast = new Screencast(session, input, device::size, rest::wake);
    sockets = new DeskSockets(setup, context, targets, scripts);
  }

  /**
   * Sets the page up and lets it run. It does not wait, since the pipe's thread calls it for a
   * popup.
   */
  void prepare(@Nullable ChromiumEngine opener) {
    if (opener != null) {
      opener.popups.add(this);
      if (opener.traffic().isOffline()) followOpener(true);
    }
    if (context.savedStorage().isPresent())
      targets.apply("DOMStorage.enable", Json.object(), PageTargets.Scope.FRAMES);
    if (traffic().mocks().isConfined()) {
      var _ =
          targets.beforeDocuments(
              setup
                  .injected()
                  .call(
                      "renameSharedWorkers", Json.object().put("suffix", Senders.CONFINED_SUFFIX)));
    }
    traffic().mocks().onChange(this::rulesChanged);
    rulesChanged();
    renderer.pendingCommand = targets.prepare(device.metrics()).thenApply(_ -> Json.object());
  }

  private void rulesChanged() {
    tellBrowserOfRules();
    sockets.rulesChanged();
    popups.stream().filter(ChromiumEngine::isAlive).forEach(ChromiumEngine::rulesChanged);
  }

  private void tellBrowserOfRules() {
    renderer.pendingCommand =
        renderer.pendingCommand.thenCombine(browser.rulesChanged(), (answer, _) -> answer);
  }

  /** Completes once the page is set up. */
  CompletableFuture<JsonNode> ready() {
    return renderer.pendingCommand;
  }

  private void tellResting(boolean on) {
    scripts.tellAll("rest", Json.object().put("on", on));
  }

  private boolean isInUse() {
    return screencast.isWatched() || watch.isLeaving() || session.inDialog;
  }

  /** Completes once the page has sent the events that it holds back while a script runs. */
  CompletableFuture<JsonNode> flushEvents() {
    return session.send("Runtime.evaluate", Json.object().put("expression", "0"));
  }

  boolean holds(String frame) {
    return tree.holds(frame);
  }

  boolean hasShown(String origin) {
    return tree.hasShown(origin);
  }

  BrowserContext context() {
    return context;
  }

  Events events() {
    return setup.events();
  }

  Traffic traffic() {
    return setup.traffic();
  }

  @Override
  public PageMirror mirror() {
    return screencast;
  }

  @Override
  public void setPerson(@Nullable Person watching) {
    person = watching;
  }

  void event(String from, String method, JsonNode params) {
    context.savedStorage().ifPresent(storage -> storage.event(session, method, params));
    if (session.isOver()) return;
    devTools.event(from, method, params);
    switch (method) {
      case "Page.screencastFrame" -> screencast.frame(params);
      case "Input.dragIntercepted" -> input.dragStarted(params.path("data"));
      case "Page.fileChooserOpened" -> nodes.supplyFiles(from, params, person, setup.events());
      case "Target.attachedToTarget" ->
          targets.attached(params.path("sessionId").asText(), params.path("targetInfo"));
      default -> {
        if (method.equals("Inspector.targetCrashed") && session.is(from))
          crashed("The page's process in Chromium crashed");
        else watch.event(from, targets.isFrame(from), method, params);
        if (tree.takeOriginsChanged() && traffic().mocks().addresses().findAny().isPresent()) {
          var _ = browser.rulesChanged();
        }
      }
    }
  }

  private void emitted(String kind, JsonNode data) {
    switch (kind) {
      case "socket" -> sockets.handle(data);
      case "document" -> {
        sockets.closeAll();
        rest.wake();
        if (screencast.isWatched()) screencast.resume();
      }
      case "largeBody" -> browser.interception().expectLargeBody();
      case "readClipboard" ->
          scripts.tellAll(
              "clipboard", Json.object().put("text", setup.events().clipboard().text()));
      case "selection" -> browser.clipboardHolds(data.path("text").asText());
      default -> {}
    }
    if (person instanceof Person watching)
      new PersonRequests(watching, scripts::tellAll).handle(kind, data);
  }

  String target() {
    return target;
  }

  void crashed(String what) {
    if (session.end(
        new Failure(
            ErrorCode.CRASHED,
            what
                + ". The next call on this tab starts it again at the same address, with its cookies; what was typed in the page is gone.")))
      setup.events().crashed(what);
  }

  /** The session of one of its frames or workers has ended. */
  void detached(String child) {
    targets.detached(child);
    watch.detached(child);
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
  public void syncCookies() {
    context.syncCookies();
  }

  @Override
  public void syncCookiesIfChanged() {
    context.takeCookies();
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
  public History history() {
    Answers.NavigationHistory history =
        session.ask("Page.getNavigationHistory", Json.object(), Answers.NavigationHistory.class);
    return new History(
        history.entries().stream().map(Answers.NavigationEntry::url).toList(),
        history.currentIndex());
  }

  @Override
  public void reload() {
    session.check();
    watch.navigate("Page.reload", Json.object());
  }

  @Override
  public void setOffline(boolean offline) {
    applyOffline(offline);
    session.ask("Network.emulateNetworkConditions", conditions(offline), JsonNode.class);
  }

  private static ObjectNode conditions(boolean offline) {
    return Json.object()
        .put("offline", offline)
        .put("latency", 0)
        .put("downloadThroughput", -1)
        .put("uploadThroughput", -1);
  }

  private void applyOffline(boolean offline) {
    tellBrowserOfRules();
    targets.apply(
        "Network.emulateNetworkConditions",
        conditions(offline),
        PageTargets.Scope.FRAMES_AND_WORKERS);
    if (offline) sockets.breakAll();
    popups.removeIf(popup -> !popup.isAlive());
    popups.forEach(popup -> popup.followOpener(offline));
  }

  private void followOpener(boolean offline) {
    traffic().setOffline(offline);
    applyOffline(offline);
  }

  @Override
  public void clearDatabases(String origin) {
    session.ask(
        "Storage.clearDataForOrigin",
        Json.object()
            .put("origin", origin)
            .put("storageTypes", "indexeddb,cache_storage,service_workers,file_systems"),
        JsonNode.class);
  }

  @Override
  public @Nullable String evaluate(String frame, String source) {
    return scripts.evaluate(frame, source, false);
  }

  @Override
  public Optional<ScriptCall.Result> call(String frame, ScriptCall call) {
    return scripts.inTurn(call, expression -> scripts.evaluate(frame, expression, call.gesture()));
  }

  @Override
  public Optional<ScriptCall.Result> script(String source, ScriptCall afterwards) {
    browser.used(this);
    return scripts.inTurn(afterwards, expression -> scripts.script(source, expression));
  }

  @Override
  public PageInput input() {
    screencast.pause();
    return new ChromiumInput(this, browser, input, remoteFrames);
  }

  @Override
  public DevTools devTools() {
    return devTools;
  }

  @Override
  public String topFrame() {
    return tree.all().getFirst().id();
  }

  @Override
  public Runnable beforeDocuments(String script) {
    Runnable stop = targets.beforeDocuments(script);
    // The page answers in order, and a navigation would overtake the script.
    session.ask("Runtime.evaluate", Json.object().put("expression", "0"), JsonNode.class);
    return stop;
  }

  @Override
  public List<Frame> frames() {
    return nodes.frames();
  }

  @Override
  public void callOnClosedShadowRoots(String function) {
    nodes.callOnClosedShadowRoots(function);
  }

  @Override
  public Size size() {
    return device.size();
  }

  @Override
  public void resize(Size newSize) {
    screencast.pause();
    device.resize(newSize);
  }

  @Override
  public void setDensity(double pixels) {
    device.setDensity(pixels);
  }

  @Override
  public void emulate(@Nullable String colorScheme, boolean phone) {
    device.emulate(colorScheme, phone);
  }

  @Override
  public void draw() {
    var _ = renderer.ask("Page.getLayoutMetrics", Json.object(), JsonNode.class);
    remoteFrames.draw();
  }

  @Override
  public BufferedImage capture() {
    return device.capture();
  }

  @Override
  public BufferedImage capture(Box part) {
    return device.capture(part);
  }

  @Override
  public byte @Nullable [] captureJpeg() {
    return device.captureJpeg();
  }

  @Override
  public void close() {
    if (closed.getAndSet(true)) return;
    session.end(new Failure(ErrorCode.NO_TAB, "The tab was closed."));
    sockets.closeAll();
    context.close(target);
  }
}
