package dev.sidedesk.page;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Size;
import dev.sidedesk.call.operation.Go;
import dev.sidedesk.call.operation.Navigate;
import dev.sidedesk.call.operation.SetSize;
import dev.sidedesk.page.engine.EngineKind;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.engine.SeparateStorage;
import dev.sidedesk.page.handler.ActionSettler;
import dev.sidedesk.page.handler.Navigation;
import dev.sidedesk.page.handler.PageContext;
import dev.sidedesk.page.handler.PageResult;
import dev.sidedesk.page.host.EngineHost;
import dev.sidedesk.page.host.EngineSettings;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.script.FrameAnswer;
import dev.sidedesk.page.state.PageState;
import dev.sidedesk.page.storage.StorageCarrier;
import dev.sidedesk.page.storage.WebStorage;
import dev.sidedesk.tab.StepContext;
import java.util.List;
import java.util.Optional;
import okhttp3.HttpUrl;

/**
 * Starts a tab's engine again, moves the tab to the other one, and changes its size and what it
 * emulates.
 */
record EngineChanges(EngineHost host, PageState page, StorageCarrier carrier, StepContext step) {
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
    keepTitle();
    EngineSettings settings = host.settings().after(step.step());
    String address = enteredAddress().orElse(page.document().address());
    // A project file that had to leave WebView would only have to again.
    if (staysOnChromium(address) && host.hasChromium(step.caller()))
      host.start(settings, step.caller().env());
    else host.startFor(address, settings, step.call());
    if (loadAgain())
      step.reply()
          .say(
              "Loaded "
                  + step.tabId()
                  + " again after "
                  + (crashed ? "the crash. Its old refs are void." : "the desk's restart."));
  }

  /** The settings with which a tab starts for an address. */
  private Optional<String> enteredAddress() {
    return step.step()
        .find(Navigate.class)
        .map(navigate -> page.network().resolve(navigate.url(), step.caller()));
  }

  private boolean staysOnChromium(String address) {
    return host.settings().kind() == EngineKind.CHROMIUM
        && Network.isProject(HttpUrl.parse(address))
        && address
            .replaceFirst("[?#].*", "")
            .equals(page.document().address().replaceFirst("[?#].*", ""));
  }

  /**
   * Puts the tab on the engine for an address that is about to be loaded, and says whether that is
   * another.
   */
  private boolean chooseFor(String address) {
    EngineKind before = host.settings().kind();
    if (staysOnChromium(address)
        || host.settings().forAddress(address, () -> host.hasChromium(step.caller())).kind()
            == before) return false;
    if (!host.mayLeave())
      throw new Failure(
          ErrorCode.BLOCKED,
          "The page objected to being left, and its dialog was dismissed, so the tab stayed. \"dialog\": \"accept\" leaves it.");
    replace(false, () -> host.startFor(address, host.settings(), step.call()));
    return host.settings().kind() != before;
  }

  /** Loads an address that was entered, on the engine that it gets. */
  PageResult open(Navigate navigate) {
    String address = enteredAddress().orElseThrow();
    String left = page.document().address();
    if (chooseFor(address)) page.document().crossings.left(left);
    carryNewOrigins(address);
    return new Navigation(context()).open(navigate);
  }

  /** Reloads, or goes through the history, which may lead to the other engine. */
  PageResult go(Go go) {
    int steps = go.go().equals("back") ? -1 : 1;

    if (go.reloads() ? page.answersForm() : leadsToFormAnswer(steps)) host.confirmResend();
    try {
      return new Navigation(context()).go(go);
    } catch (Failure failure) {
      String present = page.document().url;
      if (!failure.is(ErrorCode.NO_HISTORY) || !page.document().crossings.has(steps, present))
        throw failure;
      String address = page.document().crossings.take(steps, present);
      chooseFor(address);
      host.measureFor(address);
      new Navigation(context()).load(address);
      return new PageResult.Went(go);
    }
  }

  private boolean leadsToFormAnswer(int steps) {
    PageEngine.History history = host.frames().engine().history();
    return page.traffic().dev().formAnswers().mayBeAt(history.addresses(), history.index() + steps);
  }

  private void carryNewOrigins(String address) {
    if (host.settings().kind() == EngineKind.CHROMIUM && !host.usesProfile())
      carrying(() -> carrier.carryNewOrigins(address, step.caller().env(), step.deadline()));
  }

  /** A page can still be used without its storage, so a failure to carry that is only told. */
  private void carrying(Runnable work) {
    try {
      work.run();
    } catch (Failure failure) {
      step.deadline().check();
      step.reply().say("Web Storage stayed on the other engine. " + failure.getMessage());
    }
  }

  private void keepTitle() {
    if (page.document().unloadedUrl.isEmpty())
      page.document().unloadedTitle = page.document().title;
  }

  /** Reloads a page on Chromium, which has what it needs. */
  void reloadOnChromium(String need) {
    move(host.settings().on(EngineKind.CHROMIUM));
    sayMoved(need);
    loadAgain();
  }

  private void move(EngineSettings wanted) {
    keepTitle();
    replace(false, () -> host.start(wanted, step.caller().env()));
  }

  /** Loads the tab's address in a new engine, and says whether it did. */
  private boolean loadAgain() {
    String url = page.document().address();
    if (step.step().has(Navigate.class) || url.equals("about:blank")) return false;
    if (page.traffic().isOffline()) {
      step.reply().say("The tab is offline, so " + page.shownAddress() + " was not loaded again.");
      return false;
    }
    carryNewOrigins(url);
    try {
      host.measureFor(url);
      new Navigation(context()).load(url);
    } catch (Failure failure) {
      // Its server may not be running yet.
      if (failure.is(ErrorCode.LOAD_FAILED)) page.document().unloadedUrl = url;
      throw failure;
    }
    return true;
  }

  /** Has {@code start} make a new engine, which gets the old one's storage. */
  private void replace(boolean documentRunsAgain, Runnable start) {
    EngineKind before = host.settings().kind();
    FrameAnswer<WebStorage> storage =
        host.live()
            .map(frames -> WebStorage.of(frames, documentRunsAgain))
            .orElseGet(FrameAnswer.Nothing::new);
    start.run();
    if (host.settings().kind() == before) return;
    page.traffic().cancelAll();
    page.needs().newDocument();
    storage
        .ifKnown()
        .ifPresent(found -> {
          if (!found.session().isEmpty()) host.seed(found.sessionScript());
          carrying(() ->
              carrier.carry(found, host.settings().kind(), step.caller().env(), step.deadline()));
        });
    if (!storage.isReadable())
      step.reply()
          .say("The page could not be read, so its Web Storage stayed on the other engine.");
  }

  /**
   * Runs the present document again on Chromium, which has what it needs. False if it has sent a
   * server a write, which that would repeat.
   */
  boolean runAgainOnChromium(String need) {
    if (!page.traffic().writes().refuseIfNoneSent()) return false;
    String url = page.document().loadedUrl;
    page.log().forgetDocument();
    try {
      replace(true, () -> host.start(host.settings().on(EngineKind.CHROMIUM), step.caller().env()));
    } catch (Failure notStarted) {
      page.traffic().writes().allow();
      throw notStarted;
    }
    page.traffic().forgetDocument();
    sayMoved(need);
    carryNewOrigins(url);
    host.measureFor(url);
    new Navigation(context()).load(url);
    return true;
  }

  private void sayMoved(String need) {
    step.did(
        step.tabId() + " is on Chromium, since this page needs " + need + ".",
        "Moved to Chromium, since the page needs " + need);
  }

  void emulate() {
    EngineSettings before = host.settings();
    EngineSettings wanted = before.after(step.step());
    if (wanted.equals(before)) return;
    if (wanted.kind() != before.kind()) {
      move(wanted);
      loadAgain();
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

    try {
      for (Size size : sizes.isEmpty() ? List.of(own) : sizes) {
        host.holdSize(size);
        resizeAndSettle(size);
        work.run();
      }
    } finally {
      host.holdSize(null);
      resizeAndSettle(own);
    }
  }

  private void resizeAndSettle(Size size) {
    if (size.equals(host.frames().engine().size())) return;
    ActionSettler settler = context().beginAction();
    host.frames().engine().resize(size);
    host.frames().engine().draw();
    settler.await();
  }

  PageResult setOffline(boolean offline) {
    ActionSettler settler = context().beginAction();
    page.traffic().setOffline(offline);
    host.saveNow();
    host.frames().engine().setOffline(offline);
    settler.await();
    return new PageResult.Connected(!offline);
  }
}
