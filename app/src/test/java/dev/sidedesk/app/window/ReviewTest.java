package dev.sidedesk.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.record.history.Activity;
import dev.sidedesk.ui.fx.Fx;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Labeled;
import org.junit.jupiter.api.Test;

/** What the person finds after an agent's work. */
class ReviewTest extends WithWindow {
  private static final String PAGE =
      "<!doctype html><html lang=en><title>Shop</title><main><h1>Teapot</h1><p>Price $30 each</p><button>Buy</button><p id=said></p></main><script src=shop.js></script>";
  private static final String SCRIPT =
      """
      document.querySelector("button").onclick = () => {
        said.textContent = "Thank you";
      };
      """;

  private void git(String line) {
    assertThat(
            place
                .exec(
                    "",
                    List.of(
                        ("git -c user.name=Test -c user.email=test@example.test " + line)
                            .split(" ")))
                .exit())
        .isZero();
  }

  @Test
  void aBrokenFlowAChangedPriceAndUnrunCodeShowAtOneClickAndTakeComments() {
    place.write("index.html", PAGE);
    place.write("shop.js", SCRIPT);
    Stream.of("init -q", "add -A", "commit -qm Start").forEach(this::git);
    agent.open("index.html").ok();
    agent.click("button \"Buy\"").ok();
    agent.call("`action`:`flow`,`save`:`buy`,`tab`:`w1`").ok();
    agent.call("`action`:`verify`,`baseline`:true").ok();

    place.write("index.html", PAGE.replace("$30", "$3"));
    place.write(
        "shop.js",
        SCRIPT.replace(
            "  said.textContent = \"Thank you\";",
            "  if (window.signedIn) {\n    said.textContent = \"Thank you!\";\n  }"));
    agent.act("`wait_edit`:true").ok();
    agent.click("button \"Buy\"").ok();
    agent.call("`action`:`verify`").failed("verify_failed");

    press("Review " + own().label());
    label("Failed");
    named("After picture of");
    assertThat(texts())
        .contains("The flow buy", "1 changed line never ran.", "Verified the work: failed")
        .doesNotContain("Out of date");
    assertThat(
            all(node -> node.getStyleClass().contains("went")).stream()
                .map(node -> ((Labeled) node).getText()))
        .containsExactly("$30");
    assertThat(
            all(node -> node.getStyleClass().contains("came")).stream()
                .map(node -> ((Labeled) node).getText()))
        .containsExactly("$3");

    Fx.run(((ButtonBase) named("Show the step that ran shop.js line 2"))::fire);
    Node step = find(node -> node.getStyleClass().contains("revealed"));
    assertThat(
            Fx.call(() ->
                step.lookupAll(".label").stream().map(node -> ((Labeled) node).getText()).toList()))
        .anyMatch(words -> words.contains("Buy"));

    Fx.run(((ButtonBase) named("Comment on shop.js line 2"))::fire);
    send("Guests may buy too");
    label("You: Guests may buy too");
    agent.call("`action`:`list`").says("Guests may buy too", "shop.js:2", "if (window.signedIn) {");

    Fx.run(((ButtonBase) named("Comment on index.html after"))::fire);
    send("The price is wrong");
    agent
        .call("`action`:`list`")
        .says("The price is wrong", "index.html", "the page at", "picture: ");

    place.write("notes.txt", "Later");
    label("Out of date");
    press("Mark reviewed");
    label("No file has changed.");
    gone("After picture of");
    assertThat(Activity.openFailures(own().activity().unreviewed())).isZero();
    press("Close the review");
    named("Page w1");
  }

  @Test
  void aLongRunFoldsAndHidesNoFailureAndNoFile() {
    Path folder = place.write("../long/README.md", "").getParent().normalize();
    for (int i = 10; i < 40; i++) place.write("../long/part" + i + ".js", "part(" + i + ");\n");
    git("init -q " + folder);
    Owner project = desk.owners().openProject(folder);
    for (int i = 0; i < 1000; i++)
      project
          .activity()
          .put(new Activity.Row(Instant.ofEpochSecond(i + 1), "", "Clicked " + i, i < 20, ""));
    desk.window().showProject(project);
    press("Review long");
    label("980 steps that worked");
    assertThat(texts())
        .contains("20 failed", "Clicked 15\n", "part10.js")
        .doesNotContain("Clicked 0", "part39.js");
    Fx.run(((ButtonBase) label("15 steps, of which 15 failed"))::fire);
    label("Clicked 0");
    project
        .activity()
        .put(new Activity.Row(Instant.now(), "", Activity.VERIFIED + "passed", false, ""));
    label("1001 steps, of which 20 failed before it passed");
    assertThat(texts().lines()).doesNotContain("20 failed");
    Fx.run(((ButtonBase) label("other 23 files"))::fire);
    label("part39.js");
    press("Close the review");
    project.view().setKept(false);
  }
}
