package dev.sidedesk.ui.fx;

import java.util.function.BooleanSupplier;

/**
 * Looks for changes that nothing announces: often while they keep coming, seldom when all is still,
 * and never while stopped. FX thread only.
 */
public final class Ticker {
  private final long busyMillis;
  private final BooleanSupplier check;
  private int round;
  private int still;

  /** {@code check} handles any change, and says whether there was one. */
  public Ticker(long busyMillis, BooleanSupplier check) {
    this.busyMillis = busyMillis;
    this.check = check;
  }

  /** Starts, or looks again now because something has probably changed. */
  public void wake() {
    still = 0;
    int mine = ++round;
    Fx.later(() -> tick(mine));
  }

  public void stop() {
    round++;
  }

  private void tick(int mine) {
    if (mine != round) return;
    still = check.getAsBoolean() ? 0 : still + 1;
    Fx.after(
        still * busyMillis < 600 ? busyMillis : Math.max(120, 3 * busyMillis), () -> tick(mine));
  }
}
