package dev.sidedesk.app.desk;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.WithDesk;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.store.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Secrets and passwords on every way out. */
class RedactionTest extends WithDesk {
  private static String recorded() throws IOException {
    try (Stream<Path> files = Files.walk(Home.of(desk.env).folder())) {
      StringBuilder all = new StringBuilder();
      for (Path file :
          files.filter(each -> each.toString().matches(".*(\\.jsonl?|\\.md|\\.log\\.0)")).toList())
        all.append(Files.readString(file));
      return all.toString();
    }
  }

  @Test
  void theTextOfAStepThatNeverRanIsNotRecorded() throws IOException {
    desk.write("login.html", "<input type=password aria-label=Password>");
    try (Agent own = desk.agent("login")) {
      own.open("login.html").ok();
      own.act(
              "`steps`:[{`click`:`text=Nothing`},{`into`:`text=Password`,`type`:`hunter2-first`},{`keys`:[`§`]}]")
          .failed("not_found");
      own.type("text=Missing", "hunter2-second").failed("not_found");
      own.on("t9", "`input`:`hunter2-third`").failed("no_tab");
    }
    desk.write(
        "plan.json",
        Agent.json(
            "[{`action`:{`action`:`interact`,`tab`:`w1`,`click`:`text=Nothing`}},{`why`:`type hunter2-fourth`,`action`:{`action`:`interact`,`tab`:`w1`,`into`:`text=Password`,`type`:`hunter2-fourth`}}]"));
    JsonNode done =
        Json.read(
            desk.run("do", "--plan", "plan.json", "--allow", "*", "--as", "login", "--json").out());
    assertThat(desk.run("report", "--as", "login").exit()).isZero();
    assertThat(recorded()).contains("text=Nothing").doesNotContain("hunter2", "§");
    assertThat(
            desk.run(
                    "do",
                    "--plan",
                    done.path("path").asText().replace(".md", ".json"),
                    "--allow",
                    "*")
                .err())
        .contains("left out of the record");
  }

  @Test
  void aSecretInAnAddressOrATitleLeavesByNoWay() throws IOException {
    desk.pipe("Tr0u'b4dor-and-3", "secret", "odd");
    site.on("/", exchange -> Site.text(exchange, 500, "Tr0u&#x27;b4dor-and-3"));
    agent.page(
        "<input aria-label=Key oninput='location.hash = value; fetch(\""
            + site.url("/")
            + "\", {mode: \"no-cors\"})'>");
    agent.type("text=Key", "{{secret:odd}}").ok().omits("Tr0u", "b4dor");
    agent.shell();
    agent
        .on(
            "t1",
            "`run`:%s,`wait_for`:`set`",
            "printf '\\033]0;%s\\007se''t\\n' \"{{secret:odd}}\"; sleep 30")
        .ok();
    agent.call("`action`:`list`").says("{{secret:odd}}").omits("Tr0u", "b4dor");
    assertThat(desk.run("serve", "status", "--json").out())
        .contains("{{secret:odd}}")
        .doesNotContain("Tr0u", "b4dor");
    assertThat(desk.run("Tr0u'b4dor-and-3").err())
        .contains("Unknown command")
        .doesNotContain("Tr0u");
    assertThat(recorded()).doesNotContain("Tr0u", "b4dor");
  }

  @Test
  void bulkInputWithEchoOffIsNoPassword() throws IOException {
    agent.terminal("stty -echo; echo ready; head -n 20000 >bulk; echo got-it; sleep 60");
    agent.on("t1", "`wait_for`:`ready`").ok();
    String lines =
        IntStream.range(0, 20_000)
            .mapToObj(i -> "row number " + i + "\n")
            .collect(Collectors.joining());
    agent.on("t1", "`input`:%s,`wait_for`:`got-it`,`timeout`:60", lines).ok();
    assertThat(desk.project.resolve("bulk")).hasContent(lines);
    agent.terminal("echo row number 77; sleep 60");
    agent.on("t2", "`wait_for`:`77`").ok();
    assertThat(recorded()).contains("row number 77").doesNotContain("row number 78");
  }
}
