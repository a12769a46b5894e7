package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Guards the WebSockets of a browser's shared and service workers, which belong to no page. A
 * worker cannot idle while it has a session, so it keeps one only while a rule applies to it.
 *
 * <p>A session keeps an ended shared worker's target, and attaching to that crashes the browser. So
 * a target is attached to only while it has no session, and none on its way.
 */
final class SharedWorkers {
  static final List<String> TYPES = List.of("service_worker", "shared_worker");

  private final Pipe pipe;
  private final Senders senders;
  private final String key = "_" + Text.token();

  /** The workers' sessions, by target. */
  private final Map<String, String> sessions = new HashMap<>();

  /** The latest request for a session, by target. */
  private final Map<String, CompletableFuture<?>> attaching = new HashMap<>();

  SharedWorkers(Pipe pipe, Senders senders) {
    this.pipe = pipe;
    this.senders = senders;
  }

  private List<String> globsOf(String target) {
    return senders.of(target).tabs().stream().flatMap(tab -> tab.mocks().addresses()).toList();
  }

  /** A worker may end at any moment, and then needs no guard. */
  private void tell(String session, String method, ObjectNode params) {
    var _ = pipe.ask(session, method, params);
  }

  synchronized void attached(String session, String target) {
    if (sessions.putIfAbsent(target, session) != null) {
      detach(session);
      return;
    }
    tell(session, "Inspector.enable", Json.object());
    if (senders.isConfinedWorker(target)) {
      // A service worker would pass its requests on as any tab's.
      tell(session, "Network.enable", Json.object());
      tell(session, "Network.setBypassServiceWorker", Json.object().put("bypass", true));
    }
    if (globsOf(target).isEmpty()) resume(target, session);
    else guard(target, session);
  }

  /** A worker starts anew after it has stopped. */
  synchronized void event(String session, String method) {
    if (method.equals("Inspector.targetReloadedAfterCrash"))
      sessions.forEach((target, its) -> {
        if (its.equals(session)) guard(target, session);
      });
  }

  synchronized void detached(String session) {
    sessions.values().remove(session);
  }

  /** Follows a change in the tabs' rules, and completes once every worker has been told. */
  synchronized CompletableFuture<Void> update() {
    attaching.values().removeIf(CompletableFuture::isDone);
    for (String target : senders.workers()) {
      if (sessions.get(target) instanceof String session) guard(target, session);
      else if (!globsOf(target).isEmpty()) attaching.computeIfAbsent(target, this::attach);
    }
    return CompletableFuture.allOf(attaching.values().toArray(CompletableFuture<?>[]::new));
  }

  private CompletableFuture<?> attach(String target) {
    return pipe.ask(
            "", "Target.attachToTarget", Json.object().put("targetId", target).put("flatten", true))
        .exceptionally(_ -> Json.object());
  }

  private void guard(String target, String session) {
    tell(
        session,
        "Runtime.evaluate",
        Json.object().put("expression", DeskSockets.workerGuard(key, globsOf(target))));
    resume(target, session);
  }

  /** An ended worker answers only when it starts again, by which time the rules may differ. */
  private void resume(String target, String session) {
    var _ =
        pipe.ask(session, "Runtime.runIfWaitingForDebugger", Json.object())
            .whenComplete((_, _) -> releaseIfUnruled(target, session));
  }

  private synchronized void releaseIfUnruled(String target, String session) {
    if (globsOf(target).isEmpty() && sessions.remove(target, session)) detach(session);
  }

  private void detach(String session) {
    tell("", "Target.detachFromTarget", Json.object().put("sessionId", session));
  }
}
