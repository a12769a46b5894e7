package dev.sidedesk.page.handler;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Key;
import dev.sidedesk.base.Motion;
import dev.sidedesk.base.Point;
import dev.sidedesk.page.engine.PageEngine;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Moves a slider as a person does: drags its thumb, lets go, and corrects with the arrow keys.
 * Applications take the value when such a gesture ends.
 */
record Sliding(PageContext context, Field field, ActionSettler settler) {
  private static final int MOST_MOVES = 14;

  /** {@code settable} says that it is a native slider which the person sees. */
  private record State(
      double value,
      double min,
      double max,
      boolean vertical,
      String text,
      boolean settable,
      Point thumb) {}

  private State state() {
    return field.call("slider", Json.object(), State.class);
  }

  void moveTo(String text) {
    State start = state();
    if (!text.strip().matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)")) {
      verify(text, stepToLabel(text.strip()));
      return;
    }
    double wanted = Double.parseDouble(text);
    if (wanted < start.min() || wanted > start.max())
      throw new Failure(
          ErrorCode.NOT_KEPT,
          field
              + " goes from "
              + plain(start.min())
              + " to "
              + plain(start.max())
              + ", so it was not moved to "
              + text
              + ".");
    if (!isAt(start, wanted)) drag(start, wanted);
    if (!isAt(state(), wanted)) stepTo(wanted);
    verify(text, now -> isAt(now, wanted));
  }

  private void verify(String text, Predicate<State> reached) {
    settler.await();
    Optional<State> end =
        context
            .frames()
            .unlessRemoved(
                field.element().frame(), "slider", field.element().arguments(), State.class);
    if (end.isPresent() && !reached.test(end.get()))
      throw KeptText.failure(context, field, text, end.get().text());
  }

  private static boolean isAt(State state, double wanted) {
    return Math.abs(state.value() - wanted) < 1e-9 * Math.max(1, Math.abs(wanted));
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  /** The track's length is unknown, so each move is aimed by what the earlier ones did. */
  private void drag(State start, double wanted) {
    PageEngine engine = context.engine();
    Point from = context.frames().toTop(field.element().frame(), start.thumb(), false);
    Point at = from;
    context.input().pointer(Motion.MOVE, from, 0, 0, 0);
    context.input().pointer(Motion.PRESS, from, 0, 1, 0);
    try {
      settler.rendered();
      double base = state().value();
      double offset = 12 * Math.signum(wanted - base) * (start.vertical() ? -1 : 1);
      Set<Long> tried = new HashSet<>(Set.of(0L));
      for (int move = 0; move < MOST_MOVES && tried.add(Math.round(offset)); move++) {
        at =
            new Point(
                Math.clamp(
                    from.x() + (start.vertical() ? 0 : Math.round(offset)),
                    0,
                    engine.size().width() - 1),
                Math.clamp(
                    from.y() + (start.vertical() ? Math.round(offset) : 0),
                    0,
                    engine.size().height() - 1));
        context.input().pointer(Motion.DRAG, at, 0, 0, 0);
        context.deadline().sleep(20);
        settler.rendered();
        State now = state();
        if (isAt(now, wanted)) break;
        offset =
            now.value() == base
                ? offset * (move == 5 ? -1.0 / 16 : 2)
                : offset * (wanted - base) / (now.value() - base);
      }
      // A pixel may be worth several steps.
      if (start.settable() && !isAt(state(), wanted))
        context.input().change(field, "setValue", Json.object().put("value", plain(wanted)));
    } finally {
      context.input().pointer(Motion.RELEASE, at, 0, 1, 0);
    }
    settler.rendered();
  }

  /** Presses arrows until the value is reached or passed, or stops changing. */
  private void stepTo(double wanted) {
    field.focus(true);
    Deadline deadline = context.step().deadline();
    State now = state();
    boolean up = wanted > now.value();
    String key = now.vertical() ? up ? "ArrowUp" : "ArrowDown" : up ? "ArrowRight" : "ArrowLeft";
    while (!isAt(now, wanted) && up == (wanted > now.value()) && !deadline.passed()) {
      double before = now.value();
      now = press(key);
      if (now.value() == before) return;
      if (up != (now.value() > before)) key = up ? "ArrowUp" : "ArrowDown";
    }
  }

  private Predicate<State> stepToLabel(String label) {
    Predicate<State> reached = state -> state.text().equalsIgnoreCase(label);
    if (reached.test(state())) return reached;
    if (state().text().matches("[-\\d.]+"))
      throw new Failure(
          ErrorCode.BAD_TARGET,
          field
              + " takes a number from "
              + plain(state().min())
              + " to "
              + plain(state().max())
              + ".");
    field.focus(true);
    Deadline deadline = context.step().deadline();
    for (State now = press("Home");
        !reached.test(now) && now.value() < now.max() && !deadline.passed(); )
      now = press("ArrowRight");
    return reached;
  }

  private State press(String key) {
    context.deadline().check();
    context.input().press(new Key(key, 0));
    settler.rendered();
    return state();
  }
}
