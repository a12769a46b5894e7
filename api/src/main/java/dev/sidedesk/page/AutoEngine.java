package dev.sidedesk.page;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Retry;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.operation.Check;
import dev.sidedesk.call.operation.Emulate;
import dev.sidedesk.call.operation.Go;
import dev.sidedesk.call.operation.Mock;
import dev.sidedesk.call.operation.Navigate;
import dev.sidedesk.call.operation.PageOperation;
import dev.sidedesk.call.operation.SetHeaders;
import dev.sidedesk.call.operation.SetSize;
import dev.sidedesk.call.operation.Wait;
import dev.sidedesk.page.engine.EngineKind;
import dev.sidedesk.page.host.EngineHost;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.page.state.PageState;
import dev.sidedesk.tab.Call;
import java.util.List;

/**
 * Follows one call on a WebView, and moves the tab to Chromium when a page that the call loaded
 * needs that.
 */
final class AutoEngine {

  /**
   * The lines in which a page may be saying that it cannot work. {@code bare} says that it shows
   * little else.
   */
  private record Complaints(List<String> lines, boolean bare) {}

  private final EngineHost host;
  private final PageState page;

  private final Call call;

  /** The last document that this call did not load, or that it has acted in. */
  private int usedDocument;

  AutoEngine(EngineHost host, PageState page, Call call) {
    this.host = host;
    this.page = page;

    this.call = call;
    usedDocument = page.document().count.get();
  }

  private boolean isOnWebView() {
    return host.settings().kind() == EngineKind.WEBVIEW;
  }

  private boolean mayMove() {
    return isOnWebView()
        && host.settings().auto()
        && !call.slot().passedOthers()
        && host.hasChromium(call.caller());
  }

  private boolean isFresh() {
    return page.document().count.get() != usedDocument;
  }

  /** Whether a wait should stop, so that the need can be dealt with. */
  boolean interrupts() {
    return page.needs().pending().isPresent() && mayMove();
  }

  /** Runs an operation, on the other engine if the page turns out to need that. */
  void perform(PageOperation operation, EngineChanges engine, Runnable handler) {
    boolean loads = operation instanceof Navigate || operation instanceof Go;
    if (operation instanceof Go go
        && go.reloads()
        && mayMove()
        && page.needs().all().orElse(null) instanceof String need) {
      engine.reloadOnChromium(need);
      return;
    }
    if (!loads && !(operation instanceof Emulate) && !operation.onlyLooks()) resolve(engine);
    int before = page.document().count.get();
    int inputs = engine.step().inputs();
    boolean acts =
        !operation.onlyLooks()
            && !(operation instanceof Emulate
                || operation instanceof SetSize
                || operation instanceof Check
                || operation instanceof Mock
                || operation instanceof SetHeaders);
    try {
      handler.run();
    } catch (Failure failure) {
      boolean repeatable = !acts || (Retry.mayPass(failure) && engine.step().inputs() == inputs);
      if (!repeatable) usedDocument = before;
      boolean mayBeTheEngines =
          Retry.mayPass(failure)
              || failure.is(ErrorCode.WRONG_ENGINE, ErrorCode.TIMEOUT, ErrorCode.SCRIPT_ERROR);
      if (!mayBeTheEngines || !resolveAfterLooking(engine)) throw failure;
      if (repeatable) handler.run();
      else if (!loads) throw failure;
      return;
    }
    if (acts) usedDocument = before;
    if (acts || operation instanceof Wait || operation instanceof Emulate)
      resolveAfterLooking(engine);
  }

  private boolean resolveAfterLooking(EngineChanges engine) {
    if (isOnWebView()
        && !page.document().closedItself
        && host.live().orElse(null) instanceof Frames frames)
      frames.inAll("complaints", Json.object(), Complaints.class).stream()
          .map(Frames.FromFrame::value)
          .forEach(found -> found.lines().forEach(line -> page.needs().shown(line, found.bare())));
    return resolve(engine);
  }

  /** True if the tab moved. It throws for a need that came too late for that. */
  private boolean resolve(EngineChanges engine) {
    if (!(page.needs().pending().orElse(null) instanceof String need) || !mayMove()) return false;
    boolean inTime = isFresh() && !engine.step().deadline().passed();
    if (inTime && engine.runAgainOnChromium(need)) return true;
    page.needs().settle();
    throw new Failure(
        ErrorCode.WRONG_ENGINE,
        "The page needs "
            + need
            + ", which WebView lacks. That is no fault of the app. "
            + (inTime
                ? "It has sent a server more than GETs, so it was not run again"
                : "Nothing was repeated")
            + ": \"go\": \"reload\" moves the tab to Chromium.");
  }

  /** Tells of a need that no move has met. */
  void finish() {

    if (!isOnWebView() || !(page.needs().pending().orElse(null) instanceof String feature)) return;
    page.needs().settle();

    String remedy =
        !host.hasChromium(call.caller())
            ? "Install Chromium or Chrome, or name one in SIDEDESK_CHROMIUM."
            : host.settings().auto()
                ? "\"go\": \"reload\" moves the tab to Chromium."
                : "\"engine\": \"chromium\" has it.";
    call.reply()
        .add(
            Reply.Section.DESK,
            "The page needs "
                + feature
                + ", which the WebView engine lacks. That is no fault of the app. "
                + remedy);
  }
}
