package dev.sidedesk.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.base.store.Settings;
import dev.sidedesk.security.secret.Secrets;
import dev.sidedesk.terminal.TerminalTab;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.look.Look;
import dev.sidedesk.ui.terminal.TerminalView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.scene.control.Button;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollPane;
import javafx.scene.image.PixelReader;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Projects, the sidebar, splits, the palette and the settings. */
class WorkspaceTest extends WithWindow {
  @Test
  void aProjectShowsItsBranchFoldsAndIsRecentOnceClosed() throws IOException {
    Path folder =
        place
            .write("../shop/.git/HEAD", "ref: refs/heads/fix/cart\n")
            .getParent()
            .getParent()
            .normalize();
    place.write("../shop/src/a", "");
    assertThat(
            place
                .exec(
                    "",
                    List.of(
                        "env",
                        "DISPLAY=elsewhere:1",
                        "SIDEDESK_HEADLESS=0",
                        TestDesk.COMMAND.toString(),
                        "../shop/src"))
                .exit())
        .isZero();
    label("fix/cart");
    press("New terminal");
    named("Terminal t1");
    try (Agent there = new Agent(place, folder.toString())) {
      assertThat(there.run("pwd").ok().get("output")).isEqualTo(folder.toString());
      Files.writeString(folder.resolve(".git/HEAD"), "ref: refs/heads/main\n");
      there.run("true");
      label("main");
    }
    press("Fold shop");
    gone("shop t1");
    press("Unfold shop");
    named("shop t1");
    choose("Control shop", "Close project");
    person.clickOn(
        find(node ->
            node instanceof Button button
                && "Close".equals(button.getText())
                && button.getStyleClass().contains("danger")));
    press("~/shop");
    label("An agent that works in this folder");
    choose("Control shop", "Close project");
    assertThat(place.run("./missing").err()).contains("no folder");
  }

  @Test
  void aTabShowsWhatRunsThereItsPortAndNoId() {
    agent.shell();
    place.write(
        "serve.py",
        "import socket, time\ns = socket.create_server(('127.0.0.1', 0))\nprint('on', s.getsockname()[1], flush=True)\ntime.sleep(900)");
    agent.run("false");
    String port =
        agent
            .on("t1", "`run`:`python3 serve.py`,`wait_match`:%s", "on \\d+")
            .ok()
            .get("output")
            .substring(3);
    named("serve.py, port " + port + ", an agent is here");
    agent.call("`action`:`list`").says("\"serve.py\"");
    assertThat(label("Ran false").getParent().getParent().getStyleClass()).contains("bad");
    press("Pause " + owner);
    named("Resume " + owner);
    press("Control " + owner);
    assertThat(
            find(node ->
                    node.getStyleClass().contains("check-menu-item")
                        && node.getPseudoClassStates().toString().contains("checked"))
                .lookup(".label")
                .toString())
        .contains("Pause agents");
    person.type(KeyCode.ESCAPE);
    shortcut(KeyCode.W);
    label("Close this terminal?");
    assertThat(texts()).doesNotContainPattern("\\b[wt]1\\b").doesNotContain("The person");
    press("Cancel");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\\a|bell",
        "\\033]9;Built\\a|Built",
        "\\033]777;notify;Tests;3 failed\\a|Tests: 3 failed",
        "\\033]99;i=1:d=0;Done\\033\\\\\\033]99;i=1:p=body:e=1;YWxs\\033\\\\|Done: all"
      })
  void aNoticeMarksItsTabProjectAndPreviewUntilThePersonLooks(String sequence, String words) {
    page("<p>In front");
    agent.shell();
    agent.run("printf '\\033]9;4;1;50\\a'; echo \"!\"");
    agent.call("`action`:`list`").omits("attention");
    agent.run("printf '" + sequence + "'");
    assertThat(agent.call("`action`:`list`").json().at("/tabs/1/attention").asText())
        .isEqualTo(words);
    named(owner + " needs attention");
    press("Shrink to the preview");
    named("Needs attention");
    named("1 in the inbox");
    desk.window().bringForward();
    press("Page w1");
    shortcut(KeyCode.G);
    named("Terminal t1");
    agent.call("`action`:`list`").omits("attention");
  }

  @Test
  void tabsAreReorderedAndSplitBothWays() {
    agent.shell();
    agent.run("cd ..");
    agent.page("<p>Second");
    person.rightClickOn(named(owner + " w1")).clickOn(label("Move up"));
    TestDesk.until(() -> own().tabs().getFirst().id().equals("w1"));
    assertThat(agent.call("`action`:`list`").json().findValuesAsText("tab"))
        .containsExactly("w1", "t1");
    press(owner + " t1");
    label("~");
    TestDesk.until(
        () -> ((TerminalTab) own().tabs().getLast()).occupant().folder().equals(place.scratch));
    shortcut(KeyCode.S);
    assertThat(at("Terminal t2", 0, 0).getY()).isGreaterThan(at("Terminal t1", 0, 0).getY() + 100);
    assertThat(agent.on("t2", "`run`:`pwd`").get("output")).isEqualTo(place.scratch.toString());
    person.rightClickOn(named(owner + " w1")).clickOn(label("Open beside"));
    assertThat(at("Page w1", 0, 0).getX()).isGreaterThan(at("Terminal t2", 0, 0).getX() + 100);
  }

  @Test
  void thePaletteFindsCommandsAndSettingsTakeEffect() {
    agent.shell();
    named("Terminal t1");
    shortcut(KeyCode.K);
    person.write("sett", 0).type(KeyCode.ENTER);
    choose("Theme", "dark");
    TestDesk.until(() -> Fx.call(Look.dark()::get));
    choose("Default engine", "chromium");
    press("Shell");
    person.write("sh", 0).type(KeyCode.ENTER);
    TestDesk.until(() -> Settings.read(place.env).shell().equals("sh"));
    Fx.run(() -> person.lookup(".settings .scroll-pane").queryAs(ScrollPane.class).setVvalue(1));
    press("Secret's name");
    person.write("pin", 0).type(KeyCode.TAB).write("480915", 0);
    press("Add the secret");
    named("Forget pin");
    press("OpenRouter key");
    person.write("sk-or-made-up", 0);
    press("Save the key");
    TestDesk.until(() -> Secrets.of(place.env).key().isPresent());
    press("Done");
    assertThat(agent.run("echo {{secret:pin}} | rev").ok().get("output")).isEqualTo("519084");
    agent.call("`action`:`open`,`kind`:`terminal`").says("Opened t2: sh");
    assertThat(agent.call("`action`:`open`,`url`:%s", place.write("e.html", "<p>E")).get("engine"))
        .isEqualTo("chromium");
    place.write(
        "../.config/sidedesk/settings.json", "\uFEFF// mine\r\n{\"engine\": \"WebView\",}\r\n");
    assertThat(agent.call("`action`:`open`,`url`:`e.html`").get("engine")).isEqualTo("webview");
    place.write("../.config/sidedesk/settings.json", "{\"engine\": \"edge\"}");
    agent
        .call("`action`:`open`,`url`:`e.html`")
        .failed("bad_setting")
        .says("settings.json", "auto, webview, chromium");
    place.write("../.config/sidedesk/settings.json", "");
    Fx.run(() -> Look.settings().set(Settings.DEFAULT));
  }

  @Test
  void aFileAndLineOpensTheEditor() {
    Path file = place.write("src/a.js", "");
    Path opened = place.project.resolve("opened");
    Settings.change(place.env, "editor", TextNode.valueOf("echo {file} {line} >" + opened));
    agent.shell();
    agent.run("clear; echo src/a.js:12:3 is wrong");
    TerminalView view = (TerminalView) named("Terminal t1");
    doubleClick(at("Terminal t1", 30, 16));
    TestDesk.until(() -> Fx.call(view::selectedText).join().startsWith("src/a.js"));
    agent.run("sleep 0.6");
    assertThat(opened).doesNotExist();
    person.clickOn(at("Terminal t1", 46, 16));
    TestDesk.until(() -> Files.exists(opened) && Files.readString(opened).equals(file + " 12\n"));
  }

  @Test
  void symbolsAndWhiteTextAreDrawn() {
    agent.terminal("printf '\\033[?25l✅❌🚀⏺ ⏵ \ue0b0 \\033[97mW\\033]2;🚀 Up\\a'; cat").ok();
    TerminalView view = (TerminalView) named("Terminal t1");
    assertThat(Fx.call(((Labeled) label("🚀"))::getFont).getFamily()).isEqualTo("Noto Emoji");
    // Two cells each. A missing glyph would be blank, or the same box every time.
    TestDesk.until(() -> {
      PixelReader pixels =
          Fx.call(() -> view.painter().canvas().snapshot(null, null)).getPixelReader();
      List<Long> inked =
          IntStream.range(0, 7)
              .mapToObj(cell ->
                  IntStream.range(0, 16 * 18)
                      .filter(
                          i -> pixels.getColor(16 * cell + i % 16, i / 16).getBrightness() < 0.75)
                      .asLongStream()
                      .sum())
              .toList();
      return !inked.contains(0L) && Set.copyOf(inked).size() == 7;
    });
  }
}
