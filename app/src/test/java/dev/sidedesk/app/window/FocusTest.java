package dev.sidedesk.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.TestDisplay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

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
    return display.xdotool("search", "--onlyvisible", "--name", "^Sidedesk$");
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
}
