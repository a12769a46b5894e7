package dev.sidedesk.ui.webview;

/**
 * {@code document.cookie} for the right owner. The injected scripts start each access with their
 * tab's key. FX thread only.
 */
public final class ScriptCookies {
  private ScriptCookies() {}

  private static String answer = "";

  public static void put(String url, String text) {
    String[] parts = text.split(" ", 3);
    WebViewEngine engine = parts.length < 2 ? null : WebViews.withKey(parts[0]);
    if (engine == null) return;
    if (parts.length == 3) engine.traffic().setScriptCookie(url, parts[2]);
    else answer = engine.traffic().scriptCookies(url);
  }

  public static String take() {
    String taken = answer;
    answer = "";
    return taken;
  }
}
