package dev.sidedesk.app.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.OnBothEngines;
import dev.sidedesk.app.harness.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Saving steps, and replaying them on each engine. */
class ReplayTest extends OnBothEngines {
  private Shop shop;
  private BuyFlow flow;

  @BeforeEach
  void openShop() {
    shop = new Shop(site);
    flow = new BuyFlow(agent);
  }

  @Test
  void aSavedFlowHoldsWhatMattersAndReplaysInAFreshSession() throws IOException {
    shop.buy(agent);
    String file = Files.readString(Path.of(flow.save("").ok().says("5 steps").get("path")));
    assertThat(file)
        .contains(
            "\"version\": 2",
            "\"name\": \"Add\"",
            "POST /api/cart/* 201",
            "Added to the cart",
            "/done/*",
            "Order #* placed at *")
        .doesNotContain("token", "4821", "No such thing", "#add");
    agent.call("`action`:`flow`").ok().says("buy: 5 steps");
    for (int i = 0; i < 2; i++)
      assertThat(flow.run("").ok().text())
          .matches("buy passed: 5 steps, \\d+ checks, on " + site.url("") + "\\.");
    assertThat(shop.received)
        .containsExactly("Fern,Large,true,,1", "Fern,Large,true,,1", "Fern,Large,true,,1");
    assertThat(agent.call("`action`:`list`").json().path("tabs")).hasSize(1);
    for (int i = 0; i < 2; i++) flow.run(",`session`:`kept`").ok();
    assertThat(shop.received.getLast()).endsWith(",2");

    try (Site other = new Site()) {
      Shop copy = new Shop(other);
      flow.run(",`url`:`" + other.url("") + "`").ok();
      assertThat(copy.received).hasSize(1);
    }
    shop.button =
        "<div class=row><span><button id=add class='big round' style='text-transform:uppercase;padding:2em'><b>Add</b></button></span></div>";
    flow.run("").ok();
    flow.save(",`last`:2").ok().says("Replaced", "2 steps");
  }

  @Test
  void theFirstDifferenceIsToldAsThenAndNow() {
    shop.buy(agent);
    flow.save("").ok();
    shop.status = 500;
    flow.differsAt(
        4,
        "Step 4 of 5 (click button \"Add\")",
        "Before, POST /api/cart/* → 201",
        "500 no stock",
        "open as w");
    shop.status = 201;
    shop.message = "Try later";
    flow.differsAt(4, "Before, \"Added to the cart\" appeared", "now shows \"Try later\"");
    shop.message = "Added to the cart";
    shop.next = "/login";
    flow.differsAt(5, "Before, it went to /done/*", "Now it is at /login/");
    shop.next = "/done";
    shop.more = "<script>gift.onclick = () => false</script>";
    flow.differsAt(3, "Before, it was checked");
    shop.more = "<script>gift.onclick = () => window.cart.wrap()</script>";
    flow.differsAt(3, "Before, nothing failed", "TypeError");
    shop.more = "";
    shop.button = "<button>Add</button>";
    flow.differsAt(4, "no such request");
    assertThat(agent.call("`action`:`list`").json().path("tabs")).hasSize(2);
  }

  @Test
  void aMockedFailureExcusesNoRealOne() throws IOException {
    shop.more = "<button onclick=\"fetch('/api/cart/7', { method: 'POST' })\">Ping</button>";
    agent.open(shop.url).ok();
    agent.act("`mock`:[{`url`:`/api/cart`,`status`:500}]").ok();
    agent.click("button \"Ping\"").ok();
    Path file = Path.of(flow.save("").ok().says("POST /api/cart/* 500 mocked").get("path"));
    flow.run("").ok();
    Files.writeString(file, Files.readString(file).replace("\"/api/cart\"", "\"/other\""));
    shop.status = 500;
    flow.run(",`timeout`:1.5").failed("flow_failed").says("500 no stock");
  }

  @Test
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
    flow.save("").ok().says("script", popup);
    assertThat(desk.project.resolve(".sidedesk/flows/buy.json"))
        .content()
        .contains("500x700", "Made up");
    flow.run("").ok().says("passed");
    assertThat(shop.received).isEmpty();
  }

  @Test
  void aPasswordBecomesASecretThatIsTypedOnlyOnLoopbackOrItsOwnSite() {
    agent.open(shop.url).ok();
    agent.type("css=#pin", "hunter22x").ok();
    agent.click("button \"Add\"").ok();
    flow.save("").ok().says("sidedesk secret buy-password");
    assertThat(desk.project.resolve(".sidedesk/flows/buy.json"))
        .content()
        .contains("{{secret:buy-password}}")
        .doesNotContain("hunter");
    flow.run("").failed("no_secret");
    assertThat(desk.pipe("s3cret-pin", "secret", "buy-password").exit()).isZero();
    flow.run("").ok().omits("s3cret");
    assertThat(shop.received.getLast()).contains("s3cret-pin");

    // A mock makes the page up, so no request leaves the machine.
    desk.write(
        ".sidedesk/flows/buy.json",
        Agent.json(
            """
            {`version`: 1, `url`: `http://shop.invalid/`, `mock`: [{`url`: `*`, `body`: `<input aria-label=Pin>`}],
             `steps`: [{`into`: {`role`: `textbox`, `name`: `Pin`}, `type`: `{{secret:buy-password}}`}]}\
            """));
    flow.run("").failed("wrong_site").says("only on loopback");
    assertThat(desk.run("secret", "buy-password", "--forget").exit()).isZero();
  }
}
