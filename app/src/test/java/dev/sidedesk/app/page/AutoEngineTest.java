package dev.sidedesk.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.SocketServer;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.WithDesk;
import dev.sidedesk.client.Spawn;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Under auto an address opens on Chromium, and a project file on WebView for as long as that is
 * right for it.
 */
class AutoEngineTest extends WithDesk {
  private static final String WASM =
      "new WebAssembly.Module(new Uint8Array([0,97,115,109,1,0,0,0]))";

  @BeforeEach
  void useTheDefault() {
    agent.engine = "auto";
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        WASM,
        "await crypto.subtle.digest('SHA-256', new Uint8Array(1))",
        "indexedDB.open('a')",
        "const gl = document.createElement('canvas').getContext('webgl'); gl.clearColor(0, 0, 0, 1)",
        "new SharedWorker('data:text/javascript,')",
        "try { indexedDB.open('a') } catch (e) { p.textContent = e.message; return }",
        "if (!('serviceWorker' in navigator)) return p.textContent = 'Service workers are not supported here.'",
        "await new Promise(go => new Worker(URL.createObjectURL(new Blob(['postMessage(WebAssembly.Module.name)']))).onmessage = go)"
      })
  void aPageThatFailsForWantOfSomethingMoves(String use) {
    String page =
        file(
            "index.html",
            "<p id=p>starting</p><script>(async () => { "
                + use
                + "; p.textContent = 'works' })()</script>");
    var reply =
        agent
            .call("`action`:`open`,`url`:%s,`wait_for`:`works`,`timeout`:15", page)
            .ok()
            .says("is on Chromium, since this page needs")
            .omits("The page said");
    assertThat(reply.get("engine")).isEqualTo("chromium");
  }

  @Test
  void aFeatureTestOrABugOfThePagesOwnIsNoReason() {
    var reply =
        agent
            .page(
                """
                <p id=p></p><script>for (const name of Object.getOwnPropertyNames(window)) try { window[name] } catch {}
                try { new WebAssembly.Module() } catch {}
                if ('indexedDB' in window) indexedDB.open('a');
                if ('serviceWorker' in navigator || crypto.subtle || document.createElement('canvas').getContext('webgl')) throw 'has it';
                p.textContent = 'WebGL is not available, using the fallback';
                window.cart.total</script>\
                """)
            .says("cart.total")
            .omits("lacks", "Chromium", "has it");
    assertThat(reply.get("engine")).isEqualTo("webview");
  }

  @Test
  void whatWouldNotBeDrawnAndAPhoneMoveItToo() {
    agent
        .page(
            "<div style='width:99px;height:99px;background:conic-gradient(red 0 30%, blue 0)'></div>")
        .says("needs conic gradients");
    site.on("/a.avif", exchange -> Site.send(exchange, 200, "image/avif", new byte[9]));
    agent.page("<img src=" + site.url("/a.avif") + ">").says("needs AVIF");
    assertThat(
            agent
                .call("`action`:`open`,`url`:`about:blank`,`mobile`:true,`timeout`:60")
                .ok()
                .get("engine"))
        .isEqualTo("chromium");
  }

  @Test
  void theDefaultIsASettingAndWithNoChromiumTheEngineIsBlamed() throws IOException {
    String page = site.html("/", "<script>" + WASM + "</script>");
    try (TestDesk own = new TestDesk("SIDEDESK_CHROMIUM", "/nowhere")) {
      assertThat(own.run("open", page).out()).contains("no fault of the app", "Install Chromium");
      own.env.put("SIDEDESK_CHROMIUM", "/bin/false");
      assertThat(own.run("open", site.html("/plain", "<h1>Plain")).out())
          .contains("The page is on WebView", "heading \"Plain\"");
      own.env.put("SIDEDESK_CHROMIUM", "/nowhere");
      own.env.put("SIDEDESK_ENGINE", " Chromium");
      assertThat(own.run("open", page).out()).contains("no_engine");
      own.env.put("SIDEDESK_ENGINE", "gecko");
      assertThat(own.run("open", page).out()).contains("bad_setting", "auto, webview or chromium");
    }
  }

  @Test
  void eachEnteredAddressChoosesItsEngineAndHistoryCrosses() {
    List<String> agents = new CopyOnWriteArrayList<>();
    site.on(
        "/app",
        exchange -> {
          agents.add(exchange.getRequestHeaders().getFirst("User-Agent"));
          Site.send(exchange, 200, "text/html", "<h1>Served".getBytes(UTF_8));
        });
    String file =
        file(
            "index.html",
            "<h1>File</h1><script>onbeforeunload = (e) => { if (window.unsaved) e.preventDefault() }</script>");
    assertThat(agent.open(site.url("/app")).ok().get("engine")).isEqualTo("chromium");
    assertThat(agents).singleElement().asString().contains("Chrome/");
    assertThat(agent.act("`url`:%s", file).ok().says("File").get("engine")).isEqualTo("webview");
    assertThat(agent.act("`go`:`back`").ok().says("Served").get("engine")).isEqualTo("chromium");
    agent.act("`go`:`back`").failed("no_history");
    assertThat(agent.act("`go`:`forward`").ok().says("File").get("engine")).isEqualTo("webview");
    agent.script("unsaved = true");
    agent.act("`url`:%s,`dialog`:`dismiss`", site.url("/app")).failed("blocked");
    assertThat(agent.act("`url`:%s", site.url("/app")).ok().get("engine")).isEqualTo("chromium");
    assertThat(agent.act("`url`:%s,`engine`:`webview`", site.url("/app")).ok().get("engine"))
        .isEqualTo("webview");
    assertThat(agent.act("`url`:%s", site.url("/app")).ok().get("engine")).isEqualTo("webview");
  }

  @Test
  void whatSitesStoredOnWebViewComesAlongOnce() {
    String page = site.html("/", "<p>Shop");
    agent.engine = "webview";
    for (String address : List.of(page, site.otherSite("/"))) {
      String tab = agent.open(address).ok().get("tab");
      agent
          .on(
              tab,
              "`script`:%s",
              "localStorage.user = location.hostname; localStorage.setItem('__proto__', 'é'); document.cookie = 'who=ada'")
          .ok();
    }
    agent.engine = "auto";
    agent.tab = agent.open(page).ok().get("tab");
    String look =
        "[localStorage.user == location.hostname, localStorage.getItem('__proto__'), document.cookie]";
    assertThat(agent.script(look)).isEqualTo("[true,'é','who=ada']");
    agent
        .act(
            "`script`:%s,`wait_url`:%s",
            "localStorage.clear(); location = '" + site.otherSite("/") + "'", site.otherSite("/"))
        .ok();
    assertThat(agent.script(look)).isEqualTo("[true,'é','who=ada']");
    agent.tab = agent.open(page).ok().get("tab");
    assertThat(agent.script("localStorage.length")).isEqualTo("0");
  }

  @Test
  void aMovedFileFindsItsStorageAsItWasAndKeepsWhatItStoredOnChromium() {
    file(
        "app.html",
        "<p id=p></p><script>once = sessionStorage.once; delete sessionStorage.once; localStorage.runs++; "
            + WASM
            + "; p.textContent = [once, localStorage.runs]</script>");
    agent.page(
        "<a href=app.html>Go</a><script>sessionStorage.once = 'state'; localStorage.runs = 0</script>");
    agent.click("e1").ok().says("is on Chromium", "state,1");
    agent.open("app.html").ok().says("is on Chromium", ",2");
    agent.act("`script`:`localStorage.late = 1; sessionStorage.tab = 2`").ok();
    agent
        .act("`engine`:`webview`,`script`:`[localStorage.late, sessionStorage.tab]`")
        .says("[\"1\",\"2\"]");
  }

  @Test
  void aFileThatHasWrittenIsNotRunAgain() {
    AtomicInteger orders = new AtomicInteger();
    site.on(
        "/order",
        exchange -> {
          orders.incrementAndGet();
          Site.send(exchange, 200, "text/plain", new byte[1], "Access-Control-Allow-Origin", "*");
        });
    String order = "fetch('" + site.url("/order") + "?' + Math.random(), {method: 'POST'})";
    agent
        .open(file("first.html", "<script>" + order + ".then(() => indexedDB.open('a'))</script>"))
        .failed("wrong_engine")
        .says("IndexedDB", "not run again");
    assertThat(orders).hasValue(1);
  }

  @Test
  void aFileThatHasSentOnASocketIsNotRunAgain() {
    String port = SocketServer.start(agent);
    agent
        .call(
            "`action`:`open`,`wait_for`:`never`,`url`:%s",
            file(
                "chat.html",
                "<script>ws = new WebSocket('ws://127.0.0.1:"
                    + port
                    + "'); ws.onopen = () => ws.send('hi'); ws.onmessage = (e) => e.data == 'hi' && indexedDB.open('a')</script>"))
        .failed("wrong_engine")
        .says("not run again");
  }

  @Test
  void aLateNeedFailsItsCallAndNothingIsRemembered() {
    String page =
        file(
            "index.html",
            "<button onclick=\"localStorage.clicks = ++clicks; "
                + WASM
                + "; textContent = 'Done'\">Go</button><script>clicks = +(localStorage.clicks ?? 0)</script>");
    agent.open(page).ok();
    agent.click("e1").failed("wrong_engine").says("WebAssembly", "reload");
    assertThat(agent.act("`go`:`reload`").ok().get("engine")).isEqualTo("chromium");
    assertThat(agent.script("clicks")).isEqualTo("1");
    assertThat(agent.open(page).get("engine")).isEqualTo("webview");
    agent.engine = "webview";
    agent.open(page).ok();
    assertThat(agent.on("w3", "`click`:`text=Go`").ok().says("no fault of the app").get("engine"))
        .isEqualTo("webview");
  }

  @Test
  void aLoadThatUsesUpItsTimeoutIsNotStartedAgain() {
    AtomicInteger asked = new AtomicInteger();
    site.on(
        "/held.js",
        _ -> {
          asked.incrementAndGet();
          Spawn.pause(20_000);
        });
    agent
        .call(
            "`action`:`open`,`timeout`:1,`url`:%s",
            file(
                "index.html",
                "<script>" + WASM + "</script><script src=" + site.url("/held.js") + "></script>"))
        .failed("wrong_engine")
        .says("WebAssembly");
    assertThat(asked).hasValue(1);
  }

  private static String file(String name, String html) {
    return desk.write(name, html).toString();
  }
}
