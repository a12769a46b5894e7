package dev.sidedesk.app.host;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.client.BuildVersion;
import dev.sidedesk.client.Display;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.record.comment.Comments;
import dev.sidedesk.security.secret.FileFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("image")
class HostsTest {
  private static final Path PLUGIN = TestDesk.ROOT.resolve("packaging/plugin");

  private final TestDesk desk = new TestDesk("SIDEDESK_NO_WINDOW", "1");

  @AfterEach
  void stop() throws IOException {
    desk.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "claude|.claude.json|.claude",
        "cursor|.cursor/mcp.json|.cursor",
        "codex|.codex/config.toml|.codex"
      })
  void setupKeepsTheRestOfTheConfigurationAndCanBeUndone(String host, String name, String folder)
      throws IOException {
    String own =
        host.equals("codex")
            ? "# mine\nmodel = \"x\"\n\n[mcp_servers.other]\ncommand = \"y\"\n"
            : Json.indented(
                    Json.read(Agent.json("{`theme`:1.50,`mcpServers`:{`other`:{`command`:`y`}}}")))
                + "\n";
    Path config = desk.write("../" + name, own);
    assertThat(desk.run("setup", host).out())
        .contains("+ ", TestDesk.COMMAND.toRealPath().toString(), "SKILL.md");
    assertThat(config).content().contains("other", "sidedesk");
    assertThat(desk.run("setup", host).out()).contains("already");
    desk.run("setup", host, "--remove");
    assertThat(config).content().isEqualTo(own);
    assertThat(desk.scratch.resolve(folder + "/skills/sidedesk")).doesNotExist();
  }

  @Test
  void aBrokenConfigurationIsLeftAlone() {
    Path config = desk.write("../.claude.json", "{\"half");
    assertThat(desk.run("setup", "claude").err()).contains("left as it is");
    assertThat(config).hasContent("{\"half");
  }

  @Test
  void doctorNamesWhatIsBrokenWithItsFix() {
    assertThat(desk.run("doctor"))
        .satisfies(
            ran -> assertThat(ran.exit()).isZero(),
            ran -> assertThat(ran.out()).contains("display", "No desk is running"));
    desk.env.put("SIDEDESK_HOME", desk.write("file", "") + "/below");
    assertThat(desk.run("doctor"))
        .satisfies(
            ran -> assertThat(ran.exit()).isOne(),
            ran -> assertThat(ran.out()).contains("broken home", "Fix: set SIDEDESK_HOME"));
  }

  /** Runs a hook as hooks.json declares it, with what Claude Code sends. */
  private String hook(String event, String more) throws IOException {
    JsonNode declared =
        Json.read(Files.readString(PLUGIN.resolve("hooks/hooks.json")))
            .at("/hooks/" + event + "/0/hooks/0");
    List<String> line =
        Stream.concat(
                Stream.of(
                    declared
                        .path("command")
                        .asText()
                        .replace("${CLAUDE_PLUGIN_ROOT}", PLUGIN.toString())),
                Json.texts(declared.path("args")).stream())
            .toList();
    var ran =
        desk.exec(
            Agent.json(
                "{`session_id`:`s`,`transcript_path`:`/t`,`cwd`:%s,`hook_event_name`:%s"
                    + more
                    + "}",
                desk.project,
                event),
            line);
    assertThat(ran.exit()).as(ran.err()).isZero();
    return ran.out();
  }

  @Test
  void hooksHandOverCommentsAndCloseOnlyTheirOwnAgentsTabs() throws IOException {
    assertThat(hook("Stop", ",`stop_hook_active`:false")).isEmpty();
    desk.env.put(
        "PATH", PLUGIN + "/bin:" + TestDesk.COMMAND.getParent() + ":" + desk.env.get("PATH"));
    new Comments(
            Home.of(desk.env).owner(desk.project.toString()),
            new FileFilter(text -> text),
            _ -> {},
            _ -> {},
            () -> {})
        .add("", "", Comment.Subject.WHOLE_TAB, "wider please", null, Comment.Origin.NONE);
    desk.run("tabs", "--as", "starter");
    assertThat(hook("PostToolUse", ",`agent_id`:`a1`,`agent_type`:`Explore`")).isEmpty();
    assertThat(
            hook(
                "PostToolUse",
                ",`tool_input`:{`content`:`" + "x".repeat(9000) + "`},`agent_id`:`a1`"))
        .isEmpty();
    assertThat(
            Json.read(hook("UserPromptSubmit", ",`prompt`:`hi`"))
                .at("/hookSpecificOutput/additionalContext")
                .asText())
        .contains("wider please");
    assertThat(hook("PostToolUse", ",`tool_name`:`Edit`,`tool_input`:{}")).isEmpty();
    for (int i = 0; i < 3; i++) desk.exec("", List.of("sh", "-c", "sidedesk term cat; true"));
    desk.run("look", "t2", "--agent", "host-" + desk.desk().pid());
    desk.run("look", "t3", "--agent", "host-99999999");
    hook("SessionEnd", ",`reason`:`other`");
    TestDesk.until(() -> desk.run("tabs").out().equals("t2 terminal \"cat\"\n"));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aWaitingHookEndsWithAHostThatIsNeverReaped() throws IOException {
    desk.write("host.sh", "\"$1\" hook wait </dev/null & echo $! >hook.pid; sleep 2");
    // The host's parent becomes sleep, which reaps nothing.
    Process parent =
        desk.process(
                List.of(
                    "sh", "-c", "sh host.sh \"$0\" & exec sleep 600", TestDesk.COMMAND.toString()))
            .start();
    try {
      Path file = desk.project.resolve("hook.pid");
      TestDesk.until(() -> Files.exists(file) && Files.readString(file).endsWith("\n"));
      long hook = Long.parseLong(Files.readString(file).strip());
      TestDesk.until(() -> !TestDesk.isRunning(hook));
    } finally {
      parent.destroyForcibly();
    }
  }

  @Test
  void thePluginHasTheProductsVersion() throws IOException {
    assertThat(
            Json.read(Files.readString(PLUGIN.resolve(".claude-plugin/plugin.json")))
                .path("version")
                .asText())
        .isEqualTo(BuildVersion.current());
  }

  @Test
  void aReleaseIsInstalledOnlyWithItsHashAndTheLauncherFetchesItOnce() throws IOException {
    Path release = desk.scratch.resolve("release");
    assertThat(
            desk.exec(
                    "",
                    List.of(
                        TestDesk.ROOT + "/packaging/package.sh",
                        release.toString(),
                        "--archive-only"))
                .exit())
        .isZero();
    AtomicInteger downloads = new AtomicInteger();
    try (Site site = new Site()) {
      site.on(
          "/bad/",
          exchange ->
              Site.text(
                  exchange,
                  200,
                  exchange.getRequestURI().getPath().endsWith("SUMS")
                      ? Files.readString(release.resolve("SHA256SUMS"))
                      : "tampered"));
      site.on(
          "/good/download/v" + BuildVersion.current(),
          exchange -> {
            downloads.incrementAndGet();
            Site.send(
                exchange,
                200,
                "application/gzip",
                Files.readAllBytes(
                    release.resolve(Path.of(exchange.getRequestURI().getPath()).getFileName())));
          });
      desk.env.put("SIDEDESK_RELEASES", site.otherSite("/bad"));
      assertThat(desk.exec("", List.of("sh", TestDesk.ROOT + "/packaging/install.sh")).err())
          .contains("wrong hash");
      assertThat(desk.scratch.resolve(".local")).doesNotExist();
      desk.env.putAll(
          Map.of("SIDEDESK_RELEASES", site.otherSite("/good"), "PATH", "/usr/bin:/bin"));
      for (int i = 0; i < 2; i++) {
        assertThat(
                Json.read(
                        desk.exec(
                                Agent.json("{`id`:1,`method`:`initialize`}\n"),
                                List.of(PLUGIN + "/bin/sidedesk", "mcp"))
                            .out())
                    .at("/result/serverInfo/name")
                    .asText())
            .isEqualTo("sidedesk");
      }
      assertThat(downloads).hasValue(2);
    }
  }

  @Test
  @org.junit.jupiter.api.condition.EnabledOnOs(org.junit.jupiter.api.condition.OS.LINUX)
  void aDroppedDisplayIsFoundInAnAncestor() throws IOException {
    desk.env.put("DISPLAY", "elsewhere:7");
    Process host =
        desk.process(List.of("sh", "-c", "env -u DISPLAY sh -c 'echo $$; read x'; true")).start();
    ProcessHandle server =
        ProcessHandle.of(Long.parseLong(host.inputReader().readLine())).orElseThrow();
    assertThat(Display.withAncestorsScreen(Map.of(), server))
        .containsEntry("DISPLAY", "elsewhere:7");
    host.getOutputStream().close();
    host.onExit().join();
    desk.env.remove("DISPLAY");
  }

  @Test
  void anIdleHookStartsNoJvmAndSetupTouchesOnlyItsOwnHooks() throws IOException {
    String own =
        Json.indented(
                Json.read(
                    Agent.json(
                        "{`permissions`:{`allow`:[`Read`]},`hooks`:{`Stop`:[{`hooks`:[{`type`:`command`,`command`:`say done`}]}]}}")))
            + "\n";
    Path settings = desk.write("../.claude/settings.json", own);
    assertThat(desk.run("doctor").out()).contains("Fix: sidedesk setup claude");
    desk.run("setup", "claude");
    assertThat(settings).content().contains("say done", "asyncRewake", "hook PostToolUse");
    assertThat(desk.run("doctor").out()).containsPattern("ok +claude");
    desk.run("setup", "claude", "--remove");
    assertThat(settings).content().isEqualTo(own);

    desk.write("../.claude/settings.json", "{\"hooks\": []}");
    assertThat(desk.run("setup", "claude").err()).contains("left as it is");
    assertThat(desk.scratch.resolve(".claude.json")).content().doesNotContain("sidedesk");

    desk.run("tabs");
    // A JVM would print that it picked this up.
    desk.env.put("JAVA_TOOL_OPTIONS", "-Dunused");
    assertThat(desk.pipe("{}", "hook", "PostToolUse")).isEqualTo(new TestDesk.Ran(0, "", ""));
  }

  @Test
  void withWakingOffOnlyAHookOfARunningTurnTells() throws IOException {
    desk.write("../.config/sidedesk/settings.json", "{\"wake\": false}");
    new Comments(
            Home.of(desk.env).owner(desk.project.toString()),
            new FileFilter(text -> text),
            _ -> {},
            _ -> {},
            () -> {})
        .add("", "page text", Comment.Subject.WHOLE_TAB, "wider please", null, Comment.Origin.NONE);
    desk.run("tabs", "--as", "starter");
    try (Agent agent = desk.agent(desk.project.toString())) {
      agent.send("announce", "{\"waking\":true}");
      assertThat(agent.reply().text()).isEmpty();
      assertThat(desk.pipe("{}", "hook", "PostToolUse").out())
          .contains("wider please")
          .doesNotContain("page text");
      assertThat(desk.pipe("{}", "hook", "PostToolUse").out()).isEmpty();
      agent.call("`action`:`list`").says("wider please", "page text");
    }
  }

  @Test
  void aSessionThatEndsWhileItsHostGoesOnClosesNothing() {
    desk.env.put("SIDEDESK_AGENT", "one");
    desk.run("term", "cat");
    for (String more :
        List.of("`reason`:`resume`", "`reason`:`clear`", "`reason`:`other`,`agent_id`:`a1`"))
      assertThat(
              desk.pipe(
                      Agent.json("{`hook_event_name`:`SessionEnd`," + more + "}"),
                      "hook",
                      "SessionEnd")
                  .exit())
          .isZero();
    assertThat(desk.run("look", "t1").exit()).isZero();
    desk.pipe(
        Agent.json("{`hook_event_name`:`SessionEnd`,`reason`:`prompt_input_exit`}"),
        "hook",
        "SessionEnd");
    TestDesk.until(() -> !desk.run("tabs").out().contains("cat"));
  }
}
