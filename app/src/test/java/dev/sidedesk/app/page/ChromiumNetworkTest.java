package dev.sidedesk.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.WithDesk;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Chromium's requests: large ones, and those that do not come from a tab's own document. */
class ChromiumNetworkTest extends WithDesk {
  private final List<String> received = new CopyOnWriteArrayList<>();

  @Override
  protected Agent newAgent() {
    Agent joined = desk.agent();
    joined.engine = "chromium";
    return joined;
  }

  @Test
  void largeBodiesAndAFloodOfLinesPassAndAChallengeDoesNotLockTheTab() {
    site.on(
        "/count",
        exchange ->
            Site.text(
                exchange,
                200,
                "" + exchange.getRequestBody().transferTo(OutputStream.nullOutputStream())));
    site.on(
        "/locked", exchange -> Site.text(exchange, 401, "", "WWW-Authenticate", "Basic realm=x"));
    agent
        .open(
            site.html(
                "/",
                "<script>const post = (to, body) => fetch(to, {method: 'POST', body}).then(r => r.text())</script>"))
        .ok();
    assertThat(agent.script("(await fetch('/locked')).status")).isEqualTo("401");
    agent.act("`mock`:[{`url`:`/mocked`,`body`:`mock`}]").ok();
    assertThat(
            agent.script(
                "[await post('/count', new ArrayBuffer(20e6)), await post('/count', new File([new ArrayBuffer(60e6)], 'f')), await post('/mocked', new ArrayBuffer(5e6))]"))
        .isEqualTo("['20000000','60000000','mock']");
    agent.script("for (let i = 1; i <= 50000; i++) console.log('line', i)");
    agent.act("`log`:`console`").ok().says("line 49999", "line 50000");
  }

  /** A page with a function for each way to POST to /api, which gives the answer. */
  private void openSenders() {
    site.on(
        "/api",
        exchange -> {
          received.add(
              exchange.getRequestURI().getQuery()
                  + " "
                  + exchange.getRequestHeaders().getFirst("X-Added"));
          Site.text(exchange, 200, "real");
        });
    String post =
        "const post = from => fetch('/api?' + from, {method: 'POST'}).then(r => r.text(), () => 'failed');";
    Map.of(
            "/worker.js",
            "onmessage = async () => postMessage(await post('worker'))",
            "/shared.js",
            "onconnect = ({ports: [port]}) => port.onmessage = async () => port.postMessage(await post('shared'))",
            "/service.js",
            "onmessage = async ({source}) => source.postMessage(await post('service'))")
        .forEach((path, source) ->
            site.on(
                path,
                exchange ->
                    Site.send(exchange, 200, "text/javascript", (post + source).getBytes(UTF_8))));
    site.html(
        "/popup",
        "<script>"
            + post
            + "onmessage = async ({source}) => source.postMessage(await post('popup')); opener.postMessage('')</script>");
    agent
        .open(
            site.html(
                "/",
"""
<a href=/api?download download=d.txt>Save</a><script>
const ask = (to, from = to) => new Promise(done => { from.onmessage = event => done(event.data); to.postMessage('') });
const worker = new Worker('/worker.js');
const shared = new SharedWorker('/shared.js').port;
navigator.serviceWorker.register('/service.js');
let popup;
const openPopup = () => new Promise(done => { onmessage = () => done(); popup = open('/popup') });
const all = async () => [await ask(worker), await ask(shared), await ask((await navigator.serviceWorker.ready).active, navigator.serviceWorker), await ask(popup, window)].join();
onpagehide = () => navigator.sendBeacon('/api?beacon');
</script>\
"""))
        .ok();
  }

  @Test
  void rulesCoverWorkersPopupsDownloadsAndABeaconAtClose() {
    openSenders();
    agent.act("`headers`:{`X-Added`:`yes`}").ok();
    assertThat(agent.script("await openPopup(); await all()")).isEqualTo("'real,real,real,real'");
    agent.click("link \"Save\"").ok();
    TestDesk.until(() -> received.size() == 5);
    assertThat(received)
        .containsExactly("worker yes", "shared yes", "service yes", "popup yes", "download yes");
    received.clear();
    agent.act("`offline`:true").ok();
    assertThat(agent.script("await all()")).isEqualTo("'failed,failed,failed,failed'");
    agent.click("link \"Save\"");
    agent.act("`offline`:false,`mock`:[{`url`:`/api`,`body`:`mock`}]").ok();
    assertThat(agent.script("await all()")).isEqualTo("'mock,mock,mock,mock'");
    agent.on("w2", "").says("Mocked");
    agent.click("link \"Save\"").ok().says("Mocked");
    // Another tab's own requests are not covered, and its beacon shows that one at close is sent.
    agent
        .open(
            site.html(
                "/other",
                "<script>onpagehide = () => navigator.sendBeacon('/api?unmocked')</script>"))
        .ok();
    agent.call("`action`:`close`,`tabs`:[`w1`,`w3`]").ok();
    TestDesk.until(() -> !received.isEmpty());
    assertThat(received).containsExactly("unmocked null");
  }

  @Test
  void rulesComeAndGoAfterASharedWorkerHasEnded() {
    openSenders();
    String mock = "`mock`:[{`url`:`/api`,`body`:`mock`}]";
    assertThat(agent.script("await ask(shared)")).isEqualTo("'real'");
    agent.act(mock).ok();
    String plain = site.html("/plain", "Plain");
    for (int round = 0; round < 3; round++) {
      agent.act("`url`:%s", plain).ok();
      agent.act("`mock`:[]").ok();
      agent.act(mock).ok().omits("ended unexpectedly");
    }
    agent.act("`url`:%s", site.url("/")).ok();
    assertThat(agent.script("await ask(shared)")).isEqualTo("'mock'");
  }

  @Test
  void rulesCoverWebSockets() {
    site.on(
        "/ws",
        exchange -> {
          received.add(
              exchange.getRequestURI().getQuery()
                  + " "
                  + exchange.getRequestHeaders().getFirst("X-Added")
                  + " "
                  + exchange.getRequestHeaders().getFirst("Cookie"));
          Site.text(exchange, 400, "");
        });
    agent
        .open(
            site.html(
                "/",
"""
<script>
const Early = WebSocket;
const connect = name => new Promise(done => { const socket = new Early('/ws?' + name); socket.onclose = () => done(socket instanceof WebSocket) });
            const inWorker = name => new Promise(done => {
              const source = `new WebSocket('ws://${location.host}/ws?${name}').onclose = () => postMessage(0)`;
              new Worker(URL.createObjectURL(new Blob([source]))).onmessage = () => done();
            });
</script>\
"""))
        .ok();
    assertThat(agent.script("await connect('plain')")).isEqualTo("true");
    agent.act("`headers`:{`X-Added`:`yes`}").ok();
    assertThat(agent.script("document.cookie = 'fresh=1'; await connect('added')"))
        .isEqualTo("true");
    agent.act("`go`:`reload`,`script`:`await connect('reloaded')`").ok();
    agent
        .act("`mock`:[{`url`:`/ws`,`fail`:true}],`script`:`await connect('mocked')`")
        .ok()
        .says("Mocked");
    agent.act("`script`:`await inWorker('mocked')`").ok().says("worker's WebSocket");
    agent
        .act(
            "`mock`:[],`headers`:{},`offline`:true,`script`:`await connect('offline'); await inWorker('offline')`")
        .ok();
    agent.act("`offline`:false,`script`:`await connect('lifted'); await inWorker('worker')`").ok();
    assertThat(received)
        .containsExactly(
            "plain null null",
            "added yes fresh=1",
            "reloaded yes fresh=1",
            "lifted null fresh=1",
            "worker null fresh=1");
  }

  @Test
  void theLastTabsBeaconIsMockedToo() {
    site.on(
        "/api",
        exchange -> {
          received.add(exchange.getRequestURI().getQuery());
          Site.text(exchange, 200, "");
        });
    agent
        .open(
            site.html(
                "/", "<script>onpagehide = () => navigator.sendBeacon('/api?beacon')</script>"))
        .ok();
    agent.act("`mock`:[{`url`:`/api`,`body`:`mock`,`delay`:30}]").ok();
    // The close returns once the browser has ended.
    agent.call("`action`:`close`,`tab`:`w1`").ok();
    assertThat(received).isEmpty();
  }
}
