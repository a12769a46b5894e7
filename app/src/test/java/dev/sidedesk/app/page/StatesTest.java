package dev.sidedesk.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.OnBothEngines;
import dev.sidedesk.app.harness.Site;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Mocks, added headers, sessions, resets, the filtered log and kept pictures. */
class StatesTest extends OnBothEngines {
  private static final String ASK =
      "await fetch(%s, {method: '%s', headers: {'x-own': '1'}}).then(async (r) => r.status + ' ' + await r.text(), () => 'failed')";

  private String ask(String method, String url) {
    return agent.script(ASK.formatted("'" + url + "'", method));
  }

  @Test
  void mocksAnswerOutlastNavigationAndAreAlwaysMarked() {
    site.on("/api", exchange -> Site.text(exchange, 200, "real"));
    agent.open(site.html("/", "<p>Shop")).ok();
    agent
        .act(
            "`mock`:[{`url`:`/api/cart`,`method`:`post`,`status`:500,`body`:{`error`:`full`},`times`:1},{`url`:`*/api/*/gone`,`fail`:true},{`url`:`/api/slow`,`delay`:0.05},{`url`:`/elsewhere`,`body`:`far`}],`go`:`reload`")
        .ok()
        .omits("Mocked");
    assertThat(ask("GET", "/api/cart")).isEqualTo("'200 real'");
    agent
        .act("`script`:%s", ASK.formatted("'/api/cart'", "POST"))
        .ok()
        .says("full", "Mocked, not the server's: POST", "500 (mocked)");
    assertThat(ask("POST", "/api/cart")).isEqualTo("'200 real'");
    assertThat(ask("GET", "/api/x/gone?y")).isEqualTo("'failed'");
    assertThat(ask("GET", "/api/slow")).isEqualTo("'200 real'");
    assertThat(ask("PUT", site.otherSite("/elsewhere"))).isEqualTo("'200 far'");
    assertThat(agent.act("`mock`:[]").ok().get("mocked")).isEqualTo("true");
    agent.screenshot("").says("Mocked");
    agent.act("`log`:`network`,`find`:`CART`").says("GET", "(mocked)").omits("/api/slow → 200");
    agent.act("`go`:`reload`").omits("Mocked");
    assertThat(ask("GET", "/api/x/gone")).isEqualTo("'200 real'");
    agent
        .act("`mock`:{`url`:`/next`,`body`:`<h1>Made up`},`url`:%s", site.url("/next"))
        .ok()
        .says("Made up", "Mocked");
  }

  @Test
  void badStatesAreRefusedBeforeAnythingRuns() {
    agent.page("<p>A");
    agent.act("`mock`:[{`status`:500}]").failed("malformed").says("item 1", "\"url\" is missing");
    agent
        .act("`mock`:[{`url`:`a`,`staus`:500}]")
        .failed("malformed")
        .says("Did you mean \"status\"");
    agent.act("`mock`:[{`url`:`a`,`fail`:true,`status`:500}]").failed("malformed");
    agent.act("`mock`:`/api`").failed("malformed").says("A rule is an object");
    agent.act("`headers`:{`a b`:`c`}").failed("malformed");
    agent.act("`headers`:{`a`:`c\\r\\nd: e`}").failed("malformed");
    agent.act("`reset`:`soon`").failed("malformed");
    agent.call("`action`:`open`,`url`:`about:blank`,`session`:`../x`").failed("malformed");
    agent.call("`action`:`open`,`command`:`cat`,`session`:`a`").failed("wrong_kind");
    agent.screenshot("`out`:`a.gif`").failed("malformed");
    agent.screenshot("`compare`:`never`").failed("not_found");
  }

  @Test
  void headersGoToTheOwnOriginAlone() {
    site.on(
        "/echo",
        exchange ->
            Site.text(
                exchange,
                200,
                "" + exchange.getRequestHeaders().getFirst("X-Tenant"),
                "Access-Control-Allow-Origin",
                "*",
                "Access-Control-Allow-Headers",
                "*"));
    site.on("/away", exchange -> Site.text(exchange, 302, "", "Location", site.otherSite("/echo")));
    agent
        .call(
            "`action`:`open`,`engine`:%s,`url`:%s,`headers`:{`X-Tenant`:`acme`}",
            engine, site.url("/echo"))
        .ok()
        .says("acme");
    assertThat(ask("GET", site.otherSite("/echo"))).isEqualTo("'200 null'");
    agent.act("`url`:%s", site.url("/away")).says("null").omits("acme");
    agent.act("`headers`:{},`url`:%s", site.url("/echo")).says("null");
  }

  @Test
  void aSessionIsAnotherUserAndAResetSignsOut() {
    String url =
        site.html(
            "/",
            "<script>document.write('is ' + (document.cookie || 'nobody') + ' ' + localStorage.n); addEventListener('pagehide', () => { if (window.n) localStorage.n = n })</script>");
    String signIn = "`script`:`document.cookie = 'u=ada'; localStorage.n = window.n = 1`";
    agent.open(url);
    agent.act(signIn).ok();
    agent
        .call("`action`:`open`,`engine`:%s,`url`:%s,`session`:`bob`", engine, url)
        .ok()
        .says("is nobody undefined");
    agent.on("w2", signIn.replace("ada", "bob")).ok();
    agent.call("`action`:`list`").says("(session bob)");
    agent.act("`reset`:true").ok().says("is nobody undefined");
    agent.on("w2", "`go`:`reload`").says("is u=bob 1");
  }

  @Test
  void theNetworkLogFoldsModules() {
    site.on("/m", exchange -> Site.send(exchange, 200, "text/javascript", "1".getBytes(UTF_8)));
    agent.open(
        site.html(
            "/",
            IntStream.range(0, 9)
                .mapToObj(i -> "<script src=/m" + i + ".js></script>")
                .collect(Collectors.joining())));
    agent.act("`log`:`network`").says("9 scripts, styles and fonts").omits("m3.js");
    agent.act("`log`:`network`,`find`:`m3`").says("m3.js").omits("m4.js");
  }

  @Test
  void aPictureIsComparedByRegionAndWrittenOut() throws IOException {
    agent.page("<h1>Shop</h1><button style='border:0'>Buy</button>");
    agent.screenshot("`name`:`before`").ok();
    assertThat(agent.screenshot("`compare`:`before`").says("Nothing differs").get("changed"))
        .isEqualTo("0.0");
    agent.script("document.querySelector('button').style.background = 'red'");
    assertThat(
            agent
                .screenshot("`compare`:`before`")
                .says("in e1 button \"Buy\"")
                .json()
                .path("changed")
                .asDouble())
        .isBetween(0.0002, 0.002);
    for (String name : List.of("out/a.png", "a.JPG")) {
      assertThat(desk.run("shot", "w1", "--out", name, "--as", agent.owner).exit()).isZero();
      assertThat(javax.imageio.ImageIO.read(desk.project.resolve(name).toFile()).getWidth())
          .isEqualTo(1280);
    }
  }
}
