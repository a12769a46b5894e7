package dev.sidedesk.ui.webview;

import dev.sidedesk.client.Spawn;
import dev.sidedesk.page.PageEngine;
import dev.sidedesk.ui.fx.Fx;

/** Makes WebView engines. */
public final class WebViews implements PageEngine.Source {
  @Override
  public PageEngine create(PageEngine.Setup setup) {
    return Fx.call(() -> {
      ScriptGarbage.takeOver();
      return new WebViewEngine(setup);
    });
  }

  /** WebKit writes local storage a second after it changes, and has no call to hurry it. */
  @Override
  public void flush() {
    long wait = 1300 - (System.nanoTime() - WebViewEngine.lastStorageChange()) / 1_000_000;
    if (wait > 0) Spawn.pause(wait);
  }
}
