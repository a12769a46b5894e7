package dev.sidedesk.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.app.harness.OnBothEngines;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.client.Spawn;
import org.junit.jupiter.api.Test;

/** Pages that open further tabs. */
class PopupTest extends OnBothEngines {

  @Test
  void aPopupKeepsItsOpener() {
    site.html(
        "/login",
        "<button onclick=\"opener.postMessage('Signed in', '*'); window.close()\">Allow</button>");
    agent.open(
        site.html(
            "/app",
            "<button onclick=\"window.open('/login')\">Sign in</button><p id=p></p><script>onmessage = e => p.textContent = e.data</script>"));
    agent.click("e1").ok().says("a popup opened as w2", "/login");
    agent.on("w2", "`click`:`text=Allow`").ok().says("closed itself");
    agent.act("`wait_for`:`Signed in`").ok().says("the popup w2 closed itself");
  }

  @Test
  void eachPopupIsInTheReplyOfItsOwnClick() {
    site.html("/help", "<p>Help");
    agent.open(
        site.html(
            "/app",
            "<button onclick=\"window.open('/help')\">Script</button><a href=/help target=_blank>Link</a>"));
    for (int tab = 2; tab < 12; tab++) {
      agent.click(tab % 2 == 0 ? "e1" : "e2").ok().says("a popup opened as w" + tab, "/help");
      agent.call("`action`:`close`,`tab`:`w" + tab + "`").ok();
    }
  }

  @Test
  void aPopupThatLoadsSlowlyIsNotTakenForADownload() {
    site.on(
        "/late",
        exchange -> {
          Spawn.pause(700);
          Site.send(
              exchange,
              200,
              "text/html",
              "<p>Late</p><script>onload = () => { for (const end = Date.now() + 300; Date.now() < end; ); }</script>"
                  .getBytes(UTF_8));
        });
    agent.open(site.html("/app", "<button onclick=\"window.open('/late')\">Open</button>"));
    agent.click("e1").ok().says("a popup opened as w2", "/late");
    agent.on("w2", "`wait_for`:`Late`").ok();
  }
}
