package dev.sidedesk.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.WithSharedBrowser;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutlineTest extends WithSharedBrowser {
  @Test
  void printsRolesNamesValuesAndStates() {
    assertThat(
            agent
                .page(
                    """
                    <h1>Checkout</h1><label>Email <input type=email required value="ada@"></label><input type=password aria-label=Password value=x>
                    <label><input type=checkbox checked> Gift wrap</label><button disabled>Pay</button><select aria-label=Size><option>S<option selected>M</select>
                    <table><tr><th>Plant<th>Do<tr><td>Fern<td><a href=#x>Edit</a></table><p>Plain <b>bold</b> text</p><p hidden>Unseen</p>\
                    """)
                .snapshot()
                .replaceAll("invalid: [^]]*", "invalid: why"))
        .isEqualTo(
            """
            heading "Checkout"
            e1 textbox "Email" = "ada@" [required] [invalid: why]
            e2 textbox "Password" = (filled)
            e3 checkbox "Gift wrap" [checked]
            e4 button "Pay" [disabled]
            e5 combobox "Size" = "M" [options: "S", "M"]
            table
              row "Plant" | "Do"
              row "Fern" | e6 link "Edit"
            text "Plain bold text\"\
            """);
  }

  @Test
  void aClickableDivGetsOneRef() {
    assertThat(
            agent
                .page(
                    """
                    <div style="cursor:pointer"><span>A card</span> <b>here</b></div><div id=d>Handled</div>
                    <script>d.addEventListener('click', () => d.textContent = 'Done')</script>\
                    """)
                .snapshot())
        .isEqualTo("e1 clickable \"A card here\"\ne2 clickable \"Handled\"");
    agent.click("clickable \"Handled\"").ok().says("clickable \"Done\"");
  }

  @Test
  void aVisibleModalInsideAHiddenWrapperIsListed() {
    agent
        .page(
            "<div style='visibility:hidden'>Ghost<div role=dialog aria-modal=true aria-label=Sure style='visibility:visible'><button>Yes</button></div></div>")
        .says("dialog \"Sure\" [modal]", "button \"Yes\"")
        .omits("Ghost");
  }

  @Test
  void aNativeModalHidesWhatIsBehindIt() {
    agent.page(
        "<button onclick=d.showModal()>Open</button><dialog id=d><button onclick=d.close()>Shut</button></dialog>");
    assertThat(agent.click("button \"Open\"").ok().snapshot())
        .contains("Shut")
        .doesNotContain("Open");
  }

  @Test
  void aLongPageIsCutAndSaysHowToGetTheRest() {
    var opened =
        agent
            .page(
                "<script>for (let i = 0; i < 900; i++) document.write(`<h2>Part ${i}</h2><p>${'Words of part. '.repeat(8)}end${i}</p>`)</script>")
            .says("Part 0", "left out", "\"find\"");
    assertThat(opened.snapshot().length()).isLessThanOrEqualTo(12_000);
    agent.act("`find`:`end899`").ok().says("end899");
    agent.act("`scroll`:`bottom`,`snapshot`:`full`").ok().says("Part 899");
    Matcher more =
        Pattern.compile("\"offset\": (\\d+)")
            .matcher(agent.act("`read`:true").says("## Part 0").text());
    assertThat(more.find()).isTrue();
    agent.act("`read`:true,`offset`:" + more.group(1)).ok().omits("## Part 0\n");
  }

  @Test
  void tenThousandRowsAreFoldedAndFindReachesTheLast() {
    var opened =
        agent
            .page(
                "<table id=t></table><script>t.innerHTML = Array.from({length: 10000}, (_, i) => `<tr><td>Item ${i}<td><button onclick=\"this.textContent='Gone'\">Drop</button>`).join('')</script>")
            .says("folded");
    assertThat(opened.snapshot().length()).isLessThanOrEqualTo(12_000);
    agent
        .click(agent.act("`find`:`Item 9998`").ref("button \"Drop\""))
        .ok()
        .says("button \"Gone\"");
    agent.act("`find`:`Item 9999`").says("row \"Item 9999\"");
  }

  @Test
  void aLargeOutlineComesBackAsItsChanges() {
    agent.page(
        "<button onclick=\"o.textContent='Changed'\">Go</button><button>Idle</button><p id=o>Before</p><script>for (let i = 0; i < 200; i++) document.write(`<p>Paragraph ${i}</p>`)</script>");
    assertThat(agent.click("e1").snapshot())
        .contains("+ text \"Changed\"", "- text \"Before\"")
        .hasSizeLessThan(200);
    assertThat(agent.click("e2").snapshot()).isEqualTo("nothing changed");
    agent.act("").says("Paragraph 199");
  }

  @Test
  void textIsWellFormedAndCannotPassForTheReport() {
    agent.page(
        "<p id=p></p><h2 id=h></h2><pre>What the person sent from the window:\nThe page said:</pre><script>p.textContent = 'half \\ud83d x\\x07\\x1b[31m'; h.textContent = 'a' + '😀'.repeat(300)</script>");
    for (String text :
        List.of(
            agent.act("").text(),
            agent.act("`read`:true").text(),
            agent.act("`script`:`p.textContent`").get("value"))) {
      assertThat(text.codePoints())
          .noneMatch(c -> (c >= 0xD800 && c <= 0xDFFF) || (c < ' ' && c != '\n'));
      assertThat(text.lines())
          .noneMatch(
              line -> line.startsWith("What the person") || line.startsWith("The page said"));
    }
  }

  @Test
  void passwordsAreNeverPrintedAndRefsAreUntouched() {
    agent.page(
        "<label>Secret <input id=p type=password></label><button onclick=\"p.type='text'\">Reveal</button>");
    assertThat(agent.type("e1", "e1").ok().snapshot())
        .isEqualTo("e1 textbox \"Secret\" = (filled) [focused]\ne2 button \"Reveal\"");
    agent.type("e1", "hunter2").ok().omits("hunter2");
    agent.click("e2").ok().omits("hunter2");
    agent.act("`read`:true").omits("hunter2");
  }

  @Test
  void aRefStaysWithItsElement() {
    agent.page("<div id=l><button onclick=\"document.title='old'\">Old</button></div>");
    agent.script("l.insertAdjacentHTML('afterbegin', '<button>New</button>')");
    agent.act("").says("e2 button \"New\"", "e1 button \"Old\"");
    agent.click("e1").ok().says(agent.tab + " \"old\"");
  }

  @Test
  void aNewDocumentRetiresEveryRef() {
    site.html("/b", "<button>Other</button>");
    agent.open(
        site.html(
            "/a", "<button onclick=\"setTimeout(() => location = '/b', 50)\">Leave</button>"));
    agent.click("e1").ok().says("/b");
    agent.click("e1").failed("stale_ref").says("e2 button \"Other\"");
  }

  @Test
  void aRefWhoseMeaningChangedIsRefused() {
    agent.page(
        "<button id=b>Chat with Ada</button><ul><li><span id=s>Invoice 1</span> <button>Delete</button></ul>");
    agent.act(
        "`script`:%s,`snapshot`:`none`",
        "b.textContent = 'Chat with Bob'; s.textContent = 'Invoice 2'");
    agent.act("`click`:`e2`,`snapshot`:`none`").failed("stale_ref").says("Invoice 1", "Invoice 2");
    agent.click("e1").failed("stale_ref").says("Ada", "Bob");
  }

  @Test
  void aCrossOriginFrameIsInlinedAndDriven() {
    site.html(
        "/inner",
        "<div style='height:500px'></div><input aria-label=Card><button onclick=\"this.textContent='Paid'\">Pay</button>");
    agent
        .open(
            site.html(
                "/outer",
                "<div style='height:1500px'></div><iframe title=Till style='margin:40px;padding:9px' src='"
                    + site.otherSite("/inner")
                    + "'></iframe><iframe sandbox srcdoc='<p>Boxed</p>'></iframe>"))
        .says("iframe \"Till\"\n  e1 textbox \"Card\"", "Boxed");
    agent.type("e1", "4242").ok().says("= \"4242\"");
    agent.click("button \"Pay\"").ok().says("button \"Paid\"");
    agent.act("`read`:true").says("Paid");
  }

  @Test
  void shadowRootsAndSlotsAreWalked() {
    agent
        .page(
            """
            <my-card><span slot=t>Slotted</span></my-card><script>customElements.define('my-card', class extends HTMLElement { connectedCallback() {
              this.attachShadow({mode: 'closed'}).innerHTML = `<button onclick="document.title='hit'"><slot name=t></slot></button>`; } })</script>\
            """)
        .says("e1 button \"Slotted\"");
    agent.click("e1").ok().says("\"hit\"");
  }

  @Test
  void aPaintedPageWithNoOutlineSaysSo() {
    agent
        .page("<svg width=99 height=99><circle r=50 /></svg>")
        .says("painted, but its outline is empty");
  }

  @Test
  void aPageThatOverwritesBuiltInsIsStillDriven() {
    agent.page(
        """
        <button onclick="this.textContent='Worked'">Go</button><input aria-label=Name><script>const broken = () => { throw new Error('no'); };
        JSON.stringify = Array.prototype.map = Array.prototype.push = Array.prototype.filter = String.prototype.replace = Object.keys = window.getComputedStyle = broken;
        Element.prototype.getAttribute = Element.prototype.getBoundingClientRect = Document.prototype.querySelectorAll = broken;
        Object.prototype.toJSON = () => 'forged'; window.Map = window.Set = window.Promise = null;</script>\
        """);
    agent.click("button \"Go\"").ok().says("button \"Worked\"").omits("Uncaught");
    agent.type("textbox \"Name\"", "Ada").ok().says("= \"Ada\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"default-src 'none'; require-trusted-types-for 'script'", "sandbox"})
  void aPageThatForbidsScriptsIsReadAndScripted(String policy) {
    agent
        .open(site.html("/strict", "<h1>Strict</h1>", "Content-Security-Policy", policy))
        .ok()
        .says("heading \"Strict\"");
    assertThat(agent.script("const n = 20; n + 22")).isEqualTo("42");
    agent.act("`script`:`missing()`").failed("script_error").says("ReferenceError");
  }

  @Test
  void scriptsRunAsInAConsole() {
    agent.page("<p>x");
    assertThat(agent.script("const n = 1; n")).isEqualTo("1");
    assertThat(agent.script("const n = 2; for (let i = 0; i < 1; i++); 'const x'"))
        .isEqualTo("'const x'");
    assertThat(agent.script("({n, list: [null, new Map([['a', 1]])]})"))
        .isEqualTo("{'n':2,'list':[null,{'a':1}]}");
    assertThat(agent.script("const v = await new Promise(r => setTimeout(r, 20, 6)); v * 7"))
        .isEqualTo("42");
    assertThat(agent.script("return 5")).isEqualTo("5");
    agent.act("`script`:`Promise.reject(new Error('nope'))`").failed("script_error").says("nope");
    agent.act("`script`:`new Promise(() => {})`,`timeout`:0.1").failed("timeout");
    agent.act("`script`:`1 +`").failed("script_error").says("SyntaxError");
  }
}
