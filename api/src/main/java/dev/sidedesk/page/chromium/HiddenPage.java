package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.StepScope;
import dev.sidedesk.base.Text;
import dev.sidedesk.page.engine.Injected;
import java.util.concurrent.CompletableFuture;

/**
 * A page of no tab, whose empty documents reach an origin's storage with no request to any server.
 * It throws {@link CommandError}s.
 */
final class HiddenPage implements AutoCloseable {
  private static final double SECONDS = 30;
  private final Browser browser;
  private final BrowserContext.NewPage page;
  private volatile String address = "";

  HiddenPage(BrowserContext context) {
    browser = context.browser();
    page = await(context.newPage());
  }

  private <T> T await(CompletableFuture<T> answer) {
    return Pipe.await(answer, StepScope.deadline(SECONDS), browser::hasEnded)
        .orElseThrow(() ->
            new CommandError(
                "a look at storage",
                browser.hasEnded() ? CommandError.ABANDONED : CommandError.LATE));
  }

  private JsonNode ask(String method, ObjectNode params) {
    return await(browser.pipe().ask(page.session(), method, params));
  }

  /** Calls a function of the storage bundle at an origin, and gives what it resolves to. */
  JsonNode call(String origin, String function, ObjectNode argument) {
    if (address.isEmpty()) {
      ask("Runtime.runIfWaitingForDebugger", Json.object());
      ask("Network.enable", Json.object());
      ask("Network.setBypassServiceWorker", Json.object().put("bypass", true));
      ask("Fetch.enable", Json.object());
    }
    address = origin + "/.sidedesk-storage";
    if (ask("Page.navigate", Json.object().put("url", address)).get("errorText")
        instanceof JsonNode error) throw new CommandError("Page.navigate", error.asText());
    JsonNode answer =
        ask(
            "Runtime.evaluate",
            Json.object()
                .put(
                    "expression",
                    Text.resource(Injected.class, "storage.js")
                        + ";bundle."
                        + function
                        + "("
                        + Json.write(argument.put("origin", origin))
                        + ")")
                .put("awaitPromise", true)
                .put("returnByValue", true));
    if (answer.has("exceptionDetails"))
      throw new CommandError(
          function, Text.line(answer.at("/exceptionDetails/exception/description").asText(), 200));
    return answer.at("/result/value");
  }

  /** Answers the page's request. Failing an upgrade to https has Chromium fall back. */
  void paused(String session, JsonNode event) {
    if (!session.equals(page.session())) return;
    ObjectNode order = Json.object().put("requestId", event.path("requestId").asText());
    boolean wanted = event.at("/request/url").asText().equals(address);
    if (wanted)
      order
          .put("responseCode", 200)
          .put("body", "")
          .putArray("responseHeaders")
          .addObject()
          .put("name", "Content-Type")
          .put("value", "text/html");
    else order.put("errorReason", "ConnectionRefused");
    var _ =
        browser.pipe().ask(session, wanted ? "Fetch.fulfillRequest" : "Fetch.failRequest", order);
  }

  @Override
  public void close() {
    browser.tell("Target.closeTarget", Json.object().put("targetId", page.target()));
  }
}
