package dev.sidedesk.page;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.page.script.FrameAnswer;
import dev.sidedesk.page.script.Frames;

/**
 * One origin's localStorage and sessionStorage on their way to the other engine. Each area is a
 * list of pairs.
 */
record CarriedStorage(String origin, JsonNode local, JsonNode session) {

  /** {@code beforeDocument} asks for them as they were before the present document ran. */
  static FrameAnswer<CarriedStorage> of(Frames frames, boolean beforeDocument) {
    return frames.ask(
        frames.top(),
        "storage",
        Json.object().put("beforeDocument", beforeDocument),
        CarriedStorage.class);
  }

  boolean isEmpty() {
    return local.isEmpty() && session.isEmpty();
  }

  /** A script that adds them to a document's own. What only the other engine holds stays. */
  String script() {
    return "if (window === top && origin === "
        + Json.write(TextNode.valueOf(origin))
        + ") { for (const [k, v] of "
        + Json.write(local)
        + ") localStorage.setItem(k, v); for (const [k, v] of "
        + Json.write(session)
        + ") sessionStorage.setItem(k, v); }\n";
  }
}
