package dev.sidedesk.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.OnBothEngines;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Two agents on one page, and frames that cannot be read. */
class SharedPageTest extends OnBothEngines {
  private String as(String name, String fields, Object... texts) {
    return desk.run(
            "window", "{" + Agent.json(fields, texts) + "}", "--as", agent.owner, "--agent", name)
        .out();
  }

  @Test
  void eachAgentGetsTheChangesSinceItsOwnLastLook() {
    desk.write(
        "long.html",
        "<button onclick=\"p.textContent = 'Shipped'; this.textContent = 'Cancel order'\">Ship</button><p id=p>Waiting</p>"
            + IntStream.range(0, 150)
                .mapToObj(i ->
                    i % 2 == 0
                        ? "<h2>A heading with the number " + i + "</h2>"
                        : "<p>Words " + i + "</p>")
                .collect(Collectors.joining()));
    assertThat(as("a", "`action`:`open`,`url`:`long.html`,`engine`:%s", engine))
        .contains("e1 button \"Ship\"");
    assertThat(as("b", "`action`:`interact`,`tab`:`w1`,`click`:`e1`")).contains("Shipped");
    assertThat(as("a", "`action`:`interact`,`tab`:`w1`,`snapshot`:`diff`"))
        .contains("+ text \"Shipped\"");
    assertThat(as("a", "`action`:`interact`,`tab`:`w1`,`snapshot`:`diff`"))
        .contains("nothing changed");
    as(
        "b",
        "`action`:`interact`,`tab`:`w1`,`script`:%s",
        "document.querySelector('button').textContent = 'Delete all'");
    assertThat(as("a", "`action`:`interact`,`tab`:`w1`,`click`:`e1`"))
        .contains("stale_ref", "was button \"Cancel order\"");
  }

  @Test
  void textInAFrameThatRunsNoScriptsIsNotTakenForGone() {
    agent.page("<iframe sandbox srcdoc='<p>Loading'></iframe>");
    agent.act("`wait_gone`:`Loading`,`timeout`:0.5").failed("timeout");
    agent.open(site.html("/", "<p>Loading", "Content-Security-Policy", "sandbox"));
    agent.on("w2", "`wait_gone`:`Loading`,`timeout`:0.5").failed("timeout");
  }
}
