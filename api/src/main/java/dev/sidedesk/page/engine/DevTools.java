package dev.sidedesk.page.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.function.BiConsumer;

/**
 * An engine's own inspector protocol, for the debugger and the profiler of a page's top process.
 */
public interface DevTools {
  /** Whether it speaks V8's protocol, and not JavaScriptCore's. */
  boolean isV8();

  /** A command's result. It throws a refusal. */
  JsonNode ask(String method, ObjectNode params);

  /** Sends a command without waiting, from any thread. A refusal is ignored. */
  void tell(String method, ObjectNode params);

  /**
   * Sets what hears the debugger's events. It is called on the engine's thread, and must not wait.
   */
  void listen(BiConsumer<String, JsonNode> listener);
}
