package dev.sidedesk.app.harness;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.RepeatedTest;

/** Nothing that one test leaves in a shared browser reaches the next. */
class SharedBrowserTest extends WithSharedBrowser {
  private static final String LOOK_AND_LEAVE =
      "const found = [document.cookie, localStorage.length]; document.cookie = 'left=1; max-age=600'; localStorage.left = 1; [found, document.cookie]";

  @RepeatedTest(2)
  void aTestFindsNoCookiesAndNoStorage() {
    agent.open(site.html("/", "<p>Served")).ok();
    assertThat(agent.script(LOOK_AND_LEAVE)).isEqualTo("[['',0],'left=1']");
    agent.act("`url`:%s", desk.write("index.html", "<p>Of the project")).ok();
    assertThat(agent.script(LOOK_AND_LEAVE)).isEqualTo("[['',0],'left=1']");
  }
}
