package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.page.engine.Injected;
import dev.sidedesk.page.engine.PageEngine;
import java.util.List;
import java.util.stream.Stream;

/**
 * Hands the injected scripts the nodes that only DevTools can reach: frames' owners and closed
 * shadow roots.
 */
record DomNodes(Renderer renderer, PageSession session, FrameTree tree, Injected injected) {
  List<PageEngine.Frame> frames() {
    List<PageEngine.Frame> all = tree.all();
    for (PageEngine.Frame frame : all) {
      if (renderer.isLeaving()
          || !(tree.unregisteredParent(frame) instanceof FrameTree.ExecutionContext parent))
        continue;
      renderer
          .ask(
              "DOM.getFrameOwner",
              Json.object().put("frameId", frame.id()),
              Answers.FrameOwner.class)
          .flatMap(owner ->
              renderer.ask(
                  "DOM.resolveNode",
                  Json.object()
                      .put("executionContextId", parent.number())
                      .put("backendNodeId", owner.backendNodeId()),
                  Answers.ResolvedNode.class))
          .map(node -> node.object().objectId())
          .ifPresent(element -> register(frame, element, parent));
    }
    return all;
  }

  /** Tells a parent's scripts which element holds a frame. */
  private void register(PageEngine.Frame frame, String element, FrameTree.ExecutionContext parent) {
    String own = "function () { " + injected.name() + ".own(this, '" + frame.id() + "'); }";
    if (renderer
        .ask(
            "Runtime.callFunctionOn",
            Json.object()
                .put("objectId", element)
                .put("silent", true)
                .put("functionDeclaration", own),
            JsonNode.class)
        .isEmpty()) return;
    session.tell("Runtime.releaseObject", Json.object().put("objectId", element));
    tree.register(frame.id(), parent);
  }

  void callOnClosedShadowRoots(String function) {
    renderer
        .ask("DOM.getDocument", Json.object().put("depth", -1).put("pierce", true), JsonNode.class)
        .stream()
        .flatMap(DomNodes::closedShadowRoots)
        .flatMap(root ->
            renderer
                .ask(
                    "DOM.resolveNode",
                    Json.object().put("backendNodeId", root),
                    Answers.ResolvedNode.class)
                .stream())
        .forEach(node ->
            renderer.ask(
                "Runtime.callFunctionOn",
                Json.object()
                    .put("objectId", node.object().objectId())
                    .put("silent", true)
                    .put("functionDeclaration", function),
                JsonNode.class));
    session.tell("DOM.disable", Json.object());
  }

  private static Stream<Long> closedShadowRoots(JsonNode node) {
    Stream<Long> own =
        node.path("shadowRootType").asText().equals("closed")
            ? Stream.of(node.path("backendNodeId").asLong())
            : Stream.empty();
    return Stream.concat(
        own,
        node.valueStream().filter(JsonNode::isContainerNode).flatMap(DomNodes::closedShadowRoots));
  }
}
