package dev.sidedesk.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.WithDesk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChromiumTest extends WithDesk {
  /** Adds two numbers in WebAssembly, and counts its visits in IndexedDB. */
  private static final String APP =
      """
      <p id=out>starting</p><script>(async () => {
        const bytes = [0,97,115,109,1,0,0,0,1,7,1,96,2,127,127,1,127,3,2,1,0,7,7,1,3,97,100,100,0,0,10,9,1,7,0,32,0,32,1,106,11];
        const {instance} = await WebAssembly.instantiate(new Uint8Array(bytes));
        const done = request => new Promise(resolve => request.onsuccess = () => resolve(request.result));
        const opening = indexedDB.open('app');
        opening.onupgradeneeded = () => opening.result.createObjectStore('counts');
        const store = (await done(opening)).transaction('counts', 'readwrite').objectStore('counts');
        const visits = (await done(store.get('visits')) ?? 0) + 1;
        store.put(visits, 'visits');
        store.transaction.oncomplete = () => out.textContent = `sum ${instance.exports.add(40, 2)}, visit ${visits}`;
      })()</script>\
      """;

  @Test
  void anAppThatWebViewCannotRunWorksWhereItsReportPoints() {
    agent.open(site.html("/", APP)).says("WebAssembly", "\"engine\": \"chromium\"", "starting");
    agent.act("`engine`:`chromium`,`wait_for`:`sum 42, visit 1`").ok().says("on Chromium now");
    agent.call("`action`:`close`,`tab`:`w1`").ok();
    agent
        .call(
            "`action`:`open`,`engine`:`chromium`,`url`:%s,`wait_for`:`sum 42, visit 2`",
            site.url("/"))
        .ok();
    Agent other = desk.agent();
    other
        .call(
            "`action`:`open`,`engine`:`chromium`,`url`:%s,`wait_for`:`sum 42, visit 1`",
            site.url("/"))
        .ok();
    other.finish();
  }

  @Test
  void aTabTakesItsAddressAndCookiesAcrossAndBack() {
    site.on(
        "/who",
        exchange ->
            Site.text(
                exchange,
                200,
                "cookies: "
                    + Stream.of(
                            String.valueOf(exchange.getRequestHeaders().getFirst("Cookie"))
                                .split("; "))
                        .sorted()
                        .toList()));
    agent
        .open(
            site.html(
                "/in",
                "<button>Old</button>",
                "Set-Cookie",
                "session=s1; HttpOnly; Path=/",
                "Set-Cookie",
                "doomed=1; Path=/"))
        .ok();
    agent.act("`url`:%s", site.url("/who")).ok();
    agent.act("`engine`:`chromium`").ok().says("cookies: [doomed=1, session=s1]", site.url("/who"));
    assertThat(
            agent.script(
                "document.cookie = 'doomed=; max-age=0'; document.cookie = 'made=there; max-age=600'; navigator.userAgent"))
        .contains("Chrome");
    agent.act("`click`:`e1`").failed("stale_ref");
    agent.act("`engine`:`webview`").ok().says("cookies: [made=there, session=s1]");
  }

  @Test
  void itEmulatesADarkPhoneAndWebViewSaysThatItCannotBeOne() {
    agent.page(
        "<div style='height:600px'></div><button onclick='this.textContent=`Tapped`' style='margin-left:800px'>Tap</button>");
    agent.act("`mobile`:true").failed("wrong_engine").says("chromium");
    agent.act("`engine`:`chromium`,`color_scheme`:`dark`,`mobile`:true").ok();
    String facts =
        "[matchMedia('(prefers-color-scheme: dark)').matches, screen.width, /Mobile/.test(navigator.userAgent), navigator.maxTouchPoints > 0]";
    assertThat(agent.script(facts)).isEqualTo("[true,390,true,true]");
    agent.click("button \"Tap\"").ok().says("Tapped");
    agent.call("`action`:`screenshot`,`tab`:`w1`,`full`:true").ok().says("(980x");
    agent.act("`color_scheme`:`light`,`mobile`:false").ok();
    assertThat(agent.script(facts)).isEqualTo("[false,1920,false,false]");
  }

  @Test
  void aCrashedBrowserIsReportedAndStartedAgain() {
    agent.engine = "chromium";
    agent
        .open(
            site.html(
                "/",
                "<script>document.write('<p>had ' + document.cookie); document.cookie = 'kept=1'</script>"))
        .ok();
    CountDownLatch underWay = new CountDownLatch(1);
    site.on(
        "/begun",
        exchange -> {
          Site.text(exchange, 200, "");
          underWay.countDown();
        });
    agent.start(
        "`action`:`interact`,`tab`:`w1`,`script`:`fetch('/begun'); 0`,`wait_for`:`never`,`timeout`:60");
    TestDesk.until(() -> underWay.getCount() == 0);
    desk.desk()
        .children()
        .filter(child -> child.info().command().orElse("").contains("chrom"))
        .forEach(ProcessHandle::destroyForcibly);
    agent.reply().failed("crashed");
    agent.act("").ok().says("Chromium ended unexpectedly", "again after the crash", "had kept=1");
  }

  @Test
  void anEndlessScriptIsStoppedAndTheDeskGoesOn() {
    agent.engine = "chromium";
    agent.page("<button onclick='while (true);'>Hang</button>");
    long before = desk.desk().pid();
    agent.click("button \"Hang\"").failed("frozen");
    assertThat(agent.script("6 * 7")).isEqualTo("42");
    assertThat(desk.desk().pid()).isEqualTo(before);
  }

  @Test
  void aBusyPageFailsAtTheStepsTimeoutAndItsScriptRunsOn() {
    agent.engine = "chromium";
    CountDownLatch released = new CountDownLatch(1);
    site.on(
        "/held",
        exchange -> {
          TestDesk.until(() -> released.getCount() == 0);
          Site.text(exchange, 200, "Released");
        });
    agent
        .open(
            site.html(
                "/",
                "<button onclick='const x = new XMLHttpRequest(); x.open(`GET`, `/held`, false); x.send(); this.textContent = x.response'>Hold</button>"))
        .ok();
    agent.act("`click`:`button`,`timeout`:1").failed("timeout").says("too busy");
    released.countDown();
    agent.act("`wait_for`:`Released`").ok();
  }

  @Test
  void aTabStaysOnChromiumThroughARestartAndItsBrowserEndsWithIt() throws IOException {
    try (TestDesk own = new TestDesk()) {
      Agent first = own.agent("same");
      first.engine = "chromium";
      first
          .open(
              site.html(
                  "/",
                  "<script>document.write('<p>had ' + document.cookie + typeof WebAssembly.Module); document.cookie = 'kept=1'</script>"))
          .ok();
      own.kill();
      Agent second = own.agent("same");
      second.act("").ok().says("had kept=1function");
      List<ProcessHandle> started = own.desk().descendants().toList();
      assertThat(started).isNotEmpty();
      second.finish();
      TestDesk.until(() -> started.stream().noneMatch(each -> TestDesk.isRunning(each.pid())));
    }
  }

  @Test
  void withoutChromiumTheCallSaysWhatToInstallAndTheTabStays() {
    desk.env.put("SIDEDESK_CHROMIUM", "/nowhere/chrome");
    try (Agent without = desk.agent()) {
      without.page("<p>Still here");
      without.act("`engine`:`chromium`").failed("no_engine").says("Install Chromium", "Still here");
      without.finish();
    } finally {
      desk.env.remove("SIDEDESK_CHROMIUM");
    }
  }

  @Test
  void aProfileIsNeverCopiedWithNoPersonToAsk() {
    Path profile = desk.write("profile/Preferences", "{}").getParent();
    agent
        .call("`action`:`open`,`profile_from`:%s,`url`:%s", profile, site.html("/", ""))
        .failed("no_window");
    agent.call("`action`:`list`").says("No tabs");
    assertThat(desk.address().folder().resolve("profiles")).doesNotExist();
  }
}
