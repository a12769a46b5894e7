package dev.sidedesk.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.WithSharedBrowser;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Logpoints in plain pages. {@link SeeingInsideTest} has those through source maps and in servers.
 */
class WatchTest extends WithSharedBrowser {
  private static final String CART =
      """
      const rate = 2;
      function total(items) {
        // Adds them up.
        let sum = 0;
        for (const item of items) {
          sum += item * rate;
        }
        return sum;
      }
      document.querySelector("button").onclick = () => total(window.items ?? [3, 4]);
      """;

  private Agent.Got watch(String at, String log) {
    return agent.act("`watch`:[{`at`:%s,`log`:%s}]", at, log);
  }

  @BeforeEach
  void openTheCart() {
    desk.write("cart.js", CART);
    desk.write("site.css", "p { color: red }");
  }

  private void open() {
    agent
        .open(
            desk.write("index.html", "<button>Add</button><script src=cart.js></script>")
                .toString())
        .ok();
  }

  @Test
  void valuesComeInOrderAndFollowTheirLineThroughAnEditAndAReload() {
    open();
    agent
        .act("`watch`:[{`at`:`cart.js:6`,`log`:`{item, sum}`},{`at`:`cart.js:8`,`log`:`sum`}]")
        .ok()
        .says("Watching cart.js:6 in the page");
    JsonNode watched =
        agent.click("button \"Add\"").ok().says("cart.js:8 sum = 14").json().path("watched");
    assertThat(
            watched.valueStream().map(each -> each.path("at").asText() + " " + each.path("value")))
        .containsExactly(
            "cart.js:6 {\"item\":3,\"sum\":0}", "cart.js:6 {\"item\":4,\"sum\":6}", "cart.js:8 14");

    desk.write(
        "cart.js", "// Prices.\n\n" + CART.replace("rate = 2", "rate = 3") + "total([1]);\n");
    agent.act("`wait_edit`:`cart.js`").ok().says("cart.js:10 sum = 3");
    agent.click("button \"Add\"").ok().says("cart.js:10 sum = 21");
    agent.act("`watch`:[]").ok();
    assertThat(agent.click("button \"Add\"").ok().json().has("watched")).isFalse();
  }

  @Test
  void aHotLoopIsCountedAThrowIsToldAndACredentialIsMasked() {
    open();
    watch("cart.js:6", "item").ok();
    Agent.Got looped =
        agent.act("`script`:`total(Array(50).fill(1))`").ok().says("reached 50 times");
    assertThat(looped.json().path("watched")).hasSize(10);
    agent
        .act("`script`:`total(Array(1e6).fill(1))`,`timeout`:60")
        .ok()
        .says("over 1000 times", "2000000");
    agent.click("button \"Add\"").ok().says("item = 3");

    watch("cart.js:8", "basket.size").ok();
    agent.click("button \"Add\"").ok().says("basket.size threw ReferenceError");
    watch("cart.js:8", "({ password: 'hun' + 'ter22', long: 'x'.repeat(9000) })").ok();
    assertThat(agent.click("button \"Add\"").ok().omits("hunter22").text().length())
        .isLessThan(1000);
  }

  @Test
  void whatCannotBeWatchedIsRefusedAndTheEarlierWatchStays() {
    open();
    watch("cart.js:8", "sum").ok();
    watch("cart.js:3", "sum").failed("not_found").says("has no code");
    watch("cart.js:80", "sum").failed("not_found").says("10 lines");
    watch("gone.js:1", "sum").failed("no_file");
    watch("site.css:1", "sum").failed("unsupported");
    watch("cart.js:8", "sum +").failed("script_error");
    watch("cart.js", "sum").failed("malformed");
    agent.act("`watch`:[`cart.js:8`]").failed("malformed");
    agent.click("button \"Add\"").ok().says("sum = 14");
  }
}
