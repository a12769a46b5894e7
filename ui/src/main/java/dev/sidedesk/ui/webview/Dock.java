package dev.sidedesk.ui.webview;

import dev.sidedesk.ui.fx.MacApplication;
import java.util.Map;

/** The macOS dock's click and Quit, for which JavaFX has no public handler. */
public final class Dock {
  private Dock() {}

  /** On the FX thread. */
  public static void listen(Runnable onClick, Runnable onQuit) {
    com.sun.glass.ui.Application glass = com.sun.glass.ui.Application.GetApplication();
    var before = glass.getEventHandler();
    glass.setName("Sidedesk");
    MacApplication.onReopen(onClick);
    MacApplication.stayAwake();
    glass.setEventHandler(
        new com.sun.glass.ui.Application.EventHandler() {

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
