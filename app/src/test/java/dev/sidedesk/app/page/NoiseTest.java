package dev.sidedesk.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.WithSharedBrowser;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A reply holds only what is true and matters. */
class NoiseTest extends WithSharedBrowser {
  @Test
  void requestsThatFailAlikeAreOneLineOfPlainText() {
    site.on(
        "/api",
        exchange ->
            Site.send(
                exchange,
                500,
                "text/html",
                "<style>p{}</style><p>No table &#34;users&#34; &amp; no caf&eacute;"
                    .getBytes(UTF_8)));
    agent.open(site.html("/", "<p>Page")).ok();
    Agent.Got polled =
        agent
            .act("`script`:`for (let i = 0; i < 5; i++) await (await fetch('/api')).text()`")
            .ok()
            .says("500: No table \"users\" & no café (5 times)");
    assertThat(polled.text()).containsOnlyOnce("request failed");
  }

  @Test
  void onlyAnAnswerThatIsStillArrivingIsUnderWay() {
    CompletableFuture<Boolean> ended = new CompletableFuture<>();
    site.on("/save", exchange -> Site.text(exchange, 200, "saved", "Cache-Control", "no-store"));
    site.on(
        "/stream",
        exchange -> {
          exchange.getResponseHeaders().add("Content-Type", "application/x-ndjson");
          exchange.getResponseHeaders().add("Cache-Control", "no-store");
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(new byte[2000]);
          exchange.getResponseBody().flush();
          ended.join();
        });
    agent.open(site.html("/", "<p>Page")).ok();
    agent
        .act(
            "`script`:%s",
            "fetch('/save', {method: 'POST'}); fetch('/stream').then(answer => answer.text()); 0")
        .ok()
        .says("/stream, whose answer has begun")
        .omits("/save", "→ 200");
    ended.complete(true);
  }

  @Test
  void theDesksOwnRetriesAreNoFailuresOfThePage() {
    AtomicInteger loads = new AtomicInteger();
    // A server that is restarting takes the connection and drops it.
    agent
        .open(
            site.on(
                "/",
                exchange -> {
                  if (loads.incrementAndGet() == 1 || loads.get() > 8)
                    Site.send(exchange, 200, "text/html", "<p>Served".getBytes(UTF_8));
                }))
        .ok();
    desk.write("server.py", "changed = True");
    agent.act("`wait_edit`:`server.py`").ok().says("Served").omits("request failed");
    assertThat(loads).hasValueGreaterThan(8);
  }

  @Test
  void inspectLeavesOutResetsUnlessTheirPropertyIsNamed() {
    agent.page(
        """
        <style>*, ::before { margin: 0; padding: 0 } button, input:where([type=button]) { font: inherit; color: inherit; opacity: 1; border-radius: 0; background: transparent }
        button { cursor: pointer } .primary { padding: 9px }</style><button class=primary>Buy</button>\
        """);
    assertThat(
            agent
                .act("`inspect`:`e1`")
                .ok()
                .get("output")
                .lines()
                .skip(1)
                .map(line -> line.replaceFirst(":.*", "")))
        .containsExactly("padding", "cursor");
    agent.act("`inspect`:`e1`,`styles`:`padding`").says("loses: *, ::before");
  }
}
