package dev.sidedesk.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.WithSharedBrowser;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Widgets of the page's own making take input as from a person. */
class WidgetTest extends WithSharedBrowser {
  private Agent.Got select(String into, String option) {
    return agent.act("`into`:%s,`select`:%s", into, option);
  }

  @Test
  void aSliderGetsAWholeGesture() {
    agent.page(
        """
        <input type=range aria-label=Years id=a min=1 max=3000 value=5 onpointerup="years = value">
        <div role=slider aria-label=Keys aria-valuenow=2 tabindex=0 style="width:20px;height:20px" onkeydown="ariaValueNow -= event.key == 'ArrowRight' ? -1 : 1"></div>
        <div style="width:300px" onpointermove="if (event.buttons) t.ariaValueNow = Math.round((event.clientX - 18) / 3)" onpointerup="dragged = t.ariaValueNow"><div id=t role=slider aria-label=Drag aria-valuenow=0 style="width:20px;height:20px"></div></div>
        <div role=slider aria-label=Stuck aria-valuenow=2 tabindex=0 style="width:20px;height:20px"></div>\
        """);
    agent.type("e1", "1234").ok();
    agent.type("e2", "7").ok().says("\"Keys\" = \"7\"");
    agent.type("e3", "61").ok();
    assertThat(agent.script("[years, dragged]")).isEqualTo("['1234','61']");
    agent.type("e4", "7").failed("not_kept");
    agent.type("e1", "5000").failed("not_kept").says("from 1 to 3000");
  }

  @Test
  void aFieldThatConsumesItsInputGetsItOnce() {
    agent.page(
        """
        <textarea aria-label=Shell oninput="o.textContent += value; value = ''"></textarea><pre id=o></pre>
        <input aria-label=Void oninput="got += value; value = ''"><script>got = ''</script>
        <input aria-label=Tags oninput="const parts = value.split(','); value = parts.pop(); parts.forEach(tag => tags.append(tag + ';'))"><p id=tags></p>\
        """);
    agent.type("e1", "echo hello").ok().says("cannot be read back");
    agent.type("e2", "lost").failed("not_kept");
    agent.type("e3", "red,blue,");
    assertThat(agent.script("[o.textContent, got, tags.textContent]"))
        .isEqualTo("['echo hello','lost','red;blue;']");
  }

  @Test
  void anEditorBehindAHiddenFieldIsOneTextbox() {
    agent
        .page(
            """
            <div style="position:relative;height:60px" onmousedown="event.preventDefault(); t.focus()"><textarea id=t aria-label=Code style="position:absolute;opacity:0;width:2px"
              onkeydown="whole ||= event.key == 'a'" onpaste="event.preventDefault(); l.innerText = (whole ? '' : l.innerText) + event.clipboardData.getData('text/plain'); whole = false"></textarea>
            <div style="float:left;text-align:right">1</div><pre id=l style=margin:0>let a;</pre></div>
            <div id=d aria-label=Context tabindex=0 role=textbox style=height:30px></div><canvas tabindex=0 onkeypress="keys += event.key"></canvas>
            <script>whole = false; keys = ''; if (window.EditContext) (d.editContext = new EditContext()).ontextupdate = e => d.textContent += e.text</script>\
            """)
        .says("e1 textbox \"Code\" = \"let a;\"")
        .omits("text \"let");
    agent.type("e1", "if (a) {\n  b();\n}").ok();
    assertThat(agent.script("l.innerText")).isEqualTo("'if (a) {\\n  b();\\n}'");
    if (engine.equals("chromium")) agent.type("e2", "typed").ok().says("= \"typed\"");
    else agent.type("e2", "typed").failed("not_kept");
    agent.act("`click`:`e3`,`type`:`go`").ok().says("cannot be read back");
    assertThat(agent.script("keys")).isEqualTo("'go'");
  }

  @Test
  void aCodeIsSpreadOverItsBoxes() {
    agent.page(
        "<input maxlength=1 size=1 oninput='if (value) nextElementSibling.focus()'>".repeat(6)
            + "<input aria-label=Mail>");
    for (String code : List.of("480915", "123456")) {
      agent.type("e1", code).ok();
      assertThat(
              agent.script(
                  "[...document.querySelectorAll('input')].map(box => box.value).join('')"))
          .isEqualTo("'" + code + "'");
    }
    agent.type("e1", "12345678").failed("not_kept").omits("\"Mail\" =");
  }

  @Test
  void aListIsOpenedScrolledOrFilteredAndReadBack() {
    agent.page(
        """
        <script>function list(field, labels, pick) {
          const box = Object.assign(document.createElement('div'), {hidden: true, style: 'position:absolute;height:100px;width:200px;overflow:auto;background:#fff'});
          const draw = () => { const shown = labels.filter(l => l.includes(field.value ?? '')), from = Math.floor(box.scrollTop / 20);
            box.innerHTML = `<div style="height:${shown.length * 20}px;position:relative">` + shown.slice(from, from + 6).map((l, i) => `<div style="position:absolute;width:99%;top:${(from + i) * 20}px">${l}</div>`).join('') };
          field.onmousedown = () => { box.hidden = false; draw() }; box.onscroll = field.oninput = draw;
          field.onkeydown = e => { if (e.key == 'Escape') box.hidden = true };
          box.onclick = e => { pick(e.target.textContent); box.hidden = true }; field.parentNode.after(box); }</script>
        <p><button id=a role=combobox aria-label=Town>None</button></p><p><input id=b role=combobox aria-label=City></p><p><button id=c role=combobox aria-label=Size>Small</button></p>
        <p><label for=n>Tea</label><select id=n hidden><option>Green<option value=b>Black</select><button id=d>Green</button></p>
        <script>many = Array.from({length: 60}, (_, i) => 'Place ' + i); list(a, many, l => a.textContent = l); list(b, many, l => city = b.value = l);
        list(c, ['Small', 'Large'], () => {}); list(d, ['Green', 'Black'], l => { d.textContent = l; n.selectedIndex = +(l == 'Black') })</script>\
        """);
    select("e1", "Place 47").ok().says("\"Town\" = \"Place 47\"");
    select("e2", "Place 5").ok();
    select("e3", "Large").failed("not_kept").says("Small");
    select("e3", "Huge")
        .failed("not_found")
        .says("It has \"Small\", \"Large\"")
        .omits("text \"Large\"");
    select("text=Tea", "b").ok();
    assertThat(agent.script("[city, n.value]")).isEqualTo("['Place 5','b']");
  }

  @Test
  void typingClicksIntoTheFieldFirst() {
    agent.page("<input aria-label=Find onmousedown='l.hidden = false'><p id=l hidden>Suggestions");
    agent.type("e1", "a").ok().says("Suggestions");
  }

  @Test
  void aGridIsInTheOrderOfTheScreen() {
    agent
        .page(
            """
            <div role=grid aria-rowcount=900 style="position:relative;height:90px"><div role=row><span role=columnheader aria-sort=ascending>Price</span></div>
            <div role=row style="position:absolute;top:0;transform:translateY(50px)"><span role=gridcell>1520</span></div>
            <div role=row style="position:absolute;top:0;transform:translateY(25px)"><span role=gridcell>1245</span></div></div>\
            """)
        .says("900 rows in all", "\"Price\" [sorted ascending]\n  row \"1245\"\n  row \"1520\"");
    assertThat(agent.act("`read`:true").get("value")).containsSubsequence("1245", "1520");
  }

  @Test
  void namesAndRolesSayWhatMatters() {
    agent
        .page(
            """
            <h3 onclick="">Users</h3><button id=add onclick="textContent = 'Saving…'; n++">Add</button><button role=tab>Actions 1</button><button role=tab>Interactions</button>
            <select aria-label=Rights><option>Authentication and Authorization | group | Can view group<option>Authentication and Authorization | group | Can delete group</select>
            <button id=debug-button><i class="fa fa-bug"></i></button><script>n = 0</script>\
            """)
        .says(
            "e1 heading \"Users\" [clickable]",
            "Can view group\", \"…",
            "Can delete group\"]",
            "button [hint: debug bug]");
    agent.click("e2").ok().says("Saving…");
    agent.act("`script`:`add.textContent = 'Add'`,`snapshot`:`none`").ok();
    agent.click("e2").ok();
    agent.click("tab \"Actions\"").ok().says("Clicked e3");
    agent.click("clickable \"Users\"").ok();
    select("e5", "…Can delete group").ok();
  }

  @Test
  void aClosedShadowRootFromTheParserIsListed() {
    agent.page(
        "<div><template shadowrootmode=closed><button onclick=\"textContent = 'Hit'\">Inside</button></template></div>");
    agent.click("button \"Inside\"").ok().says("Hit");
  }

  @Test
  void aZoomedPageIsClickedWhereItIsDrawn() {
    agent.page(
        "<body style=zoom:.8>"
            + IntStream.range(0, 14)
                .mapToObj(i -> "<p><button onclick='hit = " + i + "'>B" + i + "</button>")
                .collect(Collectors.joining()));
    agent.click("e10").ok();
    assertThat(agent.script("hit")).isEqualTo("9");
  }

  @Test
  void aPressThatAnotherElementWouldGetIsWithheld() {
    // The rows move just after the last hit test, whenever that is.
    agent.page(
        "<div id=gap></div><p><button onclick=\"hits.push('a')\">A</button><p><button id=b onclick=\"hits.push('b')\">B</button><script>hits = []; tests = 0; b.getBoundingClientRect = function () { const box = Element.prototype.getBoundingClientRect.call(b); if (b.matches(':hover') && ++tests == 3) gap.style.height = b.offsetTop + 'px'; return box }</script>");
    agent.click("e2").ok();
    assertThat(agent.script("[hits, gap.offsetHeight > 0]")).isEqualTo("[['b'],true]");
    agent.script("b.onmousedown = () => gap.style.height = '300px'");
    agent.click("e2").failed("no_effect").says("moved away");
  }

  @Test
  void whatIsUnderThePointerScrolls() {
    agent.page(
        "<nav id=n style='height:200px;width:200px;overflow:auto'><p style=height:900px>Side</nav><p style=height:3000px>Main");
    agent.act("`steps`:[{`hover`:`50,50`},{`scroll`:`down`}]").ok().says("under the pointer");
    assertThat(agent.script("[n.scrollTop, scrollY]")).isEqualTo("[170,0]");
    agent.act("`steps`:[{`hover`:`500,400`},{`scroll`:`down`}]").ok().says("Scrolled to 680");
  }

  @Test
  void aLongTextAndADeepPageWork() {
    agent
        .page(
            "<textarea id=t aria-label=Long></textarea><script>let at = document.body; for (let i = 0; i < 2000; i++) at = at.appendChild(document.createElement('div')); at.innerHTML = '<button onclick=\"hit = 1\">Deep</button>'</script>")
        .says("button \"Deep\"");
    agent.type("e1", "a line of twenty ch\n".repeat(10_000)).ok();
    assertThat(agent.script("t.value.length")).isEqualTo("200000");
    agent.act("`read`:`true`,`wait_for`:`Deep`").ok();
    var deep = agent.click("text=Deep");
    if (engine.equals("chromium")) deep.ok();
    else deep.failed("wrong_engine").says("512");
  }
}
