package dev.sidedesk.app.desk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.base.store.ProcessLock;
import dev.sidedesk.client.Link;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.record.comment.Comments;
import dev.sidedesk.security.secret.FileFilter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("image")
class RestartTest {
  private final TestDesk desk = new TestDesk();
  private final Site site = new Site();

  @AfterEach
  void stop() throws IOException {
    site.close();
    desk.close();
  }

  /**
   * Leaves a shell's variable, a running server, a cookie, stored data and an unread comment, and
   * returns the server's address.
   */
  private String prepare(String button) {
    return prepare(button, "webview");
  }

  private String prepare(String button, String engine) {
    new Comments(
            Home.of(desk.env).owner("o"), new FileFilter(text -> text), _ -> {}, _ -> {}, () -> {})
        .add("w1", "", Comment.Subject.WHOLE_TAB, "still here", null, Comment.Origin.NONE);
    try (Link link = joinWithoutAcknowledging()) {
      Consumer<String> call =
          fields -> {
            try {
              link.send("{\"id\":1,\"method\":\"call\",\"params\":{\"request\":{" + fields + "}}}");
              assertThat(link.receive()).contains("\"ok\":true");
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          };
      int port;
      try (Site free = new Site()) {
        port = free.port();
      }
      call.accept(Agent.json("`action`:`open`,`command`:`bash`,`run`:`kept=42`"));
      call.accept(
          Agent.json(
              "`action`:`open`,`command`:%s,`wait_for`:`Serving`",
              "python3 -u -m http.server --bind 127.0.0.1 " + port));
      call.accept(
          Agent.json(
              "`action`:`open`,`engine`:%s,`url`:%s,`script`:`localStorage.setItem('k', 'stored')`",
              engine, site.html("/p", button, "Set-Cookie", "id=7")));
      site.html("/check", "<script>document.write(document.cookie, ' ', localStorage.k)</script>");
      return "127.0.0.1:" + port;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A client that never says that a reply arrived, so that comments stay unread. */
  private Link joinWithoutAcknowledging() throws IOException {
    desk.agent().close();
    return Link.join(
        desk.address(),
        Map.of(
            "protocol",
            1,
            "cwd",
            desk.project.toString(),
            "owner",
            "o",
            "env",
            desk.env,
            "acknowledges",
            true));
  }

  private void assertIntact(String server, String reason) {
    try (Agent agent = desk.agent("o")) {
      assertThat(
              agent
                  .run("echo $kept")
                  .ok()
                  .says("The desk restarted", reason, "still here")
                  .get("output"))
          .isEqualTo("42");
      agent.on("t2", "").says("Serving");
      agent.act("`click`:`e1`").failed("stale_ref").says("/p");
      assertThat(agent.open(server).ok().get("tab")).isEqualTo("w2");
      agent.act("`url`:%s", site.url("/check")).says("id=7");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"while (true);", "setTimeout(() => { while (true); }, 50)"})
  void aFrozenPageCostsNothing(String handler) throws IOException {
    String server = prepare("<button onclick='" + handler + "'>Freeze</button>");
    ProcessHandle frozen = desk.desk();
    try (Link link = joinWithoutAcknowledging()) {
      assertThat(
              link.ask(
                      "call",
                      Map.of("request", Map.of("action", "interact", "tab", "w1", "click", "e1")))
                  .toString())
          .contains("code=frozen");
    }
    TestDesk.until(() -> !TestDesk.isRunning(frozen.pid()) && desk.answers());
    assertIntact(server, "a page's script");
  }

  @Test
  void aKillDuringOutputCostsNothingAndRunsNothingTwice() throws IOException {
    String server = prepare("<button>Calm</button>");
    String call =
        Agent.json(
            "{`id`:1,`method`:`call`,`params`:{`key`:`k`,`request`:{`action`:`open`,`command`:%s,`wait_for`:`never`,`timeout`:900}}}",
            "echo x >>ran; printf '\\033[?1049hHeader\\033[2;20r\\033[20H'; seq 600000; touch flooded; while sleep 0.01; do echo tick; done");
    try (Link link = joinWithoutAcknowledging()) {
      link.send(call);
      TestDesk.until(() -> Files.exists(desk.project.resolve("flooded")));
      desk.kill();
    }
    assertIntact(server, "unexpectedly");
    try (Agent agent = desk.agent("o")) {
      agent.sendLine(call);
      agent.reply().failed("interrupted");
      assertThat(agent.on("t3", "`wait_for`:`tick`").ok().snapshot()).startsWith("Header\n");
    }
    assertThat(desk.project.resolve("ran")).hasContent("x");
  }

  @ParameterizedTest
  @ValueSource(strings = {"webview", "auto"})
  void cookiesAndStorageOutliveAStopAndIdsStartAgain(String engine) {
    prepare("x", engine);
    desk.run("serve", "stop");
    try (Agent agent = desk.agent("o")) {
      agent.engine = engine;
      assertThat(agent.open(site.url("/check")).says("id=7 stored").omits("restarted").get("tab"))
          .isEqualTo("w1");
    }
  }

  @Test
  void aDamagedStateFileIsSetAsideAndTerminalsStillReturn() throws IOException {
    prepare("x");
    desk.kill();
    Path tabs = Home.of(desk.env).tabs();
    Files.writeString(tabs, "{\"version\":1,\"own");
    try (Agent agent = desk.agent("o");
        Stream<Path> files = Files.list(tabs.getParent())) {
      assertThat(agent.run("echo $kept").says("set aside").get("output")).isEqualTo("42");
      assertThat(files.filter(file -> file.toString().contains(".aside-")))
          .singleElement(org.assertj.core.api.InstanceOfAssertFactories.PATH)
          .hasContent("{\"version\":1,\"own");
    }
  }

  @Test
  void aRestartNamesItselfAndSetsAsideFilesOfTheWrongShape() throws IOException {
    desk.write("a.html", "<h1>A</h1>");
    try (Agent agent = desk.agent("o")) {
      agent.terminal("cat").ok();
    }
    Path folder = Home.of(desk.env).owner("o");
    Files.writeString(folder.resolve("comments.json"), "{\"version\":1,\"comments\":[{}]}");
    Files.writeString(
        folder.resolve("sites.json"), "{\"version\":1,\"sites\":{\"p1.localhost\":[\"/\"]}}");
    desk.run("serve", "restart");
    try (Agent agent = desk.agent("o")) {
      agent.open("a.html").ok().says("serve restart", "comments.json.aside-", "sites.json.aside-");
    }
  }

  @Test
  void aKeeperWithNoDeskLeavesOnceItsProgramsEnd() {
    desk.run("term", "until [ -e go ]; do sleep 0.1; done");
    ProcessHandle keeper = desk.keeper();
    desk.kill();
    desk.write("go", "");
    TestDesk.until(() -> !TestDesk.isRunning(keeper.pid()));
  }

  @Test
  void aStopAlsoEndsASuccessorThatIsStillStarting() throws IOException {
    desk.run("term", "cat");
    ProcessHandle first = desk.desk();
    try (Agent agent = desk.agent("o")) {
      agent.send("present", "{}");
      TestDesk.until(() -> Files.exists(desk.address().successor()));
    }
    long successor = ProcessLock.named(desk.address().successor()).orElseThrow().pid();
    desk.exec("", List.of("sh", "-c", "kill -STOP " + successor));
    assertThat(desk.run("serve", "stop").out()).contains("has stopped");
    TestDesk.until(() -> !TestDesk.isRunning(successor) && !TestDesk.isRunning(first.pid()));
    assertThat(desk.run("term", "cat").out()).contains("t1").doesNotContain("restarted");
  }

  @Test
  void aKillDuringACheckLeavesTheTabItsOwnSize() {
    site.html(
        "/narrow",
        "<script>onresize = () => { if (innerWidth < 500) { const r = new XMLHttpRequest(); r.open('GET', '/held', false); r.send() } }</script>");
    CompletableFuture<Boolean> held = new CompletableFuture<>();
    CompletableFuture<Boolean> killed = new CompletableFuture<>();
    site.on(
        "/held",
        exchange -> {
          held.complete(true);
          killed.join();
          Site.text(exchange, 200, "");
        });
    try (Agent agent = desk.agent("o");
        Agent other = desk.agent("o")) {
      agent
          .call(
              "`action`:`open`,`url`:%s,`engine`:`chromium`,`size`:`900x700`", site.url("/narrow"))
          .ok();
      agent.send(
          "call", Agent.json("{`request`:{`action`:`interact`,`tab`:`w1`,`check`:[`390x844`]}}"));
      TestDesk.until(held::isDone);
      // Closing a tab writes every tab to disk before it answers.
      other.terminal("cat");
      other.call("`action`:`close`,`tab`:`t1`").ok();
      desk.kill();
    } finally {
      killed.complete(true);
    }
    try (Agent agent = desk.agent("o")) {
      assertThat(agent.on("w1", "`script`:`innerWidth`").ok().get("value")).isEqualTo("900");
    }
  }
}
