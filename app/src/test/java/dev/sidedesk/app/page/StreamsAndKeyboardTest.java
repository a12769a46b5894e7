package dev.sidedesk.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.WithSharedBrowser;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamsAndKeyboardTest extends WithSharedBrowser {
  private String idOf(String address) {
    return agent
        .act("`log`:`network`,`find`:%s", address)
        .ok()
        .get("output")
        .replaceFirst("(?s) .*", "");
  }

  @Test
  void aSocketsMessagesAreListedAndAnAbnormalCloseIsTold() throws IOException {
    Process server =
        desk.process(
                List.of(
                    "node",
                    "-e",
                    """
                    const server = new (require("ws").WebSocketServer)({ host: "127.0.0.1", port: 0 }, () => console.log(server.address().port));
                    server.on("connection", (socket) => socket.on("message", (text) => `${text}` === "bye" ? socket.close(4001, "no such room") : socket.send(`echo ${text}`)));
                    """))
            .directory(TestDesk.ROOT.resolve("app/src/test/apps").toFile())
            .start();
    try {
      agent
          .open(
              site.html(
                  "/",
                  "<body><script>const socket = new WebSocket('ws://127.0.0.1:"
                      + server.inputReader().readLine()
                      + "/chat');"
                      + "socket.onopen = () => socket.send('hello'); socket.onmessage = (event) => document.body.append(event.data);"
                      + "socket.onclose = () => document.body.append('Closed')</script>"))
          .ok();
      agent.act("`wait_for`:`echo hello`").ok();
      agent.act("`log`:%s", idOf("/chat")).ok().says("2 messages", "sent hello", "got echo hello");
      agent
          .act("`script`:`socket.send('bye')`,`wait_for`:`Closed`")
          .ok()
          .says("closed abnormally with 4001 \"no such room\"");
    } finally {
      server.destroy();
    }
  }

  @Test
  void anEventStreamsMessagesAndEachRequestsTimeAreListed() {
    CompletableFuture<Boolean> over = new CompletableFuture<>();
    site.on(
        "/events",
        exchange -> {
          exchange.getResponseHeaders().add("Content-Type", "text/event-stream");
          exchange.sendResponseHeaders(200, 0);
          exchange
              .getResponseBody()
              .write(": ping\n\nevent: price\r\ndata: 7 €\r\n\r\ndata: done\n\n".getBytes(UTF_8));
          exchange.getResponseBody().flush();
          over.join();
        });
    try {
      agent
          .open(
              site.html(
                  "/page",
                  "<body><script>new EventSource('/events').onmessage = (event) => document.body.append(event.data)</script>"))
          .ok();
      agent.act("`wait_for`:`done`").ok();
      TestDesk.until(
          () -> agent.act("`log`:%s", idOf("/events")).ok().text().contains("got data: done"));
      agent
          .act("`log`:%s", idOf("/events"))
          .ok()
          .says("2 messages", "got event: price | data: 7 €");
      assertThat(agent.act("`log`:`network`").ok().text())
          .containsPattern("/page → 200 in \\d+ ms");
    } finally {
      over.complete(true);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "const source = new EventSource('/events'); source.onerror = () => (source.close(), done())",
        "fetch('/events').then((answer) => answer.text()).then(done)",
        "fetch('/events').then(async ({body}) => { for (const reader = body.getReader(); !(await reader.read()).done; ); }).then(done)"
      })
  void anEventStreamThatEndsAtOnceHasItsMessages(String reading) {
    site.on(
        "/events",
        exchange ->
            Site.send(
                exchange, 200, "text/event-stream", "data: 1\n\ndata: 2\n\n".getBytes(UTF_8)));
    agent
        .open(
            site.html(
                "/page",
                "<body><script>const done = () => document.body.append('Over'); "
                    + reading
                    + "</script>"))
        .ok();
    agent.act("`wait_for`:`Over`").ok();
    TestDesk.until(
        () -> agent.act("`log`:%s", idOf("/events")).ok().text().contains("got data: 2"));
    agent.act("`log`:%s", idOf("/events")).ok().says("2 messages", "got data: 1");
  }

  @Test
  void theFocusIsMarkedAndASlowHandlerIsToldUnasked() {
    agent
        .page(
            "<input aria-label=Name><button onclick='for (const end = Date.now() + 450; Date.now() < end; );'>Slow</button>")
        .omits("[focused]");
    agent.type("textbox \"Name\"", "Ada").ok().says("\"Ada\" [focused]");
    agent
        .act("`keys`:`Tab`,`snapshot`:`diff`")
        .ok()
        .says("The focus is on", "button \"Slow\"", "nothing changed");
    agent.click("button \"Slow\"").ok().says("its scripts held it for", "profile");
  }

  private List<String> faults(String html) {
    agent.page("<html lang=en><title>Shop</title><main>" + html + "</main>");
    return agent
        .act("`check`:true")
        .ok()
        .json()
        .path("faults")
        .valueStream()
        .filter(fault -> !fault.path("kind").asText().equals("accessibility"))
        .map(fault ->
            fault.path("kind").asText()
                + " "
                + fault.path("text").asText().replaceAll("e\\d+ | ←.*", ""))
        .toList();
  }

  @Test
  void checkFindsWhatKeysCannotUseAndWhatNobodyCanSee() {
    assertThat(
            faults(
                """
                <style>.bare { outline: none }</style>
                <div style="cursor: pointer" onclick="1">Buy now</div>
                <section><p><button tabindex=0>Assign</button> <button tabindex=0>Merge</button><p><button tabindex=-1>Escalate</button></section>
                <p><button class=bare>Save</button>
                <p><label><input type=radio style="visibility: hidden"> Stoneware</label>
                <p><input aria-label=Code onkeydown="if (event.key === 'Tab') event.preventDefault()">
                <p style="background: #036; color: rgb(0, 51, 102)">Total due</p>
                <div style="width: 100px; overflow: hidden; white-space: nowrap"><span style="display: inline-block; width: 120px"></span><button>Pay</button></div>
                """))
        .satisfiesExactlyInAnyOrder(
            fault ->
                assertThat(fault).startsWith("keyboard").contains("Buy now", "Tab never reaches"),
            fault ->
                assertThat(fault).startsWith("keyboard").contains("Save", "no sign of the focus"),
            fault ->
                assertThat(fault).startsWith("keyboard").contains("Escalate", "Tab never reaches"),
            fault -> assertThat(fault).startsWith("keyboard").contains("Code", "traps"),
            fault ->
                assertThat(fault).startsWith("keyboard").contains("Stoneware", "Tab never reaches"),
            fault -> assertThat(fault).startsWith("invisible").contains("Total due"),
            fault -> assertThat(fault).startsWith("clipped").contains("Pay", "wholly cut off"));
  }

  @Test
  void checkLeavesOutWhatIsMeant() {
    assertThat(
            faults(
                """
                <style>.ring { outline: none } .ring:focus-visible { box-shadow: 0 0 0 2px blue }</style>
                <div style="cursor: pointer" onclick="1"><a href="#more">Read more</a></div>
                <div role=tablist><button role=tab>One</button><button role=tab tabindex=-1>Second</button></div>
                <ul><li><button tabindex=0>Bold</button><li><button tabindex=-1>Italic</button></ul>
                <div style="position: relative; margin-top: 40px; width: 12px; height: 12px; background: navy"><span style="position: absolute; top: -24px; color: navy">12</span></div>
                <p><button class=ring>Save</button>
                <p><label><input type=radio style="opacity: 0"> Porcelain</label> <label><input type=checkbox hidden><span role=switch aria-checked=false tabindex=0>Glaze</span></label>
                <div style="position: relative"><div style="position: absolute; inset: 0; background: navy"></div><p style="position: relative; color: white">Over a banner</p></div>
                <div style="width: 100px; overflow-x: auto; white-space: nowrap"><span style="display: inline-block; width: 120px"></span><button>Pay</button></div>
                <div style="max-height: 30px; overflow: hidden"><div style="height: 60px"></div><a href="#x">Folded link</a></div>
                """))
        .isEmpty();
  }
}
