package dev.sidedesk.page;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.comment.Comment;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Point;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A page as the person points at it: what is under the pointer, and where a comment's subject is
 * now.
 */
public final class Picking {
  private final Frames frames;
  private final Supplier<Stacks> stacks;

  /** An element, with its box in the viewport. */
  public record Picked(String meaning, Box box) {}

  Picking(Frames frames, Supplier<Stacks> stacks) {
    this.frames = frames;
    this.stacks = stacks;
  }

  static Optional<Frames.Said> at(Frames frames, Point point, boolean whole) {
    return frames
        .engine()
        .atomically(() -> {
          String frame = frames.top();
          JsonNode found =
              Json.object().put("frame", frame).put("x", point.x()).put("y", point.y());
          while (found.has("frame")) {
            frame = found.get("frame").asText();
            found =
                frames.call(
                    frame,
                    "pick",
                    Json.object()
                        .put("x", found.path("x").asDouble())
                        .put("y", found.path("y").asDouble())
                        .put("whole", whole));
          }
          return found.isObject()
              ? Optional.of(new Frames.Said(frame, found))
              : Optional.<Frames.Said>empty();
        });
  }

  public Optional<Picked> under(Point point) {
    return at(frames, point, false)
        .map(said ->
            new Picked(
                said.value().path("meaning").asText(),
                frames.toTop(said.frame(), Box.of(said.value()))));
  }

  /**
   * Notes the element at a point now. The result finds its source line, which may fetch a source
   * map, so it is for another thread.
   */
  public Supplier<Comment.Subject> subjectAt(Point point) {
    JsonNode json = at(frames, point, true).map(Frames.Said::value).orElse(Json.object());
    return () -> {
      String source =
          json.has("place")
              ? stacks.get().shortName(json.get("place").asText(), "")
              : String.join("", stacks.get().places(json.path("stack").asText(), 1));
      return new Comment.Subject(
          json.path("ref").asText(),
          json.path("meaning").asText(),
          json.path("selector").asText(),
          source,
          "",
          "");
    };
  }

  /** The subject for an area of the viewport. */
  public Comment.Subject subjectOf(Box area) {
    Box viewport = viewport();
    return new Comment.Subject(
        "",
        "",
        "",
        "",
        "%.0f,%.0f,%.0f,%.0f"
            .formatted(
                area.x() + viewport.x(), area.y() + viewport.y(), area.width(), area.height()),
        "");
  }

  private Box viewport() {
    return Box.of(frames.inTop("viewport", Json.object()));
  }

  /**
   * Where a comment's subject is in the viewport's terms. With {@code inViewOnly}, one that is
   * scrolled away has no place.
   */
  public Optional<Box> locate(Comment.Subject subject, boolean inViewOnly) {
    if (!subject.area().isEmpty()) {
      double[] n = Stream.of(subject.area().split(",")).mapToDouble(Double::parseDouble).toArray();
      Box viewport = viewport();
      return Optional.of(new Box(n[0] - viewport.x(), n[1] - viewport.y(), n[2], n[3]))
          .filter(box -> !inViewOnly || !box.within(viewport.width(), viewport.height()).isEmpty());
    }
    if (subject.ref().isEmpty()) return Optional.empty();
    return Stream.of(
            Json.object().put("ref", subject.ref()),
            Json.object().put("selector", subject.selector()))
        .flatMap(query -> frames.inAll("locate", query).stream())
        .findFirst()
        .filter(said -> !(inViewOnly && said.value().path("clipped").asBoolean()))
        .map(said -> frames.toTop(said.frame(), Box.of(said.value())));
  }

  /** A JPEG of the subject with a little around it, or of the viewport. */
  public byte[] picture(Comment.Subject subject) {
    JsonNode view = frames.inTop("viewport", Json.object());
    Box viewport = Box.of(view);
    Box part =
        locate(subject, false)
            .map(box ->
                box.grown(subject.area().isEmpty() ? 16 : 0)
                    .moved(viewport.x(), viewport.y())
                    .within(
                        Math.max(viewport.width(), view.path("pageWidth").asDouble()),
                        Math.max(viewport.height(), view.path("pageHeight").asDouble())))
            .filter(box -> !box.isEmpty() && box.height() < 4000 && box.width() < 4000)
            .orElse(viewport);
    return Pictures.withinLimit(Pictures.capture(frames, part, viewport));
  }
}
