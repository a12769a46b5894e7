package dev.sidedesk.page.engine;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import java.util.Map;

/** Stands in for the WebView engine on a desk that runs terminals only. */
public final class NoWebViews implements PageEngine.Provider {
  @Override
  public PageEngine create(PageEngine.Setup setup) {
    throw new Failure(
        ErrorCode.NO_ENGINE,
        "This desk runs terminals only (--no-window or SIDEDESK_NO_WINDOW). For pages, run `sidedesk serve stop` and call again without that.");
  }

  @Override
  public void flush() {
    // It has made no engine.
  }

  @Override
  public boolean isInstalled(Map<String, String> env) {
    return false;
  }
}
