package dev.sidedesk.app.desk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.WithDesk;
import dev.sidedesk.client.Link;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class SocketTest extends WithDesk {
  @Test
  void theHandshakeComesFirstAndNamesAMismatch() throws IOException {
    try (Link link = Link.connect(desk.address())) {
      assertThat(link.ask("call", Map.of()).toString()).contains("initialize");
      assertThat(link.ask("initialize", Map.of("protocol", 2, "cwd", "/")).toString())
          .contains("speaks protocol 1, not 2");
      assertThat(link.ask("ping", Map.of()).containsKey("result")).isTrue();
    }
  }

  @Test
  void brokenAndOversizedLinesAreRefusedAndTheConnectionGoesOn() {
    for (String line :
        List.of("{nope", "[1]", "x".repeat(9_000_000), "{\"id\":1,\"method\":\"cal\"}")) {
      agent.sendLine(line);
      assertThat(agent.receive().path("error").path("code").asInt()).isBetween(-32700, -32600);
    }
    agent
        .call("`action`:`interact`,`tab`:`t1`,`steps`:[" + "{},".repeat(200) + "{}]")
        .failed("limit");
  }

  @Test
  void pipelinedCallsKeepTheirOrderPerTabAndPassOtherTabs() {
    agent.start("`action`:`open`,`command`:`cat`");
    for (int i = 0; i < 5; i++)
      agent.start("`action`:`interact`,`tab`:`t1`,`input`:%s", "n" + i + " ");
    int waiting = agent.start("`action`:`interact`,`tab`:`t1`,`wait_for`:`never`,`timeout`:90");
    Agent.Got last = null;
    for (int i = 0; i < 6; i++) last = agent.reply().ok();
    assertThat(last.snapshot()).isEqualTo("n0 n1 n2 n3 n4");
    assertThat(agent.terminal("cat").get("tab")).isEqualTo("t2");
    agent.send("cancel", "{\"id\":" + waiting + "}");
    assertThat(agent.receive().toString() + agent.receive()).contains("\"code\":\"cancelled\"");
  }

  @Test
  void aRepeatedKeyRunsNothing() {
    agent.shell();
    String call =
        Agent.json("{`key`:`k`,`request`:{`action`:`interact`,`tab`:`t1`,`run`:`echo $((++n))`}}");
    agent.send("call", call);
    agent.send("call", call);
    assertThat(
            List.of(
                agent.reply().get("output"),
                agent.reply().get("output"),
                agent.run("echo $n").get("output")))
        .containsOnly("1");
  }

  @Test
  void unknownClosedAndForeignIdsFailAndAreNeverReused() {
    agent.terminal("cat");
    Agent other = desk.agent();
    other.on("t1", "`input`:`x`").failed("no_tab");
    other.close();
    agent.call("`action`:`close`,`tabs`:[`t1`,`t7`]").failed("no_tab");
    agent.call("`action`:`close`,`tab`:`t1`").ok();
    assertThat(agent.terminal("cat").get("tab")).isEqualTo("t2");
    agent.on("t1", "`input`:`x`").failed("no_tab").says("closed");
    agent.call("`action`:`interact`,`input`:`x`").failed("malformed");
  }

  @Test
  void aClientThatVanishesFreesItsTabAndSubscribersHearOfAClose() {
    Agent leaver = desk.agent("shared");
    leaver.terminal("cat");
    leaver.start("`action`:`interact`,`tab`:`t1`,`wait_for`:`never`,`timeout`:900");
    leaver.close();
    try (Agent stayer = desk.agent("shared");
        Agent listener = desk.agent("shared")) {
      listener.send("subscribe", "{\"events\":[\"tab/closed\"]}");
      listener.receive();
      stayer.on("t1", "").ok();
      stayer.call("`action`:`close`,`tab`:`t1`");
      assertThat(listener.receive().toString()).contains("tab/closed", "t1");
    }
  }

  @Test
  void severalTabsOpenAtOnceUpToTheLimit() {
    var opened =
        agent
            .call(
                "`action`:`open`,`tabs`:[{`command`:`echo one; cat`,`wait_for`:`one`},{`url`:%s}]",
                site.html("/p", "<h1>Two</h1>"))
            .ok()
            .says("heading \"Two\"");
    assertThat(opened.json().path("tabs").findValuesAsText("tab")).containsExactly("t1", "w1");
    agent
        .call("`action`:`open`,`tabs`:[" + "{`kind`:`browser`},".repeat(98) + "{`kind`:`browser`}]")
        .failed("limit");
  }

  @Test
  void aKeyWithAnotherRequestIsRefusedAndOneInAnotherOrderIsNot() {
    agent.shell();
    Consumer<String> send =
        fields -> agent.send("call", Agent.json("{`key`:`k`,`request`:{" + fields + "}}"));
    send.accept(
        "`action`:`interact`,`tab`:`t1`,`run`:`until [ -e go ]; do sleep .05; done; echo first`");
    send.accept("`action`:`interact`,`tab`:`t1`,`run`:`touch other`");
    agent.reply().failed("malformed").says("different request");
    desk.write("go", "");
    agent.reply().ok();
    send.accept("`action`:`list`");
    agent.reply().failed("malformed");
    send.accept(
        "`run`:`until [ -e go ]; do sleep .05; done; echo first`,`tab`:`t1`,`action`:`interact`");
    assertThat(agent.reply().ok().get("output")).isEqualTo("first");
    assertThat(desk.project.resolve("other")).doesNotExist();
  }
}
