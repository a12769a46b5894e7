package dev.sidedesk.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.call.operation.Mock;
import dev.sidedesk.call.operation.Navigate;
import dev.sidedesk.call.operation.SetHeaders;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.engine.SeparateStorage;
import dev.sidedesk.page.handler.ActionSettler;
import dev.sidedesk.page.handler.PageContext;
import dev.sidedesk.page.handler.PageResult;
import dev.sidedesk.page.host.EngineHost;
import dev.sidedesk.page.state.PageState;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.StepContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;

/** Puts a page in a state on demand: mocked, with added headers, or signed out. */
record PageStates(EngineHost host, PageContext context) {
  PageResult mock(Mock mock) {
    List<Mock.Rule> rules =
        new Mock((ArrayNode) Json.mapValues(mock.mock(), this::revealIfAble)).rules();
    context.page().traffic().mocks().set(rules);
    host.saveNow();
    return new PageResult.Mocked(rules.size());
  }

  /**
   * A mock's token is mostly made up, so where a flow's secret cannot be had its placeholder
   * serves.
   */
  private String revealIfAble(String text) {
    try {
      return text.contains("{{") ? context.step().revealInFlow(text, address()) : text;
    } catch (Failure unavailable) {
      return text;
    }
  }

  /** The address that the step leads to, or else the tab's. */
  private String address() {
    StepContext step = context.step();
    return step.step()
        .find(Navigate.class)
        .map(navigate -> context.page().network().resolve(navigate.url(), step.caller()))
        .orElse(context.page().document().address());
  }

  PageResult setHeaders(SetHeaders wanted) {
    StepContext step = context.step();
    if (!(HttpUrl.parse(address()) instanceof HttpUrl url))
      throw new Failure(
          ErrorCode.BAD_URL, "The tab has no origin to add headers for. Give \"url\" with them.");
    Map<String, String> headers = Json.textMap(wanted.headers());
    headers.replaceAll((_, value) -> step.reveal(value, url.host() + ":" + url.port()));
    context.page().traffic().mocks().setHeaders(url, headers);
    host.saveNow();
    return new PageResult.HeadersAdded(
        List.copyOf(headers.keySet()), url.host() + ":" + url.port());
  }

  PageResult reset() {
    PageEngine engine = host.frames().engine();
    Optional<SeparateStorage> storage = engine.capability(SeparateStorage.class);
    String address = context.page().document().url;
    storage.ifPresent(SeparateStorage::syncCookies);
    context.page().network().cookies().clear();
    storage.ifPresent(SeparateStorage::syncCookies);
    if (HttpUrl.parse(address) != null)
      storage.ifPresent(own -> own.clearDatabases(address.replaceFirst("(?<=[^/])/(?!/).*", "")));
    // In the next document, since this one may save its state again as it is left.
    host.seed("if (window === top) { localStorage.clear(); sessionStorage.clear(); }\n");
    ActionSettler settler = context.beginAction();
    if (context.page().answersForm()) engine.load(address.replaceFirst("#.*", ""));
    else if (HttpUrl.parse(address) != null) engine.reload();
    settler.await();
    return new PageResult.SignedOut();
  }

  /** No reply may pass a mock's answer off as the server's. */
  static void sayMocked(PageState page, Call call) {
    List<String> mocked = page.traffic().mocked(call.started());
    if (mocked.isEmpty()) return;
    call.reply().fields().put("mocked", true);
    call.reply()
        .say(
            "Mocked, not the server's: "
                + page.network()
                    .shown(
                        String.join(
                            "; ", mocked.subList(Math.max(0, mocked.size() - 3), mocked.size())))
                + (mocked.size() > 3 ? "; and " + (mocked.size() - 3) + " more." : "."));
  }
}
