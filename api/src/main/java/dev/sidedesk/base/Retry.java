package dev.sidedesk.base;

import java.util.EnumSet;
import java.util.Set;
import java.util.function.Supplier;

/** The one retry loop. It never repeats an attempt that sent input. */
public final class Retry {
  private static final long PAUSE_MILLIS = 20;

  /** The failures that may pass by themselves while a page is still rendering. */
  private static final Set<ErrorCode> TRANSIENT =
      EnumSet.of(
          ErrorCode.NOT_FOUND,
          ErrorCode.AMBIGUOUS,
          ErrorCode.COVERED,
          ErrorCode.NOT_VISIBLE,
          ErrorCode.DISABLED,
          ErrorCode.BUSY,
          ErrorCode.NO_FOCUS);

  private Retry() {}

  /** Whether a failure may pass by itself, so that what failed can be tried again. */
  public static boolean mayPass(Failure failure) {
    return !failure.inputSent() && TRANSIENT.contains(failure.code());
  }

  /** Attempts at least once, and again until the deadline after each transient failure. */
  public static <T> T until(Deadline deadline, Supplier<T> attempt) {
    while (true) {
      try {
        return attempt.get();
      } catch (Failure failure) {
        if (!mayPass(failure) || deadline.passed()) throw failure;
        deadline.sleep(PAUSE_MILLIS);
      }
    }
  }
}
