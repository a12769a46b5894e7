package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.page.engine.DevTools;
import java.util.function.BiConsumer;

/** The DevTools session of a page's own target. */
final class PageDevTools implements DevTools {
  private final PageSession session;
  private volatile BiConsumer<String, JsonNode> listener = (_, _) -> {};

  PageDevTools(PageSession session) {
    this.session = session;
  }

  void event(String from, String method, JsonNode params) {
    if (session.is(from)
        && (method.startsWith("Debugger.") || method.startsWith("Runtime.executionContext")))
      listener.accept(method, params);
  }

  @Override
  public boolean isV8() {
    return true;
  }

  @Override
  public JsonNode ask(String method, ObjectNode params) {
    return session.ask(method, params, JsonNode.class);
  }

  @Override
  public void tell(String method, ObjectNode params) {
    var _ = session.send(method, params);
  }

  @Override
  public void listen(BiConsumer<String, JsonNode> next) {
    listener = next;
  }
}
