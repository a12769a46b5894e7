package dev.sidedesk.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.WithSharedBrowser;
import dev.sidedesk.base.Text;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code check} and {@code inspect}. */
class CheckTest extends WithSharedBrowser {
  private String open(String css, String body) {
    String sheet = "s" + Text.token() + ".css";
    desk.write(sheet, css);
    return agent
        .open(
            desk.write(
                    "p" + Text.token() + ".html",
                    "<!doctype html><html lang=en><title>T</title><link rel=stylesheet href="
                        + sheet
                        + ">"
                        + body)
                .toString())
        .ok()
        .get("tab");
  }

  private Agent.Got checkOnPhone(String tab) {
    return agent.on(tab, "`check`:`390x844`");
  }

  @Test
  void eachKindOfFaultHasItsRefSizeAndRule() {
    open(
        """
        .wide { color: navy;
          width: 600px }
        .cut { width: 60px; overflow: hidden; white-space: nowrap }
        .veil { position: absolute; inset: 0 }
        .up { margin-top: -34px }
        """,
        """
        <div class=wide>Wide banner</div><p class=cut>A long label that is cut</p>
        <div style="position:relative"><button>Pay</button><div class=veil></div></div>
        <p>First words</p><p class=up>Second words</p><img src=gone.png alt=Logo><input>
        """);
    Agent.Got got =
        agent
            .act("`check`:[`390x844`,`1280x800`]")
            .ok()
            .says(
                "overflow at 390x844: ",
                "Wide banner\" reaches 218 px past the viewport ← .wide { width: 600px }",
                ".css:2\n",
                "is cut off at the side ← .cut { width: 60px }",
                "button \"Pay\" is covered by",
                ".veil { position: absolute }",
                "overlaps",
                ".up { margin-top: -34px }",
                "did not load gone.png",
                "(label)");
    assertThat(got.json().path("faults").findValuesAsText("kind"))
        .containsOnly("overflow", "clipped", "covered", "overlap", "broken_image", "accessibility");
    assertThat(got.json().at("/faults/0/ref").asText()).matches("e\\d+");
    assertThat(agent.script("[innerWidth, scrollY, typeof axe]")).isEqualTo("[1280,0,'undefined']");
    agent.act("`check`:`wide`").failed("malformed");
    agent.act("`check`:`10x10`").failed("limit");
  }

  @Test
  void whatIsDeliberateIsNoFault() {
    open(
        "header { position: sticky; top: 0; height: 60px; background: white } .one { width: 80px; overflow: hidden; white-space: nowrap }",
        """
        <header>Shop</header><p class=one style="text-overflow:ellipsis">A long label with an ellipsis</p>
        <p style="width:90px;display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2;overflow:hidden">Many words that run over far more than two lines</p>
        <div tabindex=0 style="overflow:auto;height:50px"><p style="width:900px;height:300px">Wide table</p><button>Inside</button></div>
        <span style="position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)">For screen readers</span>
        <a href=#a style="position:absolute;left:-9999px">Skip</a><details><summary>More</summary>Hidden</details>
        <h1 style="line-height:1;width:100px">Tight big heading</h1><div style="height:0;overflow:hidden"><button>Folded</button></div>
        <button>Under the header</button><div style="height:2000px"></div><button>Last</button>
        <dialog aria-label=Ask><button>Yes</button></dialog>
        """);
    agent
        .act(
            "`script`:`document.querySelectorAll('button')[2].scrollIntoView()`,`check`:[`390x844`,`1280x800`]")
        .ok()
        .says("No faults at 390x844, 1280x800.");
    agent
        .act("`script`:`document.querySelector('dialog').showModal()`,`check`:true")
        .ok()
        .says("No faults");
  }

  @Test
  void whatIsFixedBeyondTheViewportIsAFaultUnlessItScrollsOrWaitsThere() {
    String veil =
        ".veil { position: fixed; inset: 0; display: grid; place-items: center } p { text-align: right } ";
    String dialog =
        "<div class=veil><div class=box role=dialog aria-modal=true aria-label=Ask><div></div><p><button>Yes</button></div></div>";
    String tall = ".box div { height: 1200px }";
    for (List<String> page :
        List.of(
            List.of(".box { width: 600px }", dialog),
            List.of(tall, dialog),
            List.of(
                "nav { position: fixed; left: 0; width: 600px }",
                "<nav><p><a href=#>Sign in</a></nav>"),
            List.of(
                "dialog { min-width: 600px }",
                "<dialog id=d aria-label=Ask><p><button>Yes</button></dialog><script>d.showModal()</script>"))) {
      checkOnPhone(open(veil + page.get(0), page.get(1)))
          .ok()
          .says("overflow: ", "does not scroll");
    }
    for (List<String> page :
        List.of(
            List.of(tall + ".veil { overflow: auto }", dialog),
            List.of("nav { position: fixed; inset: 0; translate: 100% }", "<nav><p>Menu</nav>"),
            List.of(
                "nav { position: fixed; inset: 0 } nav p { position: absolute; left: 100% }",
                "<nav>Shop<p>Menu</nav>"),
            List.of(
                "nav { position: fixed; inset: 70% 0 auto; padding-top: 500px }",
                "<nav><p>Sheet</nav>"))) {
      checkOnPhone(open(veil + page.get(0), page.get(1))).ok().says("No faults");
    }
  }

  @Test
  void aCheckAfterAClickStillShowsWhatTheClickDid() {
    open("", "<button onclick='this.after(`Opened`)'>Go</button>");
    agent.act("`click`:`css=button`,`check`:true").ok().says("No faults", "Opened");
  }

  @Test
  void inspectNamesTheWinnerAndTheLosers() {
    open(
        """
        @layer base { #buy { color: green } }
        button { padding: 1px }
        /* } */ .primary { margin: 0;
          color: red }
        @media (max-width: 100px) { .primary { color: pink } }
        main { & .primary { padding-inline: 9px } letter-spacing: 2px }
        .primary {
          color: blue }
        button { opacity: 0.5 !important }
        """,
        "\n<style>\nb { top: 1px }</style><main><button id=buy class=primary style='opacity: 1'>Buy</button><b>Bold</b></main>");
    assertThat(
            agent
                .act("`inspect`:`e1`,`styles`:[`color`,`paddingLeft`,`opacity`,`float`]")
                .ok()
                .get("output")
                .replaceAll("s\\w+\\.css", "s.css"))
        .contains(
            "color: rgb(0, 0, 255) ← .primary { color: blue } s.css:8\n  loses: .primary { color: red } s.css:4\n  loses: #buy { color: green } s.css:1\n",
            "padding-left: 9px ← & .primary { padding-inline: 9px } s.css:6\n  loses: button { padding: 1px } s.css:2",
            "s.css:9\n  loses: style=\"opacity: 1\"",
            "float: none (no rule sets it)")
        .doesNotContain("pink");
    agent
        .act("`inspect`:`css=b`,`styles`:`letter-spacing, top`")
        .ok()
        .says("inherited from", ".html:3");
    agent.act("`inspect`:`e1`").ok().says("margin: 0px");
    agent.act("`inspect`:`e1`,`styles`:`colour`").failed("not_found");
    agent.act("`styles`:`color`").failed("malformed");
  }

  @Test
  void aSheetOfAnotherOriginIsReadThroughItsSourceMap() {
    site.on(
        "/a.css",
        exchange ->
            Site.send(
                exchange,
                200,
                "text/css",
                "p{color:red}\n/*# sourceMappingURL=a.map */".getBytes(UTF_8)));
    site.on(
        "/a.map",
        exchange ->
            Site.text(
                exchange,
                200,
                Agent.json("{`version`:3,`sources`:[`scss/_text.scss`],`mappings`:`AAIA,EACE`}")));
    agent.open(
        site.html("/", "<link rel=stylesheet href=" + site.otherSite("/a.css") + "><p>Words"));
    agent.act("`inspect`:`text=Words`").ok().says("p { color: red } scss/_text.scss:6");
  }
}
