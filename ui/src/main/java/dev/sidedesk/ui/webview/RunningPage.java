package dev.sidedesk.ui.webview;

import dev.sidedesk.ui.fx.Fx;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Knows which page holds the FX thread. Calls, loads and input name their page, and running.js
 * names it for timers and events. A page's turn ends with the next one's, or when the thread next
 * takes a task.
 */
final class RunningPage {
  private RunningPage() {}

  /** A turn of at least this long has kept the others waiting noticeably. */
  private static final Duration LONG = Duration.ofSeconds(2);

  private record Turn(WebViewEngine page, long began) {}

  private static volatile @Nullable Turn turn;
  private static @Nullable WeakReference<WebViewEngine> lastLong;
  private static long lastLongEnded;

  /** FX thread. */
  static void begin(WebViewEngine page) {
    Turn before = turn;
    if (before == null) Fx.later(RunningPage::end);
    else if (before.page().equals(page)) return;
    end();
    turn = new Turn(page, System.nanoTime());
  }

  private static void end() {
    if (turn instanceof Turn over && System.nanoTime() - over.began() > LONG.toNanos()) {
      lastLong = new WeakReference<>(over.page());
      lastLongEnded = System.nanoTime();
    }
    turn = null;
  }

  /** Empty where the thread is at work for no page, or for one that has not said so. Any thread. */
  static Optional<WebViewEngine> now() {
    return Optional.ofNullable(turn).map(Turn::page);
  }

  /**
   * Whether another page's long turn has kept work for this one waiting since a time. FX thread.
   */
  static boolean delayed(WebViewEngine page, long since) {
    return lastLong != null
        && !lastLong.refersTo(page)
        && lastLongEnded - since > LONG.toNanos() / 2;
  }
}
