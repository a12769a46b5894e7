package dev.sidedesk.page.host;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.base.store.StoredFormat;
import dev.sidedesk.tab.TabOwner;
import okhttp3.HttpUrl;

/** The engine that an owner's new tabs start on, kept in engines.json. */
public final class ProjectEngine {

  private final StateFile file;
  private final ObjectNode content;

  public ProjectEngine(TabOwner owner) {
    file =
        new StateFile(owner.folder().resolve("engines.json"), StoredFormat.ENGINES, owner::notice);
    content = file.read();
  }

  /** auto, webview or chromium; empty to leave the choice to the settings. */
  public synchronized String get() {
    return content.path("engine").asText();
  }

  public synchronized void set(String engine) {
    file.save(content.put("engine", engine).deepCopy());
  }

  /**
   * Whether 1.1.0 had moved this origin to Chromium, so that what WebView stores for it is out of
   * date.
   */
  public synchronized boolean wasMoved(HttpUrl origin) {
    return content
        .path("origins")
        .has(origin.scheme() + "://" + origin.host() + ":" + origin.port());
  }
}
