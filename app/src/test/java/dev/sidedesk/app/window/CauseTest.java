package dev.sidedesk.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.TestDesk;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a comment carries of the failure that it is about. */
class CauseTest extends WithWindow {
  private static final String SERVER =
      """
      require("node:http").createServer((request, response) => {
        if (request.url === "/") return response.writeHead(200, { "content-type": "text/html" }).end(`<body style=margin:0>
          <style>button,input{display:block;width:200px;height:50px}</style><input type=password id=pin aria-label=Pin>
          <button>Pay</button><script src=/pay.js></script>`);
        if (request.url === "/pay.js") return response.writeHead(200, { "content-type": "text/javascript" }).end(
          `document.querySelector("button").onclick = () =>\\n fetch("/pay?pin=" + pin.value).then(() => window.receipt.show())`);
        if (!request.url.startsWith("/pay")) return response.end();
        console.log("request taken\\nError: no card for " + request.url);
        response.writeHead(500).end("declined");
      }).listen(0, function () { console.log("http://localhost:" + this.address().port + "/") });
      """;

  @ParameterizedTest
  @ValueSource(strings = {"webview", "chromium"})
  void itHasTheStepsAndFailuresButNoPasswordAndCanBeLeftOut(String engine) {
    agent.engine = engine;
    place.write("server.js", SERVER);
    agent
        .open(
            agent
                .call("`action`:`open`,`command`:`node server.js`,`wait_for`:`localhost`")
                .ok()
                .json()
                .at("/urls/0")
                .asText())
        .ok();
    press(owner + " w1");
    plainClicks();
    person.clickOn(at("Page w1", 50, 25)).write("hunter22x", 0);
    TestDesk.until(() -> agent.script("pin.value.length").equals("9"));
    person.clickOn(at("Page w1", 50, 80));
    TestDesk.until(() -> own().find("w1").orElseThrow().errors() == 2);
    shortcut(KeyCode.E);
    person.clickOn(at("Page w1", 50, 80));
    label("no card");
    send("Paying fails");
    Agent.Got got = agent.call("`action`:`comments`");
    assertThat(got.json().at("/comments/0/cause").asText())
        .contains(
            "typed into textbox \"Pin\"; clicked button \"Pay\"",
            "GET /pay?pin=(password) → 500 declined",
            "pay.js:2: Unhandled rejection: TypeError",
            "Server: Error: no card")
        .doesNotContain("hunter", "request taken")
        .hasSizeLessThan(601);

    shortcut(KeyCode.E);
    person.clickOn(at("Page w1", 50, 25));
    press("Include what just happened");
    press("Comment text");
    send("Only my words");
    assertThat(agent.call("`action`:`comments`").json().at("/comments/1").has("cause")).isFalse();
  }
}
