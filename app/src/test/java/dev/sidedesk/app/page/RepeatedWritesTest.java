package dev.sidedesk.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.OnBothEngines;
import dev.sidedesk.app.harness.Site;
import java.nio.file.Files;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Nothing that Sidedesk does by itself sends a form again. */
class RepeatedWritesTest extends OnBothEngines {
  private final AtomicInteger orders = new AtomicInteger();

  private void order() {
    desk.write("site.css", "h1 { color: rgb(1, 2, 3) }");
    site.on(
        "/site.css",
        exchange ->
            Site.send(
                exchange, 200, "text/css", Files.readAllBytes(desk.project.resolve("site.css"))));
    site.on(
        "/order",
        exchange -> {
          String heading =
              exchange.getRequestMethod().equals("POST")
                  ? "Order " + orders.incrementAndGet()
                  : "No order";
          Site.send(
              exchange,
              200,
              "text/html",
              ("<link rel=stylesheet href=/site.css><h1>" + heading + "</h1><a href=/shop>More</a>")
                  .getBytes(UTF_8));
        });
    agent
        .open(site.html("/shop", "<form method=post action=/order><button>Order</button></form>"))
        .ok();
    agent.click("button \"Order\"").ok().says("Order 1");
  }

  @Test
  void anEditIsSwappedInOrSaidNotToBeLive() {
    order();
    desk.write("site.css", "h1 { color: rgb(4, 5, 6) }");
    agent.act("`wait_edit`:`site.css`").ok().says("Live by swapping");
    assertThat(agent.script("getComputedStyle(document.querySelector('h1')).color"))
        .isEqualTo("'rgb(4, 5, 6)'");
    desk.write("order.php", "<?php echo 2;");
    agent.act("`wait_edit`:`order.php`").says("answer to a form").omits("Live");
    agent.act("`reset`:true").ok().says("No order");
    assertThat(orders).hasValue(1);
  }

  @Test
  void aFormsOld500IsNoFailureOfTheEditThatFollows() {
    site.on(
        "/broken", exchange -> Site.send(exchange, 500, "text/html", "TypeError".getBytes(UTF_8)));
    agent
        .open(site.html("/", "<form method=post action=/broken><button>Order</button></form>"))
        .ok();
    agent.click("button \"Order\"").says("500");
    desk.write("order.php", "<?php echo 2;");
    desk.write(".sidedesk/flows/order.json", "{}");
    agent.act("`wait_edit`:true").ok().says("order.php", "answer to a form").omits("order.json");
  }

  @Test
  void aReloadOrAWayBackSendsAFormOnlyWhenAccepted() {
    order();
    agent.act("`go`:`reload`").failed("blocked").says("accept");
    assertThat(orders).hasValue(1);
    agent.act("`go`:`reload`,`dialog`:`accept`").ok().says("Order 2");
    agent.click("link \"More\"").ok();
    agent.act("`go`:`back`").failed("blocked");
    assertThat(orders).hasValue(2);
    agent.act("`go`:`back`,`dialog`:`accept`").ok().says("Order");
  }
}
