package dev.sidedesk.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.WithDesk;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A tab stays on WebView for as long as that is right for it. */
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
        site.html(
            "/",
            "<p id=p>starting</p><script>(async () => { "
                + use
                + "; p.textContent = 'works' })()</script>");
    var reply =
        agent
            .call("`action`:`open`,`url`:%s,`wait_for`:`works`,`timeout`:15", page)
            .ok()
            .says("is on Chromium, since this site needs")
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
  void aMoveRepeatsNoRequestAndCarriesCookiesAndStorage() {
    List<String> asked = new CopyOnWriteArrayList<>();
    for (String path : List.of("/app", "/app.js", "/visit"))
      site.on(
          path,
          exchange -> {
            asked.add(exchange.getRequestMethod() + " " + path);
            String body =
                path.equals("/app")
                    ? "<p id=p></p><script src=/app.js></script>"
                    : path.equals("/visit")
                        ? "first"
                        : "once = sessionStorage.once; delete sessionStorage.once; localStorage.runs++; fetch('/visit', {method: 'POST'}).then(r => r.text()).then(t => { "
                            + WASM
                            + "; p.textContent = [t, once, localStorage.runs, document.cookie] })";
            Site.send(
                exchange,
                200,
                path.endsWith("js") ? "text/javascript" : "text/html",
                body.getBytes(UTF_8),
                "Set-Cookie",
                "who=ada; Path=/");
          });
    agent
        .open(
            site.html(
                "/start",
                "<form method=post action=/app><button>Go</button></form><script>sessionStorage.once = 'state'; localStorage.runs = 0</script>"))
        .ok();
    agent.click("e1").ok().says("is on Chromium", "first,state,1,who=ada");
    assertThat(asked).containsExactly("POST /app", "GET /app.js", "POST /visit");
    agent.act("`log`:`network`").says("/visit");
    assertThat(agent.script("localStorage.runs = 7; location.href = '/start'; 1")).isEqualTo("1");
    agent.act("`script`:`localStorage.late = 1; sessionStorage.tab = 2`").ok();
    agent
        .act("`engine`:`webview`,`script`:`[localStorage.late, sessionStorage.tab]`")
        .says("[\"1\",\"2\"]");
  }

  @Test
  void aLateNeedFailsItsCallAndTheOriginIsRemembered() {
    String page =
        site.html(
            "/",
            "<button onclick=\"localStorage.clicks = ++clicks; "
                + WASM
                + "; textContent = 'Done'\">Go</button><script>clicks = +(localStorage.clicks ?? 0)</script>");
    agent.open(page).ok();
    agent.click("e1").failed("wrong_engine").says("WebAssembly", "reload");
    assertThat(agent.act("`go`:`reload`").ok().get("engine")).isEqualTo("chromium");
    assertThat(agent.script("clicks")).isEqualTo("1");
    assertThat(agent.open(page).says("is on Chromium").get("engine")).isEqualTo("chromium");
    assertThat(agent.open(site.otherSite("/")).get("engine")).isEqualTo("webview");
    agent.engine = "webview";
    agent.open(page).ok();
    assertThat(agent.on("w4", "`click`:`text=Go`").ok().says("no fault of the app").get("engine"))
        .isEqualTo("webview");
  }

  @Test
  void whatWouldNotBeDrawnAndAPhoneMoveItToo() {
    agent
        .page(
            "<div style='width:99px;height:99px;background:conic-gradient(red 0 30%, blue 0)'></div>")
        .says("needs conic gradients");
    site.on("/a.avif", exchange -> Site.send(exchange, 200, "image/avif", new byte[9]));
    agent.open(site.html("/", "<img src=/a.avif>")).says("needs AVIF");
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
      own.env.put("SIDEDESK_ENGINE", " Chromium");
      assertThat(own.run("open", page).out()).contains("no_engine");
      own.env.put("SIDEDESK_ENGINE", "gecko");
      assertThat(own.run("open", page).out()).contains("bad_setting", "auto, webview or chromium");
    }
  }

  @Test
  void anOriginThatStalledWebViewStartsOnChromium() {
    String page =
        site.html(
            "/",
            "<button onclick='for (const end = Date.now() + 6500; Date.now() < end; );'>Work</button>");
    agent.open(page).ok();
    agent.click("e1").ok();
    agent.open(page).says("is on Chromium, since this site ran a script");
  }
}
