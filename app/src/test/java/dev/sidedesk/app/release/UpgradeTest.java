package dev.sidedesk.app.release;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.client.BuildVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** This image takes the place of the last release's, whose desk and keeper are running. */
@Tag("image")
@Tag("long")
class UpgradeTest {

  private static final Path BEFORE =
      Path.of(
          requireNonNull(
              System.getProperty("sidedesk.released"),
              "Run it through `./dev upgrade` or `./dev long`, which build the last release."));

  @Test
  void terminalsKeepRunningAndAllThatWasStoredOpens() throws IOException {
    try (TestDesk desk = new TestDesk();
        Site site = new Site()) {
      Path installed =
          Files.createDirectories(desk.scratch.resolve(".local/lib")).resolve("sidedesk");
      String command = installed + "/bin/sidedesk";
      assertThat(
              desk.exec("", List.of("cp", "-Rp", BEFORE.toString(), installed.toString())).exit())
          .isZero();
      assertThat(desk.exec("hunter22x", List.of(command, "secret", "token")).exit()).isZero();
      assertThat(desk.exec("", List.of(command, "tabs")).exit()).isZero();
      List<String> shells = List.of("bash", "zsh", "fish");
      desk.write("../.zshrc", "");
      String url = site.html("/", "<p>Shop");
      site.html("/login", "", "Set-Cookie", "user=ada");
      String signIn = "await fetch('/login'); localStorage.kept = '%s'";
      try (Agent agent = desk.agent("default")) {
        agent.engine = "auto";
        assertThat(agent.open(url).ok().get("engine")).isEqualTo("webview");
        agent.act("`script`:%s", signIn.formatted("auto")).ok();
      }
      try (Agent agent = desk.agent("shop")) {
        for (String shell : shells)
          agent.on(agent.terminal(shell).ok().get("tab"), "`run`:%s", "export KEPT=" + shell).ok();
        for (String engine : List.of("webview", "chromium")) {
          agent.engine = engine;
          agent.on(agent.open(url).ok().get("tab"), "`script`:%s", signIn.formatted(engine)).ok();
        }
      }
      ProcessHandle keeper = desk.keeper();
      ProcessHandle oldDesk = desk.desk();
      assertThat(desk.run("serve", "status", "--json").out())
          .as("the desk is the release's")
          .doesNotContain("\"" + BuildVersion.current() + "\"")
          .contains("version");

      Path release = desk.scratch.resolve("release/latest/download");
      assertThat(
              desk.exec(
                      "",
                      List.of(
                          TestDesk.ROOT + "/packaging/package.sh",
                          release.toString(),
                          "--archive-only"))
                  .exit())
          .isZero();
      desk.env.put("SIDEDESK_RELEASES", "file://" + desk.scratch.resolve("release"));
      TestDesk.Ran install = desk.exec("", List.of("sh", TestDesk.ROOT + "/packaging/install.sh"));
      assertThat(install.err()).contains("now version " + BuildVersion.current());

      assertThat(desk.desk()).isNotEqualTo(oldDesk);
      assertThat(desk.keeper()).isEqualTo(keeper);
      try (Agent agent = desk.agent("shop")) {
        agent.call("`action`:`list`").says("serve restart", "Terminals kept running: t1, t2, t3");
        for (int i = 0; i < shells.size(); i++) {
          Agent.Got ran =
              agent.on("t" + (i + 1), "`run`:%s", "echo $KEPT 'a!b'; sh -c 'exit 3'").ok();
          assertThat(List.of(ran.get("output"), ran.get("exit_code")))
              .containsExactly(shells.get(i) + " a!b", "3");
        }
        agent
            .on("w1", "`script`:`localStorage.kept + document.cookie`,`timeout`:60")
            .says("webviewuser=ada");
        agent
            .on("w2", "`script`:`localStorage.kept + document.cookie`,`timeout`:60")
            .says("chromiumuser=ada");
        assertThat(agent.on(agent.shell().get("tab"), "`run`:`echo new`").get("output"))
            .isEqualTo("new");
        agent.call("`action`:`flow`").ok();
      }
      try (Agent agent = desk.agent("default")) {
        Agent.Got opened =
            agent.call("`action`:`open`,`engine`:`auto`,`url`:%s,`timeout`:60", url).ok();
        assertThat(opened.get("engine")).isEqualTo("chromium");
        agent
            .on(opened.get("tab"), "`script`:`localStorage.kept + document.cookie`,`timeout`:60")
            .says("autouser=ada");
      }
      assertThat(desk.run("secret").out()).contains("token");
    }
  }
}
