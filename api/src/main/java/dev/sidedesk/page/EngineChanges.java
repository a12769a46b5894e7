package dev.sidedesk.page;

import dev.sidedesk.operation.Go;
import dev.sidedesk.operation.Navigate;
import dev.sidedesk.operation.SetSize;
import dev.sidedesk.page.operation.ActionSettler;
import dev.sidedesk.page.operation.Navigation;
import dev.sidedesk.page.operation.PageContext;
import dev.sidedesk.page.state.PageState;
import dev.sidedesk.protocol.Size;
import dev.sidedesk.tab.StepContext;

/**
 * Starts a tab's engine again, moves the tab to the other one, and changes its size and what it
 * emulates.
 */
record EngineChanges(EngineHost host, PageState page, StepContext step) {
  PageContext context() {
    return new PageContext(step, host.frames().seenBy(step.caller()), page);
  }

  /** Gives the tab an engine if it has none. */
  void wake() {
    if (host.live().isPresent()) {
      host.frames().engine().shareCookies();
      return;
    }
    boolean crashed = host.hasStarted();
    if (restart(host.settings().after(step.step())))
      step.reply()
          .say(
              "Loaded "
                  + step.tabId()
                  + " again after "
                  + (crashed ? "the crash. Its old refs are void." : "the desk's restart."));
  }

  /** Starts a new engine, and says whether it loaded the tab's address there. */
  private boolean restart(EngineSettings wanted) {
    String url = page.document().url;
    host.start(wanted, step.caller().env());
    if (page.traffic().isOffline())
      step.reply().say("The tab is offline, so " + page.shownAddress() + " was not loaded again.");
    if (step.step().has(Navigate.class) || page.traffic().isOffline() || url.equals("about:blank"))
      return false;
    new Navigation(context()).load(url);
    return true;
  }

  void emulate() {
    EngineSettings before = host.settings();
    EngineSettings wanted = before.after(step.step());
    if (wanted.equals(before)) return;
    if (wanted.kind() != before.kind()) {
      restart(wanted);
      step.did(
          step.tabId()
              + " is on "
              + wanted
              + " now, with its cookies. Storage, history and refs stay behind.",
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

  void resize(SetSize wanted) {
    Size size = wanted.size().within(new Size(100, 100), new Size(4000, 4000), "A page's size");
    ActionSettler settler = context().beginAction();
    host.fixSize(size);
    host.frames().engine().resize(size);
    step.did("The viewport is " + size + ".", "Resized to " + size);
    if (!step.step().has(Navigate.class)) settler.await();
  }

  void setOffline(boolean offline) {
    ActionSettler settler = context().beginAction();
    page.traffic().setOffline(offline);
    host.frames().engine().setOffline(offline);
    step.did(
        step.tabId() + " is " + (offline ? "offline." : "online."),
        offline ? "Went offline" : "Went online");
    settler.await();
  }
}
