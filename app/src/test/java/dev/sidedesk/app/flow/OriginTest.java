package dev.sidedesk.app.flow;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.WithDesk;
import dev.sidedesk.base.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A loopback origin in a flow stands for this checkout's server. */
class OriginTest extends WithDesk {
  private static final String SERVER =
      """
      require("node:http").createServer((request, response) => process.argv[2] === "api" ? response.writeHead(404).end()
        : response.writeHead(200, { "content-type": "text/html" }).end(`<button onclick="said.textContent = '${process.argv[2]}'">Go</button><p id=said>`))
        .listen(0, function () { console.log("http://localhost:" + this.address().port) });
      """;

  private Agent.Got serve(Path folder, String says) {
    return agent
        .call(
            "`action`:`open`,`command`:%s,`workdir`:%s,`wait_for`:`localhost`",
            "node " + desk.project.resolve("server.js") + " " + says, folder)
        .ok();
  }

  private static String originOf(Agent.Got server) {
    return server.json().at("/urls/0").asText().replaceFirst("/$", "");
  }

  @Test
  void aReplayGoesToThisCheckoutsServerAndNeverToAnothers() throws IOException {
    desk.write("server.js", SERVER);
    desk.write(".git/HEAD", "");
    Path worktree =
        desk.write(
                ".worktrees/other/.git", "gitdir: " + desk.project.resolve(".git/worktrees/other"))
            .getParent();
    BuyFlow flow = new BuyFlow(agent);
    String first = originOf(serve(desk.project, "Works"));
    agent.open(first).ok();
    agent.click("text=Go").ok();
    Path file = Path.of(flow.save("").ok().get("path"));
    flow.run("").ok().says("on " + first);
    agent.call("`action`:`close`,`tabs`:[`t1`,`w1`]").ok();
    flow.run("").failed("no_server");

    String others = originOf(serve(worktree, "Works"));
    String saved = Files.readString(file).replace(first, others);
    List<String> files =
        List.of(
            saved,
            Json.write(((ObjectNode) Json.read(saved)).put("version", 1).without("servers")));
    for (String text : files) {
      Files.writeString(file, text);
      flow.run("").failed("wrong_server").says(others, worktree.toString());
    }
    serve(desk.project, "api");
    flow.run("").failed("wrong_server");
    String own = originOf(serve(desk.project, "Broken"));
    for (String text : files) {
      Files.writeString(file, text);
      assertThat(
              flow.run(",`timeout`:1")
                  .failed("flow_failed")
                  .says("It ran on " + own, "Broken")
                  .json()
                  .at("/flows/0/origin")
                  .asText())
          .isEqualTo(own);
    }
    flow.run(",`url`:`" + others + "`").failed("wrong_server");
  }
}
