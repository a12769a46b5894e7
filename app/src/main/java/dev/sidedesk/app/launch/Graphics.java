package dev.sidedesk.app.launch;

import dev.sidedesk.client.Address;
import dev.sidedesk.desk.Desk;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.fx.Watchdog;
import dev.sidedesk.ui.webview.RestingPulse;
import dev.sidedesk.ui.webview.WebViews;
import dev.sidedesk.ui.window.Presence;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The wiring that needs JavaFX, apart so that a desk of terminals alone never loads it. */
final class Graphics {
  private Graphics() {}

  /** Starts JavaFX beside the rest of the desk's work, once it is {@code due} or is waited for. */
  static PageEngine.Provider start(boolean headless, boolean open, CompletableFuture<Boolean> due) {
    // On macOS an application takes the keyboard as it starts, unless it starts with no dock icon.
    System.setProperty("glass.taskbarApplication", "" + open);
    // Set here too, since the window may ask before the other thread has begun.
    if (headless) System.setProperty("glass.platform", "headless");
    Thread starter =
        Thread.ofPlatform().daemon().name("fx-start").unstarted(() -> Fx.start(headless));
    var _ = due.runAfterEither(Fx.wanted(), starter::start);
    Fx.later(RestingPulse::install);
    return new WebViews();
  }

  /**
   * Gives the desk its window, unless it is headless, and its watchdog. {@code onFrozen} is told
   * whether the window was open.
   */
  static void attach(
      Desk desk,
      boolean headless,
      boolean open,
      Runnable quit,
      Consumer<Boolean> onFrozen,
      Runnable onNoDisplay) {
    if (!headless && !Address.MAC)
      Fx.ifNotStarted(() -> Thread.ofPlatform().name("hand-over").start(onNoDisplay));
    // The run that records the start-up cache has a window on no screen, so that the cache holds
    // its classes.
    Presence presence =
        headless && !Boolean.getBoolean("sidedesk.training") ? null : new Presence(desk, quit);
    if (presence != null) {
      desk.setWindow(presence);
      presence.start(open);
    }
    Watchdog.start(
        () -> WebViews.blameStall(false),
        () -> {
          WebViews.blameStall(true);
          onFrozen.accept(presence != null && presence.isOpen());
        });
  }
}
