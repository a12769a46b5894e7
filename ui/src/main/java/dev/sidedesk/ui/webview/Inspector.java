package dev.sidedesk.ui.webview;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.javafx.scene.web.Debugger;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import javafx.scene.web.WebEngine;

/**
 * WebKit's inspector protocol, which runs scripts that no page policy can forbid. FX thread only.
 */
final class Inspector {
  private final Debugger debugger;
  private final Map<Integer, JsonNode> answers = new HashMap<>();
  private int count;

  Inspector(WebEngine engine, Consumer<JsonNode> onConsole) {
    debugger = (Debugger) Internals.invoke(engine, "getDebugger");
    debugger.setMessageCallback(text -> {
      JsonNode message = Json.read(text);
      if (message.has("id")) answers.put(message.get("id").asInt(), message);
      else if (message.path("method").asText().equals("Console.messageAdded"))
        onConsole.accept(message.path("params").path("message"));
      return null;
    });
    debugger.setEnabled(true);
  }

  /** Sends a command and returns its result, which WebKit gives at once. It throws a refusal. */
  JsonNode send(String method, ObjectNode params) {
    int id = ++count;
    debugger.sendMessage(
        Json.write(Json.object().put("id", id).put("method", method).set("params", params)));
    JsonNode answer = requireNonNullElse(answers.remove(id), Json.object());
    if (answer.has("result")) return answer.get("result");
    throw new Failure(
        ErrorCode.ENGINE_ERROR,
        "WebKit refused "
            + method
            + " ("
            + answer.at("/error/message").asText("no answer")
            + "). Look at the tab before repeating the call.");
  }

  JsonNode evaluate(String expression) {
    return send(
        "Runtime.evaluate",
        Json.object()
            .put("expression", expression)
            .put("objectGroup", "sidedesk")
            .put("emulateUserGesture", true));
  }

  void close() {
    debugger.setEnabled(false);
  }
}
