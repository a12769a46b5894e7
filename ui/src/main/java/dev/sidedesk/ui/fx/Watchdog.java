package dev.sidedesk.ui.fx;

import dev.sidedesk.client.Spawn;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Notices an FX thread that has stopped answering. WebView cannot interrupt a page's endless loop.
 */
public final class Watchdog {
  private Watchdog() {}

  public static final int SECONDS = 10;
  private static final int STALL_SECONDS = 4;

  /**
   * Runs {@code onStall} whenever the thread has been held for a few seconds, and {@code onStuck}
   * once after {@link #SECONDS}.
   */
  public static void start(Runnable onStall, Runnable onStuck) {
    Fx.later(
        () -> Thread.ofPlatform().daemon().name("watchdog").start(() -> watch(onStall, onStuck)));
  }

  private static void watch(Runnable onStall, Runnable onStuck) {
    AtomicBoolean answered = new AtomicBoolean(true);
    // It counts its own rounds, not the clock, so that a laptop's sleep is not taken for a freeze.
    for (int missed = 0; ; Spawn.pause(1000)) {
      boolean alive = answered.getAndSet(false);
      missed = alive ? 0 : missed + 1;
      if (alive) Fx.later(() -> answered.set(true));
      if (missed == STALL_SECONDS) onStall.run();
      if (missed == SECONDS) break;
    }
    onStuck.run();
  }
}
