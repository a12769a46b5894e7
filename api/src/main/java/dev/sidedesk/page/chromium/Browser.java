package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.security.permission.Reach;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One running Chromium: it routes DevTools' events to its contexts and their tabs. It ends with its
 * last context, and with the desk.
 */
final class Browser implements Pipe.EventHandler {
  static final int START_SECONDS = 40;

  /**
   * A closed page's local storage is written by another process, which the browser's exit cuts
   * short. DevTools does not say when that is done.
   */
  private static final long WRITE_MILLIS = 500;

  /** How long the browser outlasts a replay, since another often follows. */
  private static final long LINGER_MILLIS = 3000;

  private final BrowserProcess process;
  private final Pipe pipe;
  private final Consumer<String> notice;
  private final Senders senders = new Senders();
  private final Interception interception;
  private final SharedWorkers sharedWorkers;
  private final ChromiumDownloads downloads;

  /** By DevTools' id, which is empty for the profile's own. */
  private final Map<String, BrowserContext> contexts = new ConcurrentHashMap<>();

  /** The ids of all contexts that were made, since DevTools gives the profile's own an id too. */
  private final Set<String> made = ConcurrentHashMap.newKeySet();

  /** By session; a frame's or a worker's leads to its page's engine. */
  private final Map<String, ChromiumEngine> engines = new ConcurrentHashMap<>();

  /**
   * The session from which each frame's and worker's was attached. Only the pipe's thread uses it.
   */
  private final Map<String, String> parents = new HashMap<>();

  private final CompletableFuture<Boolean> gone;
  private final AtomicReference<String> clipboard = new AtomicReference<>("");
  private volatile @Nullable ChromiumEngine lastUsed;
  private int users = 1;
  private int reservations;
  private boolean ending;

  private Browser(BrowserProcess process, boolean copied, Reach reach, Network network) {
    this.process = process;
    notice = network::notice;
    pipe = new Pipe(process.process());
    interception = new Interception(pipe, network, reach.mode() != Reach.Mode.OPEN, senders);
    sharedWorkers = new SharedWorkers(pipe, senders);
    downloads = new ChromiumDownloads(process.folder().resolve("Arriving"));
    gone =
        process
            .process()
            .onExit()
            .thenApply(_ -> {
              if (copied) ProfileCopy.discard(process.folder());
              return true;
            });
  }

  /** Starts a browser, reserved for one context. */
  static Browser start(
      Path program,
      Map<String, String> env,
      Path folder,
      boolean copied,
      Reach reach,
      Network network) {
    BrowserProcess process =
        BrowserProcess.start(program, env, folder, Flags.forEngine(folder, copied, reach));
    try {
      Browser browser = new Browser(process, copied, reach, network);
      browser.prepare();
      return browser;
    } catch (CommandError | Failure unusable) {
      process.kill();
      throw unusable instanceof CommandError error ? process.startFailure(error) : unusable;
    }
  }

  private void prepare() {
    pipe.start(this);
    interception.enable();
    pipe.call(
        "Target.setAutoAttach",
        attaching(
            Stream.concat(Stream.of("page"), SharedWorkers.TYPES.stream()).toArray(String[]::new)),
        JsonNode.class,
        START_SECONDS);
    ObjectNode workers = Json.object().put("discover", true);
    SharedWorkers.TYPES.forEach(
        type -> workers.withArrayProperty("filter").addObject().put("type", type));
    pipe.call("Target.setDiscoverTargets", workers, JsonNode.class, START_SECONDS);
  }

  /** Has new targets of these types wait until they are set up. */
  static ObjectNode attaching(String... types) {
    ObjectNode params =
        Json.object()
            .put("autoAttach", true)
            .put("waitForDebuggerOnStart", true)
            .put("flatten", true);
    Stream.of(types)
        .forEach(type -> params.withArrayProperty("filter").addObject().put("type", type));
    return params;
  }

  /** Sends a command without waiting. If it is refused, the owner's next report says so. */
  void tell(String method, ObjectNode params) {
    pipe.tell("", method, params, error -> notice.accept(error.getMessage() + "."));
  }

  boolean hasEnded() {
    return gone.isDone();
  }

  /**
   * Notes the text that Chromium's own clipboard has from now on, and says whether it had that
   * already.
   */
  boolean clipboardHolds(String text) {
    return clipboard.getAndSet(text).equals(text);
  }

  /** Follows a change in the tabs' mocks, headers or offline state, and completes once it holds. */
  CompletableFuture<Void> rulesChanged() {
    interception.update();
    return sharedWorkers.update();
  }

  Pipe pipe() {
    return pipe;
  }

  Path log() {
    return process.log();
  }

  Interception interception() {
    return interception;
  }

  /** Keeps the browser for one more context; false if it is ending. */
  synchronized boolean reserve() {
    if (ending) return false;
    users++;
    reservations++;
    return true;
  }

  /** Makes a context that keeps nothing on disk, and returns its id. */
  String createContext() {
    String id =
        pipe.call(
                "Target.createBrowserContext",
                Json.object(),
                Answers.CreatedContext.class,
                START_SECONDS)
            .browserContextId();
    made.add(id);
    return id;
  }

  void add(BrowserContext context) {
    contexts.put(context.id(), context);
    pipe.call(
        "Browser.setDownloadBehavior",
        context.in(downloads.behaviour()),
        JsonNode.class,
        START_SECONDS);
  }

  void remove(BrowserContext context) {
    contexts.remove(context.id(), context);
    if (!context.id().isEmpty()) tell("Target.disposeBrowserContext", context.in(Json.object()));
  }

  private Optional<BrowserContext> contextOf(JsonNode target) {
    String id = target.path("browserContextId").asText();
    return Optional.ofNullable(contexts.get(made.contains(id) ? id : ""));
  }

  /** Makes the engine for a page that waits to be set up. */
  ChromiumEngine attach(
      BrowserContext context,
      PageEngine.Setup setup,
      String session,
      String target,
      @Nullable ChromiumEngine opener) {
    ChromiumEngine engine = new ChromiumEngine(context, setup, session, target);
    engines.put(session, engine);
    senders.add(engine);

    engine.prepare(opener);
    return engine;
  }

  /**
   * Notes which tab gets the credit for a new one that names no opener, as after a middle click.
   */
  void used(ChromiumEngine engine) {
    lastUsed = engine;
  }

  @Override
  public void event(String session, String method, JsonNode params) {
    switch (method) {
      case "Fetch.requestPaused" -> {
        if (session.isEmpty()) interception.paused(params);
        else contexts.values().forEach(context -> context.pausedInHiddenPage(session, params));
      }
      case "Fetch.authRequired" -> interception.authenticate(params);
      case "Target.attachedToTarget" -> attached(session, params);
      case "Target.detachedFromTarget" -> detached(params.path("sessionId").asText());
      case "Target.targetCreated" ->
          contextOf(params.path("targetInfo"))
              .ifPresent(context -> senders.addWorker(params.path("targetInfo"), context));
      case "Target.targetDestroyed" -> senders.removeWorker(params.path("targetId").asText());
      case "Browser.downloadWillBegin" ->
          senders
              .holding(params.path("frameId").asText())
              .or(() -> Optional.ofNullable(lastUsed))
              .ifPresent(engine -> downloads.begin(params, engine));
      case "Browser.downloadProgress" -> downloads.progress(params, pipe);
      default -> {
        if (engines.get(session) instanceof ChromiumEngine engine)
          engine.event(session, method, params);
        else sharedWorkers.event(session, method);
      }
    }
  }

  private void attached(String parent, JsonNode event) {
    String session = event.path("sessionId").asText();
    JsonNode info = event.path("targetInfo");
    String target = info.path("targetId").asText();
    if (!parent.isEmpty()) {
      if (!(engines.get(parent) instanceof ChromiumEngine engine)) return;
      engines.put(session, engine);
      parents.put(session, parent);
      engine.event(parent, "Target.attachedToTarget", event);
      return;
    }
    BrowserContext context = contextOf(info).orElse(null);
    if (SharedWorkers.TYPES.contains(info.path("type").asText())) {
      if (context != null) senders.addWorker(info, context);
      sharedWorkers.attached(session, target);
      return;
    }
    if (context != null && !info.has("openerId") && context.takeNewPage(target, session)) return;
    ChromiumEngine opener = senders.holding(info.path("openerId").asText()).orElse(lastUsed);
    boolean opened =
        context != null
            && opener != null
            && opener.context().equals(context)
            && opener
                .events()
                .popup(setup -> {
                  context.reserve();
                  return attach(context, setup, session, target, opener);
                });
    if (!opened) tell("Target.closeTarget", Json.object().put("targetId", target));
  }

  /** Chromium does not tell of the sessions that end with their parent's. */
  private void detached(String session) {
    parents.keySet().stream()
        .filter(child -> session.equals(parents.get(child)))
        .toList()
        .forEach(this::detached);
    sharedWorkers.detached(session);
    boolean isChild = parents.remove(session) != null;
    ChromiumEngine engine = engines.remove(session);
    if (engine == null || isChild) {
      pipe.abandon(session);
      if (engine != null) engine.detached(session);
      return;
    }
    engine.detached();
    if (engine.equals(lastUsed)) lastUsed = null;
    senders.removeLater(engine);
  }

  @Override
  public void unhandled(RuntimeException fault) {
    notice.accept(
        "A message from Chromium was lost ("
            + Text.line(fault.toString(), 200)
            + "), so a report may lack something.");
  }

  @Override
  public void ended() {
    synchronized (this) {
      ending = true;
    }
    engines.values().forEach(engine -> engine.crashed("Chromium ended unexpectedly"));
    engines.clear();
  }

  synchronized boolean isEnding() {
    return ending;
  }

  /**
   * Gives back a reservation. The last one ends the browser, and waits for that unless it may
   * {@code linger}.
   */
  void release(boolean linger) {
    int seen;
    synchronized (this) {
      if (--users > 0) return;
      seen = reservations;
    }
    if (linger)
      Thread.startVirtualThread(() -> {
        Spawn.pause(LINGER_MILLIS);
        endIfUnusedSince(seen);
      });
    else endIfUnusedSince(seen);
  }

  private void endIfUnusedSince(int seen) {
    synchronized (this) {
      if (reservations != seen) return;
      end();
    }
    awaitEnd();
  }

  /** Closes the pages with no word to their tabs, which the next desk brings back. */
  void closePages() {
    List<String> targets =
        engines.values().stream().map(ChromiumEngine::target).distinct().toList();
    engines.clear();
    targets.forEach(target -> tell("Target.closeTarget", Json.object().put("targetId", target)));
  }

  synchronized void end() {
    ending = true;
    CompletableFuture.delayedExecutor(WRITE_MILLIS, TimeUnit.MILLISECONDS)
        .execute(() -> tell("Browser.close", Json.object()));
  }

  void awaitEnd() {
    if (!gone.copy().completeOnTimeout(false, 4, TimeUnit.SECONDS).join()) process.kill();
  }
}
