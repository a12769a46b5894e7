package dev.sidedesk.ui.webview;

import java.util.Map;

/** The macOS dock's click and Quit, which JavaFX passes only to its internal handler. */
public final class Dock {
  private Dock() {}

  /** On the FX thread. */
  public static void listen(Runnable onClick, Runnable onQuit) {
    com.sun.glass.ui.Application glass = com.sun.glass.ui.Application.GetApplication();
    var before = glass.getEventHandler();
    long started = System.nanoTime();
    glass.setEventHandler(
        new com.sun.glass.ui.Application.EventHandler() {
          @Override
          public void handleDidBecomeActiveAction(
              com.sun.glass.ui.Application application, long time) {
            // The application also becomes active as it starts, when an agent may have started it.
            if (System.nanoTime() - started > 2_000_000_000L) onClick.run();
          }

          @Override
          public void handleQuitAction(com.sun.glass.ui.Application application, long time) {
            onQuit.run();
          }

          @Override
          public void handlePreferencesChanged(Map<String, Object> preferences) {
            before.handlePreferencesChanged(preferences);
          }
        });
  }
}
