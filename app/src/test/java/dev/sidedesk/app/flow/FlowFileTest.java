package dev.sidedesk.app.flow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.WithDesk;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.client.Spawn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;

/**
 * Flow files as people edit them, or as a stranger's repository has them; and the files made from
 * them.
 */
class FlowFileTest extends WithDesk {
  private static final String HOSTILE = "</failure>]]> `${boom}` \"); *b* <img src=x> [a](b) @all";

  private static void flow(String name, String url, String steps) {
    desk.write(
        ".sidedesk/flows/" + name + ".json",
        Agent.json("{`version`: 1,\n`url`: %s,\n`steps`: [", url) + Agent.json(steps) + "]}");
  }

  private Agent.Got run(String name) {
    return agent.call("`action`:`flow`,`run`:%s", name);
  }

  @Test
  void aMistakeIsNamedWithItsPlace() {
    String url = new Shop(site).url;
    String good =
        "{`click`: {`role`: `button`, `name`: `Add`}, `expect`: {`text`: [`added to *`]}}";
    Map.of(
            "{`clik`: {`text`: `Add`}}", "click",
            "{`click`: `Add`}", "takes a target",
            "{`click`: {`rol`: `button`}}", "role",
            "{`click`: {`text`: `Add`}, `expect`: {`requests`: [`/api`]}}", "METHOD PATH STATUS",
            "{`click`: {`text`: `Add`}, `expect`: {`text`: [``]}}", "always be found",
            "{}", "does nothing")
        .forEach((step, words) -> {
          flow("edited", url, good + "," + step);
          run("edited").failed("bad_flow").says("edited.json", "step 2", words);
        });
    flow("edited", url, good + " " + good);
    run("edited").failed("bad_flow").says("line 3");
    desk.write(".sidedesk/flows/edited.json", "{\"version\": 3}");
    run("edited").failed("bad_flow").says("version 3");
    agent.call("`action`:`flow`").ok().says("version 3");
    run("editd").failed("no_flow").says("edited");
    desk.write(
        ".sidedesk/flows/edited.json",
        Agent.json(
            "\uFEFF// Mine\r\n{`version`: 1, `url`: %s,\r\n`steps`: [" + good + ",]}\r\n", url));
    run("edited").ok().says("1 check");
    agent.call("`action`:`flow`,`save`:`x`").failed("malformed");
    agent.call("`action`:`flow`,`save`:`../x`,`tab`:`w1`").failed("malformed");
    agent.shell();
    agent.call("`action`:`flow`,`save`:`x`,`tab`:`t1`").failed("wrong_kind");
  }

  @Test
  void aStrangersFlowRunsNoCommandAndStaysInTheProject() throws IOException {
    Path outside = Files.writeString(desk.scratch.resolve("private.html"), "<p>Private");
    String url = site.html("/", "<input type=file id=file>");
    for (String step :
        List.of(
            "{`run`: `touch ran`}",
            "{`script`: `1`}",
            "{`goal`: `buy`}",
            "{`tab`: `t1`, `input`: `ls`}",
            "{`steps`: []}")) {
      flow("theirs", url, step);
      run("theirs").failed("bad_flow").says("cannot have");
    }
    desk.write(".env", "KEY=1");
    Files.createSymbolicLink(desk.project.resolve("linked.html"), outside);
    for (String path : List.of(outside.toString(), "../private.html", "linked.html", ".env")) {
      flow("theirs", url, "{`into`: {`css`: `#file`}, `upload`: [`" + path + "`]}");
      run("theirs").failed("outside_project");
    }
    for (String start : List.of(outside.toString(), outside.toUri().toString(), "linked.html")) {
      flow("theirs", start, "");
      run("theirs").failed("outside_project").omits("Private");
    }
    flow("theirs", "javascript:alert(1)", "");
    run("theirs").failed("bad_url");

    PrivateFiles.deleteTree(desk.project.resolve(".sidedesk"));
    Path elsewhere = Files.createDirectory(desk.scratch.resolve("elsewhere"));
    Files.createSymbolicLink(desk.project.resolve(".sidedesk"), elsewhere);
    String tab = agent.open(url).ok().get("tab");
    agent.call("`action`:`flow`,`save`:`mine`,`tab`:%s", tab).failed("outside_project");
    assertThat(elsewhere).isEmptyDirectory();
  }

  @Test
  void theCommandRunsAllForCiAndPageTextStaysText() throws Exception {
    String url = new Shop(site).url;
    flow(
        "good",
        url,
        "{`click`: {`role`: `button`, `name`: `Add`}, `expect`: {`requests`: [`POST /api/cart/* 201`]}}");
    assertThat(desk.run("flow", "run", "--all").exit()).isZero();
    desk.write(
        ".sidedesk/flows/bad.json",
        Agent.json(
            "{`version`: 1, `url`: %s, `steps`: [{`click`: {`text`: `Gift`}, `expect`: {`text`: [%s]}}]}",
            url, HOSTILE));
    desk.write(".sidedesk/flows/broken.json", "{");
    TestDesk.Ran ran =
        desk.run(
            "flow",
            "run",
            "--all",
            "--junit",
            "out/flows.xml",
            "--proof",
            "out/proof",
            "--timeout",
            "1");
    assertThat(ran.exit()).as(ran.toString()).isEqualTo(1);
    assertThat(ran.out() + ran.err()).contains("2 of 3 flows failed", "good passed");

    var report =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(desk.project.resolve("out/flows.xml").toFile());
    assertThat(report.getElementsByTagName("testcase").getLength()).isEqualTo(3);
    assertThat(report.getElementsByTagName("failure").getLength()).isEqualTo(2);
    assertThat(report.getElementsByTagName("failure").item(0).getTextContent())
        .contains("</failure>]]>", "<img src=x>");
    assertThat(desk.project.resolve("out/proof/README.md"))
        .content()
        .contains("![](good-1.jpg)", "## Step 1, failed", "\\<img src=x\\>", "\\[a\\]")
        .doesNotContain("@all");
    assertThat(ImageIO.read(desk.project.resolve("out/proof/good-1.jpg").toFile()).getWidth())
        .isGreaterThan(600);

    assertThat(desk.run("flow", "export", "bad", "out/bad.spec.mjs").exit()).isZero();
    assertThat(desk.exec("", List.of("node", "--check", "out/bad.spec.mjs")).err()).isEmpty();
    assertThat(desk.run("flow", "run").exit()).isEqualTo(3);
  }

  @Test
  void anExportedTestPassesInPlaywrightAndFailsOnARegression() throws IOException {
    Shop shop = new Shop(site);
    shop.message = HOSTILE;
    shop.buy(agent);
    agent.act("`url`:%s,`into`:`css=#pin`,`type`:`hunter22x`", shop.url).ok();
    agent.click("button \"Add\"").ok();
    agent.call("`action`:`flow`,`save`:`buy`,`tab`:`w1`").ok();
    agent.call("`action`:`flow`,`export`:`buy`,`path`:`e2e/buy.spec.ts`").ok().says("BUY_PASSWORD");
    assertThat(desk.project.resolve("e2e/buy.spec.ts"))
        .content()
        .contains("getByRole(\"button\"", "toHaveURL")
        .doesNotContain("waitForTimeout", "hunter", "sidedesk");

    TestDesk.Ran ran = playwright("buy");
    assertThat(ran.exit()).as(ran.toString()).isZero();
    assertThat(shop.received).endsWith("Fern,Large,true,,1", ",Small,false,other,2");
    shop.status = 500;
    assertThat(playwright("buy").out()).contains("1 failed", "Received: 500");
  }

  @Test
  void anExportedTestWorksAHiddenFileInputARenamedSwitchAndALateSearch() throws IOException {
    Shop shop = new Shop(site);
    shop.more =
        """
        <p style="line-height:0">Ready</p><p>Ivy</p><p id=hits></p>
        <label>Photo <input type=file style="width:0;height:0;padding:0" onchange="said.textContent = 'Got ' + files[0].name"></label>
        <button role=switch aria-checked=false onclick="ariaChecked = true; textContent = 'Go light'">Go dark</button>
        <script>
        item.oninput = () => setTimeout(() => hits.textContent = 'Ivy', 700);
        item.onkeydown = (event) => { if (event.key === 'Enter' && hits.textContent) said.textContent = 'Opened' };
        </script>\
        """;
    Files.writeString(desk.project.resolve("leaf.txt"), "leaf");
    agent.open(shop.url).ok();
    agent.act("`wait_for`:`Ready`").ok();
    agent.act("`upload`:[`leaf.txt`]").ok();
    agent.click("switch \"Go dark\"").ok();
    agent.act("`into`:`css=#item`,`type`:`iv`,`wait_for`:`Ivy`").ok();
    agent.act("`keys`:[`Enter`]").ok().says("Opened");
    agent.call("`action`:`flow`,`save`:`find`,`tab`:`w1`").ok();
    agent.call("`action`:`flow`,`export`:`find`,`path`:`e2e/find.spec.js`").ok();
    TestDesk.Ran ran = playwright("find");
    assertThat(ran.exit()).as(ran.toString()).isZero();
  }

  @Test
  void aDateIsExpectedAndExportedAsItsFieldHoldsIt() throws IOException {
    Shop shop = new Shop(site);
    shop.more =
        "<label>Due <input type=date id=due></label><button onclick=\"said.textContent = 'Due on ' + due.value\">Plan</button>";
    agent.open(shop.url).ok();
    agent.act("`into`:`css=#due`,`type`:`March 4 2027`").ok();
    agent.click("button \"Plan\"").ok();
    assertThat(Path.of(agent.call("`action`:`flow`,`save`:`due`,`tab`:`w1`").ok().get("path")))
        .content()
        .contains("Due on 2027-03-04");
    agent.call("`action`:`flow`,`export`:`due`,`path`:`e2e/due.spec.js`").ok();
    TestDesk.Ran ran = playwright("due");
    assertThat(ran.exit()).as(ran.toString()).isZero();
  }

  private TestDesk.Ran playwright(String name) throws IOException {
    return Playwright.run(desk, name);
  }

  @Test
  void anExportedTestWaitsForHydrationAndHasTheReplaysFramesAndMocks() throws IOException {
    List<String> real = new CopyOnWriteArrayList<>();
    site.on(
        "/api/",
        exchange -> {
          real.add(exchange.getRequestMethod());
          Site.text(exchange, 200, "real");
        });
    site.on(
        "/src/api/client.js",
        exchange -> {
          Spawn.pause(700);
          Site.send(
              exchange,
              200,
              "text/javascript",
              """
              document.querySelector("button").onclick = async () =>
                said.textContent = await (await fetch("/api/pay")).text() + " and " + await (await fetch("/api/pay", {method: "POST"})).text();
              """
                  .getBytes(UTF_8));
        });
    site.html(
        "/inner",
        "<button>Pay</button><p id=said></p><script>onload = () => import('/src/api/client.js')</script>");
    site.html("/outer", "<iframe src=/inner></iframe>");
    agent
        .call(
            "`action`:`open`,`url`:%s,`mock`:[{`url`:`/api/*`,`method`:`post`,`times`:1,`body`:`made up`}]",
            site.html("/", "<iframe src=/outer></iframe>"))
        .ok();
    agent
        .act(
            "`script`:`new Promise((go) => { const look = () => frames[0][0].document.querySelector('button').onclick ? go() : setTimeout(look, 50); look() })`")
        .ok();
    agent.click("button \"Pay\"").ok().says("real and made up");
    new BuyFlow(agent).save("").ok();
    run("buy").ok();
    assertThat(Playwright.export(desk, agent).out()).contains("1 passed");
    assertThat(real).containsExactly("GET", "GET", "GET");
  }
}
