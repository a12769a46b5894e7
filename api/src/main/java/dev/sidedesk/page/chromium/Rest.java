package dev.sidedesk.page.chromium;

import dev.sidedesk.base.Json;
import dev.sidedesk.base.Records;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Hides a page that nobody uses or watches, so that Chromium stops drawing it. Its timers and
 * requests go on.
 */
final class Rest {
  private static final long AFTER_MILLIS = 2500;

  private final Pipe pipe;
  private final PageSession session;
  private final String target;
  private final Consumer<Boolean> tellScripts;
  private final BooleanSupplier needed;
  private long lastUse;
  private boolean timing;
  private boolean resting;
  private int window = -1;

  /** {@code tellScripts} says to every frame whether it rests. */
  Rest(
      Pipe pipe,
      PageSession session,
      String target,
      Consumer<Boolean> tellScripts,
      BooleanSupplier needed) {
    this.pipe = pipe;
    this.session = session;
    this.target = target;
    this.tellScripts = tellScripts;
    this.needed = needed;
  }

  /**
   * Notes a use. It does not wait: Chromium takes the commands in order, ahead of the use's own.
   */
  synchronized void wake() {
    lastUse = System.nanoTime();
    if (resting) {
      resting = false;
      setHidden(false);
      tellScripts.accept(false);
    }
    if (!timing) lookAfter(AFTER_MILLIS);
  }

  private void lookAfter(long millis) {
    timing = true;
    CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS).execute(this::look);
  }

  private synchronized void look() {
    timing = false;
    long idle = (System.nanoTime() - lastUse) / 1_000_000;
    if (session.isOver()) return;
    if (idle < AFTER_MILLIS || needed.getAsBoolean()) {
      lookAfter(idle < AFTER_MILLIS ? AFTER_MILLIS - idle : AFTER_MILLIS);
      return;
    }
    long use = lastUse;
    var _ =
        pipe.ask("", "Browser.getWindowForTarget", Json.object().put("targetId", target))
            .thenAcceptAsync(answer ->
                rest(
                    use,
                    Records.read(answer, Answers.Window.class, "Browser.getWindowForTarget")
                        .windowId()));
  }

  private synchronized void rest(long use, int windowId) {
    if (use != lastUse) return;
    window = windowId;
    resting = true;
    tellScripts.accept(true);
    setHidden(true);
  }

  private void setHidden(boolean hidden) {
    session.tell(
        "Browser.setWindowBounds",
        Json.object()
            .put("windowId", window)
            .set("bounds", Json.object().put("windowState", hidden ? "minimized" : "normal")));
    // While this is on, a page counts as shown wherever it is.
    session.tell("Emulation.setFocusEmulationEnabled", Json.object().put("enabled", !hidden));
  }
}
