package dev.sidedesk.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.OnBothEngines;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.base.Json;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Mocks, {@code offline} and {@code headers} cover all that a tab causes. */
class MockReachTest extends OnBothEngines {
  private final List<String> received = new CopyOnWriteArrayList<>();

  /** Opens a page whose {@code all()} sends to /pay in every way that the engine has. */
  private void open() {
    site.on(
        "/pay",
        exchange -> {
          received.add(
              exchange.getRequestURI().getQuery()
                  + " "
                  + exchange.getRequestHeaders().getFirst("X-Trial"));
          Site.text(exchange, 200, "paid");
        });
    site.on(
        "/worker.js",
        exchange ->
            Site.send(
                exchange,
                200,
                "text/javascript",
                """
                const pay = (port, from) => fetch('/pay?' + from, {method: 'POST'}).catch(() => {})
                  .then(() => from !== 'worker' && new Promise((done) => (new WebSocket(origin.replace('http', 'ws') + '/pay?socket-' + from).onclose = done)))
                  .then(() => port.postMessage(1));
                onconnect = ({ports: [port]}) => (port.onmessage = () => pay(port, 'shared'));
                onmessage = ({source}) => pay(source ?? self, source ? 'service' : 'worker');\
                """
                    .getBytes(UTF_8)));
    agent
        .open(
            site.html(
                "/",
                """
                <form method=post action=/pay?popup target=_blank><button>Popup</button></form><a download href=/pay?download>Download</a>
                <script>const ports = [new Worker('/worker.js')];
                if (window.SharedWorker) ports.push(new SharedWorker('/worker.js').port);
                ready = navigator.serviceWorker?.register('/worker.js').then(() => navigator.serviceWorker.ready);
                const answered = (from, to) => new Promise((done) => { from.onmessage = done; to.postMessage(1) });
                all = async () => { for (const port of ports) await answered(port, port);
                  if (ready) await answered(navigator.serviceWorker, (await ready).active);
                  await new Promise((done) => (new WebSocket(origin.replace('http', 'ws') + '/pay?socket').onclose = done)) };
                onpagehide = () => navigator.sendBeacon('/pay?beacon')</script>\
                """))
        .ok();
    agent.script("Promise.resolve(ready).then(() => 1)");
  }

  private void useAndClose() {
    agent.script("all()");
    agent.click("link \"Download\"");
    agent.click("button \"Popup\"");
    agent.call("`action`:`close`,`tabs`:" + Json.array(agent.tabs())).ok();
    // Whatever was sent has arrived before a later request is answered.
    agent.open(site.html("/after", "After")).ok();
  }

  @ParameterizedTest
  @ValueSource(strings = {"`mock`:[{`url`:`/pay`,`body`:`mocked`}]", "`offline`:true"})
  void nothingReachesTheServer(String cover) {
    open();
    agent.act(cover).ok();
    useAndClose();
    assertThat(received).isEmpty();
  }

  @Test
  void aWorkerThatStartsLaterIsCoveredUntilTheMockIsLifted() {
    open();
    agent.act("`mock`:[{`url`:`/pay`,`body`:`mocked`}]").ok();
    // Another origin has workers of its own.
    agent.act("`url`:%s", site.url("/").replace("//", "//other.")).ok();
    agent.script("all()");
    assertThat(received).isEmpty();
    agent.act("`mock`:[]").ok();
    agent.script("all()");
    assertThat(received).contains("worker null", "socket null");
    if (engine.equals("chromium"))
      assertThat(received).contains("socket-shared null", "socket-service null");
  }

  @Test
  void aWorkerThatRunsAlreadyIsCoveredWhenATabWithAMockComesToIt() {
    open();
    agent.open(site.html("/elsewhere", "Elsewhere").replace("//", "//other.")).ok();
    agent.act("`mock`:[{`url`:`/pay`,`body`:`mocked`}]").ok();
    agent.act("`url`:%s", site.url("/")).ok();
    agent.script("all()");
    assertThat(received).isEmpty();
  }

  @Test
  void everyRequestHasTheHeaders() {
    open();
    agent.act("`headers`:{`X-Trial`:`on`}").ok();
    useAndClose();
    assertThat(received)
        .contains("worker on", "socket on", "download on", "popup on")
        .allMatch(each -> each.endsWith(" on"));
  }

  @Test
  void theyOutlastARestart() {
    site.on(
        "/pay",
        exchange -> {
          received.add(exchange.getRequestHeaders().getFirst("X-Trial"));
          Site.text(exchange, 200, "paid");
        });
    String page = site.html("/", "Shop");
    agent.open(page).ok();
    agent
        .act(
            "`mock`:[{`url`:`/pay?mocked`,`body`:{`token`:`a \\`b\\``}}],`headers`:{`X-Trial`:`on & \\`on\\``}")
        .ok();
    agent.open(page).ok();
    agent.on("w2", "`offline`:true").ok();
    agent.close();
    desk.kill();
    agent = desk.agent(agent.owner);
    assertThat(
            agent.script(
                "fetch('/pay').then(() => fetch('/pay?mocked')).then((answer) => answer.json()).then(({token}) => token.length)"))
        .isEqualTo("5");
    agent.on("w2", "`url`:%s", site.url("/pay")).failed("load_failed");
    assertThat(received).containsExactly("on & \"on\"");
  }
}
