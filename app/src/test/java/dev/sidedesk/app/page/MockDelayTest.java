package dev.sidedesk.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.WithDesk;
import org.junit.jupiter.api.Test;

/** A mock's delay on WebView, where a synchronous request holds the FX thread. */
class MockDelayTest extends WithDesk {
  @Test
  void aSynchronousRequestIsLetGoWithItsStep() {
    agent.open(site.html("/", "<p>Here</p>")).ok();
    agent.act("`mock`:[{`url`:`/slow`,`delay`:15,`body`:`late`}]").ok();
    agent.act(
        "`timeout`:1,`script`:%s",
        "window.kept = 7; const x = new XMLHttpRequest(); x.open('GET', '/slow', false); try { x.send() } catch {}");
    assertThat(agent.script("kept")).isEqualTo("7");
    agent.act("`log`:`network`").says("a mock's delay was broken off");
  }

  @Test
  void anAsynchronousRequestStaysDelayedAfterItsStep() {
    agent.open(site.html("/", "<p>Here</p>")).ok();
    agent.act("`mock`:[{`url`:`/slow`,`delay`:1.5,`body`:`late`}]").ok();
    agent.act("`timeout`:0.3,`script`:%s", "window.answer = fetch('/slow').then(r => r.text()); 0");
    assertThat(agent.script("answer")).isEqualTo("'late'");
  }
}
