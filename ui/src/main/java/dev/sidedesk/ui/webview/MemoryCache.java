package dev.sidedesk.ui.webview;

import java.util.Map;

/**
 * Keeps WebKit's memory cache, which all tabs and owners share, from giving one document what
 * another loaded. Turning it off does not cover preloads: they stay until their document is
 * collected.
 *
 * <p>Each answer is made to vary by Cookie. WebKit then asks the cookie jar for that header
 * whenever it would reuse the answer, and the jar replies with {@link #epoch}. FX thread only.
 */
public final class MemoryCache {
  private static long navigations;

  private MemoryCache() {}

  static void navigationBegan() {
    navigations++;
  }

  /** A text that changes with each navigation, and with the tab that is at work. */
  public static String epoch() {
    return navigations + " " + WebViews.lastActive().map(System::identityHashCode).orElse(0);
  }

  static void confine(Map<String, String> answerHeaders) {
    answerHeaders.merge("Vary", "Cookie", (own, added) -> own + ", " + added);
  }
}
