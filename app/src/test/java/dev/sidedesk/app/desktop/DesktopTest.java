package dev.sidedesk.app.desktop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.TestDisplay;
import dev.sidedesk.app.harness.TestVnc;
import dev.sidedesk.app.harness.WithDesk;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class DesktopTest extends WithDesk {
  private static final String INTENT =
      "Open a terminal on the desktop%s, run a command that prints \"Golden Otter Lantern\", then take a screenshot";

  private static Agent.Got open(Agent agent, String command) {
    return agent.call(
        "`action`:`open`,`kind`:`desktop`,`ack_hidden_workspace`:true,`command`:%s,`timeout`:60",
        command);
  }

  private Agent.Got on(String fields, Object... texts) {
    return agent.on("d1", fields, texts);
  }

  private static void awaitContent(Path file, String content) {
    TestDesk.until(() -> Files.exists(file) && Files.readString(file).endsWith("\n"));
    assertThat(file).usingCharset(UTF_8).hasContent(content);
  }

  @Test
  void theFirstOneNeedsAnAcknowledgement() {
    agent.call("`action`:`open`,`kind`:`desktop`").failed("needs_ack").says("ack_hidden_workspace");
    agent
        .call("`action`:`open`,`kind`:`desktop`,`ack_hidden_workspace`:true,`size`:`800x600`")
        .ok()
        .says("screen 800x600", "(no windows)");
    agent.call("`action`:`open`,`kind`:`desktop`").ok().says("d2");
    on("`type`:`lost`").failed("no_focus");
    on("`launch`:`no-such-program`").failed("no_program").says("not found");
    on("`click`:`900,10`").failed("bad_target");
    on("`size`:`1000x700`,`click`:`900,10`")
        .ok()
        .says("screen 1000x700", "Nothing on the screen changed");
  }

  @Test
  void windowsAreListedFocusedDraggedAndRead() throws IOException {
    open(agent, "xterm -T First -geometry 40x8+40+60 -e sh").ok().says("\"First\"", "[focused]");
    on("`launch`:`xterm -T Second -geometry 40x8+640+400 -bg black -fg white -e sh`")
        .ok()
        .says("\"Second\" at 641,4");
    on("`type`:%s,`wait_for`:`light on dark 42`,`timeout`:30", "echo light on dark $((6*7))\n")
        .ok()
        .says("in \"Second\"");
    on("`focus`:`first`,`type`:%s,`wait_for`:`Marmalade`,`timeout`:3", "true said Marmalade\n")
        .failed("timeout")
        .says("Focused \"First\"");
    on("`keys`:[`Enter`],`wait_for`:`on dark`")
        .ok()
        .says("light on dark 42", "was there before this step");
    on("`read`:true").ok().says("light on dark 42", "Marmalade");
    assertThat(on("`click`:`text=dark 42`").ok().snapshot().lines().toList().get(1))
        .contains("Second", "[focused]");
    assertThat(on("`drag`:`150,68`,`to`:`250,168`").ok().snapshot())
        .containsPattern("\"First\" at 141,1[78]\\d");
    assertThat(
            ImageIO.read(new File(agent.call("`action`:`screenshot`,`tab`:`d1`").ok().get("path")))
                .getWidth())
        .isEqualTo(1280);
  }

  @Test
  void anyUnicodeIsTypedAlsoPastTheSpareKeys() {
    String many =
        IntStream.range(0, 90)
            .mapToObj(i -> Character.toString(0x4E00 + 7 * i))
            .collect(Collectors.joining());
    String text = "Aa é É ß Ж ж 日本 😀 <|>~\"_ " + many;
    open(agent, "xterm -e sh -c 'head -n 1 >typed'").ok();
    on("`type`:%s", text + "\n").ok();
    awaitContent(desk.project.resolve("typed"), text);
  }

  @Test
  void twoOwnersShareNoClipboardAndThePersonsDisplayGetsNothing() throws IOException {
    try (TestDisplay persons = new TestDisplay();
        TestDesk own = new TestDesk("DISPLAY", persons.name, "SIDEDESK_HEADLESS", "1")) {
      Path heard = own.project.resolve("heard");
      persons.start("xterm", "-T", "Persons", "-e", "sh", "-c", "stty raw; cat >" + heard);
      TestDesk.until(() ->
          Files.exists(heard)
              && persons.xdotool("getactivewindow", "getwindowname").equals("Persons"));
      String before = persons.xdotool("getmouselocation", "search", "--name", ".");
      Agent first = own.agent();
      Agent second = own.agent();
      open(first, "xterm -e sh").ok();
      open(second, "xterm -e sh").ok();
      first
          .on(
              "d1",
              "`clipboard`:`première 日`,`click`:`640,400`,`type`:%s",
              "(xclip -o -sel clip; echo) >first\n")
          .ok();
      awaitContent(own.project.resolve("first"), "première 日");
      second.on("d1", "`clipboard`:true").ok().says("empty");
      second
          .on(
              "d1",
              "`type`:%s",
              "(xclip -o -sel clip; echo none) >second; printf 'zweite ß' | xclip -sel clip\n")
          .ok();
      awaitContent(own.project.resolve("second"), "none");
      TestDesk.until(() -> second.on("d1", "`clipboard`:true").get("value").equals("zweite ß"));
      assertThat(first.on("d1", "`clipboard`:true").get("value")).isEqualTo("première 日");
      first.on("d1", "`type`:%s", "XAUTHORITY=/dev/null xclip -o 2>stranger\n").ok();
      TestDesk.until(() ->
          Files.exists(own.project.resolve("stranger"))
              && Files.readString(own.project.resolve("stranger")).contains("Can't open display"));
      assertThat(heard).isEmptyFile();
      assertThat(persons.xdotool("getmouselocation", "search", "--name", ".")).isEqualTo(before);
    }
  }

  @Test
  void itOutlivesTheDeskAndClosingEndsEverythingOnIt() throws IOException {
    try (TestDesk own = new TestDesk("SIDEDESK_NO_WINDOW", "1")) {
      open(
              own.agent("same"),
              "setsid -f sh -c 'echo $$ >stray; exec sleep 600'; xterm -T Kept -e sh")
          .ok();
      own.kill();
      Agent again = own.agent("same");
      again.on("d1", "`type`:%s", "echo alive >answer\n").ok().says("\"Kept\"");
      awaitContent(own.project.resolve("answer"), "alive");
      List<Long> started =
          Stream.concat(
                  own.keeper().descendants().map(ProcessHandle::pid),
                  Stream.of(Long.valueOf(Files.readString(own.project.resolve("stray")).strip())))
              .toList();
      again.finish();
      TestDesk.until(() -> started.stream().noneMatch(TestDesk::isRunning));
    }
  }

  @Test
  void aDisplayThatDiesHarmsOnlyItsTab() {
    open(agent, "xterm").ok();
    agent.shell();
    desk.keeper()
        .descendants()
        .filter(each -> each.info().command().orElse("").endsWith("Xtigervnc"))
        .forEach(ProcessHandle::destroy);
    TestDesk.until(() -> on("").text().contains("has ended"));
    on("`click`:`5,5`").failed("display_lost");
    agent.run("echo fine").ok().says("fine");
  }

  @Test
  void chromiumRunsOnIt() {
    open(
            agent,
            "chromium --app="
                + site.html(
                    "/",
                    "<title>Garden</title><body style='font:24px sans-serif'><p>Welcome<p><button style='font:inherit' onclick='document.title=`Watered`'>Sprinkle plants</button>"))
        .ok();
    on("`wait_for`:`Sprinkle plants`,`timeout`:60").ok();
    on("`click`:`text=Sprinkle plants`").ok();
    TestDesk.until(() -> on("").snapshot().contains("Watered"));
  }

  @Test
  void anIntentRunsOnAHiddenDesktop() {
    assertThat(desk.run("do", INTENT.formatted(""), "--allow", "*", "--as", "hidden").out())
        .contains("Verdict: yes", "OCR reads");
    desk.run("window", "--end", "--as", "hidden");
  }

  @Test
  void anIntentRunsOnAVncServerWhosePasswordIsKeptOffTheRecord() throws IOException {
    try (TestVnc server = new TestVnc(desk)) {
      agent.call("`action`:`open`,`vnc`:%s", server.address()).failed("bad_password");
      agent
          .call("`action`:`open`,`vnc`:%s,`password`:`Wrong#one`", server.address())
          .failed("bad_password");
      TestDesk.Ran ran =
          desk.run(
              "do",
              INTENT.formatted(" at " + server.address() + " with password " + TestVnc.PASSWORD),
              "--allow",
              "*",
              "--as",
              "remote",
              "--json");
      assertThat(ran.out() + ran.err())
          .contains("Verdict: yes", "OCR reads")
          .doesNotContain(TestVnc.PASSWORD);
      assertThat(
              desk.exec(
                      "", List.of("grep", "-rlF", TestVnc.PASSWORD, desk.env.get("SIDEDESK_HOME")))
                  .out())
          .isEmpty();
      desk.run("window", "--end", "--as", "remote");
    }
  }

  /**
   * The engine is a stand-in that starts a real VNC server, and publishes its port as Docker would.
   */
  @Test
  void aContainerIsStartedOnLoopbackAndRemoved() throws IOException {
    try (TestDesk own = new TestDesk("SIDEDESK_NO_WINDOW", "1")) {
      int port = TestVnc.freePort();
      Path docker =
          own.write(
              "bin/docker",
              """
              #!/bin/sh
              cd '%s'
              echo "$*" >>calls
              [ -z "$VNC_PASSWORD" ] || echo "$VNC_PASSWORD" >password
              case $1 in
                run) case $* in *missing*) echo 'no such image' >&2; exit 125;; esac
                  (sleep 1; exec %s %d) >/dev/null 2>&1 & echo $! >pid ;;
                port) echo '5901/tcp -> 127.0.0.1:%d' ;;
                exec) shift 3; DISPLAY=:$(cat "$HOME"/vnc.*/number) "$@" >/dev/null 2>&1 & ;;
                rm) [ ! -f pid ] || kill "$(cat pid)" ;;
              esac
              """
                  .formatted(own.project, TestVnc.script(own), port, port));
      assertThat(docker.toFile().setExecutable(true)).isTrue();
      own.env.put("PATH", docker.getParent() + ":" + own.env.get("PATH"));
      Agent user = own.agent("same");
      user.call("`action`:`open`,`container`:`--privileged`").failed("malformed");
      user.call("`action`:`open`,`container`:`missing`")
          .failed("not_started")
          .says("no such image");
      user.call("`action`:`open`,`container`:`example/desktop:1`,`password`:%s", TestVnc.PASSWORD)
          .ok()
          .says("screen 1024x600");
      assertThat(own.project.resolve("password")).hasContent(TestVnc.PASSWORD);
      assertThat(own.project.resolve("calls"))
          .content()
          .contains("--env VNC_PASSWORD")
          .doesNotContain(TestVnc.PASSWORD);
      own.kill();
      user = own.agent("same");
      user.on(
              "d1",
              "`launch`:%s,`wait_for`:`Inside the box`,`timeout`:30",
              "xterm -fa Monospace -fs 12 -e sh -c 'echo Inside the box; cat'")
          .ok();
      user.finish();
      List<String> calls = Files.readAllLines(own.project.resolve("calls"));
      String run =
          calls.stream()
              .filter(line -> line.endsWith("example/desktop:1"))
              .findFirst()
              .orElseThrow();
      assertThat(run).contains("--publish 127.0.0.1::5901");
      assertThat(calls.getLast())
          .isEqualTo("rm --force " + run.replaceFirst(".*--name (\\S+).*", "$1"));
      long server = Long.parseLong(Files.readString(own.project.resolve("pid")).strip());
      TestDesk.until(() -> !TestDesk.isRunning(server));
    }
  }
}
