package dev.sidedesk.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.OnBothEngines;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.SocketServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class NetworkTest extends OnBothEngines {
  private void echo() {
    site.on(
        "/echo",
        exchange ->
            Site.text(
                exchange,
                200,
                exchange.getRequestMethod()
                    + " "
                    + new String(exchange.getRequestBody().readAllBytes(), UTF_8)
                    + " cookie="
                    + exchange.getRequestHeaders().getFirst("Cookie")
                    + " from="
                    + exchange.getRequestHeaders().getFirst("Origin")
                    + exchange.getRequestHeaders().getFirst("Referer")
                    + " upgrade="
                    + exchange.getRequestHeaders().getFirst("Upgrade"),
                "Access-Control-Allow-Origin",
                "*"));
  }

  @Test
  void everyMethodKeepsItsBodyAlsoThroughARedirect() {
    echo();
    site.on("/moved", exchange -> Site.text(exchange, 308, "", "Location", "/echo"));
    agent.open(site.html("/p", "x"));
    for (String method : List.of("PATCH", "DELETE", "PUT"))
      assertThat(
              agent.script("(await fetch('/echo', {method: '" + method + "', body: 'b'})).text()"))
          .startsWith("'" + method + " b")
          .contains("upgrade=null");
    assertThat(
            agent.script("(await fetch('/moved', {method: 'POST', body: new Blob(['b'])})).text()"))
        .startsWith("'POST b");
  }

  @Test
  void projectFilesWorkAsASiteAndLeakNothing() throws IOException {
    echo();
    desk.write(
        "site/index.html",
        "<p id=p></p><script type=module>import {word} from '/lib/m.js'; p.textContent = word + await (await fetch('/data.txt')).text()</script>");
    desk.write("site/lib/m.js", "export const word = 'module '");
    desk.write("site/data.txt", "fetched");
    desk.write("site/.env", "SECRET");
    Files.createSymbolicLink(
        desk.project.resolve("site/out.txt"),
        Files.writeString(desk.scratch.resolve("outside.txt"), "SECRET"));
    agent.open("site").ok().says("module fetched").omits(".localhost");
    agent.open("site/index.html").ok().says("module fetched");
    assertThat(
            agent.script(
                "Promise.all(['/.env', '/out.txt', '/..%2f..%2foutside.txt'].map(async u => (await fetch(u)).status))"))
        .isEqualTo("[404,404,404]");
    assertThat(agent.script("fetch('file:///etc/passwd').then(() => 'read', () => 'refused')"))
        .isEqualTo("'refused'");
    assertThat(agent.script("(await fetch('" + site.url("/echo") + "')).text()"))
        .contains("from=nullnull");
    agent.open("../outside.txt").failed("outside_project");
    agent.open("absent.html").failed("no_file");
    agent.open("javascript:alert(1)").failed("bad_url");
  }

  @Test
  void aRefusedConnectionFailsAndLeavesNoTab() {
    String nobody;
    try (Site gone = new Site()) {
      nobody = "localhost:" + gone.port();
    }
    agent.open(nobody).failed("load_failed").says("connection refused");
    agent.open("localhost:6000").failed("load_failed").says("block some ports");
    assertThat(agent.page("<h1>Here</h1>").get("tab")).isEqualTo("w1");
    agent.act("`url`:%s", nobody).failed("load_failed");
  }

  @Test
  void cookiesFollowTheirRulesAndTheirOwner() {
    echo();
    String page =
        site.html(
            "/in",
            "x",
            "Set-Cookie",
            "http=1; HttpOnly",
            "Set-Cookie",
            "strict=1; SameSite=Strict",
            "Set-Cookie",
            "old=1; Max-Age=0");
    agent.open(page);
    assertThat(
            agent.script(
                "document.cookie = 'js=1'; document.cookie = 'http=2'; localStorage.setItem('k', 'v'); document.cookie"))
        .isEqualTo("'strict=1; js=1'");
    assertThat(agent.script("(await fetch('/echo')).text()"))
        .contains("cookie=http=1; strict=1; js=1");
    assertThat(agent.script("(await fetch('/echo', {credentials: 'omit'})).text()"))
        .contains("cookie=null");
    site.html(
        "/away",
        "<a href='"
            + site.url("/echo")
            + "'>Back</a><iframe src='"
            + site.url("/echo")
            + "'></iframe>");
    agent.act("`url`:%s", site.otherSite("/away")).says("cookie=null");
    agent.click("link \"Back\"").says("cookie=http=1; js=1");
    Agent other = desk.agent();
    other.engine = engine;
    other.open(site.url("/echo")).says("cookie=null");
    assertThat(other.script("[document.cookie, localStorage.getItem('k')]")).isEqualTo("['',null]");
    other.finish();
  }

  @Test
  void compressedBodiesWebpAndLocalhostNamesLoad() throws IOException {
    ByteArrayOutputStream gzip = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(gzip)) {
      out.write("zipped".getBytes(UTF_8));
    }
    site.on(
        "/gz",
        exchange ->
            Site.send(exchange, 200, "text/plain", gzip.toByteArray(), "Content-Encoding", "gzip"));
    site.on(
        "/br",
        exchange ->
            Site.send(
                exchange,
                200,
                "text/plain",
                Base64.getDecoder().decode("iwKAYnJvdGxpAw=="),
                "Content-Encoding",
                "br"));
    site.on(
        "/dot",
        exchange ->
            Site.send(
                exchange,
                200,
                "image/webp",
                Base64.getDecoder().decode("UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==")));
    agent.open(site.html("/p", "<img id=i src=/dot>").replace("localhost", "shop.localhost")).ok();
    assertThat(
            agent.script(
                "[await (await fetch('/gz')).text(), await (await fetch('/br')).text(), i.naturalWidth]"))
        .isEqualTo("['zipped','brotli',1]");
  }

  @Test
  void selfSignedHttpsWorksOnLoopback() throws Exception {
    try (Site secure = Site.secure(desk)) {
      agent.open(secure.html("/", "Over TLS")).ok().says("Over TLS");
    }
  }

  @Test
  void webSocketsAreCompleteAlsoInAFrame() {
    String port = SocketServer.start(agent);
    site.html(
        "/frame",
        """
        <p id=p></p><script>const s = new WebSocket('ws://localhost:%s', ['one', 'two']); s.binaryType = 'arraybuffer'; const seen = [];
        s.onopen = () => { seen.push(s.protocol); s.send(new Blob([new Uint8Array([1, 255])])); s.send('é'); s.send('bye'); };
        s.onmessage = e => seen.push(typeof e.data === 'string' ? e.data : new Uint8Array(e.data).join('+'));
        s.onclose = e => p.textContent = [...seen, e.code, e.reason, e.wasClean].join(' ');</script>\
        """
            .formatted(port));
    agent.open(site.html("/p", "<iframe src=/frame></iframe>", "Set-Cookie", "id=7"));
    agent
        .act("`wait_for`:`4001`")
        .ok()
        .says("two " + site.url("") + " id=7 1+255 é 4001 done true");
    assertThat(
            agent.script(
                "new Promise(r => new WebSocket('ws://localhost:1').onclose = e => r(e.code))"))
        .isEqualTo("1006");
  }

  @Test
  void anOfflineTabSendsNothingAndKnowsIt() {
    AtomicInteger asked = new AtomicInteger();
    site.on("/api", exchange -> Site.text(exchange, 200, "answer " + asked.incrementAndGet()));
    String page =
        site.html(
            "/",
            "<p id=p>Up</p><script>onoffline = ononline = () => p.textContent = 'online: ' + navigator.onLine</script>");
    String ask = "fetch('/api').then(r => r.text(), () => 'failed')";
    agent.open(page).ok();
    agent.open(page).ok();
    agent.act("`offline`:true,`wait_for`:`online: false`").ok();
    agent.act("`script`:%s", ask).says("\"failed\"", "the tab is offline");
    agent.act("`go`:`reload`").failed("load_failed").says("offline");
    agent.on("w2", "`script`:%s", ask).says("answer 1");
    agent.act("`offline`:false,`script`:%s,`wait_for`:`online: true`", ask).ok().says("answer 2");
    agent.act("`offline`:`perhaps`").failed("malformed");
  }

  @Test
  void aRequestThatWaitsBehindOthersIsNamed() {
    CompletableFuture<Boolean> released = new CompletableFuture<>();
    site.on("/held", exchange -> Site.text(exchange, 200, released.join().toString()));
    site.on("/order", exchange -> Site.text(exchange, 500, "could not save"));
    agent
        .open(
            site.html(
                "/",
                "<button onclick=\"fetch('/order', {method: 'POST'}).then(r => document.body.append(r.status))\">Order</button>"))
        .ok();
    try {
      agent.script("for (let i = 0; i < 40; i++) fetch('/held?' + i).then(r => r.text()); 1");
      agent
          .click("button \"Order\"")
          .ok()
          .says(
              engine.equals("webview") ? "4 requests open to localhost" : "/order → no answer yet");
      if (engine.equals("webview"))
        agent
            .call("`action`:`open`,`engine`:`webview`,`timeout`:0.5,`url`:%s", site.url("/"))
            .failed("timeout")
            .says("4 requests open to localhost");
    } finally {
      released.complete(true);
    }
    agent.act("`wait_for`:`500`").ok();
  }

  @Test
  void aRequestThatWaitsBehindAnotherTabsIsAwaited() {
    CompletableFuture<Boolean> released = new CompletableFuture<>();
    site.on("/held", exchange -> Site.text(exchange, 200, released.join().toString()));
    site.on("/order", exchange -> Site.text(exchange, 500, "could not save"));
    String home =
        site.html("/", "<button onclick=\"fetch('/order', {method: 'POST'})\">Order</button>");
    agent.open(home).ok();
    agent.open(home).ok();
    agent.script("for (let i = 0; i < 4; i++) fetch('/held?' + i); 1");
    var _ = released.completeOnTimeout(true, 400, TimeUnit.MILLISECONDS);
    agent.on("w1", "`click`:%s", "button \"Order\"").ok().says("→ 500");
  }
}
