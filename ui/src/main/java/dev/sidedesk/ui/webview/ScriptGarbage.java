package dev.sidedesk.ui.webview;

import com.sun.webkit.WebPage;
import dev.sidedesk.ui.fx.Fx;

/**
 * JavaFX runs a full collection of all pages' script objects after each of the JVM's own, which
 * with many tabs takes most of the time. This runs one once documents have stopped coming and
 * going. JavaScriptCore still collects by itself as pages allocate. FX thread only.
 */
final class ScriptGarbage {
  private static int changes;

  private ScriptGarbage() {}

  /** Before the first page is made. */
  static void takeOver() {
    Internals.set(WebPage.class, null, "firstWebPageCreated", true);
  }

  static void documentWent() {
    int mine = ++changes;
    Fx.after(
        2000,
        () -> {
          if (mine == changes || mine % 20 == 0)
            Internals.invoke(WebPage.class, null, "twkDoJSCGarbageCollection");
        });
  }
}
