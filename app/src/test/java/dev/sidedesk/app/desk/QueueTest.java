package dev.sidedesk.app.desk;

import static dev.sidedesk.app.harness.TestDesk.until;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.WithDesk;
import dev.sidedesk.base.store.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Several calls on one tab, and several steps in one call. */
class QueueTest extends WithDesk {
  private void awaitFile(String name) {
    until(() -> Files.exists(desk.project.resolve(name)));
  }

  @Test
  void looksAndInterruptsGetPastAWaitAndACallThatTimedOutNeverRuns() {
    try (Agent first = desk.agent("shared");
        Agent second = desk.agent("shared")) {
      first.shell();
      first.start(
          "`action`:`interact`,`tab`:`t1`,`run`:%s,`timeout`:40",
          "sh -c 'touch began; exec sleep 30'");
      awaitFile("began");
      second.on("t1", "`timeout`:10").ok().says("went ahead", "sleep 30");
      second.on("t1", "`run`:`touch late`,`timeout`:0.3").failed("timeout").says("did not run");
      second.on("t1", "`keys`:[`Ctrl+C`],`timeout`:10").ok();
      assertThat(first.reply().get("exit_code")).isEqualTo("130");
      first.run("true").ok();
      assertThat(desk.project.resolve("late")).doesNotExist();
    }
  }

  @Test
  void aResultBelongsToItsStep() {
    agent.shell();
    JsonNode reply =
        agent
            .on("t1", "`steps`:[{`run`:`false`},{`run`:%s,`wait_for`:`up`}]", "echo u''p; sleep 30")
            .ok()
            .json();
    assertThat(reply.has("exit_code")).as(reply.toString()).isFalse();
    assertThat(reply.at("/steps/0/exit_code").asInt()).isOne();
    assertThat(reply.at("/steps/1/output").asText()).contains("up");
  }

  @Test
  void eachAgentIsToldWhatWasPrintedSinceItsOwnLastLook() {
    assertThat(desk.run("term", "--as", "two", "--agent", "a").exit()).isZero();
    desk.run("run", "t1", "echo http://localhost:$((4000+1))/", "--as", "two", "--agent", "b");
    assertThat(desk.run("look", "t1", "--as", "two", "--agent", "a").out())
        .contains("It printed: http://localhost:4001/");
  }

  @Test
  void keyedRepliesAreBoundedByTheirSize() {
    agent.page(
        "<canvas id=c width=1200 height=780></canvas><script>g = c.getContext('2d'); d = g.createImageData(1200, 780); for (let i = 0; i < d.data.length; i++) d.data[i] = i % 4 == 3 ? 255 : Math.random() * 256; g.putImageData(d, 0, 0)</script>");
    IntFunction<String> shot =
        key -> {
          agent.send(
              "call",
              Agent.json(
                  "{`key`:`k"
                      + key
                      + "`,`inline`:true,`request`:{`action`:`screenshot`,`tab`:`w1`}}"));
          return agent.reply().ok().get("path");
        };
    List<String> paths = IntStream.range(0, 30).mapToObj(shot).toList();
    assertThat(shot.apply(29)).isEqualTo(paths.getLast());
    assertThat(shot.apply(0))
        .as("the oldest reply was dropped, so the look ran again")
        .isNotEqualTo(paths.getFirst());
  }

  @Test
  void emptyOwnersAreDroppedAndKeepTheirIds() throws IOException {
    for (int i = 0; i < 30; i++) {
      try (Agent passing = desk.agent("passing-" + i)) {
        if (i == 0) passing.terminal("cat").ok();
        passing.call(i == 0 ? "`action`:`close`,`tab`:`t1`" : "`action`:`list`").ok();
      }
    }
    agent.terminal("cat").ok();
    assertThat(Files.readString(Home.of(desk.env).tabs())).doesNotContain("passing-0", "passing-9");
    try (Agent back = desk.agent("passing-0")) {
      assertThat(back.terminal("cat").get("tab")).isEqualTo("t2");
    }
  }
}
