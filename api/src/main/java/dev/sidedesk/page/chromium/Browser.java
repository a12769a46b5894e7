package dev.sidedesk.page.chromium;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Records;
import dev.sidedesk.base.StepScope;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Programs;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.page.Pages;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.security.permission.Reach;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One Chromium process and its tabs. It ends with its last tab, and with the desk. */
final class Browser implements Pipe.EventHandler {
  static final int START_SECONDS = 40;

  /**
   * A closed page's local storage is written by another process, which the browser's exit cuts
   * short. DevTools does not say when that is done.
   */
  private static final long WRITE_MILLIS = 500;

  private final Process process;
  private final Network network;
  private final Pipe pipe;
  private final Path folder;
  private final Interception interception;
  private final ChromiumDownloads downloads;
  private final @Nullable CookieSync cookies;

  /** By session; a frame's or a worker's leads to its page's engine. */
  private final Map<String, ChromiumEngine> engines = new ConcurrentHashMap<>();

  /** The sessions of new pages that no tab has claimed yet, by target. */
  private final Map<String, CompletableFuture<String>> arrivals = new ConcurrentHashMap<>();

  /**
   * The session from which each frame's and worker's was attached. Only the pipe's thread uses it.
   */
  private final Map<String, String> parents = new HashMap<>();

  private final AtomicInteger opening = new AtomicInteger();
  private final CompletableFuture<Boolean> gone;
  private volatile @Nullable ChromiumEngine lastUsed;
  private final AtomicReference<String> clipboard = new AtomicReference<>("");
  private int users = 1;

  private Browser(Process process, Path folder, boolean copied, Network network) {
    this.process = process;
    this.network = network;
    this.folder = folder;
    pipe = new Pipe(process);
    interception =
        new Interception(pipe, network, frame -> holding(frame).map(ChromiumEngine::traffic));
    downloads = new ChromiumDownloads(folder.resolve("Arriving"));
    // The person approved a copied profile for one tab, so its cookies never reach the owner's jar.
    cookies = copied ? null : new CookieSync(pipe, network.cookies(), network::notice);
    gone =
        process
            .onExit()
            .thenApply(_ -> {
              if (copied) ProfileCopy.discard(folder);
              return true;
            });
  }

  /** Starts a browser, reserved for one tab. */
  static Browser start(
      Path program,
      Map<String, String> env,
      Path folder,
      boolean copied,
      Reach reach,
      Network network) {
    List<String> line =
        new ArrayList<>(
            List.of(
                "/bin/sh",
                "-c",
                "exec \"$@\" 3<&0 4>&1 </dev/null >&2",
                "sidedesk",
                program.toString()));
    line.addAll(Flags.forEngine(folder, copied, reach));
    Path log = folder.resolve("start.log");
    try {
      PrivateFiles.folder(folder);
      endPredecessor(folder);
      ProcessBuilder builder =
          new ProcessBuilder(line).directory(folder.toFile()).redirectError(log.toFile());
      builder.environment().clear();
      builder.environment().putAll(Programs.inherited(env, folder));
      builder.environment().keySet().removeAll(List.of("DISPLAY", "WAYLAND_DISPLAY"));
      boolean isNew = !Files.exists(folder.resolve("Default"));
      Browser browser = new Browser(builder.start(), folder, copied, network);
      try {
        browser.prepare(isNew);
        return browser;
      } catch (Failure cancelled) {
        browser.process.destroyForcibly();
        throw cancelled;
      } catch (CommandError error) {
        browser.process.destroyForcibly();
        if (error.isLate())
          throw new Failure(ErrorCode.TIMEOUT, "Chromium did not start in time. Try again.");
        String said = new String(Files.readAllBytes(log), UTF_8);
        throw new IOException(
            error.isTargetGone()
                ? Text.line(said.substring(Math.max(0, said.length() - 400)), 400)
                : error.getMessage(),
            error);
      }
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.NO_ENGINE,
          program
              + " did not start as Chromium ("
              + e.getMessage()
              + "). Check it with `sidedesk doctor`, or name another in SIDEDESK_CHROMIUM.");
    }
  }

  /**
   * The browser of a desk that was killed needs a moment to notice, and holds the profile until
   * then.
   */
  private static void endPredecessor(Path folder) throws IOException {
    Path lock = folder.resolve("SingletonLock");
    if (!Files.isSymbolicLink(lock)) return;
    String pid = Files.readSymbolicLink(lock).toString().replaceFirst(".*-", "");
    Optional<ProcessHandle> holder =
        pid.matches("\\d{1,9}") ? ProcessHandle.of(Long.parseLong(pid)) : Optional.empty();
    for (Deadline patience = Deadline.in(5);
        holder
            .flatMap(each -> each.info().command())
            .filter(command -> command.toLowerCase(Locale.ROOT).contains("chrom"))
            .isPresent();
        Spawn.pause(20)) {
      if (patience.passed())
        throw new IOException("process " + pid + " is using the profile " + folder);
    }
    Files.deleteIfExists(lock);
  }

  private void prepare(boolean isNew) {
    pipe.start(this);
    interception.enable();
    pipe.call("Browser.setDownloadBehavior", downloads.behaviour(), JsonNode.class, START_SECONDS);
    pipe.call("Target.setAutoAttach", attaching("page"), JsonNode.class, START_SECONDS);
    // The first question about cookies waits for Chromium's network process, which can start beside
    // the tab's.
    if (cookies != null && !(isNew && network.cookies().all().isEmpty())) cookies.replaceBrowsers();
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
  private void tell(String session, String method, ObjectNode params) {
    pipe.tell(session, method, params, error -> network.notice(error.getMessage() + "."));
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

  Pipe pipe() {
    return pipe;
  }

  Interception interception() {
    return interception;
  }

  /** Keeps the browser for one more tab; false if it is ending. */
  synchronized boolean reserve() {
    if (users <= 0) return false;
    users++;
    return true;
  }

  /** Opens the tab that was reserved. */
  ChromiumEngine open(PageEngine.Setup setup) {
    CompletableFuture<ChromiumEngine> made = newPage(setup);
    try {
      return Pipe.await(
              made.thenCompose(engine -> engine.ready().thenApply(_ -> engine)),
              StepScope.deadline(START_SECONDS),
              this::hasEnded)
          .orElseThrow(() ->
              new Failure(
                  hasEnded() ? ErrorCode.NO_ENGINE : ErrorCode.TIMEOUT,
                  "Chromium did not open a tab. Try again; "
                      + folder.resolve("start.log")
                      + " may say why."));
    } catch (CommandError | Failure unusable) {
      var _ =
          made.whenCompleteAsync(
              (engine, _) -> {
                if (engine == null) release();
                else engine.close();
              },
              Thread::startVirtualThread);
      throw unusable instanceof CommandError refused ? refused.failure() : unusable;
    }
  }

  private CompletableFuture<ChromiumEngine> newPage(PageEngine.Setup setup) {
    opening.incrementAndGet();
    // A window each, or all but the front one would count as hidden and stop drawing.
    return pipe.ask(
            "",
            "Target.createTarget",
            Json.object().put("url", "about:blank").put("newWindow", true))
        .whenComplete((_, _) -> opening.decrementAndGet())
        .thenApply(answer ->
            Records.read(answer, Answers.CreatedTarget.class, "Target.createTarget").targetId())
        .thenCompose(target ->
            arrival(target)
                .thenApply(session -> {
                  arrivals.remove(target);
                  return attach(setup, session, target);
                }));
  }

  private CompletableFuture<String> arrival(String target) {
    return arrivals.computeIfAbsent(target, _ -> new CompletableFuture<>());
  }

  private ChromiumEngine attach(PageEngine.Setup setup, String session, String target) {
    ChromiumEngine engine = new ChromiumEngine(this, setup, session, target);
    engines.put(session, engine);
    engine.prepare();
    return engine;
  }

  /**
   * Notes which tab gets the credit for a new one that names no opener, as after a middle click.
   */
  void used(ChromiumEngine engine) {
    lastUsed = engine;
  }

  private Optional<ChromiumEngine> holding(String frame) {
    return engines.values().stream().filter(engine -> engine.holds(frame)).findFirst();
  }

  @Override
  public void event(String session, String method, JsonNode params) {
    switch (method) {
      case "Fetch.requestPaused" -> interception.paused(params);
      case "Fetch.authRequired" -> interception.authenticate(params);
      case "Target.attachedToTarget" -> {
        String child = params.path("sessionId").asText();
        if (session.isEmpty()) attached(child, params.path("targetInfo"));
        else if (engines.get(session) instanceof ChromiumEngine engine) {
          engines.put(child, engine);
          parents.put(child, session);
          engine.event(session, method, params);
        }
      }
      case "Target.detachedFromTarget" -> detached(params.path("sessionId").asText());
      case "Browser.downloadWillBegin" ->
          holding(params.path("frameId").asText())
              .or(() -> Optional.ofNullable(lastUsed))
              .ifPresent(engine -> downloads.begin(params, engine.traffic()));
      case "Browser.downloadProgress" -> downloads.progress(params, pipe);
      default ->
          Optional.ofNullable(engines.get(session))
              .ifPresent(engine -> engine.event(session, method, params));
    }
  }

  /** Chromium does not tell of the sessions that end with their parent's. */
  private void detached(String session) {
    parents.keySet().stream()
        .filter(child -> session.equals(parents.get(child)))
        .toList()
        .forEach(this::detached);
    boolean isChild = parents.remove(session) != null;
    if (engines.remove(session) instanceof ChromiumEngine engine) {
      if (isChild) engine.detached(session);
      else engine.detached();
    }
    if (isChild) pipe.abandon(session);
  }

  private void attached(String session, JsonNode info) {
    String target = info.path("targetId").asText();
    if (!info.has("openerId") && opening.get() > 0) {
      arrival(target).complete(session);
    } else {
      Optional<ChromiumEngine> opener =
          holding(info.path("openerId").asText()).or(() -> Optional.ofNullable(lastUsed));
      boolean opened =
          opener.isPresent()
              && opener
                  .get()
                  .events()
                  .popup(setup -> {
                    reserve();
                    return attach(setup, session, target);
                  });
      if (!opened) tell("", "Target.closeTarget", Json.object().put("targetId", target));
    }
  }

  @Override
  public void unhandled(RuntimeException fault) {
    network.notice(
        "A message from Chromium was lost ("
            + Text.line(fault.toString(), 200)
            + "), so a report may lack something.");
  }

  @Override
  public void ended() {
    synchronized (this) {
      users = 0;
    }
    engines.values().forEach(engine -> engine.crashed("Chromium ended unexpectedly"));
    engines.clear();
  }

  /** Brings the browser's cookies and the owner's jar into step. */
  void syncCookies() {
    if (cookies != null) cookies.sync();
  }

  void takeCookies() {
    if (cookies != null) cookies.syncIfJarChanged();
  }

  /** Closes a tab's page, and the browser with its last. */
  void close(
      String target) { // A page must be closed even for a call that is cancelled or out of time.
    StepScope.run(Deadline::never, () -> closePage(target));
  }

  private void closePage(String target) {
    syncCookies();
    try {
      pipe.call("Target.closeTarget", Json.object().put("targetId", target), JsonNode.class, 5);
    } catch (CommandError error) {
      if (!error.isTargetGone())
        throw new Failure(
            ErrorCode.NOT_CLOSED,
            error.getMessage()
                + ", so the page may run on until the owner's last Chromium tab closes.");
    } finally {
      if (release()) {
        // Nobody opens a throwaway profile again, so its last writes need not be waited for.
        if (Pages.isThrowaway(folder)) Thread.startVirtualThread(this::awaitEnd);
        else awaitEnd();
      }
    }
  }

  private synchronized boolean release() {
    if (--users > 0) return false;
    end();
    return true;
  }

  private void end() {
    CompletableFuture.delayedExecutor(
            Pages.isThrowaway(folder) ? 0 : WRITE_MILLIS, TimeUnit.MILLISECONDS)
        .execute(() -> tell("", "Browser.close", Json.object()));
  }

  void quit() {
    syncCookies();
    List<String> targets =
        engines.values().stream().map(ChromiumEngine::target).distinct().toList();
    engines.clear();
    targets.forEach(
        target -> tell("", "Target.closeTarget", Json.object().put("targetId", target)));
    end();
  }

  void awaitEnd() {
    if (gone.copy().completeOnTimeout(false, 4, TimeUnit.SECONDS).join()) return;
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }
}
