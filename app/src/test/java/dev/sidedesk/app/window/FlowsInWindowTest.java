package dev.sidedesk.app.window;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The person's steps as a flow: behind a comment, and saved in the window. */
class FlowsInWindowTest extends WithWindow {
  private final AtomicInteger status = new AtomicInteger(500);
  private final List<String> received = new CopyOnWriteArrayList<>();

  /** The server answers once this is done. */
  private volatile CompletableFuture<Boolean> answering = CompletableFuture.completedFuture(true);

  private void pay(Site site, String engine) {
    agent.engine = engine;
    site.on(
        "/pay",
        exchange -> {
          received.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          answering.join();
          Site.text(exchange, status.get(), status.get() == 200 ? "Thank you" : "declined");
        });
    agent
        .open(
            site.html(
                "/",
                """
                <body style=margin:0><style>button,input{display:block;width:200px;height:50px}</style><input id=card aria-label=Card>
                <button onclick="fetch('/pay', {method: 'POST', body: card.value}).then(async (r) => { if (r.ok) said.textContent = await r.text() })">Pay</button>
                <p id=said>\
                """))
        .ok();
    press(owner + " w1");
    plainClicks();
    person.clickOn(at("Page w1", 50, 25)).write("visa", 0);
    person.clickOn(at("Page w1", 50, 80));
    TestDesk.until(() -> received.size() == 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"webview", "chromium"})
  void aCommentsStepsReplayBeforeAndAfterTheFix(String engine) {
    try (Site site = new Site()) {
      pay(site, engine);
      TestDesk.until(() -> own().find("w1").orElseThrow().errors() == 1);
      shortcut(KeyCode.E);
      person.clickOn(at("Page w1", 50, 80));
      send("Paying fails");
      agent.call("`action`:`comments`").says("\"run\": \"c1\"");
      String run = "`action`:`flow`,`run`:`c1`,`engine`:%s";
      agent
          .call(run, engine)
          .failed("flow_failed")
          .says("the failure is still there", "POST /pay → 500 declined");
      status.set(200);
      agent.call(run, engine).ok().says("the failure is gone");
      assertThat(received).containsExactly("visa", "visa", "visa");
      press(owner + " w1");
      press("Comment 1");
      label("Replayed: the failure is gone.");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"webview", "chromium"})
  void thePersonSavesWhatTheyJustDidAndWatchesIt(String engine) {
    status.set(200);
    try (Site site = new Site()) {
      pay(site, engine);
      TestDesk.until(
          () -> own().steps().all().getLast().effects().toString().contains("Thank you"));
      shortcut(KeyCode.Y);
      find(node -> node instanceof TextField && node.isFocused());
      label("2. type \"visa\" into");
      label("3. click");
      person.write("pay " + engine, 0).type(KeyCode.ENTER);
      label("Saved .sidedesk/flows/pay-" + engine + ".json: 3 steps");
      assertThat(place.project.resolve(".sidedesk/flows/pay-" + engine + ".json"))
          .content()
          .contains("POST /pay 200", "Thank you");
      label("Not run yet");
      answering = new CompletableFuture<Boolean>().completeOnTimeout(true, 20, TimeUnit.SECONDS);
      press("Run pay-" + engine);
      label("step 3 of 3: click");
      answering.complete(true);
      label("passed: 3 steps");
      assertThat(received).containsExactly("visa", "visa");
      person.clickOn(label("OK"));
      shortcut(KeyCode.Y);
      label("Passed, ");
      press("Export pay-" + engine);
      label("The file for its Playwright test");
      person.type(KeyCode.ENTER);
      label("Wrote ");
      assertThat(place.project.resolve("tests/pay-" + engine + ".spec.ts"))
          .content()
          .contains("visa");
      press("Delete pay-" + engine);
      person.clickOn(find(node -> node.getStyleClass().contains("danger")));
      gone("Run pay-" + engine);
      assertThat(place.project.resolve(".sidedesk/flows/pay-" + engine + ".json")).doesNotExist();
      press("Done");
    }
  }

  @Test
  void aFailureFromBeforeAReloadIsNotALaterComments() {
    try (Site site = new Site()) {
      pay(site, "webview");
      TestDesk.until(() -> own().find("w1").orElseThrow().errors() == 1);
      status.set(200);
      agent.act("`go`:`reload`").ok();
      agent.click("button \"Pay\"").ok();
      shortcut(KeyCode.E);
      person.clickOn(at("Page w1", 50, 25));
      send("Make it wider");
      agent.call("`action`:`comments`").says("Make it wider").omits("declined", "clicked button");
      agent.call("`action`:`flow`,`run`:`c1`").failed("no_flow");
    }
  }
}
