package dev.sidedesk.ui.webview;

import static java.util.Objects.requireNonNull;

import com.sun.javafx.webkit.prism.PageFonts;
import com.sun.javafx.webkit.prism.PageGraphics;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.ui.fx.Fx;
import java.util.Map;
import javafx.scene.web.WebEngine;
import org.jspecify.annotations.Nullable;

/** Makes WebView engines. */
public final class WebViews implements PageEngine.Provider {
  /** The rules that every view's user style sheet starts with; null until the first view. */
  private static @Nullable String fontRules;

  @Override
  public PageEngine create(PageEngine.Setup setup) {
    return Fx.call(() -> {
      ScriptGarbage.takeOver();
      return new WebViewEngine(setup, fontRules());
    });
  }

  private static String fontRules() {
    if (fontRules != null) return fontRules;
    Internals.initialize(WebEngine.class);
    PageFonts fonts =
        new PageFonts(
            requireNonNull(
                WebViews.class.getResource("/dev/sidedesk/ui/look/NotoEmoji-Regular.ttf")));
    PageGraphics.install(fonts, MediaLoad::start);
    PageClipboard.install();
    fontRules = fonts.semiboldRules();
    return fontRules;
  }

  /** Tells the tab whose script most likely holds the FX thread. Any thread. */
  public static void blameStall() {
    WebViewEngine.blameStall();
  }

  /** WebKit writes local storage a second after it changes, and has no call to hurry it. */
  @Override
  public void flush() {
    long wait = 1300 - (System.nanoTime() - WebViewEngine.lastStorageChange()) / 1_000_000;
    if (wait > 0) Spawn.pause(wait);
  }

  @Override
  public boolean isInstalled(Map<String, String> env) {
    return true;
  }
}
