package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Records;
import dev.sidedesk.base.Signal;
import dev.sidedesk.base.StepScope;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.net.Network;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One session's cookies, storage and tabs in a {@link Browser}. It ends with its last tab. */
final class BrowserContext {
  /** Where a context keeps what its pages store. */
  enum Keeping {
    /** In the browser's profile on disk. */
    PROFILE,
    /**
     * In a copy of the person's profile. They approved it for one tab, so its cookies never reach
     * the owner's jar.
     */
    COPY,
    /** In memory, and in a {@link SavedStorage}. */
    SAVED,
    /** In memory alone. */
    THROWAWAY
  }

  /** A new page that waits to be set up. */
  record NewPage(String target, String session) {}

  private final Browser browser;
  private final String id;
  private final Keeping keeping;
  private final Network network;
  private final @Nullable CookieSync cookies;
  private final SavedStorage storage;

  /** The sessions of new pages that no tab has claimed yet, by target. */
  private final Map<String, CompletableFuture<String>> arrivals = new ConcurrentHashMap<>();

  private final AtomicInteger opening = new AtomicInteger();
  private final CompletableFuture<Boolean> gone = new CompletableFuture<>();
  private int users = 1;

  /** Whether its cookies are the session's, from its first tab until its last. */
  private volatile boolean loaded;

  /**
   * Set once a page has needed all its requests seen, for a project's files or a sign-in. Its
   * workers may outlive it.
   */
  volatile boolean interceptsAll;

  private BrowserContext(Browser browser, Keeping keeping, Network network, Path profile) {
    this.browser = browser;
    this.keeping = keeping;
    this.network = network;
    id = keeping == Keeping.PROFILE || keeping == Keeping.COPY ? "" : browser.createContext();
    cookies =
        keeping == Keeping.COPY
            ? null
            : new CookieSync(browser.pipe(), this::in, network.cookies(), network::notice);
    storage = new SavedStorage(this, profile);
  }

  /**
   * Takes over a reservation of the browser, and gives a context that is reserved for one tab.
   * {@code profile} is the session's folder for a profile of its own.
   */
  static BrowserContext start(Browser browser, Keeping keeping, Network network, Path profile) {
    BrowserContext context = null;
    try {
      context = new BrowserContext(browser, keeping, network, profile);
      browser.add(context);
      return context;
    } catch (CommandError | Failure unusable) {
      if (context != null) browser.remove(context);
      browser.release(true);
      throw unusable instanceof CommandError error ? error.failure() : unusable;
    }
  }

  /**
   * Gives it the session's cookies and storage, once it has a tab: Chromium drops session cookies
   * whenever a profile has no window left.
   */
  private void load() {
    synchronized (storage) {
      if (loaded) return;
      if (cookies != null) {
        if (keeping == Keeping.PROFILE) cookies.replaceBrowsers();
        else cookies.syncIfJarChanged();
      }
      if (keeping == Keeping.SAVED || keeping == Keeping.PROFILE) storage.restore();
      if (keeping == Keeping.PROFILE) storage.discard();
      loaded = true;
    }
  }

  Browser browser() {
    return browser;
  }

  /** DevTools' id for it; empty for a profile's own context. */
  String id() {
    return id;
  }

  Network network() {
    return network;
  }

  /** A command's parameters, for this context. */
  ObjectNode in(ObjectNode params) {
    return id.isEmpty() ? params : params.put("browserContextId", id);
  }

  /** What must hear of its pages' storage; empty where Chromium keeps that, or nothing does. */
  Optional<SavedStorage> savedStorage() {
    return keeping == Keeping.SAVED ? Optional.of(storage) : Optional.empty();
  }

  void pausedInHiddenPage(String session, JsonNode event) {
    storage.paused(session, event);
  }

  /** Keeps the context for one more tab; false if it is ending. */
  synchronized boolean reserve() {
    if (users <= 0 || browser.isEnding()) return false;
    users++;
    return true;
  }

  /** Opens the tab that was reserved. */
  ChromiumEngine open(PageEngine.Setup setup) {
    CompletableFuture<ChromiumEngine> made =
        newPage()
            .thenApply(page -> browser.attach(this, setup, page.session(), page.target(), null));
    try {
      ChromiumEngine opened =
          Pipe.await(
                  made.thenCompose(engine -> engine.ready().thenApply(_ -> engine)),
                  StepScope.deadline(Browser.START_SECONDS),
                  browser::hasEnded)
              .orElseThrow(() ->
                  new Failure(
                      browser.hasEnded() ? ErrorCode.NO_ENGINE : ErrorCode.TIMEOUT,
                      "Chromium did not open a tab. Try again; "
                          + browser.log()
                          + " may say why."));
      load();
      return opened;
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

  CompletableFuture<NewPage> newPage() {
    opening.incrementAndGet();
    // A window each, or all but the front one would count as hidden and stop drawing.
    return browser
        .pipe()
        .ask(
            "",
            "Target.createTarget",
            in(Json.object().put("url", "about:blank").put("newWindow", true)))
        .whenComplete((_, _) -> opening.decrementAndGet())
        .thenApply(answer ->
            Records.read(answer, Answers.CreatedTarget.class, "Target.createTarget").targetId())
        .thenCompose(target ->
            arrival(target)
                .thenApply(session -> {
                  arrivals.remove(target);
                  return new NewPage(target, session);
                }));
  }

  private CompletableFuture<String> arrival(String target) {
    return arrivals.computeIfAbsent(target, _ -> new CompletableFuture<>());
  }

  /** Takes a new page that has no opener, if one was asked for. */
  boolean takeNewPage(String target, String session) {
    return opening.get() > 0 && arrival(target).complete(session);
  }

  /** Brings Chromium's cookies and the session's jar into step. */
  void syncCookies() {
    if (loaded && cookies != null) cookies.sync();
    savedStorage().ifPresent(SavedStorage::writeLocal);
  }

  void takeCookies() {
    if (loaded && cookies != null) cookies.syncIfJarChanged();
  }

  /**
   * Closes a tab's page, and the context with its last, even for a call that is cancelled or out of
   * time.
   */
  void close(String target) {
    StepScope.run(
        Deadline::never,
        () -> {
          try {
            syncCookies();
            browser
                .pipe()
                .call(
                    "Target.closeTarget", Json.object().put("targetId", target), JsonNode.class, 5);
          } catch (CommandError error) {
            if (!error.isTargetGone())
              throw new Failure(
                  ErrorCode.NOT_CLOSED,
                  error.getMessage()
                      + ", so the page may run on until the owner's last Chromium tab closes.");
          } finally {
            release();
          }
        });
  }

  private void release() {
    synchronized (this) {
      if (--users > 0) return;
    }
    try {
      saveAll();
    } finally {
      browser.remove(this);
      browser.release(!id.isEmpty());
      gone.complete(true);
    }
  }

  /** Writes out what would be lost with the context. */
  void saveAll() {
    loaded = false;
    savedStorage().ifPresent(SavedStorage::close);
  }

  boolean hasEnded() {
    return gone.isDone() || browser.hasEnded();
  }

  /** Waits until all that it stores has been written. */
  void awaitEnd() {
    if (!new Signal().poll(StepScope.deadline(Browser.START_SECONDS), 10, this::hasEnded))
      throw new Failure(
          ErrorCode.TIMEOUT, "Chromium is still saving this session's storage. Try again.");
  }
}
