package dev.sidedesk.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.TestVnc;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.terminal.TerminalView;
import java.io.IOException;
import java.nio.file.Files;
import java.util.function.Predicate;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.Cell;
import javafx.scene.control.DateCell;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.image.ImageView;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.paint.Color;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A page as in a browser, and the comments on it. */
class BrowsingTest extends WithWindow {
  private static Predicate<Node> cell(String text) {
    return node ->
        node instanceof Cell<?> cell && cell.getText() != null && cell.getText().contains(text);
  }

  private void go(String address) {
    press("Address");
    Fx.run(() -> ((TextField) person.targetWindow().getScene().getFocusOwner()).clear());
    person.write(address, 0).type(KeyCode.ENTER);
  }

  @ParameterizedTest
  @ValueSource(strings = {"webview", "chromium"})
  void findZoomAndTheDrawer(String engine) {
    agent.engine = engine;
    page(
        "<button onclick='textContent = `Hit`'>Go</button><p>needle<p style='margin-top:3000px'>Needle<script>console.error('boom'); fetch('missing.json')</script>");
    shortcut(KeyCode.F);
    person.write("needle", 0);
    label("1 of 2");
    person.type(KeyCode.ENTER);
    label("2 of 2");
    assertThat(agent.script("[getSelection().toString(), scrollY > 1000]"))
        .isEqualTo("['Needle',true]");
    press("Close Find");
    int width = Integer.parseInt(agent.script("scrollTo(0, 0); innerWidth"));
    for (int step = 0; step < 3; step++) shortcut(KeyCode.EQUALS);
    named("Zoom 150%");
    TestDesk.until(() -> Math.abs(Integer.parseInt(agent.script("innerWidth")) - width / 1.5) < 2);
    if (engine.equals("chromium"))
      find(node ->
          node instanceof ImageView view
              && view.getImage() != null
              && Math.abs(view.getImage().getWidth() - width) < 3
              && view.getFitWidth() < width * 0.7);
    agent.call("`action`:`screenshot`,`tab`:`w1`").says("(" + agent.script("innerWidth") + "x");
    agent.click("button \"Go\"").says("Hit");
    press("Zoom");
    press("Console and network");
    find(cell("error: boom"));
    press("Network");
    find(cell("404"));
    find(cell(" ms"));
    person.clickOn(find(cell("missing.json")));
    find(node -> node instanceof TextArea area && area.getText().contains("Response headers"));
    press("Clear");
    TestDesk.until(() -> all(cell("missing.json")).isEmpty());
    agent.act("`log`:`network`").says("missing.json");

    person.clickOn(find(node -> "Console".equals(node.getAccessibleText())));
    label("Went to ");
    press("Run JavaScript");
    person.write("6*7", 0).type(KeyCode.ENTER);
    label("‹ 42");
    person.write("nope()", 0).type(KeyCode.ENTER);
    label("ReferenceError");
    press("Clear");
    TestDesk.until(() -> all(cell("boom")).isEmpty());

    press("Inspect element");
    person.clickOn(at("Page w1", 50, 25));
    find(node ->
        node instanceof TextArea area
            && area.getText().startsWith("button")
            && area.getText().contains("width: 200px"));
    press("Close the drawer");
  }

  @ParameterizedTest
  @ValueSource(strings = {"webview", "chromium"})
  void aFailedLoadKeepsItsAddressAndPopupsAndDownloadsShow(String engine) throws IOException {
    agent.engine = engine;
    page("<p>First");
    int port = TestVnc.freePort();
    go("localhost:" + port);
    label("This page did not load");
    label("nothing listens");
    assertThat(Fx.<String>call(((TextField) named("Address"))::getText))
        .contains("localhost:" + port);
    person.clickOn(find(node -> "Back".equals(node.getAccessibleText())));
    gone("Retry");
    agent.act("`wait_for`:`First`").ok();
    go("localhost:" + port);
    named("Start the app");
    press("Retry");
    label("nothing listens");
    try (Site site = new Site(port)) {
      site.html(
          "/",
          "<body style='margin:0'><a style='display:block;height:50px' href=/a.csv>Save</a><a style='display:block;height:50px' target=_blank href=/next>Next</a>");
      site.on("/a.csv", exchange -> Site.send(exchange, 200, "text/csv", new byte[] {'a'}));
      site.html("/next", "<title>Popup</title>");
      gone("Retry");
      agent.act("`wait_for`:`Save`").ok();
      person.clickOn(at("Page w1", 20, 10));
      label("Downloaded a.csv");
      named("Show in folder");
      person.clickOn(at("Page w1", 20, 60));
      named("Page w2");
    }
  }

  @Test
  void theBadgeSwitchesAndChromiumHasACursorAMenuAndACalendar() {
    agent.engine = "auto";
    page(
        "<a href=https://example.com/ style='display:block;height:50px'>Link</a><input type=date value=2027-03-04 aria-label=Day style='box-sizing:border-box'><script>new WebAssembly.Memory({initial: 1})</script>");
    Node view = named("Page w1");
    person.moveTo(at("Page w1", 20, 10));
    TestDesk.until(() -> Cursor.HAND.equals(Fx.call(view::getCursor)));
    person.rightClickOn(at("Page w1", 20, 12)).clickOn(label("Copy link"));
    assertThat(Fx.call(() -> Clipboard.getSystemClipboard().getString()))
        .isEqualTo("https://example.com/");
    person.clickOn(at("Page w1", 188, 75));
    person.clickOn(find(node -> node instanceof DateCell cell && "17".equals(cell.getText())));
    TestDesk.until(() -> agent.act("").snapshot().contains("2027-03-17"));

    choose("Engine", "WebView");
    TestDesk.until(() -> agent.act("").get("engine").equals("webview"));
  }

  @Test
  void commentsAreListedFoundAgainAndManaged() {
    page("<div style='height:2000px'></div><button id=buy>Buy</button>");
    String address = own().tabs().getFirst().detail();
    agent.script("buy.scrollIntoView({block: 'end'})");
    shortcut(KeyCode.E);
    person.clickOn(at("Page w1", 50, Double.parseDouble(agent.script("innerHeight")) - 20));
    send("greener");
    agent
        .act("`url`:%s", place.write("else.html", "<button id=buy>Other</button>"))
        .says("greener");
    gone("Comment 1");
    agent
        .call("`action`:`comments`,`id`:`c1`,`reply`:`Done`,`resolve`:true")
        .says("no after picture");
    assertThat(own().comments().get("c1").after()).isEmpty();
    agent.call("`action`:`close`,`tab`:`w1`");
    agent.shell();
    press("Terminal t1");
    shortcut(KeyCode.M);
    press("Go to comment 1: Resolved");
    named("Comment 1");
    agent.on("w2", "").says(address);
    TestDesk.until(() -> agent.on("w2", "`script`:`scrollY > 1000`").get("value").equals("true"));
    choose("Manage this comment", "Reopen");
    named("Go to comment 1: Waiting");
    press("Comment 1");
    choose("Manage this comment", "Edit");
    send(" Darker.");
    agent.call("`action`:`comments`").says("not done yet. Darker.");
    press("Go to comment 1: Seen");
    choose("Manage this comment", "Resolve");
    press("Go to comment 1: Resolved");
    choose("Manage this comment", "Delete");
    find(node -> node.isFocused() && "Delete".equals(node.getAccessibleText()));
    press("Delete");
    label("None yet");
    assertThat(
            own()
                .comments()
                .add("", "", Comment.Subject.WHOLE_TAB, "next", null, Comment.Origin.NONE)
                .id())
        .isEqualTo("c2");
    press("Hide the comments");
  }

  @Test
  void aTerminalsPinStaysAtItsText() {
    agent.shell();
    agent.run("clear; seq 5; echo culprit");
    TerminalView view = (TerminalView) named("Terminal t1");
    TestDesk.until(() -> {
      doubleClick(at("Terminal t1", 30, 8 + 5.5 * 18));
      return Fx.call(view::selectedText).join().equals("culprit");
    });
    shortcut(KeyCode.E);
    send("why");
    Node pin = named("Comment 1");
    assertThat(Fx.call(pin::getLayoutY)).isBetween(80.0, 110.0);
    agent.run("seq 200");
    gone("Comment 1");
  }

  @Test
  void aCommentOnSelectedTextKeepsNoSecret() throws IOException {
    assertThat(place.pipe("hunter22x", "secret", "selected").exit()).isZero();
    agent.shell();
    agent.run("clear; seq 5; echo {{secret:selected}}");
    TerminalView view = (TerminalView) named("Terminal t1");
    TestDesk.until(() -> {
      doubleClick(at("Terminal t1", 30, 8 + 5.5 * 18));
      return Fx.call(view::selectedText).join().equals("hunter22x");
    });
    shortcut(KeyCode.E);
    send("why");
    named("Comment 1");
    agent.call("`action`:`comments`").says("{{secret:selected}}").omits("hunter22x");
    assertThat(Files.readString(Home.of(place.env).owner(owner).resolve("comments.json")))
        .contains("{{secret:selected}}")
        .doesNotContain("hunter22x");
  }

  @Test
  void aMockShowsAboveThePageUntilThePersonLiftsIt() {
    page("<p>Real");
    agent.act("`mock`:{`url`:`page-`,`body`:`<p>Made up`},`go`:`reload`").ok();
    label("Mocked: page-");
    press("Use the real server");
    gone("Use the real server");
    agent.act("`wait_for`:`Real`").ok().omits("Mocked");
  }

  /** The colour near a node's top left corner, as it is drawn now. */
  private static Color cornerOf(Node node) {
    return Fx.call(() -> node.snapshot(null, null)).getPixelReader().getColor(60, 16);
  }

  @Test
  void aTabThatGaveUpItsPixelsIsDrawnWholeWhenItIsShownAgain() {
    agent.page("<body style='background:red'>").ok();
    agent.page("<body style='background:blue'>").ok();
    agent.terminal("printf '\\033[48;2;0;255;0m%20s'; cat").ok();
    for (int round = 0; round < 2; round++) {
      agent.call("`action`:`show`,`tab`:`t1`").ok();
      TestDesk.until(() -> cornerOf(named("Terminal t1")).equals(Color.LIME));
      agent.call("`action`:`screenshot`,`tab`:`w1`").ok();
      agent.call("`action`:`screenshot`,`tab`:`w2`").ok();
      agent.call("`action`:`show`,`tab`:`w1`").ok();
      TestDesk.until(() -> cornerOf(named("Page w1")).equals(Color.RED));
    }
  }
}
