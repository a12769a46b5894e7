package dev.sidedesk.app.goal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.app.harness.WithDesk;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.store.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Secrets, the journal, and intents with no model. */
class RecordTest extends WithDesk {
  private static final String VALUE = "zq9 &\"Xw7/é-vK3mP8tR5yL2";

  @Test
  void aSecretLeavesInNoForm() throws IOException {
    assertThat(desk.pipe(VALUE + "\n", "secret", "token").exit()).isZero();
    assertThat(desk.run("secret").out()).contains("token").doesNotContain("zq9");
    agent.page(
        "<input aria-label=Token oninput='document.title = value; p.textContent = [value, encodeURIComponent(value), JSON.stringify(value)].join(\" | \"); console.error(value)'><p id=p></p><input type=password aria-label=Pin>");
    agent
        .type("text=Token", "{{secret:token}}")
        .ok()
        .says("{{secret:token}} | {{secret:token}} | ")
        .omits("zq9", "vK3m");
    assertThat(agent.script("document.querySelector('input').value.length"))
        .isEqualTo(String.valueOf(VALUE.length()));
    agent.type("text=Pin", "vK3m-plain").ok();
    agent.call("`action`:`open`,`command`:`bash`,`size`:`20x10`").ok();
    agent
        .run("echo 'abcdefghijk {{secret:token}}'")
        .ok()
        .says("{{secret:token}}")
        .omits("zq9", "tR5y");
    agent.on("t1", "").omits("zq9", "tR5y");
    agent.on("t1", "`read`:true").omits("zq9", "tR5y");
    try (Stream<Path> files = Files.walk(Home.of(desk.env).folder())) {
      for (Path file :
          files
              .filter(each ->
                  each.toString().matches(".*\\.(jsonl?|log)")
                      && !each.toString().contains("secrets"))
              .toList()) {
        assertThat(Files.readString(file)).as(file.toString()).doesNotContain("zq9", "vK3m");
      }
    }
  }

  @Test
  void aSecretForOneSiteIsTypedNowhereElse() {
    desk.pipe("only-here-please", "secret", "local", "--site", "localhost");
    agent.open(site.html("/", "<input aria-label=Key>")).ok();
    agent.type("text=Key", "{{secret:local}}").ok();
    agent.act("`url`:%s", site.otherSite("/")).ok();
    agent.type("text=Key", "{{secret:local}}").failed("wrong_site");
    agent.shell();
    agent.run("echo {{secret:local}}").failed("wrong_site");
    assertThat(desk.run("secret", "--forget", "local").exit()).isZero();
    agent.type("text=Key", "{{secret:local}}").failed("no_secret");
  }

  @Test
  void aPlainIntentGetsATrueVerdictAndAReport() throws IOException {
    String intent = "open a terminal and run echo purple heron, then screenshot";
    assertThat(desk.run("do", intent).out()).contains("not_allowed", "--allow");
    assertThat(desk.run("tabs").out()).contains("No tabs");
    var ran = desk.run("do", intent, "--allow", "*", "--json");
    assertThat(ran.err()).contains("built-in planner");
    JsonNode reply = Json.read(ran.out());
    assertThat(reply.path("verdict").asText()).as(ran.out()).isEqualTo("yes");
    assertThat(Files.readString(Path.of(reply.path("path").asText()))).contains("purple heron");
    assertThat(desk.run("report").out()).contains("Report of");
    assertThat(desk.run("do", "make it pretty").out()).contains("not_understood");
  }

  @Test
  void aPhraseThatIsOnlyTypedGetsNo() {
    Path plan =
        desk.write(
            "plan.json",
            desk.run("do", "run true grey heron, then expect grey heron", "--dry-run").out());
    var ran = desk.run("do", "--plan", plan.toString(), "--allow", "*", "--as", "replay");
    assertThat(ran.out()).contains("Verdict: no");
    assertThat(ran.exit()).isOne();
  }

  @Test
  void aVerdictReadsPixels() {
    Path page =
        desk.write(
            "painted.html",
            "<canvas id=c width=900 height=200></canvas><script>g = c.getContext('2d'); g.font = '48px sans-serif'; g.fillText('Golden ' + 'Otter', 40, 100)</script>");
    assertThat(
            desk.run(
                    "do",
                    "open " + page + ", then expect Golden Otter",
                    "--allow",
                    "*",
                    "--as",
                    "pixels")
                .out())
        .contains("Verdict: yes");
  }
}
