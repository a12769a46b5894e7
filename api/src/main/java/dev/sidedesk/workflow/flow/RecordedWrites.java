package dev.sidedesk.workflow.flow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.page.PageProbe;
import dev.sidedesk.record.history.Effect;
import java.util.List;

/** Mock rules that keep a comment's replay from repeating the person's writes. */
final class RecordedWrites {
  private static final int MOST = 40;
  private static final List<String> METHODS = List.of("POST", "PUT", "PATCH", "DELETE");

  private RecordedWrites() {}

  /**
   * One rule for each write that worked, which answers it as the server did, and one for each that
   * failed, which lets it through.
   */
  static ArrayNode of(List<PageProbe.Write> writes) {
    ArrayNode rules = Json.array();
    for (PageProbe.Write write : writes.subList(Math.max(0, writes.size() - MOST), writes.size())) {
      Effect.Requested request = write.request();
      if (request.mocked()) continue;
      ObjectNode rule =
          rules
              .addObject()
              .put("url", "*" + Varying.inPath(request.address()))
              .put("method", request.method())
              .put("times", 1);
      if (write.failed()) {
        rule.put("delay", 0);
        continue;
      }
      // One that has no answer yet may still work.
      rule.put("status", request.status() < 200 ? 204 : request.status()).put("body", write.body());
      write
          .headers()
          .forEach((name, value) -> {
            if (name.matches("(?i)content-type|location|hx-.*|x-(inertia|action|remix).*"))
              rule.withObjectProperty("headers").put(name, value);
          });
    }
    return rules;
  }

  /** The recorded rules, and after them those that stop every other write. */
  static ArrayNode guard(JsonNode recorded) {
    ArrayNode rules = Json.array().addAll(recorded.valueStream().toList());
    METHODS.forEach(
        method -> rules.addObject().put("url", "*").put("method", method).put("fail", true));
    return rules;
  }
}
