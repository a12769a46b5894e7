package dev.sidedesk.app.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.WithDesk;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * What a saved step expects, and how a replay compares it. The rules are the same on either engine,
 * and {@link ReplayTest} replays on both.
 */
class ExpectationTest extends WithDesk {
  private Shop shop;
  private BuyFlow flow;

  @BeforeEach
  void openShop() {
    shop = new Shop(site);
    flow = new BuyFlow(agent);
  }

  @Test
  void aFailureOfALoadThatIsNotReplayedIsNotKnown() {
    shop.more = "<script>window.cart.wrap()</script>";
    agent.open(shop.url).ok();
    shop.more = "";
    agent.act("`go`:`reload`").ok();
    agent.click("button \"Add\"").ok();
    flow.save("").ok().omits("let them pass");
    shop.more = "<script>window.cart.wrap()</script>";
    flow.run(",`timeout`:1.5").failed("flow_failed").says("TypeError");
  }

  @Test
  void savingNamesTheStepsThatCheckNothingOrFailed() {
    shop.more = "<form><input required aria-label=Code><button>Redeem</button></form>";
    agent.open(shop.url).ok();
    agent.act("`into`:`css=#item`,`type`:`Fern`").ok();
    agent.click("button \"Redeem\"").failed("blocked");
    agent.click("button \"Add\"").ok();
    flow.save("").ok().says("Nothing is expected of step 1 but", "steps that failed");
  }

  @Test
  void aTextInsideALongerWordOrNumberIsAnotherText() {
    shop.message = "1 left, saved";
    shop.buy(agent);
    flow.save("").ok();
    for (String other : List.of("11 left, saved", "1 left, savedx")) {
      shop.message = other;
      flow.differsAt(4, "Before, \"1 left, saved\" appeared");
    }
    agent.act("`url`:%s", shop.url).ok();
    agent.act("`click`:`css=#add`,`wait_for`:`eft, sav`").ok();
    flow.save(",`last`:1").ok();
    flow.run("").ok();
  }

  @Test
  void anAwaitedTextThatWasThereAlreadyMustComeOnceMore() {
    shop.more =
        "<p>Ivy</p><p id=hits></p><script>item.oninput = () => setTimeout(() => hits.textContent = 'Ivy', 400)</script>";
    agent.open(shop.url).ok();
    agent.act("`into`:`css=#item`,`type`:`iv`,`wait_for`:`Ivy`").ok();
    flow.save("").ok();
    flow.run("").ok();
    shop.more = "<p>Ivy</p>";
    flow.differsAt(1, "Before, \"Ivy\" appeared once more");
  }

  @Test
  void whatWasAwaitedAtTheStartIsAwaitedAgain() {
    shop.more =
        "<script>fetch('/prices').then(() => setTimeout(() => { item.value = 'Moss'; said.textContent = 'Prices loaded' }, 2500))</script>";
    agent.open(shop.url).ok();
    agent.act("`wait_for`:`Prices loaded`").ok();
    agent.click("button \"Add\"").ok();
    flow.save("").ok();
    flow.run("").ok();
    assertThat(shop.received).containsExactly("Moss,Small,false,,1", "Moss,Small,false,,1");
  }

  @Test
  void removingTheWrongItemIsADifferenceThoughTheCountIsRight() {
    String list =
        "<ul id=list><li>Ivy</ul><button onclick=\"list.insertAdjacentHTML('beforeend', '<li>' + item.value); item.value = ''\">Note</button>"
            + "<button onclick=\"list.%s.remove(); said.textContent = 'One left'\">Undo</button>";
    shop.more = list.formatted("lastChild");
    agent.open(shop.url).ok();
    agent.type("textbox \"Item\"", "Fern").ok();
    agent.click("button \"Note\"").ok();
    agent.click("button \"Undo\"").ok();
    flow.save("").ok();
    flow.run("").ok();
    shop.more = list.formatted("firstChild");
    flow.differsAt(3, "Before, \"Fern\" went");
  }

  @Test
  void noOtherElementIsPicked() {
    shop.buy(agent);
    flow.save("").ok();
    shop.button = "<button id=add>Add all</button>";
    flow.differsAt(4, "no such element");
    shop.button = "<button id=add>Add</button><button>Add</button>";
    flow.differsAt(4, "none was picked");
    assertThat(shop.received).hasSize(1);
  }

  @Test
  void aRowsButtonIsFoundByItsRowAndAReplayThatChecksNothingSaysSo() {
    String row =
        "<li>%s <button onclick=\"fetch('/api/cart', {method: 'POST', body: '%<s'})\">Remove</button>";
    shop.more = "<ul>" + row.formatted("Moss") + row.formatted("Ivy") + "</ul>";
    agent.open(shop.url).ok();
    agent.click("css=li:nth-child(2) button").ok();
    flow.save("").ok();
    shop.more =
        "<ul>" + row.formatted("Ivy") + row.formatted("Fern") + row.formatted("Moss") + "</ul>";
    flow.run("").ok();
    assertThat(shop.received).containsExactly("Ivy", "Ivy");

    agent.act("`hover`:`text=Gift`").ok();
    flow.save(",`last`:1").ok().says("no effect to expect");
    flow.run("").ok().says("nothing was checked");
  }
}
