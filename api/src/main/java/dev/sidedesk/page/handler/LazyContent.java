package dev.sidedesk.page.handler;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Box;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.Traffic;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.page.script.Viewport;
import dev.sidedesk.tab.StepContext;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Has a page load and draw what it puts off until that is near the viewport, for a picture of a
 * part of the document. Closing it puts the page back as it was.
 */
public final class LazyContent implements AutoCloseable {
  private static final double LOAD_SECONDS = 4;
  private static final double DRAW_SECONDS = 0.5;

  /** {@code stops} are the scroll positions that show what the page's own scripts wait for. */
  private record Hurried(boolean changed, List<Double> stops) {}

  /** {@code images} are the addresses of the pictures that are still loading. */
  private record Pending(boolean drawing, boolean animating, List<String> images) {}

  private final Frames frames;
  private final Traffic traffic;
  private final StepContext step;
  private final long started = System.nanoTime();
  private boolean changed;

  public LazyContent(Frames frames, Traffic traffic, StepContext step) {
    this.frames = frames;
    this.traffic = traffic;
    this.step = step;
  }

  /**
   * Waits until a part of the document has its content, and says in the reply what it still lacks.
   */
  public void load(Box part) {
    ObjectNode span = Json.object().put("top", part.y()).put("bottom", part.y() + part.height());
    Deadline deadline = step.deadline().inner(LOAD_SECONDS);
    List<Hurried> hurried =
        frames.inAll("hurryContent", span, Hurried.class).stream()
            .map(Frames.FromFrame::value)
            .toList();
    changed = hurried.stream().anyMatch(Hurried::changed);
    List<Double> stops = hurried.stream().flatMap(each -> each.stops().stream()).toList();
    if (changed || !stops.isEmpty()) scrollThrough(stops, span, deadline);
    boolean woke = changed || !stops.isEmpty();
    List<String> missing;
    while (true) {
      List<Pending> pending = pending(span);
      missing =
          Stream.concat(
                  pending.stream().flatMap(each -> each.images().stream()),
                  woke ? traffic.awaited(started).stream().map(Exchange::url) : Stream.empty())
              .distinct()
              .toList();
      if (deadline.passed()
          || (missing.isEmpty()
              && (stops.isEmpty() || pending.stream().noneMatch(Pending::animating)))) break;
      deadline.sleep(15);
    }
    if (!missing.isEmpty())
      step.reply()
          .say(
              "The picture lacks what had not loaded after "
                  + deadline
                  + ": "
                  + missing.stream()
                      .limit(3)
                      .map(url -> Text.cut(traffic.network().shown(url), 120))
                      .collect(Collectors.joining(", "))
                  + (missing.size() > 3 ? ", and " + (missing.size() - 3) + " more." : "."));
  }

  /** Shows each position in turn, and ends where the page was. */
  private void scrollThrough(List<Double> stops, ObjectNode span, Deadline deadline) {
    double own = Viewport.of(frames).visible().y();
    int shown = 0;
    try {
      for (; shown < stops.size() && !deadline.passed(); shown++) show(stops.get(shown), span);
    } finally {
      show(own, span);
    }
    if (shown < stops.size())
      step.reply()
          .say(
              "Time ran out, so what the page loads on scrolling may be missing below "
                  + Math.round(stops.get(shown))
                  + " px.");
  }

  private void show(double top, ObjectNode span) {
    frames.run(frames.top(), "showPosition", Json.object().put("top", top));
    Deadline drawn = step.deadline().inner(DRAW_SECONDS);
    while (!drawn.passed() && frames.inTop("pendingContent", span, Pending.class).drawing())
      drawn.sleep(8);
  }

  private List<Pending> pending(ObjectNode span) {
    return frames.inAll("pendingContent", span, Pending.class).stream()
        .map(Frames.FromFrame::value)
        .toList();
  }

  @Override
  public void close() {
    if (changed) frames.inAll("restoreContent", Json.object(), JsonNode.class);
  }
}
