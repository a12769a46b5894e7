package dev.sidedesk.app.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.TestVnc;
import dev.sidedesk.app.harness.WithDesk;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code verify} on a small shop with a probed server, in a git checkout. */
class VerifyTest extends WithDesk {
  private static final String SERVER =
      """
      const fs = require("node:fs");
      const orders = [];
      require("node:http").createServer((request, response) => {
        const path = request.url.slice(1) || "home";
        if (request.method === "POST") {
          let body = "";
          request.on("data", (part) => (body += part)).on("end", () => response.end(require("./price.js").receipt(orders.push(body) && body)));
        } else if (/\\.(js|css)$/.test(path)) {
          response.setHeader("content-type", path.endsWith("js") ? "text/javascript" : "text/css").end(fs.readFileSync(path));
        } else if (fs.existsSync(`${path}.html`) && fs.readFileSync(`${path}.html`).includes("{%")) {
          response.writeHead(500, { "content-type": "text/html" }).end("TemplateError");
        } else if (fs.existsSync(`${path}.html`)) {
          response.setHeader("content-type", "text/html").end(`<!doctype html><html lang=en><title>Shop</title>
            <meta name=viewport content="width=device-width"><link rel=stylesheet href=site.css><main>
            ${fs.readFileSync(`${path}.html`)}<p>At ${new Date().toISOString()}, visit ${Math.random()}</p>
            ${path === "about" ? orders.map((order) => `<p>Order of ${order}</p>`).join("") : ""}</main><script src=shared.js></script>`);
        } else response.writeHead(404).end();
      }).listen(process.env.PORT);
      require("./price.js");
      """;
  private static final String PRICE =
      """
      exports.receipt = (item) => {
        return `Bought ${item} for $30`;
      };
      """;
  private static final String SHARED =
      """
      document.querySelector("button")?.addEventListener("click", async () => {
        const answer = await fetch("/orders", { method: "POST", body: document.querySelector("input").value });
        document.querySelector("#receipt").textContent = await answer.text();
      });
      """;

  private String home = "";

  private void git(String... arguments) {
    assertThat(
            desk.exec(
                    "",
                    Stream.concat(
                            Stream.of(
                                "git",
                                "-c",
                                "user.name=Test",
                                "-c",
                                "user.email=test@example.test"),
                            Stream.of(arguments))
                        .toList())
                .exit())
        .isZero();
  }

  private void openTheShop(String engine) throws IOException {
    desk.write("server.js", SERVER);
    desk.write("price.js", PRICE);
    desk.write("shared.js", SHARED);
    desk.write("site.css", "body { margin: 20px }\n");
    desk.write(
        "home.html",
        "<h1>Shop</h1><label>Item <input></label> <button>Buy</button><p id=receipt></p>");
    desk.write("about.html", "<h1>About us</h1>");
    // While it is down, another test's server would take the usual port.
    desk.write("Procfile", "web: PORT=" + TestVnc.freePort() + " node --watch server.js");
    git("init", "-q");
    git("add", "-A");
    git("commit", "-qm", "Start");
    Agent.Got up = agent.call("`action`:`up`,`engine`:%s", engine).ok();
    agent.tab = up.get("tab");
    home = up.get("url");
  }

  private void saveAPurchaseAndABaseline() {
    agent.type("textbox \"Item\"", "teapot").ok();
    agent.click("button \"Buy\"").ok().says("Bought teapot for $30");
    agent.call("`action`:`flow`,`save`:`buy`,`tab`:%s", agent.tab).ok();
    agent.act("`url`:%s", home + "about").ok();
    verify(",`baseline`:true").ok().says("Kept 2 pages");
  }

  private Agent.Got verify(String fields) {
    return agent.call("`action`:`verify`" + fields);
  }

  @ParameterizedTest
  @ValueSource(strings = {"webview", "chromium"})
  void linesThatNothingRanAreNamedUntilAStepRunsThem(String engine) throws IOException {
    openTheShop(engine);
    saveAPurchaseAndABaseline();
    desk.write(
        "price.js",
        """
        exports.receipt = (item) => {
          // Some things are not for sale.
          if (item === "moon") {
            return "Not for sale";
          }
          return `Bought ${item} for $30`;
        };
        """);
    desk.write(
        "shared.js",
        SHARED.replace(
            "  document.querySelector(\"#",
            """
              if (answer.headers.get("content-length") === "12") {
                document.body.className = "refused";
              }
              document.querySelector("#\
            """));
    desk.write("site.css", "body { margin: 20px }\n.refused p {\n  color: darkred;\n}\n");
    desk.write("README.md", "A shop.\n");
    Agent.Got first =
        verify("").ok().says("Incomplete.", "price.js:4", "shared.js:4", "site.css:2-3");
    assertThat(first.json().path("unrun")).hasSize(3);
    assertThat(first.json().at("/unrun/0/lines").toString()).isEqualTo("[4]");

    agent.act("`url`:%s", home).ok();
    agent.type("textbox \"Item\"", "moon").ok();
    agent.click("button \"Buy\"").ok().says("Not for sale");
    assertThat(
            verify("").ok().says("Passed.", "2 pages and 1 flow").omits("changed:").get("verdict"))
        .isEqualTo("passed");
  }

  @Test
  void whatBrokeElsewhereFailsAndWhatOnlyLooksDifferentIsListed() throws IOException {
    openTheShop("chromium");
    saveAPurchaseAndABaseline();
    List<String> tabs = agent.tabs();
    verify("").ok().says("Passed. The work is done.").omits("changed:");
    verify("").ok().says("Passed. The work is done.").omits("changed:");
    assertThat(agent.tabs()).isEqualTo(tabs);

    // The flow has added orders to this page, which must not hide a change of style.
    desk.write("about.html", "<h1 style='color: darkred'>About us</h1>");
    verify(",`flows`:false").ok().says("Passed.", "/about changed: looks different");

    desk.write("about.html", "<h1>Our story</h1>");
    verify(",`proof`:`proof`")
        .ok()
        .says("Passed.", "/about changed: - \"About us\" + \"Our story\"");
    assertThat(Files.readString(desk.project.resolve("proof/README.md")))
        .contains(
            "Verified: passed",
            "with uncommitted changes",
            "page-1-390x844-after.png",
            "flow-buy.gif");
    assertThat(Files.readAllBytes(desk.project.resolve("proof/flow-buy.gif")))
        .startsWith('G', 'I', 'F');

    desk.write("shared.js", SHARED.replace("?.", "."));
    verify(",`flows`:false")
        .failed("verify_failed")
        .says("Fix /about, and verify again.", "new error:", "shared.js:1")
        .omits("Fix /,");

    desk.write("shared.js", SHARED);
    desk.write("price.js", PRICE.replace("$30", "$3"));
    verify("").failed("verify_failed").says("Fix the flow buy", "$30");
    // An error that a request made the server print is no broken build.
    desk.write("extra.html", "<h1>No page has this</h1>");
    desk.write(
        "price.js", PRICE.replace("return", "console.error(new TypeError('no card'));\n  return"));
    verify("").ok();
    verify(",`flows`:false")
        .ok()
        .says(
            "as far as it could be checked", "Not known to be live: extra.html", "Checked 2 pages");

    desk.write("price.js", PRICE);
    desk.write("about.html", "<h1>{% broken</h1>");
    verify(",`flows`:false")
        .failed("verify_failed")
        .says("Fix /about, and", "500", "TemplateError", "Checked 2 pages");

    desk.write("about.html", "<h1>About us</h1>");
    desk.write("price.js", "exports.receipt = ;");
    verify("").failed("verify_failed").says("SyntaxError");
  }

  @Test
  void linesThatRanOnlyIntoAFailureDoNotPassUntilTheStepWorks() throws IOException {
    openTheShop("chromium");
    String marked =
        SHARED.replace(
            "  const answer", "  document.querySelector(\"%s\").hidden = false;\n  const answer");
    desk.write("shared.js", marked.formatted("#none"));
    agent.act("`wait_edit`:`shared.js`").ok();
    agent.click("button \"Buy\"").says("TypeError");
    verify("")
        .ok()
        .says(
            "Incomplete. A step that may have run changed code failed", "Clicked Buy", "TypeError");
    desk.write("home.html", Files.readString(desk.project.resolve("home.html")) + "<p id=none>");
    agent.act("`wait_edit`:`home.html`").ok();
    verify("").ok().says("Incomplete.");
    agent.click("button \"Buy\"").ok().says("Bought");
    verify("").ok().says("Passed.");
  }

  @Test
  void serverLinesThatRanOnlyIntoA500DoNotPass() throws IOException {
    desk.write(
        "server.js",
        """
        require("node:http").createServer((request, response) => {
          try {
            response.setHeader("content-type", "text/html");
            response.end(request.method === "POST" ? require("./stock.js").take() : "<title>Stock</title><form method=post><button>Take</button></form>");
          } catch { response.writeHead(500).end("Broken"); }
        }).listen(process.env.PORT);
        """);
    desk.write("stock.js", "exports.take = () => {\n  return 'Taken';\n};\n");
    desk.write("Procfile", "web: PORT=" + TestVnc.freePort() + " node server.js");
    git("init", "-q");
    git("add", "-A");
    git("commit", "-qm", "Start");
    desk.write(
        "stock.js",
        "exports.take = () => {\n  const left = store.count - 1;\n  return `${left} left`;\n};\n");
    agent.tab = agent.call("`action`:`up`,`engine`:`webview`").ok().get("tab");
    agent.click("button \"Take\"").says("500");
    verify("").ok().says("Incomplete. A step that may have run changed code failed", "POST / 500");
  }

  @Test
  void aGuardOnOneLineMustRunLikeOneOnThree() throws IOException {
    openTheShop("chromium");
    desk.write(
        "price.js",
        PRICE.replace("  return", "  if (item === 'moon') return 'Not for sale';\n  return"));
    agent.act("`wait_edit`:`price.js`").ok();
    agent.click("button \"Buy\"").ok().says("Bought");
    verify("")
        .ok()
        .says("Incomplete.", "Ran only in part: price.js:2 without \"return 'Not for sale'\"");
    agent.type("textbox \"Item\"", "moon").ok();
    agent.click("button \"Buy\"").ok().says("Not for sale");
    verify("").ok().says("Passed.");
  }

  @Test
  void aPageThatOnlyABaselineNamedIsCheckedFromThenOn() throws IOException {
    openTheShop("chromium");
    verify(",`baseline`:true,`pages`:[`/about`]").ok().says("Kept 2 pages");
    desk.write("about.html", "{% broken");
    verify("").failed("verify_failed").says("/about broke");
  }

  @Test
  void codeThatWasOnlyFormattedNeedNotRun() throws IOException {
    openTheShop("chromium");
    desk.write(
        "price.js",
        PRICE.replace("  return", "  if (item === 'moon') return 'Not for sale'\n  return"));
    git("commit", "-qam", "Guard");
    String wrapped =
        PRICE.replace("  return", "  if (item === \"moon\") {\n    return \"%s\";\n  }\n  return");
    desk.write("price.js", wrapped.formatted("Not for sale"));
    verify("").ok().says("Passed.");
    desk.write("price.js", wrapped.formatted("Sold out"));
    verify("").ok().says("Incomplete.", "Never run: price.js:");
  }

  @Test
  void aFailureAfterAnEditThatIsNotMeasuredDoesNotPass() throws IOException {
    openTheShop("chromium");
    desk.write(
        "home.html",
        "<h1>Shop</h1><label>Item <input></label> <button>Buy</button><p id=renamed></p>");
    agent.act("`wait_edit`:`home.html`").ok();
    verify("")
        .ok()
        .says("Passed. The work is done as far as it could be checked", "Not measured: home.html");
    agent.click("button \"Buy\"").says("TypeError");
    verify("").ok().says("Incomplete. A step that may have run changed code failed", "Clicked Buy");
  }

  @Test
  void aStackThatARequestPrintedEarlierIsNoBrokenBuild() throws Exception {
    desk.write("stock.js", "");
    desk.write(
        "server.js",
        """
        require("node:http").createServer((request, response) => {
          if (request.method === "POST") console.error(`TypeError: no stock\\n    at count (${__dirname}/stock.js:1:1)`);
          response.setHeader("content-type", "text/html").end("<h1>Shop</h1>");
        }).listen(process.env.PORT);
        """);
    desk.write("Procfile", "web: PORT=" + TestVnc.freePort() + " node server.js");
    agent.tab = agent.call("`action`:`up`,`engine`:`webview`").ok().get("tab");
    desk.write("stock.js", "exports.count = () => 1;");
    Thread.sleep(2700);
    agent.script("fetch('/', {method: 'POST'}).then(() => 1)");
    agent.act("`log`:`console`").ok();
    assertThat(agent.act("`wait_edit`:`stock.js`").json().at("/error/code").asText())
        .isNotEqualTo("build_failed");
  }

  @Test
  void upDoesNotWaitForAWatcherWhoseServerHasCrashed() {
    desk.write("server.js", "listen(;");
    desk.write("Procfile", "web: node --watch server.js");
    agent
        .call("`action`:`up`,`timeout`:100")
        .failed("exited")
        .says("only its watcher runs on", "SyntaxError");
  }

  @Test
  void aServerThatRestartsInsideItsProcessIsWaitedFor() throws IOException {
    desk.write(
        "server.js",
        """
        let loads = 0;
        const server = require("node:http").createServer((request, response) => {
          if (request.url === "/second" && ++loads === 1) {
            server.close().closeAllConnections();
            return setTimeout(() => server.listen(process.env.PORT), 1000);
          }
          response.setHeader("content-type", "text/html").end("<h1>Shop</h1>");
        }).listen(process.env.PORT);
        """);
    desk.write("Procfile", "web: PORT=" + TestVnc.freePort() + " node server.js");
    agent.call("`action`:`up`,`engine`:`webview`").ok();
    verify(",`pages`:[`/second`]").ok().says("Checked 2 pages").omits("broke");
  }

  @Test
  void compiledCodePassesOnlyOnceItsServerHasStartedAgain() throws IOException {
    openTheShop("webview");
    String up = "`action`:`up`,`engine`:`webview`,`probe`:false,`restart`:true";
    agent.call(up).ok();
    desk.write("price.go", "package main\n\nvar price = 3 * 7\n");
    verify("").ok().says("Incomplete.", "price.go", "restart");
    agent.call(up).ok();
    verify("").ok().says("Passed.", "Not measured: price.go");
  }

  @Test
  void editsThatWereNotSeenToGoLiveInTimeDoNotPass() throws IOException {
    openTheShop("webview");
    desk.write(
        "price.js",
        PRICE
            + "setInterval(() => { for (const end = Date.now() + 20; Date.now() < end; ); }, 20);\n");
    agent.act("`wait_edit`:`price.js`").ok();
    desk.write("stock.json", "{}");
    verify(",`timeout`:10").ok().says("Incomplete. Get the edits live", "is not live after 5 s");
  }

  @Test
  void withNoGitNoFlowsAndNoPagesItSaysWhatItCouldNot() {
    assertThat(
            verify("")
                .ok()
                .says("Nothing was checked", "no git checkout", "no flows")
                .get("verdict"))
        .isEqualTo("incomplete");
    verify(",`base`:`main`").failed("not_found");
    verify(",`flows`:`buy`").failed("no_flow");
    desk.write("index.html", "<!doctype html><h1>Hello</h1>");
    verify(",`pages`:`index.html`").ok().says("No earlier picture", "Checked 1 page");
    desk.write("form.html", "<!doctype html><label>Password <input type=password></label>");
    desk.write(
        ".sidedesk/flows/enter.json",
        Agent.json(
            "{`version`:1,`url`:`form.html`,`steps`:[{`into`:{`role`:`textbox`,`name`:`Password`},`type`:`{{secret:none}}`}]}"));
    verify(",`pages`:`index.html`")
        .ok()
        .says("Incomplete. A flow could not be replayed", "sidedesk secret none");
    desk.write("docs/README.md", "Mine");
    verify(",`proof`:`docs`").failed("exists");
  }
}
