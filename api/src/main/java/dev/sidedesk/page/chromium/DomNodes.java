package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.page.engine.Folders;
import dev.sidedesk.page.engine.Injected;
import dev.sidedesk.page.engine.PageEngine;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that only DevTools can reach: frames' owners, closed shadow roots and a file chooser's
 * input.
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
              parent.session(),
              "DOM.getFrameOwner",
              Json.object().put("frameId", frame.id()),
              Answers.FrameOwner.class)
          .flatMap(owner ->
              renderer.ask(
                  parent.session(),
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
            parent.session(),
            "Runtime.callFunctionOn",
            Json.object()
                .put("objectId", element)
                .put("silent", true)
                .put("functionDeclaration", own),
            JsonNode.class)
        .isEmpty()) return;
    session.tell(parent.session(), "Runtime.releaseObject", Json.object().put("objectId", element));
    tree.register(frame.id(), parent);
  }

  void callOnClosedShadowRoots(String function) {
    tree.sessions().forEach(each -> callOnClosedShadowRoots(each, function));
  }

  private void callOnClosedShadowRoots(String in, String function) {
    renderer
        .ask(
            in,
            "DOM.getDocument",
            Json.object().put("depth", -1).put("pierce", true),
            JsonNode.class)
        .stream()
        .flatMap(DomNodes::closedShadowRoots)
        .flatMap(root ->
            renderer
                .ask(
                    in,
                    "DOM.resolveNode",
                    Json.object().put("backendNodeId", root),
                    Answers.ResolvedNode.class)
                .stream())
        .forEach(node ->
            renderer.ask(
                in,
                "Runtime.callFunctionOn",
                Json.object()
                    .put("objectId", node.object().objectId())
                    .put("silent", true)
                    .put("functionDeclaration", function),
                JsonNode.class));
    session.tell(in, "DOM.disable", Json.object());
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

  /**
   * Answers a file chooser with the person's choice if they are acting, else with the agent's
   * files. It does not wait.
   */
  void supplyFiles(
      String from, JsonNode chooser, @Nullable Person person, PageEngine.Events events) {
    Optional<Person> chooses = Optional.ofNullable(person).filter(Person::isActing);
    CompletableFuture<JsonNode> done = new CompletableFuture<>();
    if (chooses.isEmpty()) renderer.pendingCommand = done;
    Thread.startVirtualThread(() -> {
      List<Path> files =
          chooses
              .map(each -> each.chooseFiles(chooser.path("mode").asText().equals("selectMultiple")))
              .orElseGet(events::chooseFiles);
      try {
        if (!files.isEmpty())
          session
              .send(
                  from,
                  "DOM.setFileInputFiles",
                  Json.object()
                      .put("backendNodeId", chooser.path("backendNodeId").asLong())
                      .set(
                          "files",
                          Json.array(
                              (takesFolder(from, chooser) ? files : Folders.flatten(files))
                                  .stream().map(Path::toString).toList())))
              .join();
      } catch (CompletionException e) {
        session.failNext(CommandError.of(e));
      } finally {
        done.complete(Json.object());
      }
    });
  }

  private boolean takesFolder(String from, JsonNode chooser) {
    JsonNode described =
        session
            .send(
                from,
                "DOM.describeNode",
                Json.object().put("backendNodeId", chooser.path("backendNodeId").asLong()))
            .join();
    return Json.texts(described.at("/node/attributes")).contains("webkitdirectory");
  }
}
