package dev.sidedesk.page.person;

import static java.util.Objects.requireNonNull;

import dev.sidedesk.base.Box;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.image.Pictures;
import dev.sidedesk.page.report.Stacks;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.page.script.Hit;
import dev.sidedesk.page.script.Viewport;
import dev.sidedesk.record.comment.Comment;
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

  public Picking(Frames frames, Supplier<Stacks> stacks) {
    this.frames = frames;
    this.stacks = stacks;
  }

  /** {@code clipped} says that it is scrolled out of view. */
  private record Located(Box box, boolean clipped) {}

  public Optional<Picked> under(Point point) {
    return Hit.at(frames, point, false)
        .map(
            hit -> new Picked(hit.value().meaning(), frames.toTop(hit.frame(), hit.value().box())));
  }

  /**
   * Notes the element at a point now. The result finds its source line, which may fetch a source
   * map, so it is for another thread.
   */
  public Supplier<Comment.Subject> subjectAt(Point point) {
    Optional<Hit> found = Hit.at(frames, point, true).map(Frames.FromFrame::value);
    return () -> found.map(this::subjectOf).orElse(Comment.Subject.WHOLE_TAB);
  }

  private Comment.Subject subjectOf(Hit hit) {
    Hit.Details details = requireNonNull(hit.details());
    String source = stacks.get().sourceOf(details);
    return new Comment.Subject(
        details.ref(), hit.meaning(), hit.target().selector(), source, "", "");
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
    return Viewport.of(frames).visible();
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
        .flatMap(query -> frames.inAll("locate", query, Located.class).stream())
        .findFirst()
        .filter(found -> !(inViewOnly && found.value().clipped()))
        .map(found -> frames.toTop(found.frame(), found.value().box()));
  }

  /** A JPEG of the subject with a little around it, or of the viewport. */
  public byte[] picture(Comment.Subject subject) {
    Viewport viewport = Viewport.of(frames);
    Box part =
        locate(subject, false)
            .map(box ->
                viewport
                    .toPage(box.grown(subject.area().isEmpty() ? 16 : 0))
                    .within(viewport.page().width(), viewport.page().height()))
            .filter(box -> !box.isEmpty() && box.height() < 4000 && box.width() < 4000)
            .orElse(viewport.visible());
    return Pictures.withinLimit(frames.engine().capture(part, viewport.visible()));
  }
}
