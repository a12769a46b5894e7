package dev.sidedesk.page;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Size;
import dev.sidedesk.call.operation.Go;
import dev.sidedesk.call.operation.Navigate;
import dev.sidedesk.call.operation.SetSize;
import dev.sidedesk.page.engine.EngineKind;
import dev.sidedesk.page.engine.SeparateStorage;
import dev.sidedesk.page.handler.ActionSettler;
import dev.sidedesk.page.handler.Navigation;
import dev.sidedesk.page.handler.PageContext;
import dev.sidedesk.page.handler.PageResult;
import dev.sidedesk.page.host.EngineHost;
import dev.sidedesk.page.host.EngineMemory;
import dev.sidedesk.page.host.EngineSettings;
import dev.sidedesk.page.net.Recording;
import dev.sidedesk.page.net.Traffic;
import dev.sidedesk.page.script.FrameAnswer;
import dev.sidedesk.page.state.PageState;
import dev.sidedesk.tab.StepContext;
import java.util.List;

/**
 * Starts a tab's engine again, moves the tab to the other one, and changes its size and what it
 * emulates.
 */
record EngineChanges(EngineHost host, PageState page, EngineMemory memory, StepContext step) {
  PageContext context() {
    return new PageContext(step, host.frames().seenBy(step.caller()), page);
  }

  /** Gives the tab an engine if it has none. */
  void wake() {
    if (host.live().isPresent()) {
      host.frames()
          .engine()
          .capability(SeparateStorage.class)
          .ifPresent(SeparateStorage::syncCookiesIfChanged);
      if (!page.document().unloadedUrl.isEmpty() && !step.step().has(Navigate.class))
        new Navigation(context()).load(page.document().unloadedUrl);
      return;
    }
    boolean crashed = host.hasStarted();
    if (move(forOrigin(host.settings().after(step.step()), page.document().url)))
      step.reply()
          .say(
              "Loaded "
                  + step.tabId()
                  + " again after "
                  + (crashed ? "the crash. Its old refs are void." : "the desk's restart."));
  }

  /** The settings with which a tab starts for an address. */
  EngineSettings forOrigin(EngineSettings settings, String url) {
    return settings.auto() && memory.reason(url).isPresent() && host.hasChromium(step.caller())
        ? settings.on(EngineKind.CHROMIUM)
        : settings;
  }

  /**
   * Starts a new engine with the old one's storage, and says whether it loaded the tab's address
   * there.
   */
  boolean move(EngineSettings wanted) {
    String url = page.document().address();
    if (page.document().unloadedUrl.isEmpty())
      page.document().unloadedTitle = page.document().title;
    start(wanted, false);
    if (step.step().has(Navigate.class) || url.equals("about:blank")) return false;
    if (page.traffic().isOffline()) {
      step.reply().say("The tab is offline, so " + page.shownAddress() + " was not loaded again.");
      return false;
    }
    try {
      new Navigation(context()).load(url);
    } catch (Failure failure) {
      // Its server may not be running yet.
      if (failure.is(ErrorCode.LOAD_FAILED)) page.document().unloadedUrl = url;
      throw failure;
    }
    return true;
  }

  private void start(EngineSettings wanted, boolean documentRunsAgain) {
    FrameAnswer<CarriedStorage> storage =
        host.live()
            .map(frames -> CarriedStorage.of(frames, documentRunsAgain))
            .orElseGet(FrameAnswer.Nothing::new);
    host.start(wanted, step.caller().env());
    page.needs().settle();
    storage
        .ifKnown()
        .filter(found -> !found.isEmpty())
        .map(CarriedStorage::script)
        .ifPresent(host::seed);
    if (!storage.isReadable())
      step.reply()
          .say("The page could not be read, so its Web Storage stayed on the other engine.");
  }

  /**
   * Runs the document again on another engine, from the answers that it got. False where some are
   * missing.
   */
  boolean moveWithoutRepeating(EngineSettings wanted) {
    Traffic traffic = page.traffic();
    Recording recording = traffic.recording();
    String url = page.document().loadedUrl;
    boolean moved = false;
    try {
      recording.hold();
      page.document().changed.poll(step.deadline(), 5, recording::isIdle);
      if (!recording.isReplayable()) return false;
      page.log().forgetDocument();
      start(wanted, true);
      moved = true;
    } finally {
      if (moved) traffic.cancelAll();
      recording.release(!moved);
    }
    recording.beginReplay();
    traffic.forgetDocument();
    new Navigation(context()).load(url);
    return true;
  }

  void sayMoved(String reason) {
    step.did(
        step.tabId() + " is on Chromium, since this site " + reason + ".",
        "Moved to Chromium, since the site " + reason);
  }

  void emulate() {
    EngineSettings before = host.settings();
    EngineSettings wanted = before.after(step.step());
    if (wanted.equals(before)) return;
    if (wanted.kind() != before.kind()) {
      move(wanted);
      step.did(
          step.tabId()
              + " is on "
              + wanted
              + " now, with its cookies and storage. History and refs stay behind.",
          "Moved to " + wanted);
      return;
    }
    ActionSettler settler = context().beginAction();
    host.emulate(wanted);
    settler.await();
    boolean needsLoad =
        wanted.mobile() != before.mobile()
            && !step.step().has(Navigate.class)
            && !step.step().has(Go.class);
    step.did(
        step.tabId()
            + " is on "
            + wanted
            + "."
            + (needsLoad ? " The server sees the new user agent from the next load." : ""),
        "Switched to " + wanted);
  }

  PageResult resize(SetSize wanted) {
    Size size = checked(wanted.size());
    ActionSettler settler = context().beginAction();
    host.fixSize(size);
    host.frames().engine().resize(size);
    if (!step.step().has(Navigate.class)) settler.await();
    return new PageResult.Resized(size);
  }

  private static Size checked(Size size) {
    return size.within(new Size(100, 100), new Size(4000, 4000), "A page's size");
  }

  /** Runs work at each size, or with none at the present one, and gives the tab its own back. */
  void atEachSize(List<Size> sizes, Runnable work) {
    sizes.forEach(EngineChanges::checked);
    Size own = host.frames().engine().size();
    Size fixed = host.fixedSize().orElse(null);
    try {
      for (Size size : sizes.isEmpty() ? List.of(own) : sizes) {
        host.fixSize(size);
        resizeAndSettle(size);
        work.run();
      }
    } finally {
      host.fixSize(fixed);
      resizeAndSettle(own);
    }
  }

  private void resizeAndSettle(Size size) {
    if (size.equals(host.frames().engine().size())) return;
    ActionSettler settler = context().beginAction();
    host.frames().engine().resize(size);
    // A page hears of its new size only when it is next drawn.
    host.frames().engine().capture();
    settler.await();
  }

  PageResult setOffline(boolean offline) {
    ActionSettler settler = context().beginAction();
    page.traffic().setOffline(offline);
    host.frames().engine().setOffline(offline);
    settler.await();
    return new PageResult.Connected(!offline);
  }
}
