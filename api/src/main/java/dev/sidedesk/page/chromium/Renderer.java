package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Records;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The process that runs a page, which answers nothing while the page leaves its document. */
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

  boolean isLeaving() {
    return watch.isLeaving();
  }

  /** Empty while the page is leaving its document, or where the command's target has gone. */
  <T> Optional<T> ask(String method, ObjectNode params, Class<T> type) {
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
}
