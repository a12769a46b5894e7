package dev.sidedesk.ui.webview;

import com.sun.glass.ui.Timer;
import com.sun.javafx.tk.Toolkit;
import dev.sidedesk.client.Address;
import javafx.application.Platform;

/**
 * Lets JavaFX's frame clock rest. The toolkit pauses it while there is nothing to draw, but on
 * Linux a pause does nothing, and sixty wakings a second are most of what an idle desk costs.
 */
public final class RestingPulse extends Timer {
  private static volatile Runnable pulse = () -> {};

  private final Timer clock;
  private final int period;

  private RestingPulse(Timer clock) {
    super(() -> {});
    this.clock = clock;
    this.period = (int) (double) Internals.field(Timer.class, clock, "period");

    start(period);
  }

  /** Draws what has changed without waiting for the clock. */
  public static void now() {
    Platform.runLater(pulse);
  }

  /** Once, on the FX thread. */
  public static void install() {
    if (Address.MAC) return;
    Toolkit toolkit = Toolkit.getToolkit();
    Timer clock = (Timer) Internals.field(toolkit, "pulseTimer");
    pulse = (Runnable) Internals.field(Timer.class, clock, "runnable");
    // The toolkit holds this lock to pause and resume.
    synchronized (toolkit) {
      Internals.set(toolkit.getClass(), toolkit, "pulseTimer", new RestingPulse(clock));
    }
  }

  @Override
  protected long _start(Runnable unused) {
    return _start(unused, period);
  }

  @Override
  protected long _start(Runnable unused, int unusedPeriod) {
    _resume(1);
    return 1;
  }

  @Override
  protected void _stop(long handle) {
    clock.stop();
  }

  @Override
  protected void _pause(long handle) {
    clock.stop();
  }

  @Override
  protected void _resume(long handle) {
    if (clock.isRunning()) return;
    clock.start(period);
    now();
  }
}
