package dev.sidedesk.ui.webview;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.javafx.scene.web.Debugger;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.page.engine.DevTools;
import dev.sidedesk.ui.fx.Fx;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.web.WebEngine;

/**
 * WebKit's inspector protocol, which runs scripts that no page policy can forbid. Only its {@link
 * DevTools} methods may be called off the FX thread.
 */
final class Inspector implements DevTools {
  private final Debugger debugger;
  private final Map<Integer, JsonNode> answers = new HashMap<>();
  private final List<Integer> closedRoots = new ArrayList<>();
  private final Deque<Integer> unexpanded = new ArrayDeque<>();
  private int count;
  private boolean closed;
  private volatile BiConsumer<String, JsonNode> listener = (_, _) -> {};

  Inspector(WebEngine engine, Consumer<JsonNode> onConsole) {
    debugger = (Debugger) Internals.invoke(engine, "getDebugger");
    debugger.setMessageCallback(text -> {
      JsonNode message = Json.read(text);
      if (message.has("id")) answers.put(message.get("id").asInt(), message);
      else if (message.path("method").asText().equals("DOM.setChildNodes"))
        noteClosedRoots(message);
      else if (message.path("method").asText().equals("Console.messageAdded"))
        onConsole.accept(message.path("params").path("message"));
      else if (message.path("method").asText().startsWith("Debugger."))
        listener.accept(message.path("method").asText(), message.path("params"));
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

  @Override
  public boolean isV8() {
    return false;
  }

  @Override
  public JsonNode ask(String method, ObjectNode params) {
    return Fx.call(() -> {
      if (closed) throw new Failure(ErrorCode.NO_TAB, "The tab was closed.");
      return send(method, params);
    });
  }

  @Override
  public void tell(String method, ObjectNode params) {
    Runnable sending =
        () -> {
          if (closed) return;
          int id = ++count;
          debugger.sendMessage(
              Json.write(Json.object().put("id", id).put("method", method).set("params", params)));
          answers.remove(id);
        };
    if (Platform.isFxApplicationThread()) sending.run();
    else Fx.later(sending);
  }

  @Override
  public void listen(BiConsumer<String, JsonNode> next) {
    listener = next;
  }

  JsonNode evaluate(String expression) {
    return send(
        "Runtime.evaluate",
        Json.object()
            .put("expression", expression)
            .put("objectGroup", "sidedesk")
            .put("emulateUserGesture", true));
  }

  /**
   * Runs a script, and hands its value or exception to the injected scripts, which {@code name}
   * reaches.
   */
  void keepValueOf(String script, String name) {
    JsonNode answer = evaluate(script);
    JsonNode result = answer.path("result");
    boolean threw = answer.path("wasThrown").asBoolean();
    if (result.has("objectId")) {
      send(
          "Runtime.callFunctionOn",
          Json.object()
              .put("objectId", result.get("objectId").asText())
              .put(
                  "functionDeclaration",
                  "function () { 'use strict'; " + name + ".keep(this, " + threw + "); }"));
    } else {
      String literal =
          result.hasNonNull("value")
              ? Json.write(result.get("value"))
              : result.path("subtype").asText().equals("null")
                  ? "null"
                  : result.has("description") ? Json.write(result.get("description")) : "undefined";
      evaluate(name + ".keep(" + literal + ", " + threw + ")");
    }
    send("Runtime.releaseObjectGroup", Json.object().put("objectGroup", "sidedesk"));
  }

  private void noteClosedRoots(JsonNode tree) {
    tree.findValues("shadowRoots").stream()
        .flatMap(JsonNode::valueStream)
        .forEach(root -> {
          if (root.path("shadowRootType").asText().equals("closed"))
            closedRoots.add(root.path("nodeId").asInt());
          expand(root);
          noteClosedRoots(root);
        });
  }

  private void expand(JsonNode root) {
    if (!root.path("shadowRootType").asText().equals("user-agent"))
      unexpanded.add(root.path("nodeId").asInt());
  }

  /** Calls a function on each closed shadow root of the page. */
  void callOnClosedShadowRoots(String function) {
    JsonNode document = send("DOM.getDocument", Json.object()).path("root");
    unexpanded.add(document.path("nodeId").asInt());
    noteClosedRoots(document);
    while (!unexpanded.isEmpty())
      send(
          "DOM.requestChildNodes",
          Json.object().put("nodeId", unexpanded.remove()).put("depth", -1));
    for (int root : List.copyOf(closedRoots)) {
      JsonNode object =
          send("DOM.resolveNode", Json.object().put("nodeId", root).put("objectGroup", "sidedesk"));
      send(
          "Runtime.callFunctionOn",
          Json.object()
              .put("objectId", object.at("/object/objectId").asText())
              .put("functionDeclaration", function));
    }
    closedRoots.clear();
    // This unbinds the nodes, whose every change would be reported.
    send("DOM.getDocument", Json.object());
  }

  void close() {
    closed = true;
    debugger.setEnabled(false);
  }
}
