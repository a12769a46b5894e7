package dev.sidedesk.app.window;

import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import javafx.scene.input.KeyCode;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

/** The person in a frame that Chromium runs in another process, on a zoomed page. */
class CrossSiteFrameWindowTest extends WithWindow {
  @Test
  void itTakesInputAndAComment() {
    try (Site site = new Site()) {
      site.html(
          "/frame",
          "<body style='margin:0'><input aria-label=Name style='width:60px;height:20px' oninput='out.textContent = `Typed ` + value'><button onclick='out.textContent = `Pressed at ` + Math.round(event.clientX / 10)' style='position:absolute;left:100px;top:0;width:60px;height:20px'>Deep</button><p id=out>");
      agent.engine = "chromium";
      agent
          .open(
              site.html(
                  "/",
                  "<body style='margin:0'><iframe style='border:0;margin:100px' src='%s'></iframe>"
                      .formatted(site.otherSite("/frame"))))
          .ok();
      agent.call("`action`:`show`,`tab`:`w1`").ok();
      person.clickOn(at("Page w1", 20, 20));
      for (int i = 0; i < 3; i++) shortcut(KeyCode.EQUALS);
      named("Zoom 150%");
      TestDesk.until(() -> agent.script("devicePixelRatio").equals("1.5"));
      agent.click("button \"Deep\"").ok().says("Pressed at 13");
      person.clickOn(at("Page w1", 120, 110)).type(KeyCode.A);
      agent.act("`wait_for`:`Typed a`").ok();
      press("Comment");
      person.clickOn(at("Page w1", 230, 110));
      person.write("here").type(KeyCode.ENTER);
      Awaitility.await()
          .untilAsserted(() -> agent.call("`action`:`comments`").says("button \"Deep\""));
    }
  }
}
