package dev.sidedesk.base;

import java.util.function.Supplier;

/**
 * Hands the running step's {@link Deadline} to waits behind an interface that calls and the window
 * share, such as a page's engine.
 */
public final class StepScope {
  private static final ScopedValue<Supplier<Deadline>> DEADLINE = ScopedValue.newInstance();

  private StepScope() {}

  /**
   * Runs work on this thread under a deadline, which is asked for at each wait since a step renews
   * its own.
   */
  public static void run(Supplier<Deadline> deadline, Runnable work) {
    ScopedValue.where(DEADLINE, deadline).run(work);
  }

  /** Whether this thread works for a call, and not for the window or in the background. */
  public static boolean isInCall() {
    return DEADLINE.isBound();
  }

  /** The deadline for one wait: the step's, or so many seconds where no step sets a limit. */
  public static Deadline deadline(double otherwise) {
    if (!isInCall()) return Deadline.in(otherwise);
    Deadline step = DEADLINE.get().get();
    return step.isLimited() ? step.inner(step.seconds() + otherwise) : step.renewed(otherwise);
  }
}
