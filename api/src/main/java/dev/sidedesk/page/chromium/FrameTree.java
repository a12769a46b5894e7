package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.page.engine.PageEngine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A page's frames, and the context in which each one's scripts run. */
final class FrameTree {
  private final String top;
  private final Map<String, String> parents = new LinkedHashMap<>();
  private final Map<String, ExecutionContext> contexts = new HashMap<>();

  /** The context of each frame's parent that has been told which element holds it. */
  private final Map<String, ExecutionContext> registered = new HashMap<>();

  /** Numbers repeat when a tab moves to another process; {@code unique} does not. */
  record ExecutionContext(int number, String unique) {}

  FrameTree(String top) {
    this.top = top;
  }

  synchronized void event(String method, JsonNode params) {
    String frame = params.path("frameId").asText();
    switch (method) {
      case "Page.frameAttached" -> parents.put(frame, params.path("parentFrameId").asText());
      case "Page.frameDetached" -> {
        parents.remove(frame);
        registered.remove(frame);
      }
      case "Runtime.executionContextsCleared" -> contexts.clear();
      case "Runtime.executionContextDestroyed" ->
          contexts
              .values()
              .removeIf(context ->
                  context.unique().equals(params.path("executionContextUniqueId").asText()));
      case "Runtime.executionContextCreated" -> {
        JsonNode context = params.path("context");
        if (context.at("/auxData/isDefault").asBoolean())
          contexts.put(
              context.at("/auxData/frameId").asText(),
              new ExecutionContext(context.path("id").asInt(), context.path("uniqueId").asText()));
      }
      default -> {}
    }
  }

  /** The top frame has a new document. */
  synchronized void forgetChildren() {
    parents.clear();
    registered.clear();
  }

  synchronized boolean holds(String frame) {
    return frame.equals(top) || parents.containsKey(frame);
  }

  synchronized @Nullable ExecutionContext context(String frame) {
    return contexts.get(frame);
  }

  /** Parents first. */
  synchronized List<PageEngine.Frame> all() {
    List<PageEngine.Frame> all = new ArrayList<>(List.of(new PageEngine.Frame(top, "")));
    parents.entrySet().stream()
        .limit(200)
        .forEach(entry -> all.add(new PageEngine.Frame(entry.getKey(), entry.getValue())));
    return all;
  }

  /** The context of a frame's parent, if that has yet to be told of the frame. */
  synchronized @Nullable ExecutionContext unregisteredParent(PageEngine.Frame frame) {
    ExecutionContext parent = contexts.get(frame.parent());
    return parent == null || parent.equals(registered.get(frame.id())) ? null : parent;
  }

  synchronized void register(String frame, ExecutionContext parent) {
    registered.put(frame, parent);
  }
}
