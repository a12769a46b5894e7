package dev.sidedesk.app.flow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.OnBothEngines;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Flows that span popups and users, and what becomes of a replay's tabs. */
class SeveralTabsTest extends OnBothEngines {
  private final List<String> messages = new CopyOnWriteArrayList<>();
  private volatile boolean shares = true;
  private BuyFlow flow;

  @BeforeEach
  void begin() {
    flow = new BuyFlow(agent);
  }

  private void exportPasses() throws IOException {
    if (engine.equals("chromium"))
      assertThat(Playwright.export(desk, agent).out()).contains("1 passed");
  }

  @Test
  void aSignInPopupIsPartOfItsOpenersFlow() throws IOException {
    AtomicReference<String> tells = new AtomicReference<>("opener.postMessage(who.value, '*');");
    site.on(
        "/popup",
        exchange ->
            Site.send(
                exchange,
                200,
                "text/html",
                ("<input id=who aria-label=Who><button onclick=\""
                        + tells
                        + " window.close()\">Allow</button>")
                    .getBytes(UTF_8)));
    agent
        .open(
            site.html(
                "/",
                "<button onclick=\"window.open('/popup')\">Sign in</button><p id=said></p><script>onmessage = (event) => said.textContent = 'Hello ' + event.data</script>"))
        .ok();
    String popup = agent.click("button \"Sign in\"").ok().json().at("/tabs/0/tab").asText();
    agent.on(popup, "`into`:`css=#who`,`type`:`Annika`").ok();
    agent.on(popup, "`click`:`text=Allow`").ok();
    agent.act("`wait_for`:`Hello Annika`").ok();
    flow.save("").ok().says("4 steps", popup + " is popup-2").omits("Left out");
    flow.run("").ok();
    assertThat(agent.tabs()).containsExactly("w1");
    exportPasses();
    tells.set("");
    flow.differsAt(4, "\"Hello Annika\" appeared");
  }

  @Test
  void twoUsersChatInFreshSessionsOfTheirOwn() throws IOException {
    site.on(
        "/messages",
        exchange -> {
          String user = exchange.getRequestHeaders().getFirst("Cookie").replace("user=", "");
          if (exchange.getRequestMethod().equals("POST"))
            messages.add(user + ": " + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          Site.text(
              exchange,
              200,
              Text.join(
                  "",
                  messages.stream().filter(each -> shares || each.startsWith(user)).toList(),
                  each -> "<li>" + each));
        });
    String url =
        site.html(
            "/",
            """
            <input id=text aria-label=Text><button onclick="document.cookie = 'user=' + text.value; text.value = ''; show()">Join</button>
            <button onclick="show({method: 'POST', body: text.value})">Send</button><ul id=log></ul>
            <script>const show = async (options) => { log.innerHTML = await (await fetch('/messages', options)).text(); options || setTimeout(show, 900) }</script>
            """);
    agent.open(url).ok();
    agent.act("`into`:`css=#text`,`type`:`ann`").ok();
    agent.click("text=Join").ok();
    agent.call("`action`:`open`,`engine`:%s,`url`:%s,`session`:`bob`", engine, url).ok();
    agent.on("w2", "`into`:`css=#text`,`type`:`bob`").ok();
    agent.on("w2", "`click`:`text=Join`").ok();
    agent.act("`into`:`css=#text`,`type`:`Good day`").ok();
    agent.click("text=Send").ok();
    agent.on("w2", "`wait_for`:`Good day`").ok();
    flow.save("").ok().says("what was done in w2 meanwhile");
    agent.call("`action`:`flow`,`save`:`buy`,`tabs`:[`w1`,`w2`]").ok().says("8 steps");
    flow.run("").ok();
    exportPasses();
    assertThat(messages).containsOnly("ann: Good day");
    shares = false;
    flow.differsAt(8, "look in tab-2", "\"ann: Good day\" appeared once more");
  }

  @Test
  void aCancelledReplayLeavesNoTabAndAFailedOneKeepsItsOwnAgents() throws InterruptedException {
    Shop shop = new Shop(site);
    shop.buy(agent);
    flow.save("").ok();
    shop.message = "Try later";
    int id = agent.start("`action`:`flow`,`run`:`buy`,`timeout`:60,`engine`:%s", engine);
    TestDesk.until(() -> shop.received.size() == 2);
    agent.sendLine("{\"jsonrpc\":\"2.0\",\"method\":\"cancel\",\"params\":{\"id\":" + id + "}}");
    agent.reply().failed("cancelled");
    TestDesk.until(() -> agent.tabs().equals(List.of("w1")));
    shop.status = 500;
    List<String> kept = new ArrayList<>();
    for (String name : List.of("one", "two", "one"))
      kept.add(
          Json.read(
                  desk.run(
                          "flow",
                          "run",
                          "buy",
                          "--engine",
                          engine,
                          "--as",
                          agent.owner,
                          "--agent",
                          name,
                          "--json")
                      .out())
              .path("tab")
              .asText());
    assertThat(agent.tabs()).containsExactlyInAnyOrder("w1", kept.get(1), kept.get(2));
  }

  @Test
  void aCrashIsNoDifferenceOfTheApps() {
    org.junit.jupiter.api.Assumptions.assumeTrue(engine.equals("chromium"));
    Shop shop = new Shop(site);
    Set<ProcessHandle> earlier = desk.desk().descendants().collect(Collectors.toSet());
    shop.buy(agent);
    flow.save("").ok();
    shop.message = "Try later";
    agent.start("`action`:`flow`,`run`:`buy`,`timeout`:60,`engine`:`chromium`");
    TestDesk.until(() -> shop.received.size() == 2);
    desk.desk()
        .children()
        .filter(child ->
            !earlier.contains(child) && child.info().command().orElse("").contains("chrom"))
        .forEach(ProcessHandle::destroyForcibly);
    agent.reply().failed("crashed").omits("differs");
  }
}
