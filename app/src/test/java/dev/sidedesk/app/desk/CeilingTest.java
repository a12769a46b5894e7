package dev.sidedesk.app.desk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.security.permission.Ceiling;
import dev.sidedesk.terminal.keeper.KeeperLink;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("image")
class CeilingTest {
  private final TestDesk desk = new TestDesk();

  @AfterEach
  void stop() throws IOException {
    desk.close();
  }

  private Path file(String name, String form, Object... texts) throws IOException {
    return Files.writeString(desk.scratch.resolve(name), Agent.json(form, texts));
  }

  private Agent under(String form, Object... texts) throws IOException {
    desk.env.put("SIDEDESK_PERMISSIONS", file("ceiling.json", form, texts).toString());
    return desk.agent("owner");
  }

  /** Runs {@code serve} by hand, as the person would. */
  private void serve(String permissions) throws IOException {
    desk.run("serve", "stop");
    desk.process(
            List.of(
                TestDesk.COMMAND.toString(), "serve", "--no-window", "--permissions", permissions))
        .start();
    TestDesk.until(desk::answers);
  }

  @ParameterizedTest
  @ValueSource(strings = {"webview", "chromium"})
  void aHostThatIsNotAllowedGetsNotOneConnection(String engine) throws IOException {
    try (Site allowed = new Site();
        ServerSocket denied = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      AtomicInteger connections = new AtomicInteger();
      var _ =
          TestDesk.inBackground(() -> {
            while (true) {
              denied.accept().close();
              connections.incrementAndGet();
            }
          });
      String out = "http://localhost:" + denied.getLocalPort() + "/";
      allowed.on("/bounce", exchange -> Site.text(exchange, 302, "", "Location", out));
      allowed.html(
          "/",
          "<link rel=preconnect href=OUT><link rel=stylesheet href=OUT><img src=OUT><img src=/bounce><iframe src=OUT></iframe><a href=OUT>Away</a><button onclick=\"window.open('OUT')\">Popup</button><a download href=OUTfile>Save</a>"
              .replace("OUT", out));
      Agent agent =
          under("{`network`:{`mode`:`allowlist`,`hosts`:[%s]}}", "localhost:" + allowed.port());
      agent.engine = engine;
      agent.open(out).failed("not_permitted");
      agent.open(allowed.otherSite("/")).failed("not_permitted");
      agent.open(allowed.url("/")).ok().says("does not allow localhost:" + denied.getLocalPort());
      assertThat(
              agent.script(
                  """
                  const reach = async (out) => [
                    await fetch(out, {mode: 'no-cors'}).then(() => 'got', () => 'no'),
                    await new Promise(done => { try { const s = new WebSocket(out.replace('http', 'ws')); s.onopen = () => done('got'); s.onerror = () => done('no'); setTimeout(done, 2000, 'no'); } catch { done('no'); } })];
                  const worker = new Worker(URL.createObjectURL(new Blob([`(${reach})('OUT').then(postMessage)`])));
                  const fromWorker = new Promise(done => worker.onmessage = event => done(event.data));
                  navigator.sendBeacon?.('OUT');
                  [...await reach('OUT'), ...await fromWorker, (await fetch('/')).status]\
                  """
                      .replace("OUT", out)))
          .isEqualTo("['no','no','no','no',200]");
      agent.click("button \"Popup\"");
      agent.click("link \"Save\"");
      agent.click("link \"Away\"").failed("load_failed").says("does not allow");
      agent.act("`url`:%s", allowed.url("/bounce")).failed("load_failed").says("does not allow");
      agent
          .act("`url`:%s", desk.write("index.html", "<img src=" + out + "><p>Of the project"))
          .ok()
          .says("Of the project");
      agent.finish();
      assertThat(connections).hasValue(0);
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void programsSeeOnlyTheMountsAndNoNetwork() throws IOException {
    Path reference = Files.createDirectory(desk.scratch.resolve("reference"));
    Path outside =
        Files.writeString(
            Files.createDirectory(desk.scratch.resolve("private")).resolve("note.html"),
            "top secret");
    try (Site site = new Site()) {
      Agent agent =
          under(
              "{`network`:{`mode`:`none`},`mounts`:[{`path`:`~/project`,`mode`:`rw`},{`path`:`reference`,`mode`:`ro`}]}");
      agent.shell();
      assertThat(agent.run("echo made >inside").get("exit_code")).isEqualTo("0");
      assertThat(desk.project.resolve("inside")).hasContent("made");
      for (String command :
          List.of(
              "touch " + reference + "/x",
              "touch /usr/x",
              "touch /x",
              "cat " + outside,
              "touch " + outside,
              "ls " + desk.address().socket(),
              "curl -sS -m 5 " + site.html("/", "")))
        assertThat(agent.run(command).ok().get("exit_code")).as(command).isNotEqualTo("0");
      agent.run("touch ../escaped");
      assertThat(desk.scratch.resolve("escaped")).doesNotExist();
      agent.on("t1", "`input`:%s,`wait_for`:`asleep`", "echo asleep; sleep 600\n").ok();
      agent.on("t1", "`keys`:[`Ctrl+C`]").ok();
      agent.run("echo $((6*7))").says("42");
      agent
          .call("`action`:`open`,`kind`:`terminal`,`workdir`:%s", outside.getParent())
          .failed("not_permitted");
      agent.page("<input type=file aria-label=File>");
      agent
          .act("`upload`:[%s]", Files.createSymbolicLink(desk.project.resolve("link"), outside))
          .failed("not_permitted");
      agent.call("`action`:`open`,`container`:`any`").failed("not_permitted");
      agent.call("`action`:`open`,`vnc`:%s", "localhost:" + site.port()).failed("not_permitted");
      agent
          .call(
              "`action`:`open`,`kind`:`desktop`,`ack_hidden_workspace`:true,`command`:%s,`timeout`:60",
              "cat " + outside + " >seen 2>&1; xterm -T Confined")
          .ok()
          .says("Confined\"");
      assertThat(desk.project.resolve("seen")).content().contains("No such file");
      List<ProcessHandle> started = desk.keeper().descendants().toList();
      agent.finish();
      TestDesk.until(() -> started.stream().noneMatch(each -> TestDesk.isRunning(each.pid())));
    }
  }

  @Test
  void mountsBoundProjectFilesAndHideTheDesksOwn() throws IOException {
    desk.write("shown/index.html", "<p>Shown");
    desk.write("other.html", "<p>Other");
    Agent agent = under("{`mounts`:[{`path`:`project/shown`}]}");
    agent.open("other.html").failed("not_permitted");
    agent.open("shown/index.html").ok();
    assertThat(agent.script("(await fetch('/other.html')).status")).isEqualTo("404");
    desk.env.remove("SIDEDESK_PERMISSIONS");
    serve(
        file("wide.json", "{`mounts`:[{`path`:`/tmp`,`mode`:`rw`},{`path`:`~`,`mode`:`rw`}]}")
            .toString());
    agent = desk.agent("owner");
    agent.shell();
    desk.pipe("hush-hush-value", "secret", "later");
    assertThat(
            agent
                .run(
                    "cat ~/wide.json; find ~/home ~/.config/sidedesk "
                        + desk.address().folder()
                        + " ! -type d ! -name 'hooks.*'")
                .get("output"))
        .doesNotContain("mounts", "desk.sock", "later", "desk.log");
  }

  @Test
  void aShellLineCannotSmuggleAProgramPastTheList() throws IOException {
    Agent agent = under("{`programs`:[`echo`,`cat`]}");
    assertThat(desk.write("echo", "#!/bin/sh\ntouch smuggled").toFile().setExecutable(true))
        .isTrue();
    for (String line :
        List.of(
            "touch smuggled",
            "echo a; touch smuggled",
            "echo a && touch smuggled",
            "echo a | touch smuggled",
            "echo a\ntouch smuggled",
            "echo a & touch smuggled",
            "echo $(touch smuggled)",
            "echo \"`touch smuggled`\"",
            "cat <(touch smuggled)",
            "echo a >smuggled",
            "(touch smuggled)",
            "./echo",
            "PATH=. echo",
            "t'o'uch smuggled",
            "exec touch smuggled",
            "eval touch smuggled",
            "bash",
            "echo 'a",
            "echo a\\\n;touch smuggled")) agent.terminal(line).failed("not_permitted");
    agent.call("`action`:`open`,`kind`:`terminal`").failed("not_permitted");
    agent
        .call("`action`:`open`,`kind`:`desktop`,`ack_hidden_workspace`:true,`launch`:`terminal`")
        .failed("not_permitted");
    agent
        .call(
            "`action`:`open`,`command`:%s,`wait_for`:`a;b $(c)`",
            "cd . && echo 'a;b $(c)' 2>&1 | cat")
        .ok();
    desk.env.putAll(
        Map.of(
            "PATH", desk.project + ":" + desk.env.get("PATH"), "BASH_ENV", desk.project + "/echo"));
    desk.agent("owner").call("`action`:`open`,`command`:`echo real`,`wait_for`:`real`").ok();
    assertThat(desk.project.resolve("smuggled")).doesNotExist();
  }

  @Test
  void itHoldsThroughCrashesAndStopsUntilThePersonReplacesIt() throws IOException {
    under("{`programs`:[`cat`]}").terminal("cat").ok();
    file("ceiling.json", "{}");
    desk.env.remove("SIDEDESK_PERMISSIONS");
    desk.kill();
    desk.agent("owner").terminal("sh").failed("not_permitted");
    assertThat(desk.run("serve", "--permissions", "none").err()).contains("serve stop");
    desk.run("serve", "stop");
    desk.env.put("SIDEDESK_PERMISSIONS", "none");
    desk.agent("owner").terminal("sh").failed("not_permitted");
    desk.run("serve", "stop");
    Files.writeString(desk.address().folder().resolve("ceiling.json"), "{broken");
    assertThat(desk.run("tabs").err()).contains("cannot be read");
    serve("none");
    desk.agent("owner").terminal("sh").ok();
  }

  @Test
  void aRestrictedClientJoinsNoWiderDeskAndInheritsNoWiderProgram() throws IOException {
    desk.agent("owner").terminal("sh").ok();
    List<ProcessHandle> unconfined = desk.keeper().children().toList();
    Path narrow = file("narrow.json", "{`network`:{`mode`:`loopback`},`programs`:[`cat`]}");
    desk.env.put("SIDEDESK_PERMISSIONS", narrow.toString());
    TestDesk.Ran refused = desk.run("tabs", "--json");
    assertThat(refused.exit()).isEqualTo(3);
    assertThat(refused.out()).contains("wider_ceiling");
    desk.env.remove("SIDEDESK_PERMISSIONS");
    String calls =
        Agent.json(
            """
            {`id`:1,`method`:`initialize`,`params`:{}}
            {`id`:2,`method`:`tools/call`,`params`:{`name`:`open`,`arguments`:{`command`:`sh`}}}
            {`id`:3,`method`:`tools/call`,`params`:{`name`:`open`,`arguments`:{`command`:`cat`}}}
            """);
    assertThat(desk.pipe(calls, "mcp", "--permissions", narrow.toString()).out())
        .contains("Failed (not_permitted)", "Failed (wider_ceiling)");
    desk.kill();
    desk.env.put("SIDEDESK_PERMISSIONS", narrow.toString());
    desk.agent("owner").call("`action`:`list`").says("No tabs", "wider permissions");
    TestDesk.until(() -> unconfined.stream().noneMatch(each -> TestDesk.isRunning(each.pid())));
    assertThat(desk.run("serve", "status").out()).contains("binds pages and programs");
    assertThat(desk.run("doctor").out()).contains("binds pages and programs");
  }

  @Test
  void theKeeperServesOnlyItsDesk() throws IOException {
    desk.agent().terminal("cat").ok();
    assertThat(
            assertThrows(
                Failure.class,
                () ->
                    new KeeperLink(desk.address(), desk.env)
                        .spawn(
                            "{}",
                            List.of("touch", "past"),
                            desk.project,
                            desk.env,
                            new Size(80, 24))))
        .hasMessageContaining("only its desk");
  }

  @Test
  void aFileThatIsNotUnderstoodFailsClosed() throws IOException {
    for (String form :
        List.of(
            "{`program`:[]}",
            "{`network`:{`mode`:`none`,`host`:[]}}",
            "{`network`:{}}",
            "{`mounts`:[{`path`:`.`,`mode`:`rwx`}]}",
            "{`programs`:null}",
            "{`programs`:[],`programs`:[`sh`]}",
            "[]",
            "")) {
      TestDesk.Ran ran = desk.run("serve", "--permissions", file("bad.json", form).toString());
      assertThat(ran.exit()).as(form).isEqualTo(3);
      assertThat(ran.err()).contains("bad.json cannot be used");
    }
    desk.env.put("SIDEDESK_PERMISSIONS", "absent.json");
    assertThat(desk.run("term").err()).contains("absent.json cannot be used");
    assertThat(desk.run("mcp").exit()).isEqualTo(3);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void withoutBubblewrapProgramsAreRefusedUnlessTheFileSettlesForLess() throws IOException {
    Path bin = Files.createDirectory(desk.scratch.resolve("bin"));
    Files.createSymbolicLink(bin.resolve("cat"), Path.of("/bin/cat"));
    desk.env.put("PATH", bin.toString());
    under("{`network`:{`mode`:`none`}}").terminal("cat").failed("no_sandbox").says("bubblewrap");
    desk.env.remove("SIDEDESK_PERMISSIONS");
    serve(file("lenient.json", "{`network`:{`mode`:`none`},`best_effort`:true}").toString());
    desk.agent().terminal("cat").ok();
    desk.agent()
        .call("`action`:`open`,`kind`:`desktop`,`ack_hidden_workspace`:true")
        .failed("no_program")
        .says("tigervnc");
  }

  @Test
  void unreadableControlStateCountsAsPaused() throws IOException {
    Path folder = Files.createDirectories(Home.of(desk.env).owner("owner"));
    Files.writeString(folder.resolve("control.json"), "{broken");
    desk.agent("owner").terminal("cat").failed("paused");
    desk.run("serve", "stop");
    desk.agent("owner").terminal("cat").failed("paused");
  }

  @ParameterizedTest
  @ValueSource(strings = {"webview", "chromium"})
  void aMockGetsNoFurtherThanTheCeiling(String engine) throws IOException {
    Path file =
        desk.write(
            "limits.json",
            Agent.json(
                "{`network`:{`mode`:`allowlist`,`hosts`:[`localhost`]},`mounts`:[{`path`:%s,`mode`:`ro`}]}",
                desk.project));
    desk.env.put(Ceiling.VARIABLE, file.toString());
    AtomicInteger reached = new AtomicInteger();
    try (Site own = new Site();
        Agent mocker = desk.agent()) {
      own.on("/far", exchange -> Site.text(exchange, 200, "" + reached.incrementAndGet()));
      mocker.engine = engine;
      mocker.open(own.html("/", "<p>Near")).ok();
      mocker
          .act(
              "`mock`:[{`url`:`/hop`,`status`:302,`headers`:{`Location`:%s}},{`url`:`/far`,`delay`:0}]",
              own.otherSite("/far"))
          .ok();
      assertThat(
              mocker.script(
                  "Promise.all(['/hop', '"
                      + own.otherSite("/far")
                      + "'].map((url) => fetch(url, {mode: 'no-cors'}).then(() => 'got', () => 'refused')))"))
          .isEqualTo("['refused','refused']");
      mocker.call("`action`:`screenshot`,`tab`:`w1`,`out`:`a.png`").failed("not_permitted");
    }
    assertThat(reached).hasValue(0);
  }
}
