package dev.sidedesk.app.flow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.WithDesk;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An expectation is a change that its step caused, whatever earlier runs have stored. */
class ChangeTest extends WithDesk {
  private final List<String> stored = new CopyOnWriteArrayList<>(List.of("Bread"));
  private volatile boolean stores = true;
  private volatile String page = "";
  private BuyFlow flow;

  @BeforeEach
  void serve() {
    flow = new BuyFlow(agent);
    site.on(
        "/",
        exchange ->
            Site.send(
                exchange,
                200,
                "text/html",
                ("<!doctype html>"
                        + page.replace(
                                "ITEMS",
                                Text.join(
                                    "",
                                    stored,
                                    item ->
                                        "<li>"
                                            + item
                                            + " <button onclick='parentNode.remove()'>Hide</button>"))
                            .replace("COUNT", Text.count(stored.size(), "item")))
                    .getBytes(UTF_8)));
    site.on(
        "/add",
        exchange -> {
          String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          if (stores) stored.add(body.replaceAll("^text=|&.*", ""));
          Site.text(exchange, 303, "", "Location", "/");
        });
  }

  private void open(String html) {
    page = html;
    agent.open(site.url("/")).ok();
  }

  private String saved() throws IOException {
    return Files.readString(Path.of(flow.save("").ok().get("path")));
  }

  @Test
  void aCounterMustMoveAsItDidThoughAMessageShowsToo() throws IOException {
    String cart =
        "<p id=cart>Cart: %d</p><p role=status id=said></p><button onclick=\"said.textContent = 'Added'; cart.textContent = 'Cart: ' + (+cart.textContent.slice(6) + %d)\">Add</button>";
    open(cart.formatted(0, 1));
    agent.click("button \"Add\"").ok();
    agent.click("button \"Add\"").ok();
    flow.save("").ok();
    page = cart.formatted(41, 1);
    flow.run("").ok();
    for (int start : List.of(0, 1)) {
      page = cart.formatted(start, 0);
      flow.differsAt(1, "\"Cart: 0\" → \"Cart: 1\"", "from " + start + " to " + start);
    }
    page = cart.formatted(0, 2);
    flow.differsAt(1, "from 0 to 2");
  }

  @Test
  void anItemMustBeAddedAgainAndIsFoundAmongItsTwins() throws IOException {
    String form =
        "<h1>List %s</h1><p>COUNT</p><form method=post action=/add><input name=text aria-label=Text><input type=hidden name=kind value=%s><button>Add</button></form><ul>ITEMS</ul>";
    open(form.formatted("one", "food"));
    agent.type("textbox \"Text\"", "Milk").ok();
    agent.click("button \"Add\"").ok();
    agent.click("css=li:last-child button").ok();
    assertThat(saved()).contains("text=Milk", "\"added\": \"last\"").doesNotContain("List one");
    page = form.formatted("two", "food");
    for (int i = 0; i < 2; i++) flow.run("").ok();
    assertThat(Playwright.export(desk, agent).out()).contains("1 passed");
    assertThat(stored).containsExactly("Bread", "Milk", "Milk", "Milk", "Milk");
    page = form.formatted("two", "tool");
    flow.differsAt(2, "sent \"kind=food\"", "sends \"kind=tool\"");
    page = form.formatted("two", "food").replace("COUNT", "");
    agent.act("`go`:`reload`").ok();
    agent.type("textbox \"Text\"", "Milk").ok();
    agent.click("button \"Add\"").ok();
    flow.save(",`last`:2").ok();
    stores = false;
    flow.differsAt(2, "\"Milk\" appeared once more");
    assertThat(Playwright.export(desk, agent).out()).contains("1 failed", "more: ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "100"})
  void aTotalThatHoldsWhatWasEnteredIsNoItem(String start) throws IOException {
    String till =
        "<input id=amount aria-label=Amount><button onclick=\"fetch('/add', {method: 'POST', body: amount.value}); sum.textContent = (+sum.textContent + +amount.value).toFixed(2); list.insertAdjacentHTML('beforeend', '<li>Tea $' + amount.value); amount.value = ''\">Add</button><p>Total: $<span id=sum>%s.00</span></p><ul id=list></ul>";
    open(till.formatted(start));
    agent.type("textbox \"Amount\"", "3.25").ok();
    agent.click("button \"Add\"").ok();
    assertThat(Json.texts(Json.read(saved()).at("/steps/1/expect/more")))
        .containsExactly("Tea $3.25");
    page = till.formatted("41");
    flow.run("").ok();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2430})
  void aTotalMustGrowByWhatWasEnteredWhereverItStands(int start) throws IOException {
    String shelf =
        "<input id=pages aria-label=Pages><button onclick=\"fetch('/add', {method: 'POST'}); sum.textContent = +sum.textContent + %s; pages.value = ''; ref.textContent = 1000 + Math.floor(Math.random() * 8999)\">Add</button><p>Total pages: <span id=sum>%d</span></p><p>Batch <span id=ref>100</span></p>";
    open(shelf.formatted("+pages.value", start));
    agent.type("textbox \"Pages\"", "120").ok();
    agent.click("button \"Add\"").ok();
    flow.save("").ok();
    page = shelf.formatted("+pages.value", 51_000);
    flow.run("").ok();
    page = shelf.formatted("1", 24);
    flow.differsAt(2, "from 24 to 25");
  }

  @Test
  void whatAReplayWroteMeanwhileIsNoEffectOfTheNextStep() throws IOException {
    open(
        "<p>COUNT</p><form method=post action=/add><input name=text aria-label=Text><button>Add</button></form><ul>ITEMS</ul>");
    agent.type("textbox \"Text\"", "Milk").ok();
    agent.click("button \"Add\"").ok();
    flow.save("").ok();
    flow.run("").ok();
    agent.act("`go`:`reload`").ok().says("3 items");
    flow.save("").ok().says("the counts at step 3");
    assertThat(Json.read(saved()).at("/steps/1/expect/numbers/0/to").asText()).isEqualTo("2 items");
    assertThat(Json.read(saved()).at("/steps/2/expect/kept/0").asText()).contains("Milk");
    flow.run("").ok();
  }

  @Test
  void anItemThatComesAsAListedErrorGoesIsStillAnAddition() throws IOException {
    open(
        "<ul><li id=error>Too short</ul><input id=text aria-label=Text><button onclick=\"fetch('/add', {method: 'POST', body: text.value}); error.remove(); list.insertAdjacentHTML('beforeend', '<li>' + text.value); text.value = ''\">Add</button><ul id=list></ul>");
    agent.type("textbox \"Text\"", "Milk").ok();
    agent.click("button \"Add\"").ok();
    assertThat(Json.read(saved()).at("/steps/1/expect/more/0").asText()).isEqualTo("Milk");
    flow.save("").says("is stored, reload the page");
  }

  @Test
  void aFormMustStartWithNoMessageAndComeBackEmpty() throws IOException {
    String form =
        "<input id=text aria-label=Text value='%s'><button onclick=\"said.textContent = 'Too short'\">Add</button><p role=alert id=said>%s</p>";
    open(form.formatted("", ""));
    agent.type("textbox \"Text\"", "ab").ok();
    agent.click("button \"Add\"").ok();
    agent.act("`go`:`reload`").ok();
    flow.save("").ok();
    for (String harmless : List.of("", "3 items", "Loading")) {
      page = form.formatted("", harmless);
      flow.run("").ok();
    }
    page = form.formatted("undefined", "");
    flow.differsAt(3, "\"Text\" was emptied");
    page = form.formatted("", "Text is required");
    flow.differsAt(2, "no message showed until \"Too short\"", "Text is required");
    assertThat(Playwright.export(desk, agent).out()).contains("1 failed", "first: ");
  }

  @Test
  void anItemThatShowsOnlyAfterItsStepHasEndedIsExpectedOfIt() throws IOException {
    open(
        "<input id=text aria-label=Text><button onclick=\"fetch('/add', {method: 'POST', body: 'text=' + text.value}); setTimeout(() => list.insertAdjacentHTML('beforeend', '<li>' + text.value), 1600)\">Add</button><ul id=list>ITEMS</ul>");
    agent.type("textbox \"Text\"", "Milk").ok();
    agent.click("button \"Add\"").ok();
    TestDesk.until(() -> agent.act("`snapshot`:`full`").snapshot().split("Milk", -1).length > 2);
    agent.act("`go`:`reload`").ok();
    assertThat(Json.read(saved()).findValues("expect").toString())
        .contains("\"more\":[\"Milk", "\"kept\":[\"Milk");
  }

  @Test
  void whatWasAddedMustOutlastAReload() {
    open(
        "<input id=text aria-label=Text><button onclick=\"fetch('/add', {method: 'POST', body: 'text=' + text.value}); list.insertAdjacentHTML('beforeend', '<li>' + text.value)\">Add</button><ul id=list>ITEMS</ul>");
    agent.type("textbox \"Text\"", "Milk").ok();
    agent.click("button \"Add\"").ok();
    agent.act("`go`:`reload`").ok();
    flow.save("").ok();
    flow.run("").ok();
    stores = false;
    flow.differsAt(3, "\"Milk\" was still there");
  }

  @Test
  void whatHeldBeforeItsStepIsNoCheckAndAFlowOfThoseIsSkipped() throws IOException {
    open("<p>Always</p><button>Go</button><ul>ITEMS</ul>");
    String file =
        "{`version`: 1, `url`: %s, `steps`: [{`click`: {`role`: `button`, `name`: `Go`}, `expect`: {`gone`: [`Never there`], `text`: [%s]}}]}";
    desk.write(".sidedesk/flows/shop/idle.json", Agent.json(file, site.url("/"), "Always"));
    Agent.Got all =
        agent
            .call("`action`:`flow`,`all`:true,`junit`:`flows.xml`")
            .ok()
            .says("shop/idle ran 1 step", "nothing was checked", "Never there")
            .omits("passed");
    assertThat(all.json().at("/flows/0/status").asText()).isEqualTo("skipped");
    assertThat(all.json().at("/flows/0/visited/0").asText()).isEqualTo(site.url("/"));
    assertThat(desk.project.resolve("flows.xml")).content().contains("<skipped>", "skipped=\"1\"");
    desk.write(".sidedesk/flows/shop/idle.json", Agent.json(file, site.url("/"), "Bread"));
    agent
        .call("`action`:`flow`,`run`:`shop/idle`,`timeout`:1")
        .failed("flow_failed")
        .says("once more");
  }

  @Test
  void orderValuesAndDialogsAreExpected() {
    String sorter =
        "<ul id=list><li>Pear<li>Apple<li>Fig</ul><input id=note aria-label=Note value=Draft><button onclick=\"%s; %s; %s\">Sort</button>";
    List<String> parts =
        List.of("list.append(list.firstChild)", "note.value = ''", "alert('All sorted')");
    open(sorter.formatted(parts.toArray()));
    agent.click("button \"Sort\"").ok();
    flow.save("").ok();
    flow.run("").ok();
    page = sorter.formatted("list.append(list.children[1])", parts.get(1), parts.get(2));
    flow.differsAt(1, "the order became \"Apple\", \"Fig\", \"Pear\"");
    page = sorter.formatted(parts.get(0), 0, parts.get(2));
    flow.differsAt(1, "\"Note\" was emptied");
    page = sorter.formatted(parts.get(0), parts.get(1), 0);
    flow.differsAt(1, "a dialog said \"All sorted\"");
  }

  @Test
  void whatOnlyPassedByIsNotExpected() throws IOException {
    open(
        "<p id=room></p><p id=feed></p><button onclick=\"room.textContent = 'In the room'; feed.textContent = 'Feed: none'; fetch('/').then(() => window.go = () => feed.textContent = 'Feed: online')\">Join</button>");
    agent.click("button \"Join\"").ok().says("Feed: none");
    agent.script("go()");
    assertThat(saved()).contains("In the room").doesNotContain("Feed");
  }

  @Test
  void aSecondTryAtAPasswordIsAnotherSecret() throws IOException {
    open(
        "<input type=password id=pw aria-label=Password><p role=alert id=said></p><button onclick=\"said.textContent = pw.value === 'right-one' ? 'Welcome' : 'Try again'\">Enter</button>");
    for (String password : List.of("wrong-one", "right-one")) {
      agent.type("css=#pw", password).ok();
      agent.click("button \"Enter\"").ok();
    }
    flow.save("").ok().says("step 1", "secret buy-password`", "step 3", "secret buy-password-2`");
    desk.pipe("wrong-one", "secret", "buy-password");
    desk.pipe("right-one", "secret", "buy-password-2");
    flow.run("").ok();
  }

  @Test
  void whatWentIntoAPagesTerminalReplaysAndIsInNoFile() throws IOException {
    open(
        """
        <div style="position:relative;width:300px;height:80px;cursor:text" onmousedown="event.preventDefault();t.focus()">
        <textarea id=t aria-label=Console style="position:absolute;opacity:0;width:8px;height:16px;padding:0;border:0;z-index:-1"></textarea><canvas width=300 height=80></canvas></div>
        <p id=said></p><script>let got = ''; const put = (text) => { if ((got += text) === 'make all') said.textContent = 'Built it' };
        t.onkeydown = (event) => { if (event.key.length === 1 && !event.ctrlKey) { event.preventDefault(); put(event.key) } }; t.oninput = () => { put(t.value); t.value = '' }</script>
        """);
    agent.type("css=#t", "make all").ok();
    assertThat(saved()).doesNotContain("password", "make all");
    flow.run("").ok().says("passed");
  }

  @Test
  void aPointOnACanvasIsKeptAndAFileFromOutsideIsNamed() throws IOException {
    open(
        "<body style=margin:0><canvas onclick=\"said.textContent = event.offsetX < 50 ? 'Left side' : 'Elsewhere'\"></canvas><p id=said></p><input type=file id=file>");
    agent.click("20,20").ok();
    flow.save("").ok();
    flow.run("").ok().says("passed");
    agent
        .act(
            "`into`:`css=#file`,`upload`:[%s]",
            Files.writeString(desk.scratch.resolve("outside.txt"), "x"))
        .ok();
    flow.save("").ok().says("Left out", "outside.txt");
  }
}
