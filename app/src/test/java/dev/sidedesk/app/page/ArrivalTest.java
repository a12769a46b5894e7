package dev.sidedesk.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.WithSharedBrowser;
import org.junit.jupiter.api.Test;

/** A click counts only if it arrived, and a text only if the page has it. */
class ArrivalTest extends WithSharedBrowser {
  @Test
  void aClickThatIsLostAfterThePressIsNoClick() {
    agent.page(
        """
        <script>hits = []; hit = () => hits.push(event.currentTarget.textContent)</script>
        <p><button onmousedown="style.marginLeft = '400px'" onclick=hit()>Slides</button>
        <p><button onmousedown="style.visibility = 'hidden'" onclick=hit()>Hides</button>
        <p><button onmousedown="this.replaceWith(cloneNode(true))" onclick=hit()>Redrawn</button>
        <p><button onmousedown="disabled = true" onclick=hit()>Locks</button>
        <p style=position:relative><a href=#gone onmousedown="veil.hidden = false">Veiled</a><span id=veil hidden style="position:absolute;inset:0">Wait</span>
        <p><input aria-label=Town onblur="towns.hidden = true"><ul id=towns onclick=hit()><li role=option>Bern</ul>
        <p><button onclick="style.marginLeft = '400px'" ondblclick=hit()>Twice</button>\
        """);
    agent.click("text=Slides").failed("no_effect").says("moved away").omits("Clicked");
    agent.click("text=Hides").failed("no_effect").says("was hidden");
    agent.click("text=Redrawn").failed("no_effect").says("was removed");
    agent.click("text=Locks").failed("no_effect").says("was disabled");
    agent.click("text=Veiled").failed("no_effect").says("covered by", "Wait");
    agent
        .act("`steps`:[{`click`:`textbox`},{`click`:`option`}]")
        .failed("no_effect")
        .says("Step 2");
    agent.act("`click`:`text=Twice`,`count`:2").failed("no_effect");
    assertThat(agent.script("[hits, location.hash]")).isEqualTo("[[],'']");
  }

  @Test
  void aControlThatActsAtThePressIsUsed() {
    agent.page(
        """
        <script>hits = []; hit = () => hits.push(event.currentTarget.textContent)</script>
        <p style=position:relative><button aria-expanded=false onclick="" onpointerdown="hit(); ariaExpanded = true; veil.hidden = false">Menu</button><span id=veil hidden style="position:absolute;inset:0"></span>
        <p role=option onpointerup="hit(); this.remove()" onclick="">Pear</p><p onmousedown="hit(); hidden = true">Plum</p>
        <p><button onmousedown="style.translate = '2px 2px'" onclick="hit(); this.remove()">Sinks</button>\
        """);
    agent.click("text=Menu").ok().says("[expanded]").omits("no click");
    agent.click("text=Pear").ok();
    agent.click("text=Plum").ok().says("no click event followed");
    agent.click("text=Sinks").ok().omits("no click");
    assertThat(agent.script("hits")).isEqualTo("['Menu','Pear','Plum','Sinks']");
  }

  @Test
  void aFieldThatThePageReplacesIsReadInItsSuccessor() {
    agent.page(
        """
        <script>blank = old => { const fresh = old.cloneNode(); fresh.value = ''; old.replaceWith(fresh) }
        copy = old => { const fresh = old.cloneNode(); old.replaceWith(fresh); return fresh }</script>
        <p><label>Name <input oninput="this.replaceWith(document.createElement('input'))"></label>
        <p><input aria-label=Late oninput="clearTimeout(window.t); t = setTimeout(blank, 150, this)">
        <p><input aria-label=Blurred oninput="copy(this)">
        <p><input aria-label=Refocused oninput="const f = copy(this); f.focus(); f.setSelectionRange(99, 99)">
        <p><input aria-label=Leaves oninput="this.remove()">
        <p><input aria-label=Code oninput="if (value.length == 4) { value = ''; this.remove() }">
        <p><select aria-label=Size onchange="outerHTML = outerHTML"><option>S<option>M</select>\
        """);
    agent.type("textbox \"Name\"", "Ada").failed("not_kept").says("replaced the field");
    agent.type("textbox \"Late\"", "A").failed("not_kept");
    agent.type("textbox \"Blurred\"", "Ada").failed("not_kept").says("kept \"A\" of \"Ada\"");
    agent.type("textbox \"Refocused\"", "Ada").ok().says("\"Refocused\" = \"Ada\"");
    agent.type("textbox \"Leaves\"", "Ada").failed("not_kept").says("got \"A\" of \"Ada\"");
    agent.type("textbox \"Code\"", "4711").ok().says("then removed the field");
    agent.act("`into`:`combobox`,`select`:`M`").failed("not_kept");
  }
}
