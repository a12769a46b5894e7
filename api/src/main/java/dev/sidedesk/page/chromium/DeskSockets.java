package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.Text;
import dev.sidedesk.page.engine.Injected;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.net.PageSockets;
import dev.sidedesk.page.net.Traffic;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import okhttp3.HttpUrl;

/**
 * The WebSockets of a Chromium page that the desk connects itself: a project file's, and those to
 * which a mock or a header could apply.
 */
final class DeskSockets {
  /** A worker has no line to the desk, so its socket to an address with a rule fails. */
  private static final String WORKER_GUARD =
      Text.resource(Injected.class, "workerSockets.js") + ";bundle.rule";

  private final Traffic traffic;
  private final BrowserContext context;
  private final PageTargets targets;
  private final Evaluator scripts;
  private final Injected injected;
  private final PageSockets sockets;

  /** The page's orders, carried out in turn off the pipe's thread. */
  private CompletableFuture<?> orders = CompletableFuture.completedFuture(true);

  private Runnable stopRuling = () -> {};

  DeskSockets(
      PageEngine.Setup setup, BrowserContext context, PageTargets targets, Evaluator scripts) {
    traffic = setup.traffic();
    injected = setup.injected();
    this.context = context;
    this.targets = targets;
    this.scripts = scripts;
    sockets = new PageSockets(traffic, event -> scripts.tellAll("socket", event));
  }

  /** Tells the page's present and later documents which addresses have rules. It does not wait. */
  synchronized void rulesChanged() {
    List<String> globs = traffic.mocks().addresses().toList();
    ObjectNode arguments = Json.object().set("globs", Json.array(globs));
    stopRuling.run();
    stopRuling =
        globs.isEmpty()
            ? () -> {}
            : targets.beforeDocuments(injected.call("ruleSockets", arguments));
    scripts.tellAll("ruleSockets", arguments);
    targets.runInWorkers(workerGuard(injected.name(), globs));
  }

  /** The script that gives a worker these globs, under a name that its own code cannot guess. */
  static String workerGuard(String key, List<String> globs) {
    return "(() => {" + WORKER_GUARD + "('" + key + "'," + Json.write(Json.array(globs)) + ")})()";
  }

  void handle(JsonNode order) {
    inTurn(() -> {
      String origin = order.path("origin").asText();
      if (order.path("do").asText().equals("open")) {
        if (!mayConnect(origin, order.path("url").asText())) {
          traffic.say(
              "a WebSocket to another host was refused, since the tab's mocks and headers cannot be applied to it");
          scripts.tellAll(
              "socket",
              Json.object()
                  .put("id", order.path("id").asText())
                  .put("type", "close")
                  .put("code", 1006)
                  .put("reason", ""));
          return;
        }
        context.syncCookies();
      }
      sockets.handle(origin, "Mozilla/5.0", order);
    });
  }

  /**
   * The desk's connections pass Chromium's local network checks, so a public page gets them only to
   * its own host.
   */
  private static boolean mayConnect(String origin, String address) {
    return HttpUrl.parse(origin) instanceof HttpUrl from
        && (Loopback.isHost(from.host())
            || (HttpUrl.parse(address.replaceFirst("^ws", "http")) instanceof HttpUrl to
                && to.host().equals(from.host())));
  }

  void closeAll() {
    inTurn(sockets::closeAll);
  }

  void breakAll() {
    inTurn(sockets::breakAll);
  }

  private synchronized void inTurn(Runnable work) {
    orders =
        orders
            .thenRunAsync(work, Thread::startVirtualThread)
            .exceptionally(fault -> {
              traffic.say("a WebSocket failed in Sidedesk: " + fault);
              return null;
            });
  }
}
