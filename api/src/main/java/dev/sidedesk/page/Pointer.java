package dev.sidedesk.page;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Key;
import dev.sidedesk.protocol.Point;
import dev.sidedesk.protocol.Step;
import dev.sidedesk.tab.Call;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Clicks, hovers, drags and scrolls, as the engine's own input after a hit test. */
final class Pointer {
  private final PageTab tab;
  private final Frames frames;
  private final PageEngine engine;
  private final Targets targets;
  private final Call call;

  /** Where a TARGET is reached; a bare point has no element. */
  private record Spot(Point point, @Nullable Element found) {
    String name() {
      return found == null ? point.toString() : found.name();
    }

    @Override
    public String toString() {
      return found == null ? point.toString() : found.toString();
    }
  }

  Pointer(PageTab tab, Frames frames, Call call) {
    this.tab = tab;
    this.frames = frames;
    this.engine = frames.engine();
    this.targets = new Targets(frames);
    this.call = call;
  }

  private Spot locate(String target, @Nullable String at, String purpose) {
    Optional<Point> point = Point.read(target);
    if (point.isPresent())
      return new Spot(
          targets.inViewport(at == null ? point.get() : point.get().plus(Point.parse(at))), null);
    Element found = targets.find(target, false);
    return new Spot(targets.aim(found, at, purpose), found);
  }

  /**
   * Moves the pointer onto the target, again if its arrival moved things, and acts with no chance
   * for the page to move it once more.
   */
  private Spot arrive(String target, @Nullable String at, String purpose, Consumer<Spot> then) {
    return Targets.patiently(
        call,
        () ->
            engine.atomically(() -> {
              Spot spot = locate(target, at, purpose);
              engine.pointer(PageEngine.Motion.MOVE, spot.point(), 0, 0, 0);
              Element found = spot.found();
              if (found != null && purpose.equals("click")) {
                Point again = targets.aim(found, at, purpose);
                if (!again.equals(spot.point()))
                  engine.pointer(PageEngine.Motion.MOVE, again, 0, 0, 0);
                spot = new Spot(again, found);
              }
              then.accept(spot);
              return spot;
            }));
  }

  void hover(String target, Step step) {
    ActionSettler effect = tab.effect(step, call);
    Spot spot = arrive(target, step.click() == null ? step.at() : null, "hover", _ -> {});
    tab.did(call, "Hovered over " + spot + ".", "Hovered over " + spot.name(), spot.point());
    effect.await();
  }

  /** A plain click that is part of something larger, and is not reported by itself. */
  void clickQuietly(String target, Step step) {
    ActionSettler effect = tab.effect(step, call);
    arrive(target, null, "click", spot -> press(spot.point(), 0, 1, 0));
    effect.await();
  }

  private void press(Point point, int button, int count, int modifiers) {
    for (int click = 1; click <= count; click++) {
      engine.pointer(PageEngine.Motion.PRESS, point, button, click, modifiers);
      engine.pointer(PageEngine.Motion.RELEASE, point, button, click, modifiers);
    }
  }

  void click(String target, Step step) {
    ActionSettler effect = tab.effect(step, call);
    int button =
        List.of("left", "middle", "right").indexOf(requireNonNullElse(step.button(), "left"));
    int count = requireNonNullElse(step.count(), 1);
    Spot spot =
        arrive(
            target,
            step.at(),
            "click",
            at -> press(at.point(), button, count, Key.modifiers(step.modifiers())));
    String verb = button == 2 ? "Right-clicked " : count == 2 ? "Double-clicked " : "Clicked ";
    tab.did(call, verb + spot + ".", verb + spot.name(), spot.point());
    effect.await();
    Element found = spot.found();
    if (found == null) return;
    JsonNode ticked = frames.call(found.frame(), "ticked", found.arguments());
    if (ticked.isBoolean())
      call.reply().say(ticked.asBoolean() ? "It is checked." : "It is not checked.");
    frames.call(found.frame(), "relearn", found.arguments());
  }

  void drag(String source, String destination, Step step) {
    ActionSettler effect = tab.effect(step, call);
    Spot end = Targets.patiently(call, () -> locate(destination, null, "drop"));
    Spot start =
        arrive(
            source,
            step.at(),
            "drag",
            spot -> engine.pointer(PageEngine.Motion.PRESS, spot.point(), 0, 1, 0));
    Point at = start.point();
    try {
      // Pages and the engine begin a drag only after a few pixels.
      at = glide(at, at.plus(new Point(at.x() > 12 ? -8 : 8, 0)), 2);
      Element onto = end.found();
      Point goal = end.point();
      if (onto != null) {
        Box box = targets.reveal(onto).within(engine.size().width(), engine.size().height());
        goal = new Point(box.x() + box.width() / 2, box.y() + box.height() / 2);
      }
      at = glide(glide(at, goal, 6), goal, 1);
    } finally {
      engine.pointer(PageEngine.Motion.RELEASE, at, 0, 1, 0);
    }
    tab.did(
        call,
        "Dragged " + start + " to " + end + ".",
        "Dragged " + start.name() + " to " + end.name(),
        at);
    effect.await();
  }

  private Point glide(Point from, Point to, int moves) {
    for (int i = 1; i <= moves; i++) {
      engine.pointer(
          PageEngine.Motion.DRAG,
          new Point(
              from.x() + (to.x() - from.x()) * i / moves,
              from.y() + (to.y() - from.y()) * i / moves),
          0,
          0,
          0);
      call.sleep(17);
    }
    return to;
  }

  void scroll(String where, Step step) {
    ActionSettler effect = tab.effect(step, call);
    String way = where.strip().toLowerCase(Locale.ROOT);
    if (!Set.of("up", "down", "top", "bottom").contains(way)) {
      Element found = Targets.patiently(call, () -> targets.find(where, false));
      targets.reveal(found);
      tab.did(call, "Scrolled to " + found + ".", "Scrolled to " + found.name(), null);
      effect.await();
      return;
    }
    JsonNode before = frames.inTop("scroller", Json.object());
    int from = before.path("top").asInt();
    double screenful = before.path("height").asDouble() * (way.equals("up") ? -0.85 : 0.85);
    double goal =
        way.equals("top")
            ? 0
            : way.equals("bottom") ? before.path("most").asDouble() : from + screenful;
    engine.wheel(new Point(before.path("x").asDouble(), before.path("y").asDouble()), goal - from);
    effect.rendered();
    // The wheel may have gone to something else under the pointer, or only part of the way.
    frames.inTop("scroller", Json.object().put("to", goal));
    effect.await();
    JsonNode after = frames.inTop("scroller", Json.object());
    int top = after.path("top").asInt();
    String words =
        top == from
            ? "Did not move: "
                + (after.path("most").asInt() == 0
                    ? "there is nothing to scroll."
                    : "already at the " + (from == 0 ? "top." : "bottom."))
            : "Scrolled to " + top + " of " + after.path("most").asInt() + " px.";
    tab.did(
        call,
        words,
        "Scrolled " + (way.equals("top") || way.equals("bottom") ? "to the " : "") + way,
        null);
  }
}
