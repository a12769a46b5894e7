package dev.sidedesk.app.page;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.OnBothEngines;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.base.store.Home;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The report says what is true, and only that. */
class TruthTest extends OnBothEngines {
  @Test
  void aRedirectLoopIsNamed() {
    site.on("/login", exchange -> Site.text(exchange, 302, "", "Location", "/account"));
    site.on("/account", exchange -> Site.text(exchange, 302, "", "Location", "/login"));
    agent.open(site.url("/login")).failed("load_failed").says("loop", "/login", "/account");
  }

  @Test
  void aFailedLoadIsNotTriedAgainUnasked() {
    AtomicInteger asked = new AtomicInteger();
    String loop =
        site.on(
            "/loop",
            exchange -> {
              asked.incrementAndGet();
              Site.text(exchange, 302, "", "Location", "/loop");
            });
    agent.open(site.html("/start", "<p>Start")).ok();
    Agent.Got got = agent.act("`url`:%s,`snapshot`:`full`", loop).failed("load_failed");
    assertThat(got.text().contains("still shows")).isEqualTo(got.text().contains("text \"Start\""));
    int hops = asked.get();
    // Chromium's first automatic reload would come after a second.
    agent.act("`wait_for`:`never`,`timeout`:2").failed("timeout");
    assertThat(asked).hasValue(hops);
  }

  @Test
  void aDocumentIsNeverFetchedAgainForItsSourceMap() {
    AtomicInteger asked = new AtomicInteger();
    site.on(
        "/verify",
        exchange ->
            Site.send(
                exchange,
                200,
                "text/html",
                ("<script>boom" + asked.incrementAndGet() + "()</script>").getBytes(UTF_8)));
    agent.open(site.url("/verify?token=abc")).says("boom1");
    assertThat(asked).hasValue(1);
  }

  @Test
  void aPageThatObjectsToBeingLeftIsReportedAndCanStay() {
    site.html("/next", "<h1>Next</h1>");
    agent.open(
        site.html(
            "/",
            "<input aria-label=Draft><a href=/next>Leave</a><script>onbeforeunload = e => e.preventDefault()</script>"));
    agent.type("e1", "unsaved").ok();
    agent
        .act("`url`:%s,`dialog`:`dismiss`", site.url("/next"))
        .failed("blocked")
        .says("beforeunload", "= \"unsaved\"");
    agent.act("`click`:`e2`,`dialog`:`dismiss`").failed("blocked").says("= \"unsaved\"");
    agent.click("e2").ok().says("was left anyway", "heading \"Next\"");
  }

  @Test
  void anOwnersAgentsShareOneClipboard() {
    String page = site.html("/", "<input aria-label=Text>");
    agent.open(page).ok();
    agent.act("`into`:`e1`,`type`:`by keys`,`keys`:[`Mod+A`,`Mod+C`]").ok();
    assertThat(agent.script("navigator.clipboard.readText()")).isEqualTo("'by keys'");
    agent.engine = engine.equals("webview") ? "chromium" : "webview";
    agent.open(page).ok();
    agent.on("w2", "`click`:`e1`,`keys`:[`Mod+V`]").says("= \"by keys\"");
    agent.on("w2", "`script`:`navigator.clipboard.writeText('by script')`").ok();
    agent.act("`keys`:[`Mod+V`]").says("= \"by script\"");
    Agent other = desk.agent();
    other.engine = engine;
    other.open(page).ok();
    other.act("`click`:`e1`,`keys`:[`Mod+V`]").ok().omits("by script");
    other.finish();
  }

  @Test
  void anAddressSignsInAndItsPasswordIsMasked() throws IOException {
    site.on(
        "/",
        exchange -> {
          boolean right =
              "Basic YWRhOm9wZW4tc2VzYW1l"
                  .equals(exchange.getRequestHeaders().getFirst("Authorization"));
          Site.text(
              exchange,
              right ? 200 : 401,
              right ? "Welcome" : "Who?",
              "WWW-Authenticate",
              "Basic realm=x");
        });

    agent
        .open(site.url("/").replace("//", "//ada:open-sesame@"))
        .ok()
        .says("Welcome")
        .omits("open-sesame", "401");
    agent.act("`url`:%s", site.url("/more")).says("Welcome");
    agent.act("`url`:%s", site.otherSite("/")).omits("Welcome");
    assertThat(Files.readString(Home.of(desk.env).owner(agent.owner).resolve("journal.jsonl")))
        .doesNotContain("open-sesame");
  }

  @Test
  void aPdfIsSavedAndAFolderGivesItsFiles() {
    site.on(
        "/bill.pdf",
        exchange -> Site.send(exchange, 200, "application/pdf", "%PDF-1.4".getBytes(UTF_8)));
    desk.write("photos/a.txt", "a");
    desk.write("photos/old/b.txt", "b");
    agent.open(
        site.html(
            "/",
            "<a href=/bill.pdf>Bill</a><input type=file id=f multiple><input type=file id=d webkitdirectory>"));
    agent.click("e1").ok().says("download complete", "bill.pdf");
    agent.act("`steps`:[{`upload`:`photos`,`into`:`e2`},{`upload`:`photos`,`into`:`e3`}]").ok();
    assertThat(agent.script("[f, d].map(i => [...i.files].map(file => file.name).sort().join())"))
        .isEqualTo("['a.txt,b.txt','a.txt,b.txt']");
  }

  @Test
  void aProjectFilesOwnEncodingWins() throws IOException {
    Files.write(
        desk.project.resolve("jp.html"),
        "<!doctype html><meta charset=Shift_JIS><p>日本語".getBytes(Charset.forName("Shift_JIS")));
    Files.write(
        desk.project.resolve("fr.html"),
        "<META HTTP-EQUIV=Content-Type CONTENT='text/html; charset=iso-8859-1'><p>été"
            .getBytes(ISO_8859_1));
    agent.open("jp.html").says("日本語");
    agent.open("fr.html").says("été");
    agent.page("<p>été").says("été");
  }

  @Test
  void whatIsNotTheAppsIsLeftOut() {
    site.on("/w.js", exchange -> Site.send(exchange, 200, "text/javascript", new byte[] {';'}));
    agent
        .open(
            site.html(
                "/",
                "<iframe sandbox srcdoc='<p>Framed'></iframe><button onclick=\"for (const k of Object.getOwnPropertyNames(window)) try { window[k] } catch {}; if (window.SharedWorker) new SharedWorker('/w.js')\">Go</button>"))
        .omits("The page said");
    agent.click("e1").ok().omits("The page said", "The desk says", "under way");
  }

  @Test
  void whatAPlanTypedIsNoEvidence() {
    site.on("/save", exchange -> Site.text(exchange, 500, "full"));
    String page =
        site.html(
            "/",
            "<input id=i aria-label=Item><button onclick=\"fetch('/save', {method: 'POST'})\">Save</button>");
    desk.write(
        "typed.json",
        Agent.json(
            "{`expect`:`Lunch`,`steps`:[{`action`:{`action`:`open`,`engine`:%s,`url`:%s,`steps`:[{`into`:`text=Item`,`type`:`Lunch`},{`click`:`text=Save`}]}}]}",
            engine, page));
    assertThat(desk.run("do", "--plan", "typed.json", "--allow", "*").out())
        .contains("Verdict: no", "outside the field", "POST", "500");
  }

  @Test
  void aSlowSynchronousRequestRestartsNothing() {
    assumeTrue(engine.equals("webview"), "only WebView shares its thread");
    CompletableFuture<Boolean> never = new CompletableFuture<>();
    site.on("/slow", _ -> never.join());
    agent.open(
        site.html(
            "/",
            "<button onclick=\"x = new XMLHttpRequest(); x.open('GET', '/slow', false); x.send()\">Go</button>"));
    ProcessHandle before = desk.desk();
    agent.click("e1").says("gives a synchronous request 7 s");
    never.complete(true);
    assertThat(desk.desk()).isEqualTo(before);
  }
}
