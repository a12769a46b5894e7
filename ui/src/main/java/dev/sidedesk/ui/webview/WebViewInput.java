package dev.sidedesk.ui.webview;

import com.sun.webkit.WebPage;
import com.sun.webkit.event.WCMouseWheelEvent;
import dev.sidedesk.base.Key;
import dev.sidedesk.base.Motion;
import dev.sidedesk.base.Point;
import dev.sidedesk.page.engine.PageInput;
import java.util.concurrent.Executor;

/**
 * An agent's input to a WebView.
 *
 * @param fxThread runs work on the FX thread, and waits for it
 */
record WebViewInput(WebPage page, WebPointer mouse, Executor fxThread) implements PageInput {
  @Override
  public void pointer(Motion motion, Point at, int button, int clicks, int modifiers) {
    fxThread.execute(() -> mouse.send(motion, at, button, clicks, modifiers));
  }

  /** One hop, so none of the page's timers runs between a press and its release. */
  @Override
  public void click(Point at, int button, int count, int modifiers) {
    fxThread.execute(() -> PageInput.super.click(at, button, count, modifiers));
  }

  @Override
  public void wheel(Point at, double down) {
    int x = (int) at.x();
    int y = (int) at.y();
    fxThread.execute(() ->
        page.dispatchMouseWheelEvent(
            new WCMouseWheelEvent(
                x,
                y,
                x,
                y,
                System.currentTimeMillis(),
                false,
                false,
                false,
                false,
                0,
                (float) down)));
  }

  @Override
  public void press(Key key) {
    fxThread.execute(() -> WebKeys.press(page, key));
  }

  @Override
  public void insert(String text) {
    fxThread.execute(
        () -> page.executeCommand(text.equals("\n") ? "InsertNewline" : "InsertText", text));
  }
}
