package dev.sidedesk.app.window;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.SocketServer;
import dev.sidedesk.app.harness.TestDesk;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A comment's replay does not repeat what the person bought, and a comment's file has no
 * credential.
 */
class CommentWritesTest extends WithWindow {
  private void commentOn(int y, String words, String shown) {
    shortcut(KeyCode.E);
    person.clickOn(at("Page w1", 50, y));
    label(shown);
    send(words);
  }

  @ParameterizedTest
  @ValueSource(strings = {"webview", "chromium"})
  void successfulWritesAreAnsweredFromTheRecord(String engine) throws IOException {
    List<String> received = new CopyOnWriteArrayList<>();
    AtomicInteger status = new AtomicInteger(500);
    AtomicReference<String> mailPath = new AtomicReference<>("/mail");
    try (Site site = new Site()) {
      site.on(
          "/shop",
          exchange ->
              Site.send(
                  exchange,
                  200,
                  "text/html",
                  ("<body style=margin:0><style>button{display:block;width:200px;height:50px}</style><script>post = (path, body) => fetch(path, {method: 'POST', body}).then((answer) => answer.text())</script>"
                          + "<button onclick=\"post('/order').then((id) => order = id)\">Order</button><button onclick=\"post('"
                          + mailPath
                          + "', order)\">Mail</button>")
                      .getBytes(UTF_8)));
      site.on(
          "/order",
          exchange -> {
            received.add("order");
            Site.text(exchange, 201, "number " + received.size());
          });
      site.on(
          "/mail",
          exchange -> {
            received.add("mail " + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            Site.text(exchange, status.get(), "smtp://app:s3cr3t-pw@mail");
          });
      agent.engine = engine;
      agent.open(site.url("/shop")).ok();
      press(owner + " w1");
      plainClicks();
      person.clickOn(at("Page w1", 50, 25));
      TestDesk.until(() -> received.size() == 1);
      commentOn(25, "make it green", "Order");
      agent.call("`action`:`comments`").says("make it green").omits("replay its steps");
      String run = "`action`:`flow`,`run`:%s,`engine`:%s";
      agent.call(run, "c1", engine).failed("no_flow");

      person.clickOn(at("Page w1", 50, 75));
      TestDesk.until(() -> own().find("w1").orElseThrow().errors() == 1);
      commentOn(75, "no mail, with token=abc123", "500");
      assertThat(Files.readString(own().folder().resolve("comments.json")))
          .doesNotContain("s3cr3t-pw", "abc123");
      agent
          .call(run, "c2", engine)
          .failed("flow_failed")
          .says("still there", "1 write did not reach the server");
      status.set(200);
      agent.call(run, "c2", engine).ok().says("the failure is gone");
      assertThat(received)
          .containsExactly("order", "mail number 1", "mail number 1", "mail number 1");

      mailPath.set("/mail/new");
      agent.call(run, "c2", engine).failed("blocked").says("Cannot tell", "POST /mail/new");
      assertThat(received).hasSize(4);
      agent.call(run + ",`writes`:true", "c2", engine).ok();
      assertThat(received).endsWith("order", "mail number 5");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"webview", "chromium"})
  void stepsThatSentOnASocketReplayOnlyWhenAsked(String engine) {
    try (Site site = new Site()) {
      agent.engine = engine;
      agent
          .call(
              "`action`:`open`,`engine`:%s,`url`:%s,`wait_for`:`Chat`",
              engine,
              site.html(
                  "/",
                  "<body style=margin:0><button style='width:200px;height:50px' onclick=\"chat.send('hello'); null.x\">Send</button><script>chat = new WebSocket('ws://127.0.0.1:"
                      + SocketServer.start(agent)
                      + "'); chat.onopen = () => document.body.append('Chat')</script>"))
          .ok();
      press(owner + " w1");
      plainClicks();
      person.clickOn(at("Page w1", 50, 25));
      TestDesk.until(() -> own().find("w1").orElseThrow().errors() == 1);
      commentOn(25, "it throws", "TypeError");
      agent.call("`action`:`flow`,`run`:`c1`").failed("blocked").says("WebSocket", "writes");
      assertThat(agent.tabs()).containsExactlyInAnyOrder("t1", "w1");
    }
  }
}
