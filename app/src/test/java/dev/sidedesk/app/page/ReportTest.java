package dev.sidedesk.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.WithSharedBrowser;
import dev.sidedesk.client.Spawn;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class ReportTest extends WithSharedBrowser {
  @Test
  void aBlockedSubmitFails() {
    agent.page("<form><input aria-label=Email required><button>Send</button></form>");
    agent
        .act("`steps`:[{`click`:`e2`},{`script`:`document.title = 'went on'`}]")
        .failed("blocked")
        .says("Nothing was submitted", "[invalid: ")
        .omits("went on");
  }

  @Test
  void aSubmitThatThePagesOwnValidationRefusesFails() {
    agent.page(
        "<form onsubmit=\"event.preventDefault(); i.setAttribute('aria-invalid', !i.value)\"><input id=i aria-label=Name aria-describedby=m><p id=m>Give a name</p><button>Send</button></form>");
    agent.click("e2").failed("blocked").says("[invalid: Give a name]");
    agent.act("`type`:`Ada`,`into`:`e1`,`keys`:[`Enter`]").ok();
  }

  @Test
  void aShortToastIsReportedOnceAndCanBeWaitedFor() {
    agent.page(
        "<button onclick=\"s.textContent = 'Saved it'; setTimeout(() => s.textContent = '', 400)\">Save</button><p id=s role=status></p>");
    assertThat(
            agent
                .act("`click`:`e1`,`wait_for`:`Saved  it`")
                .ok()
                .says("announced: \"Saved it\"")
                .snapshot())
        .doesNotContain("Saved");
    agent.act("").omits("Saved");
  }

  @Test
  void aSlowPostIsWaitedFor() {
    site.on(
        "/slow",
        exchange -> {
          Spawn.pause(300);
          Site.text(exchange, 200, "Stored");
        });
    agent.open(
        site.html(
            "/p",
            "<button onclick=\"fetch('/slow', {method: 'POST'}).then(r => r.text()).then(t => textContent = t)\">Save</button>"));
    agent.click("e1").ok().says("button \"Stored\"");
  }

  @Test
  void aPageThatFillsItselfAfterLoadingIsWaitedFor() {
    site.on(
        "/data",
        exchange -> {
          Spawn.pause(150);
          Site.text(exchange, 200, "Usable");
        });
    agent
        .open(
            site.html(
                "/p",
                "<p id=p>Spinner</p><script>setTimeout(async () => p.textContent = await (await fetch('/data')).text(), 100)</script>"))
        .says("Usable");
  }

  @Test
  void aStreamArrivesPieceByPieceAndHoldsNothingUp() {
    CountDownLatch over = new CountDownLatch(1);
    site.on(
        "/events",
        exchange -> {
          exchange.getResponseHeaders().add("Content-Type", "text/event-stream");
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write("data: first\n\n".getBytes(UTF_8));
          exchange.getResponseBody().flush();
          TestDesk.until(() -> over.getCount() == 0);
        });
    agent.open(
        site.html(
            "/p",
            "<button onclick=\"new EventSource('/events').onmessage = e => textContent = e.data\">Listen</button>"));
    agent.act("`click`:`e1`,`wait_for`:`first`").ok();
    assertThat(
            agent.script(
                "new TextDecoder().decode((await (await fetch('/events')).body.getReader().read()).value)"))
        .startsWith("'data: first");
    agent.act("`keys`:[`Tab`]").ok().omits("under way");
    over.countDown();
  }

  @Test
  void routeChangesAreFollowedAndWaitsCoverTextAbsenceAndAddress() {
    agent.open(
        site.html(
            "/app",
            "<p id=p>Loading</p><button onclick=\"setTimeout(() => { history.pushState(0, '', '/orders/7'); p.textContent = 'Order 7' }, 1800)\">Go</button>"));
    agent
        .act(
            "`click`:`e1`,`wait_url`:`/orders/`,`wait_gone`:`Loading`,`wait_match`:%s", "Order \\d")
        .ok()
        .says("/orders/7");
    agent.act("`wait_for`:`Never`,`timeout`:0.1").failed("timeout").says("Order 7");
  }

  @Test
  void errorsAndFailedRequestsAreInTheReplyAndTheLog() {
    site.on("/fail", exchange -> Site.text(exchange, 500, "out of stock"));
    desk.write("app.js", "function save() {\n  console.log('saving', {n: 1});\n  null.boom;\n}");
    agent.page(
        "<script src=app.js></script><button onclick=save()>Throw</button><button onclick=\"Promise.reject(new Error('later')); console.error('bad %s', 'thing')\">Reject</button>");
    assertThat(agent.click("e1").ok().says("Uncaught TypeError", "app.js:3").text())
        .containsOnlyOnce("TypeError");
    assertThat(agent.click("e2").says("console error: bad thing").text())
        .containsOnlyOnce("Error: later");
    agent.act("`log`:`console`").says("saving {\"n\":1}");
    agent.act(
        "`url`:%s",
        site.html(
            "/p",
            "<button onclick=\"fetch('/fail', {method: 'PUT', body: 'asked'})\">Put</button>"));
    Matcher id =
        Pattern.compile("(r\\d+) PUT")
            .matcher(agent.click("button").says("→ 500: out of stock").text());
    assertThat(id.find()).isTrue();
    agent.act("`log`:%s", id.group(1)).says("asked", "out of stock", "Response headers");
    agent.act("`log`:`network`").says("/p → 200");
  }

  @Test
  void whatWebViewLacksIsBlamedOnTheEngine() {
    agent.engine = "webview";
    agent
        .page(
            Stream.of(
                    "WebAssembly.Module",
                    "indexedDB.open('a')",
                    "document.createElement('canvas').getContext('webgl').clear()",
                    "crypto.subtle.digest()",
                    "navigator.serviceWorker.register()")
                .map(use -> "<script>" + use + "</script>")
                .collect(Collectors.joining()))
        .says(
            "WebAssembly, IndexedDB, WebGL, crypto.subtle, service workers",
            "no fault of the app",
            "\"engine\": \"chromium\"");
  }

  private BufferedImage shot(String fields) throws IOException {
    return ImageIO.read(new File(agent.screenshot(fields).ok().get("path")));
  }

  private static String colour(BufferedImage image, int x, int y) {
    int rgb = image.getRGB(x, y);
    return IntStream.of(16, 8, 0)
        .mapToObj(shift -> (rgb >> shift & 255) > 128 ? "f" : "0")
        .collect(Collectors.joining());
  }

  @Test
  void aWaitSaysWhenItsTextWasThereAllAlong() {
    agent.page("<button onclick=\"note.textContent ||= 'Added'\">Add</button><p id=note></p>");
    agent.act("`click`:`e1`,`wait_for`:`Added`").ok().says("Saw \"Added\".");
    agent.act("`click`:`e1`,`wait_for`:`Added`").ok().says("was there before this step");
  }

  @Test
  void aFormThatWentThroughIsNoLongerMarkedInvalid() {
    agent.page(
        "<form onsubmit='event.preventDefault(); reset()'><input required aria-label=Title><button>Add</button></form>");
    agent.click("e2").failed("blocked").says("[invalid");
    agent.act("`into`:`e1`,`type`:`Emma`,`keys`:[`Enter`]").ok().omits("[invalid");
  }

  @Test
  void aNarrowViewportReportsWhatOverflowsIt() {
    agent.page("<body style='margin:0'><div style='width:540px;height:9px'></div>");
    agent.act("`size`:`390x844`").ok().says("150 px wider");
    agent.act("`size`:`600x844`").ok().omits("wider");
  }

  @Test
  void nativeControlsAreInThePictureOfAHiddenPage() throws IOException {
    agent.page(
        "<body style='margin:0'><input type=checkbox checked style='margin:9px'><div style='height:2000px'></div>");
    for (String fields : List.of("", "`full`:true"))
      assertThat(
              IntStream.of(shot(fields).getRGB(0, 0, 40, 40, null, 0, 40))
                  .filter(rgb -> (rgb >> 8 & 255) < 190)
                  .count())
          .isGreaterThan(12);
  }

  @Test
  void aHiddenPageIsPaintedAfresh() throws IOException {
    agent.page("<body style='background:red'>");
    assertThat(colour(shot(""), 600, 400)).isEqualTo("f00");
    agent.act("`script`:`document.body.style.background = 'blue'`,`size`:`390x844`");
    BufferedImage phone = shot("");
    assertThat(List.of(phone.getWidth(), phone.getHeight(), colour(phone, 200, 800)))
        .containsExactly(390, 844, "00f");
    assertThat(agent.script("innerWidth")).isEqualTo("390");
  }

  @Test
  void picturesAreCroppedTiledMarkedAndWithinTheLimit() throws IOException {
    agent.page(
        "<body style='margin:0'><button style='width:99px;height:60px;margin:30px'>Go</button><div style='height:4500px'></div><div id=end style='width:120px;height:80px;background:lime'></div>");
    assertThat(colour(shot("`marks`:true"), 31, 22)).isEqualTo("f00");
    var full = agent.screenshot("`full`:true").ok().says("3 tiles");
    assertThat(full.json().has("image")).isFalse();
    BufferedImage last = ImageIO.read(new File(full.json().path("paths").path(2).asText()));
    assertThat(colour(last, 60, last.getHeight() - 30)).isEqualTo("0f0");
    BufferedImage cropped = shot("`selector`:`#end`");
    assertThat(List.of(cropped.getWidth(), cropped.getHeight(), colour(cropped, 60, 40)))
        .containsExactly(120, 80, "0f0");
    agent.act("`size`:`3000x1000`");
    assertThat(shot("").getWidth()).isEqualTo(2000);
    assertThat(agent.screenshot("`inline`:true").says("scaled to 67%").get("image"))
        .startsWith("/9j/");
  }
}
