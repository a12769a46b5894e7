package dev.sidedesk.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.WithSharedBrowser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class InputTest extends WithSharedBrowser {
  private static final String RECORD =
      "<script>seen = []; note = (...types) => types.forEach(t => addEventListener(t, e => seen.push(e.isTrusted ? t : 'fake'), true))</script>";

  @Test
  void aClickScrollsThroughInnerScrollers() {
    agent.page(
        "<div style='height:2000px'></div><div style='height:100px;overflow:auto'><div style='height:900px'></div><button onclick=\"this.textContent='Hit'\">Far</button></div>");
    agent.click("e1").ok().says("button \"Hit\"");
  }

  @Test
  void aCoveredTargetFailsAndNamesTheCover() {
    agent.page(
        "<button onclick=\"document.title='wrong'\">Buy</button><div style='position:fixed;inset:0'>We use cookies</div>");
    agent.click("e1").failed("covered").says("We use cookies").omits("wrong");
  }

  @Test
  void aStickyHeaderIsAvoidedAndALabelStandsForItsHiddenBox() {
    agent.page(
        "<div style='position:sticky;top:0;height:80px;background:#fff'>Bar</div><div style='height:900px'></div><label><input type=checkbox hidden> Agree</label><div style='height:2000px'></div><script>scrollTo(0, 960)</script>");
    agent.click("checkbox \"Agree\"").ok().says("[checked]");
  }

  @Test
  void aClickReportsItsOwnBoxAndTheTopTitleOnceSettled() {
    agent.page(
"""
<title>Before</title><input type=checkbox aria-label=Other checked>
<input type=checkbox aria-label=Undone onclick="setTimeout(() => { this.checked = false; document.title = 'After' }, 100)">
<iframe srcdoc="<title>Inner</title><input type=checkbox aria-label=Framed>"></iframe><button>Plain</button>
""");
    agent.click("checkbox \"Undone\"").ok().says("It is not checked.", "\"After\"");
    agent.click("checkbox \"Framed\"").ok().says("It is checked.");
    agent.click("button \"Plain\"").ok().omits("It is");
  }

  @Test
  void clicksAreTrustedAndWhole() {
    agent.page(
        RECORD
            + "<button>Menu</button><script>note('pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick', 'contextmenu')</script>");
    agent.click("e1").ok();
    assertThat(agent.script("seen.splice(0).join()"))
        .isEqualTo("'pointerdown,mousedown,pointerup,mouseup,click'");
    agent.act("`click`:`e1`,`count`:2").ok();
    agent.act("`click`:`e1`,`button`:`right`").ok();
    assertThat(agent.script("seen.join()")).contains("dblclick", "contextmenu");
  }

  @Test
  void aCanvasGetsAPointInsideIt() {
    agent.page(
        "<canvas style='margin:50px' onclick=\"hit = [event.offsetX, event.offsetY, event.isTrusted, event.shiftKey]\"></canvas>");
    agent.act("`click`:`css=canvas`,`at`:`30,20`,`modifiers`:[`shift`]").ok();
    assertThat(agent.script("hit")).isEqualTo("[30,20,true,true]");
    agent.click("68,68").ok();
    assertThat(agent.script("hit")).isEqualTo("[10,10,true,false]");
    agent.click("5000,5").failed("bad_target");
  }

  @Test
  void aMissingTargetStopsTheSteps() {
    agent.page("<button onclick=\"n++\">Add</button><script>n = 0</script>");
    agent
        .act("`steps`:[{`click`:`e1`},{`click`:`text=Nowhere`},{`click`:`e1`}]")
        .failed("not_found")
        .says("Step 2 of 3");
    assertThat(agent.script("n")).isEqualTo("1");
  }

  @Test
  void namesMatchExactlyThenByCaseThenInPart() {
    agent.page(
        "<button>Save</button><button>save</button><button>Save all</button><button disabled>Off</button>");
    agent.click("button \"save\"").ok().says("Clicked e2");
    agent.click("button \"ALL\"").ok().says("Clicked e3");
    agent.click("text=Save").ok().says("Clicked e1");
    agent.click("button \"SAVE\"").failed("ambiguous").says("e1 button", "e2 button");
    agent.click("e4").failed("disabled");
  }

  @Test
  void typingIsRealInputAndReplacesOrAppends() {
    agent.page(
        RECORD
            + "<input aria-label=Name value=old><textarea aria-label=Notes></textarea><script>note('beforeinput', 'input', 'keyup')</script>");
    agent.type("e1", "Zoë 😀 x").ok().says("= \"Zoë 😀 x\"");
    agent.act("`type`:`!`,`append`:true").ok().says("x!\"");
    agent.type("text=Notes", "one\ntwo").ok().says("one\\ntwo");
    agent.type("e1", "").ok().says("textbox \"Name\" [focused]\n");
    assertThat(agent.script("seen.join()"))
        .contains("beforeinput", "input", "keyup")
        .doesNotContain("fake");
  }

  @Test
  void aFieldThatDropsTextFailsTheCall() {
    agent.page(
        "<input aria-label=Pin oninput=\"value = value.replace(/\\D/g, '')\"><input aria-label=Late oninput=\"setTimeout(() => value = '', 200)\">");
    agent.type("e1", "AB12").failed("not_kept").says("kept \"12\" of \"AB12\"", "The page said");
    agent.type("e1", "12.50").failed("not_kept");
    agent.type("e2", "gone").failed("not_kept");
  }

  @Test
  void masksAndKeyOnlyFieldsAreFilled() {
    agent.page(
        """
        <input aria-label=Phone oninput="value = value.replace(/\\D/g, '').replace(/(\\d{3})(?=\\d)/g, '$1-')">
        <input aria-label=Keys onbeforeinput="if (event.data?.length > 1) event.preventDefault()">\
        """);
    agent.type("e1", "555123456").ok().says("555-123-456");
    agent.type("e2", "by key").ok().says("= \"by key\"");
  }

  @Test
  void datesAreTakenInEverydaySpellings() {
    agent.page(
        "<form><input id=d type=date aria-label=Day max=2030-01-01><input type=time aria-label=At></form>");
    agent.type("e1", "March 4th, 2027").ok().says("= \"2027-03-04\"");
    agent.type("e2", "2:30 pm").ok().says("= \"14:30\"");
    assertThat(agent.script("[d.type, d.valueAsDate.getUTCDate(), d.checkValidity()]"))
        .isEqualTo("['date',4,true]");
    agent.type("e1", "03/04/2027").failed("ambiguous").says("2027-03-04", "2027-04-03");
    agent
        .type("e1", "2031-01-01")
        .says(
            "[invalid: Value must be "
                + (engine.equals("webview")
                    ? "2030-01-01 or earlier]"
                    : "01/01/2030 or earlier.]"));
  }

  @Test
  void anEditorWithAModelOfItsOwnGetsParagraphs() {
    agent.page(
        """
        <div id=e contenteditable aria-label=Body></div><script>model = ['']; e.addEventListener('beforeinput', event => { event.preventDefault();
          if (event.inputType === 'insertParagraph') model.push(''); else model[model.length - 1] += event.data ?? '';
          e.innerHTML = model.map(line => `<p>${line || '<br>'}</p>`).join(''); getSelection().collapse(e.lastChild, 1); });</script>\
        """);
    agent.type("textbox \"Body\"", "first\nsecond").ok();
    assertThat(agent.script("model")).isEqualTo("['first','second']");
  }

  @Test
  void aCodeEditorIsOneTextboxAndGetsAPaste() {
    assertThat(
            agent
                .page(
                    """
                    <div class=cm-editor><div id=e class=cm-content role=textbox contenteditable style="white-space:pre"><div>a</div><div>b</div></div></div>
                    <script>e.onpaste = event => { event.preventDefault(); e.textContent = pasted = event.clipboardData.getData('text/plain'); }</script>\
                    """)
                .snapshot())
        .isEqualTo("e1 textbox = \"a\\nb\"");
    agent.type("e1", "if (x) {\n  y();\n}").ok();
    assertThat(agent.script("pasted")).isEqualTo("'if (x) {\\n  y();\\n}'");
  }

  @Test
  void keysHaveTheirKeyAndCode() {
    agent.page(
        "<input autofocus aria-label=A><input aria-label=B><script>seen = []; onkeydown = e => seen.push((e.ctrlKey ? '^' : '') + e.key + '/' + e.code)</script>");
    agent
        .act("`click`:`e1`,`keys`:[`a`,`?`,`space`,`ENTER`,`left`,`ctrl+k`,`F2`,`esc`,`Tab`,`é`]")
        .ok()
        .says("\"A\" = \"a? \"", "\"B\" = \"é\"");
    assertThat(agent.script("seen.join()"))
        .isEqualTo(
            "'a/KeyA,?/Slash, /Space,Enter/Enter,ArrowLeft/ArrowLeft,^k/KeyK,F2/F2,Escape/Escape,Tab/Tab,é/'");
  }

  @Test
  void optionsArePickedByLabelOrValue() {
    agent.page(
        "<select aria-label=Size onchange=\"document.title = value\"><option value=s>Small<option value=l>Large<option disabled>Huge</select>");
    agent.act("`select`:`large`,`into`:`e1`").ok().says(agent.tab + " \"l\"");
    agent.act("`select`:`s`,`into`:`e1`").ok().says("= \"Small\"");
    agent.act("`select`:`Tiny`,`into`:`e1`").failed("not_found").says("\"Large\"");
    agent.act("`select`:`Huge`,`into`:`e1`").failed("disabled");
  }

  @Test
  void hiddenOptionsAreNeitherListedNorPicked() {
    agent
        .page(
            "<style>.off{display:none}</style><select aria-label=City><option>Paris<option class=off>Accra<option hidden>Lima<optgroup class=off label=Asia><option>Seoul</optgroup><option>Rome</select>")
        .says("[options: \"Paris\", \"Rome\"]");
    agent.act("`select`:`Accra`,`into`:`e1`").failed("not_found");
    agent.act("`select`:`Rome`,`into`:`e1`").ok().says("= \"Rome\"");
  }

  @Test
  void hoveringRevealsAndScrollingSaysWhereItIs() {
    agent
        .page(
            "<style>#m button{display:none} #m:hover button{display:inline}</style><div id=m>Row <button>Drop</button></div><div style='height:3000px'></div>")
        .omits("Drop");
    agent.act("`hover`:`text=Row`").ok().says("button \"Drop\"");
    agent.act("`scroll`:`up`").ok().says("already at the top");
    agent.act("`scroll`:`down`").ok().says("Scrolled to 680");
  }

  @Test
  void dragsWorkByPointerAndByHtml5() {
    agent.page(
        """
        <p id=a onpointerdown="held = true" style="user-select:none">Knob</p><p onpointerup="if (held) textContent = 'Landed'">Pad</p>
        <p draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'card')" ondragend="document.title = 'ended'">Card</p>
        <p ondragover="event.preventDefault()" ondrop="event.preventDefault(); textContent = 'Got ' + event.dataTransfer.getData('text/plain') + event.isTrusted">Bin</p>\
        """);
    agent.act("`drag`:`text=Knob`,`to`:`text=Pad`").ok().says("Landed");
    agent.act("`drag`:`text=Card`,`to`:`text=Bin`").ok().says("Got cardtrue", "\"ended\"");
  }

  @Test
  void filesGoToHiddenInputsAndUpAsMultipart() {
    desk.write("notes.txt", "file body");
    site.on(
        "/up",
        exchange ->
            Site.text(exchange, 200, new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
    agent.open(
        site.html(
            "/form",
            """
            <form method=post action=/up enctype=multipart/form-data><input id=f name=f type=file hidden><button type=button onclick=f.click()>Pick</button><button>Send</button></form>\
            """));
    agent.click("button \"Pick\"").ok().says("asked for a file");
    agent.act("`upload`:[`notes.txt`],`into`:`css=#f`").ok().says("= \"notes.txt\"");
    agent.act("`upload`:[`notes.txt`],`into`:`text=Pick`").ok();
    agent.act("`upload`:[`absent.txt`],`into`:`css=#f`").failed("no_file");
    assertThat(
            agent.script(
                "const d = new FormData(document.forms[0]); d.append('b', new Blob(['blob body'])); (await fetch('/up', {method: 'POST', body: d})).text()"))
        .contains("file body", "blob body");
    agent.click("button \"Send\"").ok().says("file body");
  }

  @Test
  void dialogsAreAnsweredAtOnceByTheCallsPolicy() {
    agent.page(
        "<button onclick=\"document.title = confirm('Sure?')\">Now</button><button onclick=\"setTimeout(() => document.title = prompt('Name?'), 150)\">Late</button>");
    agent.click("e1").ok().says("\"Sure?\" was dismissed", agent.tab + " \"false\"");
    agent.act("`click`:`e1`,`dialog`:`accept`").ok().says("was accepted", agent.tab + " \"true\"");
    agent.act("`click`:`e2`,`dialog_text`:`Ada`").ok().says(agent.tab + " \"Ada\"");
    agent.click("e2").ok().says(agent.tab + " \"null\"");
  }

  @Test
  void downloadsAreSavedAndReported() throws IOException {
    site.on(
        "/report",
        exchange ->
            Site.text(
                exchange,
                200,
                "attached",
                "Content-Disposition",
                "attachment; filename=\"../report.csv\""));
    agent.open(
        site.html(
            "/get",
            """
            <a href=/report>Attachment</a><a href=/report target=_blank>Tab</a><button onclick="const a = document.createElement('a');
            a.href = window.URL.createObjectURL(new Blob(['attached'])); a.download = 'made.txt'; a.click(); window.URL.revokeObjectURL(a.href)">Blob</button>\
            """));
    for (String ref : List.of("e1", "e2", "e3")) {
      String text = agent.click(ref).ok().text();
      Matcher saved = Pattern.compile("download complete: (\\S+) \\(8 bytes\\)").matcher(text);
      assertThat(saved.find()).as(text).isTrue();
      assertThat(Path.of(saved.group(1))).hasContent("attached");
      assertThat(Path.of(saved.group(1)).getParent()).hasFileName("downloads");
    }
  }

  @Test
  void historyIsWalked() {
    site.html("/two", "<h1>Two</h1>");
    agent.open(site.html("/one", "<h1>One</h1><a href=/two>Next</a>"));
    agent.act("`go`:`back`").failed("no_history");
    agent.click("e1").says("\"Two\"");
    agent.act("`go`:`back`").ok().says("\"One\"");
    agent.act("`go`:`forward`").ok().says("\"Two\"");
    agent.script("document.body.textContent = 'Spoilt'");
    agent.act("`go`:`reload`").ok().says("\"Two\"");
  }
}
