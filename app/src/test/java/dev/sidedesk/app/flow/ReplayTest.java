package dev.sidedesk.app.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.OnBothEngines;
import dev.sidedesk.app.harness.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Saving steps, and what a replay then tells apart. */
class ReplayTest extends OnBothEngines {
  private Shop shop;

  @BeforeEach
  void openShop() {
    shop = new Shop(site);
  }

  private Agent.Got save(String more) {
    return agent.call("`action`:`flow`,`save`:`buy`,`tab`:`w1`" + more);
  }

  private Agent.Got run(String more) {
    return agent.call("`action`:`flow`,`run`:`buy`,`engine`:`" + engine + "`" + more);
  }

  /** A short patience, as the wait for what never comes is the whole of it. */
  private void differsAt(int step, String... words) {
    assertThat(run(",`timeout`:1.5").failed("flow_failed").says(words).get("failed_step"))
        .isEqualTo("" + step);
  }

  @Test
  void aSavedFlowHoldsWhatMattersAndReplaysInAFreshSession() throws IOException {
    shop.buy(agent);
    String file = Files.readString(Path.of(save("").ok().says("5 steps").get("path")));
    assertThat(file)
        .contains(
            "\"version\": 1",
            "\"name\": \"Add\"",
            "POST /api/cart/* 201",
            "Added to the cart",
            "/done/*",
            "Order #* placed at *")
        .doesNotContain("token", "4821", "No such thing", "#add");
    agent.call("`action`:`flow`").ok().says("buy: 5 steps");
    for (int i = 0; i < 2; i++)
      assertThat(run("").ok().text()).matches("buy passed: 5 steps, \\d+ checks\\.");
    assertThat(shop.received)
        .containsExactly("Fern,Large,true,,1", "Fern,Large,true,,1", "Fern,Large,true,,1");
    assertThat(agent.call("`action`:`list`").json().path("tabs")).hasSize(1);
    for (int i = 0; i < 2; i++) run(",`session`:`kept`").ok();
    assertThat(shop.received.getLast()).endsWith(",2");

    try (Site other = new Site()) {
      Shop copy = new Shop(other);
      run(",`url`:`" + other.url("") + "`").ok();
      assertThat(copy.received).hasSize(1);
    }
    shop.button =
        "<div class=row><span><button id=add class='big round' style='text-transform:uppercase;padding:2em'><b>Add</b></button></span></div>";
    run("").ok();
    save(",`last`:2").ok().says("Replaced", "2 steps");
  }

  @Test
  @Tag("long")
  void theFirstDifferenceIsToldAsThenAndNow() {
    shop.buy(agent);
    save("").ok();
    shop.status = 500;
    differsAt(
        4,
        "Step 4 of 5 (click button \"Add\")",
        "Before, POST /api/cart/* → 201",
        "500 no stock",
        "open as w");
    shop.status = 201;
    shop.message = "Try later";
    differsAt(4, "Before, \"Added to the cart\" appeared", "now shows \"Try later\"");
    shop.message = "Added to the cart";
    shop.next = "/login";
    differsAt(5, "Before, it went to /done/*", "Now it is at /login/");
    shop.next = "/done";
    shop.more = "<script>gift.onclick = () => false</script>";
    differsAt(3, "Before, it was checked");
    shop.more = "<script>gift.onclick = () => window.cart.wrap()</script>";
    differsAt(3, "Before, nothing failed", "TypeError");
    shop.more = "";
    shop.button = "<button>Add</button>";
    differsAt(4, "no such request");
    assertThat(agent.call("`action`:`list`").json().path("tabs")).hasSize(2);
  }

  @Test
  void aMockedFailureExcusesNoRealOne() throws IOException {
    shop.more = "<button onclick=\"fetch('/api/cart/7', { method: 'POST' })\">Ping</button>";
    agent.open(shop.url).ok();
    agent.act("`mock`:[{`url`:`/api/cart`,`status`:500}]").ok();
    agent.click("button \"Ping\"").ok();
    Path file = Path.of(save("").ok().says("POST /api/cart/* 500 mocked").get("path"));
    run("").ok();
    Files.writeString(file, Files.readString(file).replace("\"/api/cart\"", "\"/other\""));
    shop.status = 500;
    run(",`timeout`:1.5").failed("flow_failed").says("500 no stock");
  }

  @Test
  void aFailureOfALoadThatIsNotReplayedIsNotKnown() {
    shop.more = "<script>window.cart.wrap()</script>";
    agent.open(shop.url).ok();
    shop.more = "";
    agent.act("`go`:`reload`").ok();
    agent.click("button \"Add\"").ok();
    save("").ok().omits("let them pass");
    shop.more = "<script>window.cart.wrap()</script>";
    run(",`timeout`:1.5").failed("flow_failed").says("TypeError");
  }

  @Test
  void savingNamesTheStepsThatCheckNothingOrFailed() {
    shop.more = "<form><input required aria-label=Code><button>Redeem</button></form>";
    agent.open(shop.url).ok();
    agent.act("`into`:`css=#item`,`type`:`Fern`").ok();
    agent.click("button \"Redeem\"").failed("blocked");
    agent.click("button \"Add\"").ok();
    save("").ok().says("Nothing is expected of step 1 but", "steps that failed");
  }

  @Test
  @Tag("long")
  void aTextInsideALongerWordOrNumberIsAnotherText() {
    shop.message = "1 left, saved";
    shop.buy(agent);
    save("").ok();
    for (String other : List.of("11 left, saved", "1 left, savedx")) {
      shop.message = other;
      differsAt(4, "Before, \"1 left, saved\" appeared");
    }
    agent.act("`url`:%s", shop.url).ok();
    agent.act("`click`:`css=#add`,`wait_for`:`eft, sav`").ok();
    save(",`last`:1").ok();
    run("").ok();
  }

  @Test
  @Tag("long")
  void anAwaitedTextThatWasThereAlreadyMustComeOnceMore() {
    shop.more =
        "<p>Ivy</p><p id=hits></p><script>item.oninput = () => setTimeout(() => hits.textContent = 'Ivy', 400)</script>";
    agent.open(shop.url).ok();
    agent.act("`into`:`css=#item`,`type`:`iv`,`wait_for`:`Ivy`").ok();
    save("").ok();
    run("").ok();
    shop.more = "<p>Ivy</p>";
    differsAt(1, "Before, \"Ivy\" appeared once more");
  }

  @Test
  @Tag("long")
  void whatWasAwaitedAtTheStartIsAwaitedAgain() {
    shop.more =
        "<script>fetch('/prices').then(() => setTimeout(() => { item.value = 'Moss'; said.textContent = 'Prices loaded' }, 2500))</script>";
    agent.open(shop.url).ok();
    agent.act("`wait_for`:`Prices loaded`").ok();
    agent.click("button \"Add\"").ok();
    save("").ok();
    run("").ok();
    assertThat(shop.received).containsExactly("Moss,Small,false,,1", "Moss,Small,false,,1");
  }

  @Test
  @Tag("long")
  void removingTheWrongItemIsADifferenceThoughTheCountIsRight() {
    String list =
        "<ul id=list><li>Ivy</ul><button onclick=\"list.insertAdjacentHTML('beforeend', '<li>' + item.value); item.value = ''\">Note</button>"
            + "<button onclick=\"list.%s.remove(); said.textContent = 'One left'\">Undo</button>";
    shop.more = list.formatted("lastChild");
    agent.open(shop.url).ok();
    agent.type("textbox \"Item\"", "Fern").ok();
    agent.click("button \"Note\"").ok();
    agent.click("button \"Undo\"").ok();
    save("").ok();
    run("").ok();
    shop.more = list.formatted("firstChild");
    differsAt(3, "Before, \"Fern\" went");
  }

  @Test
  void noOtherElementIsPicked() {
    shop.buy(agent);
    save("").ok();
    shop.button = "<button id=add>Add all</button>";
    differsAt(4, "no such element");
    shop.button = "<button id=add>Add</button><button>Add</button>";
    differsAt(4, "none was picked");
    assertThat(shop.received).hasSize(1);
  }

  @Test
  void aRowsButtonIsFoundByItsRowAndAReplayThatChecksNothingSaysSo() {
    String row =
        "<li>%s <button onclick=\"fetch('/api/cart', {method: 'POST', body: '%<s'})\">Remove</button>";
    shop.more = "<ul>" + row.formatted("Moss") + row.formatted("Ivy") + "</ul>";
    agent.open(shop.url).ok();
    agent.click("css=li:nth-child(2) button").ok();
    save("").ok();
    shop.more =
        "<ul>" + row.formatted("Ivy") + row.formatted("Fern") + row.formatted("Moss") + "</ul>";
    run("").ok();
    assertThat(shop.received).containsExactly("Ivy", "Ivy");

    agent.act("`hover`:`text=Gift`").ok();
    save(",`last`:1").ok().says("no effect to expect");
    run("").ok().says("nothing was checked");
  }

  @Test
  @Tag("long")
  void mocksAndSizeAreKeptAndWhatIsLeftOutIsNamed() {
    shop.more = "<a href=/login target=_blank>Account</a>";
    agent
        .call(
            "`action`:`open`,`engine`:%s,`url`:%s,`size`:`500x700`,`mock`:{`url`:`/api/cart`,`body`:`Made up`}",
            engine, shop.url)
        .ok();
    agent.script("1");
    agent.click("button \"Add\"").ok();
    String popup = agent.click("link \"Account\"").ok().json().at("/tabs/0/tab").asText();
    agent.on(popup, "`hover`:`text=Sign in`").ok();
    save("").ok().says("script", popup);
    assertThat(desk.project.resolve(".sidedesk/flows/buy.json"))
        .content()
        .contains("500x700", "Made up");
    run("").ok().says("passed");
    assertThat(shop.received).isEmpty();
  }

  @Test
  void aPasswordBecomesASecretThatIsTypedOnlyOnLoopbackOrItsOwnSite() {
    agent.open(shop.url).ok();
    agent.type("css=#pin", "hunter22x").ok();
    agent.click("button \"Add\"").ok();
    save("").ok().says("sidedesk secret buy-password");
    assertThat(desk.project.resolve(".sidedesk/flows/buy.json"))
        .content()
        .contains("{{secret:buy-password}}")
        .doesNotContain("hunter");
    run("").failed("no_secret");
    assertThat(desk.pipe("s3cret-pin", "secret", "buy-password").exit()).isZero();
    run("").ok().omits("s3cret");
    assertThat(shop.received.getLast()).contains("s3cret-pin");

    // A mock makes the page up, so no request leaves the machine.
    desk.write(
        ".sidedesk/flows/buy.json",
        Agent.json(
            """
            {`version`: 1, `url`: `http://shop.invalid/`, `mock`: [{`url`: `*`, `body`: `<input aria-label=Pin>`}],
             `steps`: [{`into`: {`role`: `textbox`, `name`: `Pin`}, `type`: `{{secret:buy-password}}`}]}\
            """));
    run("").failed("wrong_site").says("only on loopback");
    assertThat(desk.run("secret", "buy-password", "--forget").exit()).isZero();
  }
}
