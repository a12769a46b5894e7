package dev.sidedesk.app.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.WithDesk;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/** No call replaces a file of the user's, or a flow with a part of itself. */
class OutputFilesTest extends WithDesk {
  private Agent.Got flow(String fields) {
    return agent.call("`action`:`flow`," + fields);
  }

  private String read(String name) throws IOException {
    return Files.readString(desk.project.resolve(name));
  }

  @Test
  void onlyWhatSidedeskWroteAndNobodyEditedIsReplaced() throws IOException {
    Shop shop = new Shop(site);
    agent.open(shop.url).ok();
    agent.click("css=#add").ok();
    flow("`save`:`buy`,`tab`:`w1`").ok();
    Map<String, String> calls =
        Map.of(
            "docs/README.md", "`action`:`flow`,`run`:`buy`,`engine`:`webview`,`proof`:`docs`",
            "proof/buy-1.jpg", "`action`:`flow`,`run`:`buy`,`engine`:`webview`,`proof`:`proof`",
            "pom.xml", "`action`:`flow`,`run`:`buy`,`engine`:`webview`,`junit`:`pom.xml`",
            "buy.spec.ts", "`action`:`flow`,`export`:`buy`,`path`:`buy.spec.ts`",
            "logo.png", "`action`:`screenshot`,`tab`:`w1`,`out`:`logo.png`");
    for (Map.Entry<String, String> each : calls.entrySet()) {
      desk.write(each.getKey(), "mine");
      int orders = shop.received.size();
      agent.call(each.getValue()).failed("exists").says(each.getKey(), "force");
      assertThat(read(each.getKey())).isEqualTo("mine");
      assertThat(shop.received).hasSize(orders);
      agent.call(each.getValue() + ",`force`:true").ok();
      agent.call(each.getValue()).ok();
    }
    for (String picture : List.of("logo.png", "proof/buy-1.jpg"))
      assertThat(ImageIO.read(desk.project.resolve(picture).toFile()).getWidth()).isPositive();

    desk.write("buy.spec.ts", "\uFEFF" + read("buy.spec.ts").replace("\n", "\r\n"));
    agent.call(calls.get("buy.spec.ts")).ok();
    desk.write("buy.spec.ts", read("buy.spec.ts").replace("\"buy\"", "\"buys a fern\""));
    agent.call(calls.get("buy.spec.ts")).failed("exists").says("edited");
    assertThat(desk.run("flow", "export", "buy", "buy.spec.ts", "--force").exit()).isZero();
  }

  @Test
  void aFlowWhoseStartIsLostIsNotSaved() throws IOException {
    agent.page("<button>Go</button>").ok();
    agent.click("e1").ok();
    flow("`save`:`go`,`tab`:`w1`").ok();
    String saved = read(".sidedesk/flows/go.json");
    for (int i = 0; i < 8; i++)
      agent.act("`steps`:[" + String.join(",", Collections.nCopies(50, "{`mock`:[]}")) + "]").ok();
    agent.click("e1").ok();
    flow("`save`:`go`,`tab`:`w1`").failed("bad_flow").says("no longer on record");
    assertThat(read(".sidedesk/flows/go.json")).isEqualTo(saved);
    flow("`save`:`go`,`tab`:`w1`,`last`:1").ok();
  }

  @Test
  void aFolderServesItselfAloneAndWhatGitIgnoresIsPrivate() {
    desk.write(".gitignore", "dist/\n*.key\n*.env\n*.sqlite3\nnode_modules\nreport.html\n");
    Stream.of(
            "certs/server.key",
            "prod.env",
            "db.sqlite3",
            "app.js",
            "data.json",
            "node_modules/lib/index.js",
            "node_modules/lib/package.json",
            "dist/own.json",
            "dist/index.html",
            "index.html",
            "report.html")
        .forEach(name -> desk.write(name, "0"));
    assertThat(desk.exec("", List.of("git", "init", "-q")).exit()).isZero();
    String served =
        "Promise.all(['/certs/server.key', '/prod.env', '/db.sqlite3', '/app.js', '/data.json', '/node_modules/lib/index.js', '/node_modules/lib/package.json', 'own.json'].map(async (path) => (await fetch(path)).ok ? path : [])).then((all) => all.flat().join(' '))";
    agent.open("dist").ok();
    assertThat(agent.script(served)).isEqualTo("'own.json'");
    agent.act("`url`:`index.html`").ok();
    assertThat(agent.script(served)).isEqualTo("'/app.js /data.json /node_modules/lib/index.js'");
    agent.act("`url`:`dist/index.html`").ok();
    assertThat(agent.script(served))
        .isEqualTo("'/app.js /data.json /node_modules/lib/index.js own.json'");
    agent.act("`url`:`report.html`").ok().omits("403");
  }

  @Test
  void anAddressOfMailThatThePageShowedIsNotSavedButATypedOneIs() throws IOException {
    agent
        .page(
            "<input id=to aria-label=To><button onclick=\"said.textContent = 'Sent to ' + to.value + ' from ada@mail.test'\">Send</button><p role=status id=said>")
        .ok();
    agent.type("textbox \"To\"", "bob@example.com").ok();
    agent.click("button \"Send\"").ok();
    flow("`save`:`send`,`tab`:`w1`").ok();
    assertThat(read(".sidedesk/flows/send.json")).contains("Sent to bob@example.com from *");
    flow("`run`:`send`").ok().says("2 checks");
  }
}
