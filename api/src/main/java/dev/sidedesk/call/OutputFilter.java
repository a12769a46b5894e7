package dev.sidedesk.call;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Limits;
import dev.sidedesk.base.Text;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Cleans all outgoing text and masks secrets in it: replies, events, the status, socket errors and
 * the log.
 */
public record OutputFilter(UnaryOperator<String> redaction) {
  /**
   * Fields whose values the desk generates. They are not masked, so that they stay usable however
   * short a secret is.
   */
  private static final Set<String> GENERATED =
      Set.of(
          "tab", "kind", "id", "ref", "from", "code", "control", "version", "socket", "log", "path",
          "paths", "picture", "after", "image", "images");

  public String text(String text) {
    return redaction.apply(Text.clean(text));
  }

  /** A filtered copy, each of whose texts is at most as long as a reply. */
  public ObjectNode json(ObjectNode json) {
    ObjectNode filtered = Json.object();
    json.properties()
        .forEach(field -> filtered.set(field.getKey(), field(field.getKey(), field.getValue())));
    return filtered;
  }

  private JsonNode field(String name, JsonNode value) {
    if (GENERATED.contains(name)) return value;
    // A script's value is the page's own data, field names included.
    if (name.equals("value") || value.isValueNode())
      return Json.mapText(value, text -> bounded(text(text), Limits.REPLY_CHARACTERS));
    return value instanceof ObjectNode object
        ? json(object)
        : Json.array(value, item -> field(name, item));
  }

  static String bounded(String text, int most) {
    return Text.cutMiddle(text, most, "Ask for less at a time, with find or read.");
  }
}
