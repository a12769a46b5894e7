package dev.sidedesk.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.OnBothEngines;
import dev.sidedesk.app.harness.Site;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Input reaches its own target, once, however the step then fails. */
class InputOnceTest extends OnBothEngines {
  private final AtomicInteger clicks = new AtomicInteger();

  private Agent.Got replay(String html, String step) {
    site.on("/count", exchange -> Site.text(exchange, 200, "" + clicks.incrementAndGet()));
    String url =
        site.html(
            "/once",
            html
                + "<script>onclick = () => { const x = new XMLHttpRequest(); x.open('POST', '/count', false); x.send() }</script>");
    desk.write(
        ".sidedesk/flows/once.json",
        Agent.json("{`version`: 1, `url`: %s, `steps`: [" + step + "]}", url));
    return agent.call("`action`:`flow`,`run`:`once`,`engine`:%s,`timeout`:1", engine);
  }

  @Test
  void aStepWhoseTypeHasNoFieldClicksOnce() {
    replay("<button>Add</button>", "{`click`: {`role`: `button`, `name`: `Add`}, `type`: `x`}")
        .failed("flow_failed")
        .says("Step 1");
    assertThat(clicks).hasValue(1);
  }

  @Test
  void aFieldThatRefusesTheFocusIsClickedOnce() {
    replay(
            "<input aria-label=Name onfocus=this.blur()>",
            "{`into`: {`role`: `textbox`, `name`: `Name`}, `type`: `x`}")
        .says("does not take the focus");
    assertThat(clicks).hasValue(1);
  }

  @Test
  void aFrameThatMovesInDuringThePressDoesNotGetIt() {
    // The frame covers the button a moment after the pointer arrives: before the press or after it.
    agent.page(
        """
        <button id=b onclick="hits.push('button')">Buy</button>
        <iframe id=f style="position:fixed;left:0;top:300px;border:0"
          srcdoc="<script>onmousedown = onclick = () => parent.hits.push('frame')</script>"></iframe>
        <script>hits = []; b.onmousemove = () => setTimeout(() => f.style.top = 0, 2)</script>
        """);
    boolean clicked = agent.click("button \"Buy\"").json().path("ok").asBoolean();
    assertThat(agent.script("hits")).isEqualTo(clicked ? "['button']" : "[]");
  }

  @Test
  void aClickReachesThePageOnceWhateverFailsAfterIt() {
    agent.page("<button>Add</button><script>clicks = 0; onclick = () => clicks++</script>");
    List<String> failing =
        List.of(
            "`type`:`x`",
            "`into`:`text=Nowhere`,`type`:`x`",
            "`into`:`text=Nowhere`,`select`:`x`",
            "`wait_for`:`Never`",
            "`script`:`missing()`",
            "`read`:`text=Nowhere`");
    for (String then : failing) {
      assertThat(agent.act("`click`:`e1`,`timeout`:0.2," + then).get("ok"))
          .as(then)
          .isEqualTo("false");
      assertThat(agent.script("const before = clicks; clicks = 0; before")).as(then).isEqualTo("1");
    }
  }

  @Test
  void aReplayPressesOnceWhereTheClickIsLost() {
    replay(
            "<button onmousedown=\"style.marginLeft = style.marginLeft ? '' : '400px'\">Add</button>",
            "{`click`: {`role`: `button`, `name`: `Add`}}")
        .failed("flow_failed")
        .says("moved away");
    assertThat(clicks).hasValue(1);
  }
}
