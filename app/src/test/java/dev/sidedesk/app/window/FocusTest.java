package dev.sidedesk.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.TestDisplay;
import dev.sidedesk.base.store.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged desk on a real display, beside another application. */
@org.junit.jupiter.api.condition.EnabledOnOs(org.junit.jupiter.api.condition.OS.LINUX)
@Tag("image")
class FocusTest {
  private TestDisplay display;
  private TestDesk desk;
  private Path typed;

  @BeforeEach
  void start() throws IOException {
    display = new TestDisplay();
    desk = new TestDesk("DISPLAY", display.name);
    typed = desk.scratch.resolve("typed");
    display.start(
        "xterm", "-T", "Other", "-geometry", "20x2+0+0", "-e", "stty -icanon; cat >" + typed);
    TestDesk.until(() ->
        display.xdotool("getactivewindow", "getwindowname").equals("Other") && Files.exists(typed));
  }

  @AfterEach
  void stop() throws IOException {
    desk.close();
    display.close();
  }

  private String window() throws IOException {
    return display.xdotool("search", "--onlyvisible", "--name", "^(.[0-9]+. )?Sidedesk$");
  }

  @Test
  void typingElsewhereGoesOnWhileAnAgentWorksAndShows() throws Exception {
    desk.write("p.html", "<input aria-label=Name autofocus><script>focus()</script>");
    AtomicBoolean working = new AtomicBoolean(true);
    Future<String> person =
        TestDesk.inBackground(() -> {
          StringBuilder sent = new StringBuilder();
          for (; working.get(); sent.append("mine")) display.xdotool("type", "mine");
          return sent.toString();
        });
    desk.run("open", "p.html");
    assertThat(desk.run("type", "w1", "e1", "agent").out()).contains("= \"agent\"");
    desk.run("term", "cat");
    desk.run("keys", "t1", "a", "Enter");
    desk.run("shot", "w1");
    assertThat(window()).isEmpty();
    assertThat(desk.run("window", "{\"action\":\"show\",\"tab\":\"w1\"}").exit()).isZero();
    TestDesk.until(() -> !window().isEmpty());
    assertThat(
            desk.run(
                    "window",
                    "{\"action\":\"interact\",\"tab\":\"w1\",\"wait_for\":\"mine\",\"timeout\":1}")
                .out())
        .contains("= \"agent\"")
        .startsWith("Failed");
    working.set(false);
    String sent = person.get();
    TestDesk.until(() -> Files.readString(typed).equals(sent));

    // The shown tab has the keyboard once the person turns to the window, and the window shrinks
    // when they leave.
    display.xdotool("windowactivate", "--sync", window(), "type", "--delay", "40", "Z?");
    TestDesk.until(() -> desk.run("look", "w1").out().contains("agentZ?"));
    display.xdotool("search", "--name", "^Other$", "windowactivate");
    TestDesk.until(() -> window().isEmpty());
    TestDesk.until(() ->
        display.xdotool("mousemove", "1230", "730", "click", "1").isEmpty() && !window().isEmpty());
  }

  @Test
  void aHeadlessDeskMovesOntoTheDisplayWithItsTabs() {
    desk.env.remove("DISPLAY");
    desk.run("term");
    desk.run("run", "t1", "kept=42");
    desk.env.put("DISPLAY", display.name);
    assertThat(desk.run().exit()).isZero();
    TestDesk.until(() -> !window().isEmpty());
    assertThat(desk.run("run", "t1", "echo $kept").out())
        .contains("the person opened its window", "\n42");
  }

  private void untilFocused() {
    TestDesk.until(() ->
        display.xdotool("getactivewindow", "getwindowname").matches("(\\(\\d+\\) )?Sidedesk"));
  }

  @Test
  void theWindowFitsASmallerScreenAndComesForwardRightAfterAShow() throws IOException {
    desk.write("../home/window.json", "{\"version\":1,\"window\":[100,100,2400,1300]}");
    desk.run("term", "cat");
    try (Agent agent = desk.agent(desk.project.toString())) {
      agent.call("`action`:`show`,`tab`:`t1`").ok();
      agent.send("present", "{}");
      agent.receive();
    }
    untilFocused();
    Matcher size =
        Pattern.compile("Geometry: (\\d+)x(\\d+)")
            .matcher(display.xdotool("getwindowgeometry", window()));
    assertThat(
            size.find()
                && Integer.parseInt(size.group(1)) <= 1440
                && Integer.parseInt(size.group(2)) <= 900)
        .isTrue();
    assertThat(Home.of(desk.env).log()).content().doesNotContain("WARNING", "SEVERE");
  }

  @ParameterizedTest
  @ValueSource(strings = {"quit", "logout"})
  void allComesBackAndNothingRunsAgain(String ending) throws IOException {
    desk.write("sub/file", "");
    AtomicInteger loads = new AtomicInteger();
    try (Site site = new Site()) {
      String url =
          site.on(
              "/",
              exchange ->
                  Site.text(
                      exchange,
                      200,
                      "load "
                          + (exchange.getRequestURI().getPath().equals("/")
                              ? loads.incrementAndGet()
                              : 0)));
      assertThat(desk.run(".").exit()).isZero();
      desk.run("term");
      desk.run("run", "t1", "cd sub");
      desk.run("term", "echo x >>ran");
      desk.run("open", url);
      untilFocused();
      // The first tab is dragged down, and renamed.
      display.xdotool(
          "mousemove",
          "--window",
          window(),
          "120",
          "100",
          "mousedown",
          "1",
          "mousemove_relative",
          "0",
          "14",
          "sleep",
          "0.1",
          "mousemove_relative",
          "0",
          "14",
          "sleep",
          "0.1",
          "mouseup",
          "1");
      TestDesk.until(() -> desk.run("tabs").out().startsWith("t2"));
      display.xdotool("key", "ctrl+shift+b", "F2", "sleep", "0.3", "type", "Mine");
      display.xdotool("key", "Return");
      TestDesk.until(() -> desk.run("tabs").out().matches("(?s)t2.*t1 terminal \"Mine\".*"));
      ProcessHandle first = desk.desk();
      ProcessHandle keeper = desk.keeper();
      if (ending.equals("quit")) display.xdotool("key", "ctrl+shift+q");
      else Stream.of(keeper, first).forEach(ProcessHandle::destroy);
      TestDesk.until(() -> !TestDesk.isRunning(first.pid()) && !TestDesk.isRunning(keeper.pid()));

      assertThat(desk.run().exit()).isZero();
      assertThat(desk.run("tabs").out())
          .matches("(?s)t2.*t1 terminal \"Mine\".*w1 browser.*were not run again.*");
      assertThat(desk.run("run", "t1", "pwd").out()).contains(desk.project + "/sub");
      assertThat(loads).hasValue(1);
      assertThat(desk.run("look", "w1").out()).contains("load 2");
      assertThat(desk.project.resolve("ran")).hasContent("x");
      site.close();
      desk.kill();
      assertThat(desk.run("look", "w1").out()).contains("load_failed");
      assertThat(desk.run("tabs").out()).contains(url);
      try (Site back = new Site(site.port())) {
        back.html("/", "Back again");
        assertThat(desk.run("look", "w1").out()).contains("Back again");
      }
      desk.run("serve", "stop");
      assertThat(desk.run("term").out()).contains("Opened t1");
    }
  }
}
