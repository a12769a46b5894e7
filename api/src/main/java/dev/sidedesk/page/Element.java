package dev.sidedesk.page;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.protocol.Json;

/**
 * An element that a TARGET named.
 *
 * @param meaning its role and name, as the outline prints them
 * @param name what the person would call it
 */
record Element(String frame, String ref, String meaning, String name) {
  static Element of(String frame, JsonNode json) {
    return new Element(
        frame,
        json.path("ref").asText(),
        json.path("meaning").asText(),
        json.path("name").asText());
  }

  /** The arguments that name it to an operation. */
  ObjectNode arguments() {
    return Json.object().put("ref", ref);
  }

  @Override
  public String toString() {
    return ref + " " + meaning;
  }
}
