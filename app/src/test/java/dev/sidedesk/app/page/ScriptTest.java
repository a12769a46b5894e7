package dev.sidedesk.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.WithSharedBrowser;
import org.junit.jupiter.api.Test;

/** {@code script} has a console's semantics. */
class ScriptTest extends WithSharedBrowser {
  @Test
  void declarationsShadowThePagesGlobalsAndLeaveThemWhole() {
    agent.page("<script>let mine = 1</script>");
    assertThat(agent.script("const status = 200; status === 200")).isEqualTo("true");
    assertThat(
            agent.script(
                "const open = 5; let name = 7, top = 8; [open, name, top, typeof window.open]"))
        .isEqualTo("[5,7,8,'function']");
    assertThat(agent.script("const open = await 6; [open, status, ++mine]")).isEqualTo("[6,200,2]");
    assertThat(agent.script("`\nconst x = 1`")).isEqualTo("'\\nconst x = 1'");
    assertThat(agent.script("{a: open}")).isEqualTo("{'a':6}");
    agent.act("`script`:%s", "open = 1").failed("script_error").says("TypeError");
    agent.act("`script`:%s", "const = 1").failed("script_error").says("SyntaxError");
  }

  @Test
  void itRunsUnderAPolicyThatForbidsEval() {
    agent.open(site.html("/", "<p>Strict", "Content-Security-Policy", "default-src 'none'")).ok();
    assertThat(agent.script("const n = await 2; n * 2")).isEqualTo("4");
  }
}
