package com.sun.webkit.network;

import dev.sidedesk.ui.webview.MemoryCache;
import dev.sidedesk.ui.webview.ScriptCookies;

/**
 * Stands in for the class behind {@code document.cookie}, whose cookies would be every owner's.
 * Native code calls these methods by name.
 */
final class CookieJar {
  private CookieJar() {}

  static void fwkPut(String url, String text) {
    ScriptCookies.put(url, text);
  }

  static String fwkGet(String url, boolean withHttpOnly) {
    return withHttpOnly ? MemoryCache.epoch() : ScriptCookies.take();
  }
}
