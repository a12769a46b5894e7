package com.sun.webkit;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the timer behind all of WebKit's. WebKit gives it a delay, which JavaFX's own takes
 * for a moment in 1970. That one so fires at once, again and again, and keeps a core busy for as
 * long as any page has a timer pending.
 */
@NullMarked
final class SeparateThreadTimer extends Timer {
  private final ScheduledThreadPoolExecutor clock =
      new ScheduledThreadPoolExecutor(
          1, Thread.ofPlatform().daemon().name("webkit-timer").factory());
  private @Nullable Future<?> pending;
  private long settings;

  SeparateThreadTimer() {
    clock.setRemoveOnCancelPolicy(true);
  }

  /** 0 stops the timer. Any other delay has been rounded up, so 1 stands for none. */
  @Override
  synchronized void setFireTime(long millis) {
    long setting = millis == 0 ? 0 : ++settings;
    // The timer fires only for the value that it was last given.
    super.setFireTime(setting);
    if (pending != null) pending.cancel(false);
    Runnable fire = () -> Invoker.getInvoker().postOnEventThread(() -> fireTimerEvent(setting));
    pending = millis > 1 ? clock.schedule(fire, millis, TimeUnit.MILLISECONDS) : null;
    if (millis == 1) fire.run();
  }
}
