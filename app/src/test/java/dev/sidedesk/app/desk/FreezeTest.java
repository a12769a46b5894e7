package dev.sidedesk.app.desk;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.WithDesk;
import org.junit.jupiter.api.Test;

/** A page that holds WebView's one thread is blamed, and no other. */
class FreezeTest extends WithDesk {
  /** The bystander's own timers run all along, and it is the last to be called. */
  @Test
  void onlyThePageThatFrozeTheDeskIsBlamed() {
    ProcessHandle frozen = desk.desk();
    try (Agent other = desk.agent("bystander")) {
      other.page("<p>Calm</p><script>setInterval(() => {}, 20)</script>");
      agent.page(
          "<script>spin = (ms) => { const {port1, port2} = new MessageChannel(); port1.onmessage = async () => { await 0; for (const end = Date.now() + ms; Date.now() < end;); }; setTimeout(() => port2.postMessage(0), 1600) }</script>");
      agent.script("spin(2200)");
      other
          .act("`script`:%s", "await new Promise((done) => setTimeout(done, 2500))")
          .ok()
          .says("another tab's long script");
      agent.act("").ok().omits("another tab");
      agent.script("spin(Infinity)");
      agent.start("`action`:`interact`,`tab`:`w1`,`wait_for`:`never`,`timeout`:60");
      other
          .act("`wait_for`:`never`,`timeout`:60")
          .failed("interrupted")
          .says("another project froze it")
          .omits("Fix the script");
      agent.reply().failed("frozen").says("in w1", "Fix the script");
    }
    TestDesk.until(() -> !TestDesk.isRunning(frozen.pid()) && desk.answers());
    try (Agent other = desk.agent("bystander")) {
      other.act("").ok().says("The desk restarted", "no fault of your pages").omits("script");
    }
    agent.close();
    agent = desk.agent(agent.owner);
    agent.act("").ok().says("The desk restarted because a page's script, in w1");
  }
}
