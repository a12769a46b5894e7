package dev.sidedesk.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.StandInModel;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.ViteApp;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.mirror.MirrorView;
import dev.sidedesk.ui.terminal.TerminalView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javafx.scene.paint.Color;
import javafx.stage.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The person and an agent in the same tabs. */
class WindowTest extends WithWindow {
  @Test
  void aProfileIsCopiedOnlyOnceThePersonAllowsIt() throws IOException {
    try (Site site = new Site();
        TestDesk persons = new TestDesk()) {
      String url =
          site.html(
              "/",
              "<script>document.write('<p>as ' + localStorage.user); localStorage.user = location.hash; document.cookie = 'seen=1'</script>");
      Agent theirs = persons.agent("theirs");
      theirs.engine = "chromium";
      theirs.open(url + "#ada").ok();
      theirs.finish();
      Path profile = Home.of(persons.env).owner("theirs").resolve("chromium");
      agent.start("`action`:`open`,`profile_from`:%s,`url`:%s", profile, url);
      label(profile.toString());
      press("Deny");
      agent.reply().failed("declined");
      for (int round = 0; round < 2; round++) {
        agent.start("`action`:`open`,`profile_from`:%s,`url`:%s", profile, url + "#changed");
        press("Allow");
        agent.call("`action`:`close`,`tab`:%s", agent.reply().ok().says("as #ada").get("tab")).ok();
        assertThat(place.address().folder().resolve("profiles")).isEmptyDirectory();
      }
      assertThat(Home.of(place.env).owner(owner).resolve("cookies.json")).doesNotExist();
    }
  }

  @Test
  void aChromiumPageTakesCommentsDialogsAndLists() {
    agent.engine = "chromium";
    page(
        "<button onclick=\"textContent = confirm('Sure?')\">Ask</button><select aria-label=Size style='width:200px;height:50px'><option>Small<option>Large</select>");
    person.clickOn(at("Page w1", 50, 25));
    label("Sure?");
    press("OK");
    agent.act("`wait_for`:`true`").ok();
    person.clickOn(at("Page w1", 50, 75));
    person.clickOn(label("Large"));
    TestDesk.until(() -> agent.act("").snapshot().contains("= \"Large\""));
    shortcut(KeyCode.E);
    person.clickOn(at("Page w1", 50, 25));
    send("rounder");
    agent.act("").says("button \"true\"", "rounder", "picture: ");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void thePersonTakesADesktopOverHoldsItAndStopsIt() {
    agent
        .call(
            "`action`:`open`,`ack_hidden_workspace`:true,`size`:`640x480`,`command`:%s,`timeout`:60",
            "xterm -e sh -c 'head -n 1 >persons; cat'")
        .ok();
    named("Desktop d1");
    press("Take over");
    label("on this tab are refused");
    agent.on("d1", "").failed("paused");
    agent.call("`action`:`close`,`tab`:`d1`").failed("paused");
    person.write("By hand", 0).type(KeyCode.ENTER);
    TestDesk.until(() -> Files.size(place.project.resolve("persons")) > 0);
    assertThat(place.project.resolve("persons")).hasContent("By hand");
    press("Control this desktop");
    person.clickOn(label("Read-only"));
    label("agents can look");
    agent.on("d1", "`type`:`x`").failed("read_only");
    agent.call("`action`:`screenshot`,`tab`:`d1`").ok();
    press("Control this desktop");
    person.clickOn(label("Stop this desktop"));
    person.clickOn(find(node -> "Stop".equals(node.getAccessibleText())));
    TestDesk.until(() -> agent.on("d1", "").text().contains("the person stopped it"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"webview", "chromium"})
  void thePersonAndTheAgentShareAPage(String engine) {
    agent.engine = engine;
    page(
        "<input aria-label=Name><input type=password aria-label=Key><button onclick=\"textContent = ++n\">Add</button><script>n = 0; seen = []; onkeydown = e => seen.push(e.key + e.code)</script>");
    person
        .clickOn(at("Page w1", 50, 125))
        .clickOn(at("Page w1", 50, 75))
        .write("hunter2", 0)
        .clickOn(at("Page w1", 50, 25))
        .type(KeyCode.A, KeyCode.LEFT);
    // Their keys reach another process a moment later, and no call may take the news before that.
    if (engine.equals("chromium")) {
      CountDownLatch sent = new CountDownLatch(1);
      MirrorView view = (MirrorView) named("Page w1");
      Fx.run(() -> view.enqueue(sent::countDown));
      TestDesk.until(() -> sent.getCount() == 0);
    }
    agent
        .click("button")
        .ok()
        .says(
            "button \"2\"",
            "\"Name\" = \"a\"",
            "What the person sent from the window",
            "clicked button \"Add\"",
            "typed into textbox \"Key\"",
            "typed \"a\" into")
        .omits("hunter2");
    assertThat(agent.script("seen.slice(-2)")).isEqualTo("['aKeyA','ArrowLeftArrowLeft']");
    label("Clicked 1");
    agent.act("").omits("What the person", "Clicked");
  }

  @Test
  void thePersonAndTheAgentShareATerminalAndKeysStayApart() {
    agent.shell();
    press("Terminal t1");
    person.write("x=21", 0).type(KeyCode.ENTER).write("read -s y", 0).type(KeyCode.ENTER);
    TestDesk.until(() -> desk.owners().get(owner, place.project).tabs().getFirst().isBusy());
    agent.page("<input aria-label=Name autofocus>").says("x=21");
    agent.type("e1", "agent").ok();
    person.write("hidden", 0).type(KeyCode.ENTER);
    assertThat(agent.run("echo $((x * 2)) ${#y}").ok().omits("hidden").get("output"))
        .isEqualTo("42 6");
    assertThat(all(node -> "Page w1".equals(node.getUserData()))).isEmpty();
  }

  @Test
  void theWindowUsesNothingThatJavaFxKeepsForGood() {
    agent.shell();
    person.clickOn(named("Terminal t1"));
    shortcut(KeyCode.E);
    find(TextArea.class::isInstance);
    assertThat(all(node -> node.getId() != null && node.getId().contains("t1"))).isEmpty();
    assertThat(all(Node::isCache)).isEmpty();
  }

  @Test
  void aTerminalSelectsCopiesPastesSearchesAndDrawsOnlyWhatChanged() {
    agent.shell();
    agent.run("clear; echo alpha beta");
    TerminalView view = (TerminalView) named("Terminal t1");
    doubleClick(at("Terminal t1", 20, 16));
    assertThat(Fx.call(view::selectedText).join()).isEqualTo("alpha");
    shortcut(KeyCode.C);
    person.write("echo =", 0);
    shortcut(KeyCode.V);
    person.type(KeyCode.ENTER);
    agent.on("t1", "`wait_match`:`^=alpha`").ok();
    shortcut(KeyCode.F);
    person.write("beta", 0);
    label("1 of 1");
    shortcut(KeyCode.E);
    send("why this");
    agent.on("t1", "").says("selected text: \"beta\"", "why this", "picture: ");
    long before = Fx.call(view.painter()::rowsPainted);
    agent.on("t1", "`input`:`z`");
    TestDesk.until(() -> Fx.call(view.painter()::rowsPainted) > before);
    assertThat(Fx.call(view.painter()::rowsPainted) - before).isLessThan(4);
    agent.page("Another tab");
    press(owner + " w1");
    named("Page w1");
    long hidden = Fx.call(view.painter()::rowsPainted);
    agent.run("seq 99");
    assertThat(Fx.call(view.painter()::rowsPainted)).isEqualTo(hidden);
  }

  @Test
  void aMemoryWarningComesAndGoesWithoutMovingThePage() {
    page("<p>Large");
    Point2D corner = at("Page w1", 0, 0);
    System.setProperty(MEMORY_WARNING, "1");
    Node warning = label("GB of memory");
    assertThat(at("Page w1", 0, 0)).isEqualTo(corner);
    agent.call("`action`:`close`,`tab`:`w1`").ok();
    TestDesk.until(() -> all(warning::equals).isEmpty());
  }

  @Test
  void aTerminalReportsTheMouseAndOpensLinks() {
    try (Site site = new Site()) {
      agent.call(
          "`action`:`open`,`command`:%s,`wait_for`:`http`",
          "echo " + site.html("/p", "Linked") + "; read; printf '\\033[?1000;1006hon'; cat -v");
      person.clickOn(at("Terminal t1", 40, 16));
      named("Page w1");
      agent.act("`wait_for`:`Linked`").ok();
      agent.on("t1", "`keys`:[`Enter`],`wait_for`:`on`").ok();
      press(owner + " t1");
      person.clickOn(at("Terminal t1", 28, 16));
      agent.on("t1", "`wait_for`:`[<0;3;1m`").ok();
    }
  }

  @Test
  void aCommentInADialogReachesTheAgentAndIsAnsweredAtItsPin() {
    page(
        """
        <dialog id=d style="margin:0;padding:0"><button id=buy>Buy</button></dialog><script>d.showModal(); buy.focus(); heard = [];
        for (const type of ['pointerdown', 'click', 'keydown', 'blur']) addEventListener(type, () => { heard.push(type); d.close(); }, true)</script>\
        """);
    press("Comment");
    person.clickOn(at("Page w1", 50, 25));
    send("make it green");
    var told =
        agent
            .act("`script`:%s", "[heard, document.documentElement.outerHTML.includes('green')]")
            .says("Comment c1 on w1", "\"make it green\"", "button \"Buy\"", "selector: \"#buy\"");
    assertThat(told.json().path("value").toString()).isEqualTo("[[],false]");
    assertThat(Path.of(told.json().path("comments").path(0).path("picture").asText()))
        .isNotEmptyFile();
    agent.act("").omits("make it green");
    agent.call("`action`:`comments`,`id`:`c1`,`reply`:`It is green`,`resolve`:true").ok();
    agent.act("`go`:`reload`");
    agent.call("`action`:`comments`").says("No comments are open");
    press("Comment 1");
    label("It is green");
    named("After picture");
    send("darker");
    agent.call("`action`:`comments`,`wait`:30").says("darker", "Open: c1");
  }

  @Test
  void areasFramesAndWholePagesTakeCommentsAndPinsFollow() {
    page(
        "<iframe style='border:0;margin-top:100px' srcdoc=\"<body style='margin:0'><p id=h style='margin:0'></p><script>h.attachShadow({mode:'open'}).innerHTML='<button>Deep</button>'</script>\"></iframe><div style='height:3000px'></div>");
    press("Comment");
    person.clickOn(at("Page w1", 15, 110));
    send("one");
    shortcut(KeyCode.E);
    person.drag(at("Page w1", 300, 300)).dropTo(at("Page w1", 400, 350));
    send("two");
    shortcut(KeyCode.E);
    press("Whole page");
    send("three");
    Node pin = named("Comment 2");
    double top = Fx.call(pin::getLayoutY);
    // A reply that is never printed leaves its comments for the next.
    place.exec(
        "",
        List.of(
            "sh",
            "-c",
            "\"$0\" window --said --as \"$1\" >/dev/full",
            TestDesk.COMMAND.toString(),
            owner));
    TestDesk.until(desk.owners().get(owner, place.project).comments()::hasUnread);
    assertThat(place.run("window", "--said", "--as", owner).out())
        .contains("button \"Deep\"", "#h >>> button", "300,300,100,50", "three");
    agent.script("scrollTo(0, 60)");
    TestDesk.until(() -> Fx.call(pin::getLayoutY) == top - 60);
  }

  @Test
  void commentsNameTheSourceInReactVueAndSvelte() throws IOException {
    ViteApp.open(place, agent);
    press(owner + " w1");
    for (String text : List.of("Explode", "From Vue", "From Svelte")) {
      JsonNode box =
          agent
              .act(
                  "`script`:%s",
                  "[...document.querySelectorAll('button')].find(b => b.textContent == '"
                      + text
                      + "').getBoundingClientRect()")
              .json()
              .path("value");
      shortcut(KeyCode.E);
      person.clickOn(at("Page w1", box.path("x").asDouble() + 8, box.path("y").asDouble() + 8));
      send("here");
    }
    agent
        .call("`action`:`comments`")
        .says(
            "\"src/App.jsx:" + ViteApp.lineOf(place, ">Explode<") + "\"",
            "\"src/Badge.vue",
            "\"src/Chip.svelte:3\"");
    Node pin = named("Comment 1");
    double top = Fx.call(pin::getLayoutY);
    ViteApp.edit(place, "<h1>", "<h1 style={{ height: 200 }}>");
    TestDesk.until(() -> Fx.call(pin::getLayoutY) > top + 100);
  }

  @Test
  void aPauseStopsAGoalBeforeItsNextMove() {
    try (StandInModel model = new StandInModel()) {
      CompletableFuture<Boolean> paused = new CompletableFuture<>();
      model.mind = asked -> paused.thenApply(_ -> asked.move("Click .*")).join();
      String[] variables = model.variables();
      for (int i = 0; i < variables.length; i += 2) place.env.put(variables[i], variables[i + 1]);
      agent.close();
      agent = new Agent(place, owner);
      page("<button onclick=\"textContent = 'Pressed'\">Go</button>");
      agent.start("`action`:`interact`,`tab`:`w1`,`goal`:`press go`");
      TestDesk.until(() -> !model.requests.isEmpty());
      press("Pause " + owner);
      named("Resume " + owner);
      paused.complete(true);
      agent.reply().failed("paused");
      press("Resume " + owner);
      named("Pause " + owner);
      agent.act("").ok().omits("Pressed");
    }
  }

  @Test
  void thePersonPausesRestrictsAndStops() {
    page("<button>Go</button>");
    agent.start("`action`:`interact`,`tab`:`w1`,`wait_for`:`never`,`timeout`:900");
    press("Pause " + owner);
    agent.reply().failed("paused").says("The person paused");
    agent.act("").failed("paused");
    press("Control " + owner);
    person.clickOn(label("Read-only"));
    named("Resume " + owner);
    TestDesk.until(() -> agent.act("").json().path("ok").asBoolean());
    agent.click("e1").failed("read_only");
    press("Control " + owner);
    person.clickOn(label("Stop and close"));
    press("Stop");
    TestDesk.until(() -> agent.call("`action`:`list`").json().path("tabs").isEmpty());
    agent.terminal("cat").failed("stopped");
  }

  @Test
  void askHandsATabOverAndAPagesDialogGoesToThePerson() {
    page("<button onclick=\"textContent = confirm('Really?')\">Go</button>");
    agent.start("`action`:`show`,`tab`:`w1`,`ask`:`Please confirm`");
    label("Please confirm");
    person.clickOn(at("Page w1", 50, 25));
    label("Really?");
    press("OK");
    press("Your answer");
    person.write("all set", 0).type(KeyCode.ENTER);
    agent
        .reply()
        .ok()
        .says("The person answered: \"all set\"", "button \"true\"", "accepted the dialog");
  }

  @Test
  void thePersonOpensRenamesSplitsSizesAndCloses() {
    page("<title>First</title>");
    place.write("other.html", "<title>Second</title>");
    press("Address");
    Fx.run(() -> ((TextField) person.targetWindow().getScene().getFocusOwner()).clear());
    person.write("other.html", 0).type(KeyCode.ENTER);
    named("Second");
    press("Back");
    named("First");
    press("Page size");
    person.clickOn(label("Phone"));
    shortcut(KeyCode.D);
    named("Terminal t1");
    named("Page w1");
    agent.call("`action`:`resize`,`width`:900,`height`:700").ok();
    assertThat(agent.script("[innerWidth, innerHeight]")).isEqualTo("[390,844]");
    assertThat(
            all(node ->
                (node instanceof ButtonBase || node instanceof TextInputControl)
                    && !node.isDisabled()
                    && (node.getAccessibleText() == null || !node.isFocusTraversable())))
        .isEmpty();
    shortcut(KeyCode.B);
    person.type(KeyCode.F2).write("Server", 0).type(KeyCode.ENTER);
    agent.call("`action`:`list`").says("t1 terminal \"Server\"");
    agent.on("t1", "`run`:`echo up; sleep 900`,`wait_for`:`up`").ok();
    shortcut(KeyCode.Q);
    label("This ends 1 running program");
    press("Cancel");
    assertThat(QUIT).isFalse();
    shortcut(KeyCode.W);
    person.clickOn(find(node -> node instanceof Button button && "Close".equals(button.getText())));
    TestDesk.until(() -> agent.on("t1", "").text().contains("the person closed it"));
    agent.call("`action`:`resize`,`width`:990,`height`:800").ok();
    TestDesk.until(() ->
        Files.exists(Home.of(place.env).window())
            && Files.readString(Home.of(place.env).window()).contains("990"));
  }

  @Test
  void thePreviewFollowsTheWorkAndDragsResizesHidesAndExpands() {
    page("<button onclick=\"document.body.style.background = 'red'\">Paint</button>");
    press("Shrink to the preview");
    agent.click("e1").ok();
    Window preview = named("Open the window").getScene().getWindow();
    label("Clicked Paint");
    ImageView picture =
        (ImageView)
            find(node ->
                node instanceof ImageView view
                    && view.getImage() != null
                    && view.getImage().getPixelReader().getColor(300, 200).equals(Color.RED));
    double left = preview.getX();
    person.drag(picture).dropBy(-200, -200);
    assertThat(preview.getX()).isLessThan(left - 100);
    Image still = Fx.call(picture::getImage);

    person.drag(named("Resize the preview")).dropBy(-80, -50);
    TestDesk.until(() -> preview.getWidth() < 320 && !still.equals(picture.getImage()));
    person.clickOn(picture);
    named("Page w1");
    press("Shrink to the preview");
    press("Hide the preview");
    agent.click("e1").ok();
    TestDesk.until(() -> Fx.call(() -> Window.getWindows().isEmpty()));
  }
}
