package dev.sidedesk.page.storage;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.page.script.FrameAnswer;
import dev.sidedesk.page.script.Frames;
import java.util.Map;

/** One origin's localStorage and sessionStorage, as a document sees them. */
public record WebStorage(String origin, Map<String, String> local, Map<String, String> session) {
  /**
   * Reads the top document's. With {@code rollBack}, what that document has changed is undone
   * first.
   */
  public static FrameAnswer<WebStorage> of(Frames frames, boolean rollBack) {
    return frames.ask(
        frames.top(), "storage", Json.object().put("rollBack", rollBack), WebStorage.class);
  }

  /** A script that gives a new document of this origin the sessionStorage. */
  public String sessionScript() {
    return "if (window === top && origin === "
        + Json.write(TextNode.valueOf(origin))
        + ") for (const [k, v] of Object.entries(JSON.parse("
        + Json.write(TextNode.valueOf(Json.write(Json.of(session))))
        + "))) sessionStorage.setItem(k, v);\n";
  }
}
