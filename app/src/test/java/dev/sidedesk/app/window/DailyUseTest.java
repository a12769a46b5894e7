package dev.sidedesk.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.call.OpenRequest;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.desk.owner.Control;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.record.history.Activity;
import dev.sidedesk.terminal.TerminalTab;
import dev.sidedesk.ui.fx.Fx;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.stage.Stage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What the person needs around the agent's work: its activity, the inbox, starting the app, panes,
 * and a browser's and a terminal's habits.
 */
class DailyUseTest extends WithWindow {
  private void isMarkedAsFailed(String words) {
    find(node ->
        node instanceof Labeled label
            && label.getText() != null
            && label.getText().contains(words)
            && node.getParent().getParent().getStyleClass().contains("bad"));
  }

  @Test
  void theActivityShowsEveryKindOfFailureAndIsKept() {
    try (Site site = new Site()) {
      site.on("/pay", exchange -> Site.text(exchange, 500, "declined"));
      agent
          .open(
              site.html(
                  "/",
                  "<html lang=en><title>Pay</title><img src=data:,><button onclick=\"fetch('/pay', {method: 'POST'})\">Pay</button><form><input required aria-label=Name><button>Book</button></form>"))
          .ok();
      agent.click("button \"Pay\"").ok();
      isMarkedAsFailed("POST /pay got 500");
      agent.click("button \"Book\"").says("validation");
      isMarkedAsFailed("Clicked Book");
      agent.act("`check`:true").ok();
      isMarkedAsFailed("Checked the page");
      agent.call("`action`:`show`,`tab`:`w1`,`ask`:`Fine?`,`timeout`:0.1").failed("timeout");
      isMarkedAsFailed("Asked: Fine?");
      agent.call("`action`:`flow`,`run`:`absent`").failed("no_flow");
      isMarkedAsFailed("Replayed absent");
      agent.call("`action`:`dance`");
      isMarkedAsFailed("not understood");
      own().setControl(Control.PAUSED);
      agent.act("`go`:`reload`").failed("paused");
      isMarkedAsFailed("Tried to reload");
    }
    press("7 failed");
    TestDesk.until(() -> all(node -> node.getStyleClass().contains("deed")).size() == 7);
    List<String> rows =
        own().activity().rows().stream()
            .map(row -> row.words() + row.failed() + row.why())
            .toList();
    TestDesk.until(() ->
        new Activity(own().folder(), text -> text, _ -> {}, () -> {})
            .rows().stream()
                .map(row -> row.words() + row.failed() + row.why())
                .toList()
                .equals(rows));
  }

  @Test
  void oneClickStartsTheAppAndItsPortLeadsToItsPage() {
    Path folder =
        place
            .write("../site/Procfile", "web: python3 -m http.server $PORT --bind 127.0.0.1\n")
            .getParent()
            .normalize();
    place.write("../site/index.html", "<title>Served</title>");
    Owner project = desk.owners().openProject(folder);
    desk.window().showProject(project);
    try (Agent there = new Agent(place, project.name())) {
      assertThat(project.tabs()).isEmpty();
      press("Start the app");
      named("Page w1");
      named("Served");
      press("site t1");
      gone("Page w1");
      person.clickOn(find(node -> node.getStyleClass().contains("port")));
      named("Page w1");
      assertThat(project.tabs()).hasSize(2);
      project.view().setKept(false);
      there.finish();
    }
  }

  @Test
  void eachProjectKeepsItsPanesAndOneInboxServesAll() {
    agent.shell();
    press("Terminal t1");
    shortcut(KeyCode.S);
    named("Terminal t2");
    named("bash 2");
    shortcut(KeyCode.F6);
    TestDesk.until(() -> own().view().layout().current().equals("t1"));
    assertThat(own().view().layout().columns()).containsExactly(List.of("t1", "t2"));
    assertThat(Fx.call(named("Terminal t1")::isFocused)).isTrue();
    try (Agent other = new Agent(place, "other")) {
      other.page("<p>Elsewhere");
      press("other w1");
      gone("Terminal t1");
      gone("Terminal t2");
      agent.on("t2", "`run`:%s", "printf '\\033]9;Built\\a'").ok();
      press("Hide the sidebar");
      gone("other w1");
      Stage stage = (Stage) named("Inbox, 1 waiting").getScene().getWindow();
      assertThat(Fx.call(stage::getTitle)).isEqualTo("(1) Sidedesk");
      press("Inbox");
      label("Built");
      press("Show: bash 2");
      named("Terminal t1");
      named("Terminal t2");
      TestDesk.until(() -> Fx.call(stage::getTitle).equals("Sidedesk"));
      press("Show the sidebar");
      other.finish();
    }
  }

  @Test
  void aWorktreeIsListedUnderItsRepository() {
    Path own =
        place.write("../repo/.git/worktrees/fix/commondir", "../..\n").getParent().normalize();
    place.write("../repo/.git/worktrees/fix/HEAD", "ref: refs/heads/fix\n");
    Owner worktree =
        desk.owners()
            .openProject(place.write("../fix/.git", "gitdir: " + own).getParent().normalize());
    label("Worktrees of repo");
    Owner repository = desk.owners().openProject(place.scratch.resolve("repo"));
    TestDesk.until(() -> at("Fold fix", 0, 0).getY() > at("Fold repo", 0, 0).getY());
    assertThat(texts()).doesNotContain("Worktrees of");
    Stream.of(worktree, repository).forEach(each -> each.view().setKept(false));
  }

  @Test
  void aHalfTypedLineOutlastsAnAgentsCommandAndCtrlDClosesTheShell() {
    agent.shell();
    press("Terminal t1");
    person.write("echo half", 0);
    agent.on("t1", "`wait_for`:`echo half`").ok();
    assertThat(agent.run("echo mine").ok().get("output")).isEqualTo("mine");
    person.write("way | rev", 0).type(KeyCode.ENTER);
    agent.on("t1", "`wait_for`:`yawflah`").ok();
    TestDesk.until(() -> !((TerminalTab) own().tabs().getFirst()).hasRunningProgram());
    person.push(KeyCode.CONTROL, KeyCode.D);
    TestDesk.until(() -> own().tabs().isEmpty());
  }

  @Test
  void aMiddleClickOpensATabBehindAndAHeadingsPinIsAtItsWords() {
    agent.engine = "webview";
    try (Site site = new Site()) {
      page(
          "<a style='display:block;height:50px' href="
              + site.html("/", "<title>Linked</title>")
              + ">Link</a><h1 style='margin:0'>Hi</h1>");
      String address = own().tabs().getFirst().detail();
      person.clickOn(at("Page w1", 20, 10), MouseButton.MIDDLE);
      named("Linked");
      assertThat(own().tabs().getFirst().detail()).isEqualTo(address);
    }
    shortcut(KeyCode.E);
    person.clickOn(at("Page w1", 10, 65));
    send("bigger");
    assertThat(Fx.call(named("Comment 1")::getLayoutX)).isLessThan(80);
    agent.call("`action`:`comments`,`id`:`c1`,`reply`:`Done`,`resolve`:true").ok();
    press("Comment 1");
    Node picture = named("Before picture");
    TestDesk.until(() -> Fx.call(picture::getLayoutBounds).getHeight() > 30);
    press("Enlarge the pictures");
    press("Close the pictures");
    gone("Close the pictures");
  }

  @ParameterizedTest
  @ValueSource(strings = {"webview", "chromium"})
  void aServerThatAsksForAPasswordGetsIt(String engine) {
    agent.engine = engine;
    try (Site site = new Site()) {
      site.on(
          "/",
          exchange -> {
            boolean right =
                "Basic YWRhOm9wZW4tc2VzYW1l"
                    .equals(exchange.getRequestHeaders().getFirst("Authorization"));
            Site.text(
                exchange,
                right ? 200 : 401,
                right ? "Welcome" : "Who?",
                "WWW-Authenticate",
                "Basic realm=x");
          });
      agent.open(site.url("/"));
      press("User name");
      person.write("ada", 0).type(KeyCode.TAB).write("open-sesame", 0).type(KeyCode.ENTER);
      gone("User name");
      agent.act("`wait_for`:`Welcome`").ok().omits("open-sesame");
      assertThat(Fx.<String>call(((TextField) named("Address"))::getText))
          .doesNotContain("open-sesame");
      assertThat(own().steps().all().toString()).doesNotContain("open-sesame");
    }
  }

  @Test
  void thePaletteFindsAProgramAndTheSidebarScrollsToIt() {
    for (int i = 0; i < 24; i++) own().submit(OpenRequest.page(null, Interaction.LOOK)).join();
    agent.terminal("exec sleep 900").ok();
    Node row = named("sleep");
    shortcut(KeyCode.K);
    person.write("sleep", 0).type(KeyCode.ENTER);
    named("Terminal t1");
    Node list = row.getParent().getParent().getParent();
    TestDesk.until(() ->
        Fx.call(() ->
            row.localToScene(0, 20).getY() < list.localToScene(list.getLayoutBounds()).getMaxY()));
  }
}
