package dev.sidedesk.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.WithSharedBrowser;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * The outline, waits and {@code read} hold what a person can see or scroll to, with its roles,
 * whatever its shape.
 */
class SightTest extends WithSharedBrowser {
  @Test
  void whatIsParkedClippedOrFadedIsLeftOut() {
    Agent.Got opened =
        agent.page(
            """
            <div style="height:60px;overflow:auto"><p style="transform:translateY(-9999px)">Lost row<p>Kept first<p style=margin-top:300px>Kept below</div>
            <div style="max-height:0;overflow:hidden">Lost note <button>Lost button</button><input aria-label="Lost field"><textarea aria-label="Lost area"></textarea>
             <label><input type=checkbox> Lost box</label><p style="position:fixed;top:0;right:0">Kept fixed</div>
            <nav style="position:fixed;top:0;width:200px;left:100%"><a href=#>Lost drawer</a></nav><p style="position:absolute;left:-9999px">Lost left
            <div style="width:200px;overflow:hidden;white-space:nowrap"><span style="display:inline-block;width:200px">Kept slide</span><span>Lost slide</span></div>
            <p style="opacity:0">Lost toast <button>Kept on hover</button><p style="opacity:0;pointer-events:none"><button>Lost menu</button>
            <p style="transform:scale(0)">Lost shrunk</p><iframe style="width:0;height:0;border:0" srcdoc="Lost frame"></iframe>
            <label><input type=checkbox style="position:absolute;left:-9999px"> Kept tick</label>
            <div dir=rtl style="width:99px;overflow:auto;white-space:nowrap"><span style=margin-right:900px>Kept leftwards</span></div>
            <div style="height:40px;overflow:auto;display:flex;flex-direction:column-reverse"><p style=margin-top:200px>Kept new<p>Kept old</div>
            <div id=w style="height:20px;overflow:hidden"><p style=margin-top:99px>Kept by wheel</div><script>w.addEventListener('wheel', () => {})</script>
            <p style="margin-top:2000px;opacity:0">Kept until scrolled to\
            """);
    String[] kept = {
      "Kept first",
      "Kept below",
      "Kept fixed",
      "Kept slide",
      "Kept on hover",
      "Kept tick",
      "Kept leftwards",
      "Kept old",
      "Kept by wheel",
      "Kept until"
    };
    opened.says(kept).omits("Lost");
    agent.act("`read`:true").says(kept).omits("Lost");
    agent.act("`wait_gone`:`Lost`,`wait_for`:`Kept on hover`,`timeout`:1").ok();
    agent.click("text=Lost button").failed("not_visible");
    agent.click("checkbox \"Kept tick\"").ok().says("[checked]");
  }

  @Test
  void aListenerTakesNoRoleAway() {
    assertThat(
            agent
                .page(
                    """
                    <div class=l><h1>Orders</h1></div><div class=l style=height:20px></div><ul class=l aria-label=Open><li>One<li class=l>Two</ul>
                    <div style=cursor:pointer><h2>Card</h2>Text</div><p class=l role=status>Saved</p>
                    <script>for (const each of document.querySelectorAll('.l')) each.addEventListener('click', () => {})</script>\
                    """)
                .snapshot())
        .isEqualTo(
            """
            heading "Orders"
            list "Open"
              text "One"
              e1 listitem "Two" [clickable]
            e2 clickable "Card Text"
              heading "Card"
              text "Text"
            e3 status "Saved" [clickable]\
            """);
  }

  @Test
  void everyShapeIsListedAndHit() {
    agent
        .page(
            """
            <script>hits = []; hit = () => { hits.push(event.currentTarget.ariaLabel ?? event.currentTarget.alt); event.preventDefault() }</script>
            <img usemap=#m alt=Plan width=200 height=100 src="data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==">
            <map name=m><area href=#a alt=Hall shape=circle coords=20,20,9 onclick=hit()><area href=#b alt=Stairs shape=poly coords=100,0,200,0,200,100,194,100,194,6,100,6 onclick=hit()></map>
            <svg role=img aria-label=Shapes width=400 height=200 fill=none stroke=red><circle role=button aria-label=Ring cx=100 cy=100 r=70 stroke-width=3 onclick=hit() /><path role=button aria-label=Wire d="M200 50H390" stroke-width=3 onclick=hit() /></svg>
            <button aria-label=Corner style="width:99px;height:99px;clip-path:polygon(85% 85%,100% 85%,100% 100%)" onclick=hit()></button>
            <iframe title=Editor srcdoc="<p>Old</p><script>document.designMode = 'on'</script>"></iframe>\
            """)
        .says("button \"Ring\"", "link \"Hall\"", "link \"Stairs\"", "textbox = \"Old\"");
    for (String target :
        List.of(
            "link \"Hall\"",
            "text=Stairs",
            "button \"Ring\"",
            "button \"Wire\"",
            "button \"Corner\"")) agent.click(target).ok();
    assertThat(agent.script("hits")).isEqualTo("['Hall','Stairs','Ring','Wire','Corner']");
    agent.type("textbox", "New words").ok();
    assertThat(agent.script("frames[0].document.body.innerText.trim()")).isEqualTo("'New words'");
  }

  @Test
  void aFieldWithTheRoleOfAListAndAnEditorWithNotesAreRead() {
    agent
        .page(
            """
            <input id=f role=listbox aria-label=Size aria-expanded=false value=Small><ul id=l role=listbox hidden><li role=option>Small<li role=option>Large</ul>
            <script>show = on => { l.hidden = !on; f.ariaExpanded = on }; f.onfocus = () => show(true); f.onblur = () => show(false)
            l.onmousedown = e => { e.preventDefault(); f.value = e.target.textContent; f.blur() }</script>
            <div style=position:relative onmousedown="event.preventDefault(); t.focus()"><div style="position:absolute;overflow:hidden;width:3px;height:0">
            <textarea id=t aria-label=Code oninput="line.textContent += value; value = ''"></textarea></div><pre id=line>let a</pre><div>^ a is never read</div></div>
            <div contenteditable aria-label=Query style=white-space:pre><div>select 1</div><div contenteditable=false>1 row</div></div>
            <div role=listbox aria-label=Tea aria-expanded=false onclick="ariaExpanded = m.hidden; m.hidden = !m.hidden"><b id=v>Green</b>
            <div id=m hidden onclick="v.textContent = event.target.textContent"><p role=option>Green<p role=option>Black</div></div>\
            """)
        .says(
            "listbox \"Size\" = \"Small\"",
            "\"Code\" = \"let a\"\ntext \"^ a is never read\"",
            "\"Query\" = \"select 1\"\ntext \"1 row\"");
    agent.act("`into`:`e1`,`select`:`Large`").ok().says("\"Size\" = \"Large\"");
    agent
        .act("`into`:`e2`,`type`:` = 1`,`append`:true")
        .ok()
        .says("\"Code\" = \"let a = 1\"")
        .omits("other text");
    agent.act("`into`:`e4`,`select`:`Black`").ok().says("\"Tea\" = \"Black\"").omits("no value");
  }
}
