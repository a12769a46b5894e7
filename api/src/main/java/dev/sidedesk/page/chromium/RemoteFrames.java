package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Box;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Records;
import dev.sidedesk.page.engine.Injected;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Keeps the pictures of out-of-process frames current. Chromium draws such a frame only while it is
 * in view, and routes the pointer to a process by the last picture.
 */
record RemoteFrames(
    PageSession session, Renderer renderer, FrameTree tree, DomNodes nodes, Injected injected) {

  /** A document that is clipped out of view, or whose clock a test has stopped, never answers. */
  private static final double DRAW_SECONDS = 0.5;

  private record ScrolledView(double x, double y, double width, double height) {}

  /** As {@link #draw}, where the page has frames in other processes. */
  void awaitDrawn() {
    if (!tree.remoteFrames().isEmpty()) draw();
  }

  /** Waits until each process has drawn what is in view, from the outside in. */
  void draw() {
    renderer.wake();
    awaitDrawn(nodes.frames().getFirst().id(), true);
  }

  private void awaitDrawn(String frame, boolean hasOwnPicture) {
    if (!(tree.context(frame) instanceof FrameTree.ExecutionContext context)) return;
    String drawn =
        hasOwnPicture
            ? "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
            : "(async () => {})()";
    // A frame that runs no scripts gets no callbacks.
    CompletableFuture<JsonNode> answer =
        session.send(
            context.session(),
            "Runtime.evaluate",
            Evaluator.expression(
                    context,
                    "matchMedia('(scripting: none)').matches || "
                        + drawn
                        + ".then(() => "
                        + injected.call("framesInView", Json.object())
                        + ")")
                .put("awaitPromise", true));
    // A frame that has gone meanwhile has nothing to draw.
    Pipe.await(
            answer.exceptionally(_ -> Json.object()),
            Deadline.in(DRAW_SECONDS),
            renderer::isLeaving)
        .map(given -> given.at("/result/value").textValue())
        .ifPresent(text -> {
          for (String child : Json.texts(Json.read(text).path("value")))
            awaitDrawn(child, tree.remoteFrames().contains(child));
        });
  }

  /**
   * Paints into the picture of a part of the document the frames that are out of view, by scrolling
   * to each and back.
   */
  void paintInto(BufferedImage picture, Box part, Supplier<BufferedImage> viewport) {
    List<String> outermost =
        tree.remoteFrames().stream().filter(frame -> tree.depth(frame) == 1).toList();
    if (outermost.isEmpty()) return;
    ScrolledView start = scroll("");
    List<Rectangle2D> hidden =
        outermost.stream()
            .flatMap(frame -> boxOf(frame, start).stream())
            .map(box ->
                box.createIntersection(
                    new Rectangle2D.Double(part.x(), part.y(), part.width(), part.height())))
            .filter(box ->
                !box.isEmpty()
                    && !new Rectangle2D.Double(start.x(), start.y(), start.width(), start.height())
                        .contains(box))
            .toList();
    if (hidden.isEmpty()) return;
    Graphics2D pen = picture.createGraphics();
    pen.translate(-(int) part.x(), -(int) part.y());
    try {
      // The middle of the viewport, where a page has no fixed bars.
      int band = (int) (start.height() * 0.6);
      for (Rectangle2D box : hidden)
        for (double y = box.getY(); y < box.getMaxY(); y += band) {
          ScrolledView at =
              scrollTo(
                  box.getMaxX() <= start.x() + start.width() ? start.x() : box.getX(),
                  y - (start.height() - band) / 2);
          pen.setClip(
              new Rectangle2D.Double(
                  box.getX(), y, box.getWidth(), Math.min(band, box.getMaxY() - y)));
          pen.drawImage(
              viewport.get(),
              (int) at.x(),
              (int) at.y(),
              (int) at.width(),
              (int) at.height(),
              null);
        }
    } finally {
      pen.dispose();
      scrollTo(start.x(), start.y());
    }
  }

  /** A frame's content in the document's coordinates; empty if it has no box. */
  private Optional<Rectangle2D> boxOf(String frame, ScrolledView scroll) {
    return renderer
        .ask("DOM.getFrameOwner", Json.object().put("frameId", frame), Answers.FrameOwner.class)
        .flatMap(owner ->
            renderer.ask(
                "DOM.getContentQuads",
                Json.object().put("backendNodeId", owner.backendNodeId()),
                JsonNode.class))
        .map(answer -> answer.at("/quads/0"))
        .filter(JsonNode::isArray)
        .map(quad -> {
          Rectangle2D box =
              new Rectangle2D.Double(
                  quad.get(0).asDouble() + scroll.x(), quad.get(1).asDouble() + scroll.y(), 0, 0);
          for (int i = 2; i < quad.size(); i += 2)
            box.add(quad.get(i).asDouble() + scroll.x(), quad.get(i + 1).asDouble() + scroll.y());
          return box;
        });
  }

  private ScrolledView scrollTo(double x, double y) {
    return scroll("scrollTo({left: " + (int) x + ", top: " + (int) y + ", behavior: 'instant'}),");
  }

  private ScrolledView scroll(String first) {
    return Records.read(
        session
            .ask(
                "Runtime.evaluate",
                Json.object()
                    .put(
                        "expression",
                        "("
                            + first
                            + "{x: scrollX, y: scrollY, width: innerWidth, height: innerHeight})")
                    .put("returnByValue", true),
                JsonNode.class)
            .at("/result/value"),
        ScrolledView.class,
        "the scroll position");
  }
}
