package dev.sidedesk.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.WithDesk;
import dev.sidedesk.page.chromium.Installed;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Chromium's own protections are on, and local development works under them. */
class ChromiumProtectionsTest extends WithDesk {

  @Override
  protected Agent newAgent() {
    Agent joined = desk.agent();
    joined.engine = "chromium";
    return joined;
  }

  @Test
  void localPagesReachALocalServerAndAPublicPageDoesNot() {
    AtomicInteger calls = new AtomicInteger();
    try (Site api = new Site()) {
      api.on(
          "/data",
          exchange -> {
            calls.incrementAndGet();
            Site.text(exchange, 200, "data", "Access-Control-Allow-Origin", "*");
          });
      String page =
          "<p id=out></p><script>fetch('%s').then(r => r.text(), () => 'refused').then(text => out.textContent = 'Got ' + text)</script>"
              .formatted(api.otherSite("/data"));
      agent.page(page);
      agent.act("`wait_for`:`Got data`").ok();
      agent.act("`url`:%s,`wait_for`:`Got data`", site.html("/local", page)).ok();
      agent
          .act(
              "`mock`:[{`url`:`/mocked`,`body`:%s}],`url`:%s,`wait_for`:`Got data`",
              page, "http://mocked.localhost:" + site.port() + "/mocked")
          .ok();
      // This policy is how a local server stands in for a public one.
      agent
          .act(
              "`url`:%s,`wait_for`:`Got refused`",
              site.html("/public", page, "Content-Security-Policy", "treat-as-public-address"))
          .ok();
      assertThat(calls).hasValue(3);
    }
  }

  @Test
  void anotherSitesFrameHasItsOwnProcessAndAPopupNeedsAGesture() {
    site.html(
        "/spin",
        "<script>onmessage = () => { const x = new XMLHttpRequest(); x.open('GET', '/held', false); x.send(); parent.postMessage('', '*') }</script>");
    CountDownLatch held = new CountDownLatch(1);
    CountDownLatch parentRan = new CountDownLatch(1);
    site.on(
        "/held",
        exchange -> {
          held.countDown();
          TestDesk.until(() -> parentRan.getCount() == 0);
          Site.text(exchange, 200, "");
        });
    site.on(
        "/when-held",
        exchange -> {
          TestDesk.until(() -> held.getCount() == 0);
          Site.text(exchange, 200, "");
        });
    site.on(
        "/ran",
        exchange -> {
          parentRan.countDown();
          Site.text(exchange, 200, "");
        });
    agent
        .open(
            site.html(
                "/",
"""
<iframe src='%s' onload="contentWindow.postMessage('', '*'); fetch('/when-held').then(() => fetch('/ran'))"></iframe>
<script>open('/advert'); onmessage = () => document.body.append('Both ran')</script>\
"""
                    .formatted(site.otherSite("/spin"))))
        .ok()
        .says("blocked a popup");
    agent.act("`wait_for`:`Both ran`").ok();
    assertThat(parentRan.getCount()).isZero();
    assertThat(agent.tabs()).containsExactly("w1");
  }

  @Test
  void theCeilingHoldsInAnotherSitesFrameOfASession() throws IOException {
    AtomicInteger reached = new AtomicInteger();
    try (Site denied = new Site();
        TestDesk own = new TestDesk()) {
      denied.on("/", exchange -> Site.text(exchange, 200, "" + reached.incrementAndGet()));
      own.env.put(
          "SIDEDESK_PERMISSIONS",
          own.write(
                  "ceiling.json",
                  Agent.json(
                      "{`network`:{`mode`:`allowlist`,`hosts`:[%s,%s]}}",
                      "localhost:" + site.port(), "127.0.0.1:" + site.port()))
              .toString());
      site.html(
          "/frame",
"""
<body><script>fetch('%1$s', {method: 'POST', mode: 'no-cors', body: new ArrayBuffer(5e6)}).catch(() => {
  new WebSocket('%1$s').onclose = () => document.body.append('Both refused') })</script>\
"""
              .formatted(denied.url("/")));
      Agent bound = own.agent();
      bound
          .call(
              "`action`:`open`,`engine`:`chromium`,`session`:`ada`,`url`:%s,`wait_for`:`Both refused`,`timeout`:60",
              site.html("/", "<iframe src='%s'></iframe>".formatted(site.otherSite("/frame"))))
          .ok()
          .says("does not allow");
      bound.finish();
    }
    assertThat(reached).hasValue(0);
  }

  @Test
  void httpsIsTriedFirstAndASiteWithoutItStillOpens() throws IOException {
    try (ServerSocket secure = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      AtomicInteger tries = new AtomicInteger();
      Thread.startVirtualThread(() -> {
        while (!secure.isClosed()) {
          try (Socket _ = secure.accept()) {
            tries.incrementAndGet();
          } catch (IOException closed) {
            return;
          }
        }
      });
      // The name leads to this test's two servers, and no other is looked up.
      Path chromium =
          desk.write(
              "chromium",
              "#!/bin/sh\nexec '%s' \"$@\" --no-proxy-server '--host-resolver-rules=MAP shop.example.com:80 127.0.0.1:%d, MAP shop.example.com:443 127.0.0.1:%d, MAP * ~NOTFOUND'\n"
                  .formatted(
                      Installed.find(desk.env).orElseThrow(), site.port(), secure.getLocalPort()));
      assertThat(chromium.toFile().setExecutable(true)).isTrue();
      site.html("/", "<p>Plain shop");
      desk.env.put("SIDEDESK_CHROMIUM", chromium.toString());
      try (Agent mapped = newAgent()) {
        mapped.open("http://shop.example.com/").ok().says("Plain shop").omits("request failed");
        assertThat(tries).hasPositiveValue();
        String inSession =
            "`action`:`open`,`engine`:`chromium`,`session`:`ada`,`url`:`http://shop.example.com/`,`script`:%s";
        mapped.call(inSession, "localStorage.kept = 'Kept'").ok().says("Plain shop");
        mapped.call("`action`:`close`,`tab`:`w2`").ok();
        mapped.call(inSession, "localStorage.kept").ok().says("Kept");
        mapped.finish();
      } finally {
        desk.env.remove("SIDEDESK_CHROMIUM");
      }
    }
  }

  @Test
  void noAnswerIsWrittenToAnHttpCache() {
    agent.tab =
        agent
            .call(
                "`action`:`open`,`engine`:`chromium`,`url`:%s",
                site.html("/kept", "<p>Private", "Cache-Control", "max-age=600"))
            .says("Private")
            .get("tab");
    Path home = desk.scratch.resolve("home");
    assertThat(desk.exec("", List.of("find", home.toString(), "-type", "d")).out())
        .contains("chromium/Default")
        .doesNotContain("Cache_Data");
  }
}
