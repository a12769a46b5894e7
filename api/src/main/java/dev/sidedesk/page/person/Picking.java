package dev.sidedesk.page.person;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Box;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.image.Pictures;
import dev.sidedesk.page.report.Stacks;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.page.script.Hit;
import dev.sidedesk.page.script.Viewport;
import dev.sidedesk.record.comment.Comment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A page as the person points at it: what is under the pointer, and where a comment's subject is
 * now. Every method asks the page, and so may wait.
 */
public final class Picking {
  private final Frames frames;
  private final Supplier<Stacks> stacks;

  /**
   * An element, with its box in the viewport. {@code subject} finds its source line, which may
   * fetch a source map.
   */
  public record Picked(String meaning, Box box, Supplier<Comment.Subject> subject) {}

  public Picking(Frames frames, Supplier<Stacks> stacks) {
    this.frames = frames;
    this.stacks = stacks;
  }

  /**
   * The element of the subject at {@code index}. {@code clipped} says that it is scrolled out of
   * view.
   */
  private record Located(int index, boolean byRef, Box box, @Nullable Box words, boolean clipped) {}

  private record LocatedInFrame(List<Located> elements) {}

  /** The element at a point, for an outline. It gets no ref, so its subject is the whole tab. */
  public Optional<Picked> under(Point point) {
    return at(point, false);
  }

  /** The web address of the link at a point. */
  public Optional<String> linkAt(Point point) {
    return Hit.at(frames, point, false)
        .map(hit -> hit.value().link())
        .filter(link -> link.matches("https?://.*"));
  }

  /** The element at a point, for a comment. */
  public Optional<Picked> pick(Point point) {
    return at(point, true);
  }

  private Optional<Picked> at(Point point, boolean full) {
    return Hit.at(frames, point, full)
        .map(hit ->
            new Picked(
                hit.value().meaning(),
                frames.toTop(hit.frame(), hit.value().box()),
                () -> subjectOf(hit.value())));
  }

  private Comment.Subject subjectOf(Hit hit) {
    if (!(hit.details() instanceof Hit.Details details)) return Comment.Subject.WHOLE_TAB;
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
   * Where each subject is in the viewport, with one question to each frame for all of them. With
   * {@code inViewOnly}, one that is scrolled away has no place.
   */
  public List<Optional<Box>> locate(List<Comment.Subject> subjects, boolean inViewOnly) {
    ObjectNode query = Json.object();
    ArrayNode wanted = query.putArray("subjects");
    subjects.forEach(
        each -> wanted.addObject().put("ref", each.ref()).put("selector", each.selector()));
    Map<Integer, Frames.FromFrame<Located>> elements = new HashMap<>();
    if (subjects.stream().anyMatch(each -> !each.ref().isEmpty()))
      for (var answer : frames.inAll("locate", query, LocatedInFrame.class))
        for (Located found : answer.value().elements())
          // A ref names one element, while a selector may match in several frames.
          if (found.byRef() || !elements.containsKey(found.index()))
            elements.put(found.index(), new Frames.FromFrame<>(answer.frame(), found));
    Box viewport = subjects.stream().anyMatch(each -> !each.area().isEmpty()) ? viewport() : null;
    List<Optional<Box>> places = new ArrayList<>();
    for (Comment.Subject subject : subjects)
      places.add(
          viewport != null && !subject.area().isEmpty()
              ? Optional.of(inViewport(subject.area(), viewport))
                  .filter(box ->
                      !inViewOnly || !box.within(viewport.width(), viewport.height()).isEmpty())
              : Optional.ofNullable(elements.get(places.size()))
                  .filter(found -> !(inViewOnly && found.value().clipped()))
                  .map(found ->
                      frames.toTop(
                          found.frame(),
                          inViewOnly && found.value().words() instanceof Box words
                              ? words
                              : found.value().box())));
    return places;
  }

  private static Box inViewport(String area, Box viewport) {
    double[] n = Stream.of(area.split(",")).mapToDouble(Double::parseDouble).toArray();
    return new Box(n[0] - viewport.x(), n[1] - viewport.y(), n[2], n[3]);
  }

  /** A JPEG of the subject with a little around it, or of the viewport. */
  public byte[] picture(Comment.Subject subject) {
    Viewport viewport = Viewport.of(frames);
    Box part =
        locate(List.of(subject), false)
            .getFirst()
            .map(box ->
                viewport
                    .toPage(box.grown(subject.area().isEmpty() ? 16 : 0))
                    .within(viewport.page().width(), viewport.page().height()))
            .filter(box -> !box.isEmpty() && box.height() < 4000 && box.width() < 4000)
            .orElse(viewport.visible());
    return Pictures.withinLimit(frames.engine().capture(part, viewport.visible()));
  }
}
