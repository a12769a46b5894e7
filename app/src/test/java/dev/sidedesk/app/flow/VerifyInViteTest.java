package dev.sidedesk.app.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.ViteApp;
import dev.sidedesk.app.harness.WithDesk;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What verify makes of compiled code, and of a dev server's overlay. */
class VerifyInViteTest extends WithDesk {
  private void commit() {
    String script =
        "git init -q; echo node_modules >.gitignore; git add -A; git -c user.name=Test -c user.email=test@example.test commit -qm Work --allow-empty";
    assertThat(desk.exec("", List.of("sh", "-c", script)).exit()).isZero();
  }

  private Agent.Got verify(String fields) {
    return agent.call("`action`:`verify`,`sizes`:[`1280x800`]" + fields);
  }

  private void edit(String from, String to) throws IOException {
    ViteApp.edit(desk, from, to);
    agent.act("`wait_edit`:`src/App.jsx`").ok();
  }

  @ParameterizedTest
  @ValueSource(strings = {"webview", "chromium"})
  void aNewHandlerOnALineThatRanMustRunAndWork(String engine) throws IOException {
    agent.engine = engine;
    commit();
    ViteApp.open(desk, agent);
    commit();
    verify(",`baseline`:true").ok();
    edit("</main>", "<button onClick={() => [1].sortBy(2)}>Sort</button></main>");
    verify("").ok().says("Incomplete.", "Ran only in part: src/App.jsx:", "[1].sortBy(2)");
    agent.click("button \"Sort\"").says("TypeError");
    verify("").ok().says("Incomplete. A step that may have run changed code failed");
    edit("sortBy(2)", "sort()");
    agent.click("button \"Sort\"").ok();
    verify("").ok().says("Passed.");
    commit();
    edit("</main>", "<button onClick={() => [3].sort()}>Other</button></main>");
    commit();
    edit(">Other<", ">Another<");
    verify("").ok().says("Passed.");
  }

  @Test
  void aHandlerInAVueTemplateMustRunToo() {
    agent.engine = "chromium";
    commit();
    ViteApp.open(desk, agent);
    commit();
    verify(",`baseline`:true").ok();
    desk.write(
        "src/Badge.vue",
        """
        <script setup>
        import { ref } from "vue";
        const name = ref("From Vue");
        </script>
        <template>
          <button @click="name = name.trim()">{{ name }}</button>
        </template>
        """);
    agent.act("`wait_edit`:`src/Badge.vue`").ok();
    verify("").ok().says("Incomplete.", "src/Badge.vue:6 without \"name = name.trim()\"");
    agent.click("button \"From Vue\"").ok();
    verify("").ok().says("Passed.");
  }

  @Test
  void noBaselineAcceptsABuildThatIsBroken() throws IOException {
    commit();
    ViteApp.open(desk, agent);
    ViteApp.edit(desk, "</main>", "</mane>");
    agent.act("`wait_edit`:`src/App.jsx`").failed("build_failed");
    commit();
    verify(",`baseline`:true").ok().says("Kept 0 pages", "was not kept. GET /src/App.jsx → 500");
    verify("").failed("verify_failed").says("GET /src/App.jsx → 500");
  }

  @Test
  void norOneThatOnlyAnOverlayShows() {
    desk.write(
        "index.html",
        "<h1>Shop</h1><div id=error-overlay style='position:fixed;inset:0'>Failed to compile shop.js</div>");
    agent.open("index.html").ok();
    verify(",`baseline`:true")
        .ok()
        .says("was not kept. An overlay covers the page: Failed to compile");
    verify("").failed("verify_failed").says("An overlay covers the page");
  }
}
