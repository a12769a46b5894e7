package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Records;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * The processes that run a page. A session answers nothing while its outermost frame leaves its
 * document.
 */
final class Renderer {
  private final PageSession session;
  private final PageWatch watch;
  private final Rest rest;

  /** A command that must have been answered before the page is read again. */
  volatile CompletableFuture<JsonNode> pendingCommand = new CompletableFuture<>();

  Renderer(PageSession session, PageWatch watch, Rest rest) {
    this.session = session;
    this.watch = watch;
    this.rest = rest;
  }

  /** Has a resting page draw again. */
  void wake() {
    rest.wake();
  }

  boolean isLeaving() {
    return watch.isLeaving();
  }

  /** Empty while the page is leaving its document, or where the command's target has gone. */
  <T> Optional<T> ask(String method, ObjectNode params, Class<T> type) {
    return ask(session.id(), method, params, type);
  }

  /** The same in the session of one of the page's frames. */
  <T> Optional<T> ask(String to, String method, ObjectNode params, Class<T> type) {
    session.check();
    rest.wake();
    BooleanSupplier leaving = () -> watch.isLeaving(to);
    if (leaving.getAsBoolean()) return Optional.empty();
    CompletableFuture<JsonNode> earlier = pendingCommand;
    try {
      var _ = session.await(earlier, leaving);
    } finally { // Its refusal fails one call, not every later one.
      if (earlier.isCompletedExceptionally()) earlier.obtrudeValue(Json.object());
    }
    return session
        .await(session.send(to, method, params), leaving)
        .map(answer -> Records.read(answer, type, method));
  }
}
