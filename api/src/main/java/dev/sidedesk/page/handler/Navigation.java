package dev.sidedesk.page.handler;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Go;
import dev.sidedesk.call.operation.Navigate;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.net.Traffic;
import dev.sidedesk.tab.StepContext;
import java.util.Objects;

/** Loads addresses, and goes through the history. */
public record Navigation(PageContext context) {
  public PageResult open(Navigate navigate) {
    Network network = context.page().network();
    StepContext step = context.step();
    String given =
        step.revealInFlow(navigate.url(), network.resolve(navigate.url(), step.caller()));
    String url = network.takeSignIn(network.resolve(given, step.caller()));
    load(url);
    return new PageResult.Opened(network.shown(url));
  }

  public void load(String url) {
    Traffic traffic = context.page().traffic();
    ActionSettler settler = context.beginAction();
    Exchange before = traffic.navigation();
    traffic.forgetRedirects();
    context.engine().load(url);
    settler.await();
    boolean withinDocument = url.contains("#") && !settler.navigated();
    if (url.startsWith("http") && !withinDocument && Objects.equals(before, traffic.navigation()))
      throw new Failure(
          ErrorCode.LOAD_FAILED,
          "The engine refused to load "
              + Text.cut(url, 200)
              + ". Browsers block some ports, such as 1, 6000 and 6666; serve on another.");
  }

  public PageResult go(Go go) {
    ActionSettler settler = context.beginAction();
    if (go.reloads()) context.engine().reload();
    else if (!context.engine().go(go.go().equals("back") ? -1 : 1))
      throw new Failure(ErrorCode.NO_HISTORY, "There is no page to go " + go.go() + " to.");
    context.step().noteInput();
    settler.await();
    return new PageResult.Went(go);
  }
}
