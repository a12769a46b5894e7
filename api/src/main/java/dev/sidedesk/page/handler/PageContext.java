package dev.sidedesk.page.handler;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.page.script.Targets;
import dev.sidedesk.page.state.PageState;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.StepContext;
import java.util.Optional;
import java.util.function.Supplier;

/** What a handler of a page operation works with. */
public record PageContext(StepContext step, Frames frames, PageState page) {
  PageEngine engine() {
    return frames.engine();
  }

  /** The only way by which a handler sends input. */
  StepInput input() {
    return new StepInput(step, frames, page.document());
  }

  Call call() {
    return step.call();
  }

  Targets targets() {
    return new Targets(frames);
  }

  /** Starts to follow an action, which must come next. */
  public ActionSettler beginAction() {
    if (!step.caller().person()) page.attribution().agentActs();
    return new ActionSettler(this, System.nanoTime(), false);
  }

  /**
   * Starts to follow what the page has been doing by itself since a moment of {@link
   * System#nanoTime}.
   */
  public ActionSettler followSince(long nanos) {
    return new ActionSettler(this, nanos, true);
  }

  Deadline deadline() {
    return step.deadline();
  }

  /**
   * The result of some input; empty where the page answered that by closing itself, which is no
   * failure.
   */
  <T> Optional<T> unlessClosedItself(Supplier<T> input) {
    try {
      return Optional.of(input.get());
    } catch (Failure failure) {
      if (failure.is(ErrorCode.NO_TAB) && page().document().closedItself) return Optional.empty();
      throw failure;
    }
  }
}
