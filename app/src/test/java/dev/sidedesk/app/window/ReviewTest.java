package dev.sidedesk.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.ui.fx.Fx;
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
    agent.call("`action`:`list`").says("Guests may buy too", "shop.js:2", "if (window.signedIn) {");

    place.write("notes.txt", "Later");
    label("Out of date");
    press("Mark reviewed");
    label("No file has changed.");
    gone("After picture of");
    assertThat(own().activity().unreviewedFailures()).isZero();
    press("Close the review");
    named("Page w1");
  }
}
