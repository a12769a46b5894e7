package dev.sidedesk.page.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/**
 * A call of one operation of the injected scripts.
 *
 * @param viewer the agent whose refs the call reads and gives out, or empty
 * @param gesture whether the page takes it for a user's gesture
 */
public record ScriptCall(String operation, ObjectNode arguments, String viewer, boolean gesture) {
  /** What an operation answered. A refusal has a code and a message. */
  public record Result(
      int nextRef, @Nullable JsonNode value, @Nullable String code, @Nullable String message) {}
}
