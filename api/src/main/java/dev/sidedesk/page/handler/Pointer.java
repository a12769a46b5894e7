package dev.sidedesk.page.handler;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Motion;
import dev.sidedesk.base.Point;
import dev.sidedesk.call.operation.Click;
import dev.sidedesk.call.operation.Drag;
import dev.sidedesk.call.operation.Hover;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.script.Element;
import dev.sidedesk.page.script.Targets;
import dev.sidedesk.record.history.DurableTarget;
import dev.sidedesk.record.history.Effect;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Clicks, hovers and drags, as the engine's own input after a hit test. */
public final class Pointer {
  private final PageContext context;
  private final PageEngine engine;
  private final Targets targets;

  /** Where a TARGET is reached; a bare point has no element. */
  private record Spot(Point point, @Nullable Element found) {
    String name() {
      return found == null ? point.toString() : found.name();
    }

    @Nullable DurableTarget target() {
      return found == null ? null : found.target();
    }

    @Override
    public String toString() {
      return found == null ? point.toString() : found.toString();
    }
  }

  public Pointer(PageContext context) {
    this.context = context;
    engine = context.engine();
    targets = context.targets();
  }

  private Spot locate(String target, @Nullable Point at, Targets.Purpose purpose) {
    Optional<Point> point = Point.read(target);
    if (point.isPresent())
      return new Spot(targets.inViewport(at == null ? point.get() : point.get().plus(at)), null);
    Element found = targets.find(target, false);
    return new Spot(targets.aim(found, at, purpose), found);
  }

  /**
   * Moves the pointer onto the target, again if its arrival moved things, and acts with no chance
   * for the page to move it once more.
   */
  private Spot arrive(
      String target, @Nullable Point at, Targets.Purpose purpose, Consumer<Spot> then) {
    return Targets.patiently(
        context.step(),
        () ->
            engine.atomically(() -> {
              Spot spot = locate(target, at, purpose);
              engine.pointer(Motion.MOVE, spot.point(), 0, 0, 0);
              if (spot.found() instanceof Element found && purpose == Targets.Purpose.CLICK) {
                Point again = targets.aim(found, at, purpose);
                if (!again.equals(spot.point())) engine.pointer(Motion.MOVE, again, 0, 0, 0);
                spot = new Spot(again, found);
              }
              then.accept(spot);
              return spot;
            }));
  }

  private void did(String verb, Spot spot) {
    context
        .step()
        .did(verb + " " + spot + ".", verb + " " + spot.name(), spot.target(), spot.point());
  }

  public void hover(Hover hover) {
    ActionSettler settler = context.beginAction();
    did(
        "Hovered over",
        arrive(
            hover.hover(),
            context.step().step().has(Click.class) ? null : hover.at(),
            Targets.Purpose.HOVER,
            _ -> {}));
    settler.await();
  }

  /**
   * A press that went wrong. {@code withheldFrom} names the element that would have got it; null
   * says that the target moved away under it.
   */
  private record Miss(@Nullable String withheldFrom) {}

  /** A plain click that is part of something larger, and is not reported by itself. */
  void clickQuietly(String target) {
    ActionSettler settler = context.beginAction();
    arrive(target, null, Targets.Purpose.CLICK, spot -> pressOn(spot, 0, 1, 0));
    settler.await();
  }

  /** Clicks into a field, as a person does before typing. */
  void clickInto(Point point) {
    engine.pointer(Motion.MOVE, point, 0, 0, 0);
    press(point, 0, 1, 0);
  }

  private void pressOn(Spot spot, int button, int count, int modifiers) {
    if (spot.found() instanceof Element found)
      context.frames().run(found.frame(), "expectPress", found.arguments());
    press(spot.point(), button, count, modifiers);
    if (!(spot.found() instanceof Element found)
        || context.page().document().closedItself
        || !(context
                .frames()
                .ifAny(found.frame(), "missedPress", Json.object(), Miss.class)
                .orElse(null)
            instanceof Miss miss)) return;
    if (miss.withheldFrom() == null)
      throw new Failure(
          ErrorCode.NO_EFFECT,
          found
              + " got the press, but moved away before the release, so it was not clicked. Try again once it is still.");
    throw new Failure(
        ErrorCode.COVERED,
        "The page moved, and "
            + miss.withheldFrom()
            + " would have got the click on "
            + found
            + ". Nothing was clicked; try again once it is still.");
  }

  private void press(Point point, int button, int count, int modifiers) {
    for (int click = 1; click <= count; click++) {
      engine.pointer(Motion.PRESS, point, button, click, modifiers);
      engine.pointer(Motion.RELEASE, point, button, click, modifiers);
    }
  }

  public void click(Click click) {
    ActionSettler settler = context.beginAction();
    Spot spot =
        arrive(
            click.click(),
            click.at(),
            Targets.Purpose.CLICK,
            at -> pressOn(at, click.buttonNumber(), click.clicks(), click.modifierMask()));
    did(click.pastTense(), spot);
    settler.await();
    if (spot.found() instanceof Element found)
      context
          .frames()
          .ifAny(found.frame(), "afterClick", found.arguments(), Boolean.class)
          .ifPresent(checked -> {
            context.step().observe(new Effect.Checked(checked));
            context.step().reply().say(checked ? "It is checked." : "It is not checked.");
          });
  }

  public void drag(Drag drag) {
    ActionSettler settler = context.beginAction();
    Spot end =
        Targets.patiently(context.step(), () -> locate(drag.to(), null, Targets.Purpose.DROP));
    Spot start =
        arrive(
            drag.drag(),
            drag.at(),
            Targets.Purpose.DRAG,
            spot -> engine.pointer(Motion.PRESS, spot.point(), 0, 1, 0));
    if (end.target() instanceof DurableTarget onto)
      context.step().observe(new Effect.Dropped(onto));
    Point at = start.point();
    try {
      // Pages and the engine begin a drag only after a few pixels.
      at = glide(at, at.plus(new Point(at.x() > 12 ? -8 : 8, 0)), 2);
      Point goal =
          end.found() instanceof Element onto
              ? targets.reveal(onto).within(engine.size().width(), engine.size().height()).center()
              : end.point();
      at = glide(glide(at, goal, 6), goal, 1);
    } finally {
      engine.pointer(Motion.RELEASE, at, 0, 1, 0);
    }
    context
        .step()
        .did(
            "Dragged " + start + " to " + end + ".",
            "Dragged " + start.name() + " to " + end.name(),
            start.target(),
            at);
    settler.await();
  }

  private Point glide(Point from, Point to, int moves) {
    for (int i = 1; i <= moves; i++) {
      engine.pointer(
          Motion.DRAG,
          new Point(
              from.x() + (to.x() - from.x()) * i / moves,
              from.y() + (to.y() - from.y()) * i / moves),
          0,
          0,
          0);
      context.deadline().sleep(17);
    }
    return to;
  }
}
