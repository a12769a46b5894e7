package dev.sidedesk.page;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.operation.Check;
import dev.sidedesk.call.operation.Emulate;
import dev.sidedesk.call.operation.Go;
import dev.sidedesk.call.operation.Mock;
import dev.sidedesk.call.operation.Navigate;
import dev.sidedesk.call.operation.PageOperation;
import dev.sidedesk.call.operation.Select;
import dev.sidedesk.call.operation.SetHeaders;
import dev.sidedesk.call.operation.SetSize;
import dev.sidedesk.call.operation.Wait;
import dev.sidedesk.page.engine.EngineKind;
import dev.sidedesk.page.host.EngineHost;
import dev.sidedesk.page.host.EngineMemory;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.page.state.PageState;
import dev.sidedesk.tab.Call;
import java.util.List;
import java.util.Optional;

/**
 * Follows one call on a WebView, and moves the tab to Chromium when a page that the call loaded
 * needs that.
 */
final class AutoEngine {
  /** The failures of an operation that did nothing, and so can be tried again after a move. */
  private static final ErrorCode[] HARMLESS = {
    ErrorCode.NOT_FOUND, ErrorCode.NOT_VISIBLE, ErrorCode.DISABLED
  };

  /**
   * The lines in which a page may be saying that it cannot work. {@code bare} says that it shows
   * little else.
   */
  private record Complaints(List<String> lines, boolean bare) {}

  private final EngineHost host;
  private final PageState page;
  private final EngineMemory memory;
  private final Call call;

  /** The last document that this call did not load, or that it has acted in. */
  private int usedDocument;

  AutoEngine(EngineHost host, PageState page, EngineMemory memory, Call call) {
    this.host = host;
    this.page = page;
    this.memory = memory;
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

  void begin() {
    if (isOnWebView() && host.settings().auto()) page.traffic().recording().start();
  }

  /** Whether a wait should stop, so that the need can be dealt with. */
  boolean interrupts() {
    return page.needs().pending().isPresent() && mayMove();
  }

  /** Runs an operation, on the other engine if the page turns out to need that. */
  void perform(PageOperation operation, EngineChanges engine, Runnable handler) {
    boolean loads = operation instanceof Navigate || operation instanceof Go;
    if (loads && movesAhead(operation, engine) && operation instanceof Go) return;
    if (!loads && !(operation instanceof Emulate) && !operation.onlyLooks()) resolve(engine);
    int before = page.document().count.get();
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
      boolean repeatable = !acts || (failure.is(HARMLESS) && !(operation instanceof Select));
      if (!repeatable) usedDocument = before;
      if (!failure.is(ErrorCode.WRONG_ENGINE, ErrorCode.TIMEOUT, ErrorCode.SCRIPT_ERROR)
          && !failure.is(HARMLESS)) throw failure;
      if (!resolveAfterLooking(engine)) throw failure;
      if (repeatable) handler.run();
      else if (!loads) throw failure;
      return;
    }
    if (acts) usedDocument = before;
    if (acts || operation instanceof Wait || operation instanceof Emulate)
      resolveAfterLooking(engine);
  }

  /**
   * Moves before a load from an origin that is known to need it. For a reload, the move is the
   * load.
   */
  private boolean movesAhead(PageOperation operation, EngineChanges engine) {
    if (operation instanceof Go go && !go.reloads()) return false;
    String url =
        operation instanceof Navigate navigate
            ? page.network().resolve(navigate.url(), call.caller())
            : page.document().url;
    if (operation instanceof Go && host.settings().auto())
      page.needs().pending().ifPresent(feature -> memory.remember(url, "needs " + feature));
    if (!(memory.reason(url).orElse(null) instanceof String reason) || !mayMove()) return false;
    engine.move(host.settings().on(EngineKind.CHROMIUM));
    engine.sayMoved(reason);
    return true;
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
    Optional<String> need = page.needs().pending().map(feature -> "needs " + feature);
    String url = page.document().url;
    if (!(need.or(() -> isFresh() ? memory.reason(url) : Optional.empty()).orElse(null)
            instanceof String reason)
        || !mayMove()) return false;
    memory.remember(url, reason);
    if (isFresh() && engine.moveWithoutRepeating(host.settings().on(EngineKind.CHROMIUM))) {
      engine.sayMoved(reason);
      return true;
    }
    if (need.isEmpty()) return false;
    page.needs().settle();
    throw new Failure(
        ErrorCode.WRONG_ENGINE,
        "The page "
            + reason
            + ", which WebView lacks. That is no fault of the app. Nothing was repeated: \"go\": \"reload\" moves the tab to Chromium.");
  }

  /** Tells of a need that no move has met. */
  void finish() {
    if (!call.slot().passedOthers()) page.traffic().recording().stop();
    if (!isOnWebView() || !(page.needs().pending().orElse(null) instanceof String feature)) return;
    page.needs().settle();
    if (host.settings().auto()) memory.remember(page.document().url, "needs " + feature);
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
