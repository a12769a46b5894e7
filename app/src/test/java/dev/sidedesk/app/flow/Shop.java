package dev.sidedesk.app.flow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.base.Text;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A small application whose faults and looks a test can switch. */
final class Shop {
  volatile int status = 201;
  volatile String next = "/done";
  volatile String message = "Added to the cart";
  volatile String button = "<button id=add class=plain>Add</button>";
  volatile String more = "";
  final List<String> received = new CopyOnWriteArrayList<>();
  final String url;
  private final AtomicInteger orders = new AtomicInteger(48210);

  Shop(Site site) {
    url =
        site.on(
            "/",
            exchange ->
                html(
                    exchange,
                    """
                    <title>Shop</title><h1>Shop</h1><p id=visits></p>
                    <label>Item <input id=item></label><label>Pin <input id=pin type=password></label>
                    <label>Size <select id=size><option>Small<option>Large</select></label>
                    <label><input type=checkbox id=gift> Gift</label>%s<p role=status id=said></p>
                    <form method=post action=/order><button>Order</button></form>%s
                    <script>
                    visits.textContent = "Visit " + (localStorage.visits = +(localStorage.visits ?? 0) + 1);
                    document.querySelector("#add")?.addEventListener("click", async () => {
                      const reply = await fetch("/api/cart/" + crypto.getRandomValues(new Uint32Array(1))[0], { method: "POST",
                        body: [item.value, size.value, gift.checked, pin.value, localStorage.visits].join() });
                      if (reply.ok) said.textContent = await reply.text();
                    });
                    </script>\
                    """
                        .formatted(button, more)));
    site.on(
        "/api/cart",
        exchange -> {
          received.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          Site.text(exchange, status, status < 500 ? message : "no stock");
        });
    site.on(
        "/order",
        exchange ->
            Site.text(
                exchange,
                303,
                "",
                "Location",
                next + "/" + orders.incrementAndGet() + "?token=" + Text.token()));
    site.on(
        "/done",
        exchange ->
            html(exchange, "<h1>Order #" + orders + " placed at " + Instant.now() + "</h1>"));
    site.on("/login", exchange -> html(exchange, "<h1>Sign in</h1>"));
  }

  private static void html(HttpExchange exchange, String html) throws IOException {
    Site.send(
        exchange, 200, "text/html; charset=utf-8", ("<!doctype html>" + html).getBytes(UTF_8));
  }

  /** Buys a fern in a new tab. */
  void buy(Agent agent) {
    agent.open(url).ok();
    agent.type("textbox \"Item\"", "Fern").ok();
    agent.act("`into`:`text=Size`,`select`:`Large`").ok();
    agent.click("checkbox \"Gift\"").ok();
    agent.click("button \"No such thing\"").failed("not_found");
    agent.click("css=#add").ok();
    agent.click("button \"Order\"").ok();
  }
}
