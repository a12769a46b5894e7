package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.page.net.Traffic;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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

  /** Who sent a request. The context is null where that is unknown. */
  record Sender(@Nullable BrowserContext context, List<Traffic> tabs) {}

  private record Worker(BrowserContext context, String origin) {}

  private final List<ChromiumEngine> tabs = new CopyOnWriteArrayList<>();

  /** Service workers and shared workers, by target. */
  private final Map<String, Worker> workers = new ConcurrentHashMap<>();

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
        new Worker(context, FrameTree.originOf(target.path("url").asText())));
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
   * that show its origin. A sender that is unknown has every tab's.
   */
  Sender of(String frame) {
    if (holding(frame).orElse(null) instanceof ChromiumEngine tab)
      return new Sender(tab.context(), List.of(tab.traffic()));
    if (workers.get(frame) instanceof Worker worker)
      return new Sender(
          worker.context(),
          inUse(
              tabs.stream()
                  .filter(tab ->
                      tab.context().equals(worker.context())
                          && (worker.origin().isEmpty() || tab.hasShown(worker.origin())))
                  .toList()));
    return new Sender(null, inUse(tabs));
  }

  /** Closed tabs count only while none is open. */
  private static List<Traffic> inUse(List<ChromiumEngine> candidates) {
    boolean anyOpen = candidates.stream().anyMatch(ChromiumEngine::isAlive);
    return candidates.stream()
        .filter(tab -> tab.isAlive() || !anyOpen)
        .map(ChromiumEngine::traffic)
        .toList();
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
