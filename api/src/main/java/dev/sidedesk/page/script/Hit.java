package dev.sidedesk.page.script;

import dev.sidedesk.base.Box;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Point;
import dev.sidedesk.record.history.DurableTarget;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What lies under a point, with its box in its own frame.
 *
 * @param link the address of the link that it lies in, or empty
 * @param details only for a hit that was asked for in full
 */
public record Hit(
    String meaning, DurableTarget target, Box box, String link, @Nullable Details details) {
  /** {@code origins} are the element's own and then those of the components that led to it. */
  public record Details(String ref, List<Origin> origins) {}

  /**
   * Where a development build says that an element or a component was written: in a {@code file},
   * or at a {@code stack}. What it does not say is empty or 0.
   *
   * @param owner the served code of the component that made it, where the stack may lack that frame
   * @param tag the name after the JSX's {@code <}
   * @param className the JSX's prop of that name
   */
  public record Origin(
      String file,
      int line,
      int column,
      String stack,
      String owner,
      String tag,
      String className) {}

  private record InFrame(String frame, Point at) {}

  private record Answer(@Nullable Hit hit, @Nullable InFrame inside) {}

  /** Follows a point of the viewport through the frames; empty if no readable element is there. */
  public static Optional<Frames.FromFrame<Hit>> at(Frames frames, Point point, boolean full) {
    return at(frames, new InFrame(frames.top(), point), full);
  }

  private static Optional<Frames.FromFrame<Hit>> at(Frames frames, InFrame place, boolean full) {
    return frames
        .ask(
            place.frame(),
            "pick",
            Json.object().put("x", place.at().x()).put("y", place.at().y()).put("full", full),
            Answer.class)
        .ifKnown()
        .flatMap(answer ->
            answer.inside() instanceof InFrame child
                ? at(frames, child, full)
                : Optional.ofNullable(answer.hit())
                    .map(hit -> new Frames.FromFrame<>(place.frame(), hit)));
  }
}
