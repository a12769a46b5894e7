package dev.sidedesk.ui.webview;

import static java.util.Objects.requireNonNull;

import com.sun.javafx.webkit.prism.PageFonts;
import com.sun.javafx.webkit.prism.PageGraphics;
import com.sun.webkit.WebPage;
import dev.sidedesk.base.Json;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.ui.fx.Fx;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import javafx.scene.web.WebEngine;
import org.jspecify.annotations.Nullable;

/** Makes WebView engines, and knows the open ones for the callbacks that name no page. */
public final class WebViews implements PageEngine.Provider {
  /** The rules that every view's user style sheet starts with; null until the first view. */
  private static @Nullable String fontRules;

  /** Held here also because WebKit's view is collected mid-load once nothing refers to it. */
  private static final Map<WebPage, WebViewEngine> OPEN = new ConcurrentHashMap<>();

  private static volatile @Nullable WebViewEngine lastActive;

  private static volatile long lastStorageChange = System.nanoTime() - 2_000_000_000L;

  @Override
  public PageEngine create(PageEngine.Setup setup) {
    return Fx.call(() -> {
      ScriptGarbage.takeOver();
      fontRules();
      return new WebViewEngine(setup);
    });
  }

  static String fontRules() {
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

  /** WebKit writes local storage a second after it changes, and has no call to hurry it. */
  @Override
  public void flush() {
    long wait = 1300 - (System.nanoTime() - lastStorageChange) / 1_000_000;
    if (wait > 0) Spawn.pause(wait);
  }

  @Override
  public boolean isInstalled(Map<String, String> env) {
    return true;
  }

  static void noteStorageChange() {
    lastStorageChange = System.nanoTime();
  }

  static void add(WebPage page, WebViewEngine engine) {
    OPEN.put(page, engine);
  }

  static void remove(WebPage page) {
    if (Objects.equals(OPEN.remove(page), lastActive)) lastActive = null;
  }

  static @Nullable WebViewEngine of(WebPage page) {
    return OPEN.get(page);
  }

  static @Nullable WebViewEngine withKey(String key) {
    return all().stream()
        .filter(each -> each.setup().injected().key().equals(key))
        .findFirst()
        .orElse(null);
  }

  static List<WebViewEngine> all() {
    return List.copyOf(OPEN.values());
  }

  static void noteActive(WebViewEngine engine) {
    lastActive = engine;
    RunningPage.begin(engine);
  }

  /** The view that last got a call, a part of a load or a callback. */
  static Optional<WebViewEngine> lastActive() {
    return Optional.ofNullable(lastActive);
  }

  /**
   * Tells the tab whose script holds the FX thread, if that is known. {@code fatal} says that the
   * desk is about to restart for it. Any thread.
   */
  public static void blameStall(boolean fatal) {
    RunningPage.now()
        .ifPresent(
            page -> page.setup().events().signal(fatal ? "froze" : "stalled", Json.object()));
  }
}
