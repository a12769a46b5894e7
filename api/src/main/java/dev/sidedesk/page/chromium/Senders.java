package dev.sidedesk.page.chromium;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.Traffic;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tabs whose mocks, headers and offline state apply to a request, from the id of the
 * frame or worker that sent it.
 */
final class Senders {
  /**
   * How long a closed tab's rules still apply, to its beacons and other requests that are kept
   * alive.
   */
  private static final long AFTER_CLOSE_SECONDS = 10;

  private static final long FLUSH_SECONDS = 5;

  /** Ends the names of a confined tab's shared workers, which parts them from other tabs'. */
  static final String CONFINED_SUFFIX = " (confined)";

  /** Who sent a request. The context is null where that is unknown. */
  record Sender(@Nullable BrowserContext context, List<Traffic> tabs) {}

  /** {@code confined} marks a shared worker of a tab whose rules are confined. */
  private record Worker(BrowserContext context, String origin, boolean confined) {}

  private final List<ChromiumEngine> tabs = new CopyOnWriteArrayList<>();

  /** Service workers and shared workers, by target. */
  private final Map<String, Worker> workers = new ConcurrentHashMap<>();

  /** The requests of confined tabs that a service worker has passed on. */
  private final Set<Exchange> claimed =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  void add(ChromiumEngine tab) {
    tabs.add(tab);
  }

  void removeLater(ChromiumEngine tab) {
    CompletableFuture.delayedExecutor(AFTER_CLOSE_SECONDS, TimeUnit.SECONDS)
        .execute(() -> tabs.remove(tab));
  }

  void addWorker(JsonNode target, BrowserContext context) {
    workers.put(
        target.path("targetId").asText(),
        new Worker(
            context,
            FrameTree.originOf(target.path("url").asText()),
            target.path("title").asText().endsWith(CONFINED_SUFFIX)));
  }

  Set<String> workers() {
    return workers.keySet();
  }

  void removeWorker(String target) {
    workers.remove(target);
  }

  Optional<ChromiumEngine> holding(String frame) {
    return tabs.stream().filter(tab -> tab.holds(frame)).findFirst();
  }

  /**
   * Chromium does not say for which tab a service or shared worker acts, so it has the rules of all
   * that show its origin, but confined ones only if no other is open. A sender that is unknown has
   * every tab's.
   */
  Sender of(String frame) {
    if (holding(frame).orElse(null) instanceof ChromiumEngine tab) return only(tab);
    if (!(workers.get(frame) instanceof Worker worker))
      return new Sender(null, traffic(inUse(tabs)));
    List<ChromiumEngine> clients = clientsOf(worker);
    List<ChromiumEngine> own =
        clients.stream()
            .filter(tab -> worker.confined() ? isConfined(tab) : !isConfined(tab) && tab.isAlive())
            .toList();
    return new Sender(worker.context(), traffic(inUse(own.isEmpty() ? clients : own)));
  }

  /**
   * The sender of a paused request, which a service worker may be passing on for a confined tab. A
   * write waits until that tab has told of all that it has sent.
   */
  CompletableFuture<Sender> ofRequest(JsonNode paused) {
    String frame = paused.path("frameId").asText();
    JsonNode request = paused.path("request");
    if (!(workers.get(frame) instanceof Worker worker)
        || !(inUse(clientsOf(worker)).stream().filter(Senders::isConfined).findFirst().orElse(null)
            instanceof ChromiumEngine tab)) return completedFuture(of(frame));
    if (claim(tab, request)) return completedFuture(only(tab));
    if (request.path("method").asText().equals("GET")) return completedFuture(of(frame));
    return tab.flushEvents()
        .orTimeout(FLUSH_SECONDS, TimeUnit.SECONDS)
        .handle((_, _) -> claim(tab, request) ? only(tab) : of(frame));
  }

  /** Whether a tab waits for the same request, and no other was taken for it. */
  private boolean claim(ChromiumEngine tab, JsonNode request) {
    return tab.traffic().log().stream()
        .anyMatch(own ->
            own.isAwaited()
                && own.method().equals(request.path("method").asText())
                && own.url().equals(request.path("url").asText())
                && (own.sentText().isEmpty()
                    || own.sentText().equals(request.path("postData").asText(own.sentText())))
                && claimed.add(own));
  }

  private static Sender only(ChromiumEngine tab) {
    return new Sender(tab.context(), List.of(tab.traffic()));
  }

  boolean isConfinedWorker(String target) {
    return workers.get(target) instanceof Worker worker && worker.confined();
  }

  private static boolean isConfined(ChromiumEngine tab) {
    return tab.traffic().mocks().isConfined();
  }

  private List<ChromiumEngine> clientsOf(Worker worker) {
    return tabs.stream()
        .filter(tab ->
            tab.context().equals(worker.context())
                && (worker.origin().isEmpty() || tab.hasShown(worker.origin())))
        .toList();
  }

  private static List<Traffic> traffic(List<ChromiumEngine> tabs) {
    return tabs.stream().map(ChromiumEngine::traffic).toList();
  }

  /** Closed tabs count only while none is open. */
  private static List<ChromiumEngine> inUse(List<ChromiumEngine> candidates) {
    boolean anyOpen = candidates.stream().anyMatch(ChromiumEngine::isAlive);
    return candidates.stream().filter(tab -> tab.isAlive() || !anyOpen).toList();
  }

  /** Globs that cover every address to which a tab's rule could apply. */
  List<String> addressesWithRules() {
    return tabs.stream()
        .flatMap(tab ->
            tab.context().interceptsAll || tab.traffic().isOffline()
                ? Stream.of("*")
                : tab.traffic().mocks().addresses())
        .distinct()
        .toList();
  }
}
