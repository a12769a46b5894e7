package dev.sidedesk.app.desk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.TestDisplay;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.page.chromium.Installed;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the desk promises when its machine lets it down. */
@Tag("image")
class BadDayTest {
  private final TestDesk desk = new TestDesk();

  @AfterEach
  void stop() throws IOException {
    desk.close();
  }

  private void clean(boolean onlyRegularFiles) throws IOException {
    if (!onlyRegularFiles) PrivateFiles.deleteTree(desk.address().folder());
    else
      try (Stream<Path> all = Files.walk(desk.address().folder())) {
        for (Path file : all.filter(Files::isRegularFile).toList()) Files.delete(file);
      }
  }

  private void program(String name, String script) {
    assertThat(desk.write("bin/" + name, "#!/bin/sh\n" + script).toFile().setExecutable(true))
        .isTrue();
    desk.env.put("PATH", desk.project.resolve("bin") + ":" + desk.env.get("PATH"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void terminalsOutliveACleanerAndAStopStillEndsThem(boolean onlyRegularFiles) throws IOException {
    desk.run("term");
    desk.run("run", "t1", "kept=42");
    ProcessHandle first = desk.desk();
    ProcessHandle keeper = desk.keeper();
    clean(onlyRegularFiles);
    assertThat(desk.run("run", "t1", "echo $kept").out())
        .contains("42")
        .doesNotContain("restarted");
    assertThat(desk.run("term").exit()).isZero();

    clean(onlyRegularFiles);
    first.destroyForcibly();
    TestDesk.until(() -> !TestDesk.isRunning(first.pid()));
    assertThat(desk.run("run", "t1", "echo $kept").out()).contains("42", "kept running: t1, t2");

    clean(onlyRegularFiles);
    desk.run("serve", "stop");
    TestDesk.until(() -> !TestDesk.isRunning(keeper.pid()));
  }

  @Test
  void aRestartDoesNotClaimTerminalsThatWereLost() {
    desk.run("term");
    desk.run("open", desk.write("a.html", "<p>A").toString());
    ProcessHandle keeper = desk.keeper();
    desk.kill();
    keeper.destroyForcibly();
    TestDesk.until(() -> !TestDesk.isRunning(keeper.pid()));
    assertThat(desk.run("tabs").out())
        .contains("The programs in t1 have ended")
        .doesNotContain("kept running");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void pagesWorkAfterTheDisplayDiesAndTheWindowOpensOnTheNext() throws IOException {
    String page = desk.write("a.html", "<p>Still here").toString();
    Path socket;
    try (TestDisplay first = new TestDisplay()) {
      desk.env.put("DISPLAY", first.name);
      socket = Path.of("/tmp/.X11-unix/X" + first.name.substring(1));
      assertThat(desk.run().exit()).isZero();
      desk.run("open", page);
      first.kill();
    }
    TestDesk.until(() -> !desk.answers());
    assertThat(desk.run("look", "w1").out()).contains("Still here");
    assertThat(desk.run().exit()).isOne();
    assertThat(desk.run("doctor").out())
        .contains("no X server answers", "The running desk has none");
    Files.deleteIfExists(socket);
    try (TestDisplay second = new TestDisplay()) {
      desk.env.put("DISPLAY", second.name);
      assertThat(desk.run().exit()).isZero();
      TestDesk.until(
          () -> !second.xdotool("search", "--onlyvisible", "--name", "^Sidedesk$").isEmpty());
      assertThat(desk.run("look", "w1").out()).contains("Still here");
      desk.run("serve", "stop");
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aDisplayThatRefusesTheDeskLeavesItHeadless() throws IOException {
    try (ServerSocket refusing = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      var _ =
          TestDesk.inBackground(() -> {
            while (true) refusing.accept().close();
          });
      // Display N listens on port 6000 + N.
      desk.env.put("DISPLAY", "127.0.0.1:" + (refusing.getLocalPort() - 6000));
      String page = desk.write("a.html", "<p>Still here").toString();
      TestDesk.until(() -> desk.run("open", page).out().contains("Still here"));
      assertThat(desk.run("serve", "status").out()).contains("no window");
    }
  }

  @Test
  void writesThatFailedAreMadeUp() throws IOException {
    Path tabs = Home.of(desk.env).tabs();
    Path journal = Home.of(desk.env).owner("o").resolve("journal.jsonl");
    try (Agent agent = desk.agent("o")) {
      // A folder in a file's place fails its writes as a full disk does, also for root.
      for (Path file : List.of(tabs, journal)) {
        Files.deleteIfExists(file);
        Files.createDirectories(file.resolve("full"));
      }
      agent.terminal("cat").ok().says("could not be written");
      for (Path file : List.of(tabs, journal)) PrivateFiles.deleteTree(file);
      TestDesk.until(() ->
          Files.exists(tabs) && Files.exists(journal) && Files.readString(journal).contains("cat"));
      assertThat(tabs).content().contains("t1");
    }
  }

  @Test
  void anUnusedChromiumPageStopsDrawingAndNeverHearsOfIt() {
    try (Agent agent = desk.agent();
        Site site = new Site()) {
      AtomicBoolean rested = new AtomicBoolean();
      site.on("/rested", _ -> rested.set(true));
      agent.engine = "chromium";
      agent
          .open(
              site.html(
                  "/",
                  """
                  <input autofocus aria-label=Name><script>
                  let drawn = Date.now(), heard = [];
                  (function draw() { drawn = Date.now(); requestAnimationFrame(draw); })();
                  const timer = setInterval(() => { if (Date.now() - drawn > 1000) { clearInterval(timer); heard.push(document.hidden); fetch('/rested'); } }, 100);
                  setTimeout(() => ['blur', 'focus', 'visibilitychange'].forEach(type => addEventListener(type, () => heard.push(type), true)), 1000);
                  </script>\
                  """))
          .ok();
      TestDesk.until(rested::get);
      assertThat(
              agent.script(
                  "await new Promise(requestAnimationFrame); await new Promise(requestAnimationFrame); [heard, document.hasFocus()]"))
          .isEqualTo("[[false],true]");
      agent.type("textbox \"Name\"", "Ada").ok();
      agent.call("`action`:`screenshot`,`tab`:`w1`").ok();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"webview", "chromium"})
  void aPageThatLeaksIsReportedOnce(String engine) {
    try (Agent agent = desk.agent()) {
      agent.engine = engine;
      agent.page("<p>Leaky").omits("GB of memory");
      String first =
          agent
              .act(
                  "`script`:%s",
                  "window.held = [1, 2, 3, 4].map(() => new Uint8Array(2.5e8).fill(1)); 0")
              .text();
      TestDesk.until(
          () -> first.contains("GB of memory") || agent.act("").text().contains("GB of memory"));
      agent.act("").omits("GB of memory");
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aBubblewrapThatIsDeniedCountsAsMissingWithItsRemedy() {
    program("bwrap", "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1");
    assertThat(desk.run("doctor").out())
        .contains("note   sandbox", "Permission denied", "AppArmor");
    desk.env.put(
        "SIDEDESK_PERMISSIONS",
        desk.write("../p.json", Agent.json("{`network`:{`mode`:`none`}}")).toString());
    desk.agent().terminal("cat").failed("no_sandbox").says("AppArmor");
    desk.run("serve", "stop");
    desk.write("../p.json", Agent.json("{`network`:{`mode`:`none`},`best_effort`:true}"));
    assertThat(
            Home.of(desk.env).ceiling().toFile().delete()
                && desk.address().folder().resolve("ceiling.json").toFile().delete())
        .isTrue();
    desk.agent().terminal("cat").ok();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aSnapComesLastAndGetsAFolderThatItCanUse() {
    Path real = Installed.find(desk.env).orElseThrow();
    program("chromium", "# /snap/bin/chromium\nexec " + real + " \"$@\"");
    program("google-chrome", "exec " + real + " \"$@\"");
    assertThat(Installed.find(desk.env)).contains(desk.project.resolve("bin/google-chrome"));
    desk.env.put("SIDEDESK_CHROMIUM", "chromium");
    try (Agent agent = desk.agent()) {
      agent.engine = "chromium";
      agent.page("<p>Confined").says("Confined");
      assertThat(desk.scratch.resolve("snap/chromium/common/sidedesk")).isNotEmptyDirectory();
    }
  }
}
