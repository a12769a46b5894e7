package dev.sidedesk.page.handler;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Motion;
import dev.sidedesk.base.Point;
import dev.sidedesk.call.operation.Click;
import dev.sidedesk.call.operation.Drag;
import dev.sidedesk.call.operation.Hover;
import dev.sidedesk.page.script.Element;
import dev.sidedesk.page.script.Targets;
import dev.sidedesk.record.history.DurableTarget;
import dev.sidedesk.record.history.Effect;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Clicks, hovers and drags, as the engine's own input after a hit test. */
public final class Pointer {
  private final PageContext context;
  private final StepInput input;
  private final Targets targets;

  public Pointer(PageContext context) {
    this.context = context;
    input = context.input();
    targets = context.targets();
  }

  private <T> T locate(
      String target, @Nullable Point at, Targets.Purpose purpose, Function<Spot, T> then) {
    return Targets.patiently(
        context.step(),
        () -> {
          Optional<Point> point = Point.read(target);
          if (point.isPresent())
            return then.apply(
                new Spot(
                    targets.inViewport(at == null ? point.get() : point.get().plus(at)), null));
          Element found = targets.find(target, false);
          try {
            return then.apply(new Spot(targets.aim(found, at, purpose), found));
          } catch (Failure failure) {
            // The page runs on between two calls, and may have drawn the element anew.
            if (!failure.is(ErrorCode.STALE_REF)) throw failure;
            throw new Failure(
                ErrorCode.NOT_FOUND,
                "The page replaced "
                    + found
                    + " as it was aimed at. Try again once the page is still.");
          }
        });
  }

  /** Moves the pointer onto the target, again if its arrival moved things, and then acts. */
  private <T> T arrive(
      String target, @Nullable Point at, Targets.Purpose purpose, Function<Spot, T> then) {
    return locate(
        target,
        at,
        purpose,
        first -> {
          Spot spot = first;
          input.pointer(Motion.MOVE, spot.point(), 0, 0, 0);
          if (spot.found() instanceof Element found && purpose == Targets.Purpose.CLICK) {
            spot = new Spot(targets.aim(found, at, purpose), found);
            if (!spot.equals(first)) input.pointer(Motion.MOVE, spot.point(), 0, 0, 0);
          }
          return then.apply(spot);
        });
  }

  public PageResult hover(Hover hover) {
    Point at = context.step().step().has(Click.class) ? null : hover.at();
    return new PageResult.Hovered(arrive(hover.hover(), at, Targets.Purpose.HOVER, spot -> spot));
  }

  /** A plain click that is part of something larger, whose caller reads the effect back. */
  void clickQuietly(String target) {
    ActionSettler settler = context.beginAction();
    var _ = arrive(target, null, Targets.Purpose.CLICK, spot -> pressOn(spot, 0, 1, 0));
    settler.await();
  }

  /** Clicks into a field, as a person does before typing. */
  void clickInto(Point point) {
    input.pointer(Motion.MOVE, point, 0, 0, 0);
    input.click(point, 0, 1, 0);
  }

  /**
   * Gives a field the keyboard, with a click only if it needs one, as in a frame from another
   * origin.
   */
  void focus(Field field) {
    try {
      field.focus(true);
    } catch (Failure refused) {
      if (!refused.is(ErrorCode.NO_FOCUS)) throw refused;
      clickInto(field.aim(context.step()));
    }
  }

  private Optional<StepInput.Miss> pressOn(Spot spot, int button, int count, int modifiers) {
    if (spot.found() instanceof Element found)
      return input.clickOn(found, spot.point(), button, count, modifiers);
    input.click(spot.point(), button, count, modifiers);
    return Optional.empty();
  }

  private Spot grab(Spot spot) {
    if (spot.found() instanceof Element found) input.grab(found, spot.point());
    else input.pointer(Motion.PRESS, spot.point(), 0, 1, 0);
    return spot;
  }

  /**
   * Clicks, and fails once the page has settled if the target waits for a click that did not
   * arrive.
   */
  public PageResult.Clicked click(Click click, ActionSettler settler) {
    return arrive(
        click.click(),
        click.at(),
        Targets.Purpose.CLICK,
        spot -> {
          Optional<StepInput.Miss> miss =
              context
                  .unlessClosedItself(() ->
                      pressOn(spot, click.buttonNumber(), click.clicks(), click.modifierMask()))
                  .flatMap(found -> found);
          if (miss.orElse(null) instanceof StepInput.Miss(var kind, String detail)
              && kind == StepInput.Miss.Kind.LOST) {
            settler.await();
            throw new Failure(
                ErrorCode.NO_EFFECT,
                spot
                    + " "
                    + detail
                    + ", so it was not clicked. A person's click would be lost too. Look at the page before you try again.");
          }
          if (spot.found() instanceof Element found) settler.readBack(found);
          return new PageResult.Clicked(click, spot, miss.isPresent());
        });
  }

  /** A clicked checkbox's state, once the page has settled. Other elements have no such state. */
  public Optional<PageResult> stateAfter(ActionSettler settler) {
    settler.checked().map(Effect.Checked::new).ifPresent(context.step()::observe);
    return settler.checked().map(PageResult.Toggled::new);
  }

  public PageResult drag(Drag drag) {
    Spot end = locate(drag.to(), null, Targets.Purpose.DROP, spot -> spot);
    Spot start = arrive(drag.drag(), drag.at(), Targets.Purpose.DRAG, this::grab);
    if (end.target() instanceof DurableTarget onto)
      context.step().observe(new Effect.Dropped(onto));
    Point at = start.point();
    try {
      // Pages and the engine begin a drag only after a few pixels.
      at = glide(at, at.plus(new Point(at.x() > 12 ? -8 : 8, 0)), 2);
      Point goal =
          end.found() instanceof Element onto
              ? targets
                  .reveal(onto)
                  .within(context.engine().size().width(), context.engine().size().height())
                  .center()
              : end.point();
      at = glide(glide(at, goal, 6), goal, 1);
    } finally {
      input.pointer(Motion.RELEASE, at, 0, 1, 0);
    }
    return new PageResult.Dragged(start, end, at);
  }

  private Point glide(Point from, Point to, int moves) {
    for (int i = 1; i <= moves; i++) {
      input.pointer(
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
