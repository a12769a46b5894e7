package dev.sidedesk.app.desk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random calls against a server that counts writes. It gets exactly those that a step asked for,
 * and none that a mock or {@code offline} covered. {@code -Dsteps}, {@code -Dengines} and {@code
 * -Dseed} make other runs.
 */
@Tag("image")
class WritesPropertyTest {
  private static final String PAGE =
      """
      <!doctype html><link rel=stylesheet href=/site.css><script>posted = %s</script><a href=/other>Other</a>
      <button onclick="fetch('/write', {method: 'POST'}).catch(() => {})">Fetch</button>
      <button onclick="navigator.sendBeacon('/write')">Beacon</button>
      <button onclick="new Worker('/worker.js').onmessage = () => (done.textContent += '.')">Worker</button><p id=done></p>
      <form method=post action=/write><button>Submit</button></form>
      <form method=post action=/write target=_blank><button>Popup</button></form>\
      """;

  private final TestDesk desk = new TestDesk();
  private final Site site = new Site();
  private final Random random = new Random(Long.getLong("seed", 24));
  private final AtomicInteger writes = new AtomicInteger();
  private final List<String> history = new ArrayList<>();
  private String engine;
  private Agent agent;
  private int expected;
  private boolean mocked;
  private boolean offline;

  @AfterEach
  void stop() throws IOException {
    agent.close();
    desk.close();
    site.close();
  }

  private void serve() {
    desk.write("site.css", "a { order: 0 }");
    site.on(
        "/site.css",
        exchange ->
            Site.send(
                exchange, 200, "text/css", Files.readAllBytes(desk.project.resolve("site.css"))));
    site.on(
        "/worker.js",
        exchange ->
            Site.send(
                exchange,
                200,
                "text/javascript",
                "fetch('/write', {method: 'POST'}).finally(() => postMessage(1))".getBytes(UTF_8)));
    site.on(
        "/",
        exchange -> {
          boolean posted = exchange.getRequestMethod().equals("POST");
          if (posted) writes.incrementAndGet();
          Site.send(exchange, 200, "text/html", PAGE.formatted(posted).getBytes(UTF_8));
        });
  }

  private void asked() {
    if (!mocked && !offline) expected++;
  }

  private void click(String button) {
    agent.click("button \"" + button + "\"").ok();
    asked();
  }

  private void online() {
    if (offline) agent.act("`offline`:false").ok();
    offline = false;
  }

  private Map<String, Runnable> steps() {
    Map<String, Runnable> steps = new LinkedHashMap<>();
    steps.put("fetch", () -> click("Fetch"));
    steps.put("beacon", () -> click("Beacon"));
    steps.put(
        "worker",
        () -> {
          online();
          agent
              .act(
                  "`click`:%s,`wait_for`:%s",
                  "button \"Worker\"",
                  ".".repeat(1 + Integer.parseInt(agent.script("done.textContent.length"))))
              .ok();
          asked();
        });
    steps.put(
        "submit",
        () -> {
          online();
          click("Submit");
        });
    steps.put(
        "popup",
        () -> {
          agent.click("button \"Popup\"");
          asked();
          TestDesk.until(() -> writes.get() >= expected);
          agent.tabs().stream()
              .skip(1)
              .forEach(popup -> agent.call("`action`:`close`,`tab`:%s", popup).ok());
        });
    steps.put(
        "failing step",
        () -> {
          assertThat(agent.act("`click`:%s,`type`:`x`", "button \"Fetch\"").get("ok"))
              .isEqualTo("false");
          asked();
        });
    steps.put(
        "link",
        () -> {
          online();
          agent.click("link \"Other\"").ok();
        });
    steps.put(
        "reload",
        () -> {
          online();
          agent.act("`go`:`reload`");
        });
    steps.put(
        "accepted reload",
        () -> {
          online();
          if (agent.script("posted").equals("true")) asked();
          agent.act("`go`:`reload`,`dialog`:`accept`").ok();
        });
    steps.put(
        "back",
        () -> {
          online();
          agent.act("`go`:`back`");
        });
    steps.put(
        "forward",
        () -> {
          online();
          agent.act("`go`:`forward`");
        });
    steps.put(
        "reset",
        () -> {
          online();
          agent.act("`reset`:true").ok();
        });
    steps.put(
        "style edit",
        () -> {
          online();
          desk.write("site.css", "a { order: " + history.size() + " }");
          agent.act("`wait_edit`:`site.css`").ok();
        });
    steps.put(
        "server edit",
        () -> {
          online();
          desk.write("index.php", "<?php " + history.size());
          agent.act("`wait_edit`:`index.php`");
        });
    steps.put(
        "mock",
        () -> {
          mocked = !mocked;
          agent
              .act(
                  mocked
                      ? "`mock`:[{`url`:`/write`,`method`:`POST`,`body`:%s}]"
                      : "`mock`:[],`script`:%s",
                  mocked ? PAGE.formatted(true) : "1")
              .ok();
        });
    steps.put(
        "offline",
        () -> {
          offline = true;
          agent.act("`offline`:true").ok();
          click("Fetch");
        });
    return steps;
  }

  /** Each of these starts a browser or a desk. */
  private Map<String, Runnable> dearSteps() {
    Map<String, Runnable> steps = new LinkedHashMap<>();
    steps.put(
        "replay",
        () -> {
          agent.call("`action`:`flow`,`run`:`write`,`engine`:%s", engine).ok();
          expected++;
        });
    steps.put(
        "move",
        () -> {
          online();
          for (String each : List.of(engine.equals("webview") ? "chromium" : "webview", engine))
            agent.act("`engine`:%s,`timeout`:60", each).ok();
        });
    steps.put(
        "restart",
        () -> {
          online();
          agent.close();
          desk.kill();
          agent = desk.agent("shop");
          agent.act("`timeout`:60").ok();
        });
    return steps;
  }

  static List<String> engines() {
    return List.of(System.getProperty("engines", "webview,chromium").split(","));
  }

  @ParameterizedTest
  @MethodSource("engines")
  void theServerGetsWhatWasAskedFor(String on) {
    engine = on;
    serve();
    agent = desk.agent("shop");
    agent.engine = engine;
    agent.open(site.url("/")).ok();
    click("Fetch");
    agent.call("`action`:`flow`,`save`:`write`,`tab`:`w1`").ok();
    for (int turn = 1; turn <= Integer.getInteger("steps", 45); turn++) {
      List<Map.Entry<String, Runnable>> choices =
          List.copyOf((turn % 15 == 0 ? dearSteps() : steps()).entrySet());
      Map.Entry<String, Runnable> step =
          choices.get(turn % 15 == 0 ? turn / 15 % choices.size() : random.nextInt(choices.size()));
      history.add(step.getKey());
      String lately =
          "turn "
              + turn
              + ", after "
              + history.subList(Math.max(0, history.size() - 12), history.size());
      Assertions.assertDoesNotThrow(
          () -> {
            step.getValue().run();
            TestDesk.until(() -> writes.get() >= expected);
          },
          lately);
      assertThat(writes).as(lately).hasValue(expected);
    }
  }
}
