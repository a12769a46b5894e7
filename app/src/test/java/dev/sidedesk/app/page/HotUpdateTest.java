package dev.sidedesk.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.OnBothEngines;
import dev.sidedesk.app.harness.TestDesk;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** {@code wait_edit} where a real dev server updates the page. */
class HotUpdateTest extends OnBothEngines {
  private Agent.Got edit(String file, String text) {
    desk.write(file, text);
    return agent.act("`wait_edit`:true,`timeout`:60,`snapshot`:`full`");
  }

  private static String accepting(String id, String text) {
    return "document.getElementById('"
        + id
        + "').textContent = "
        + text
        + ";\nimport.meta.hot.accept();\n";
  }

  @Test
  void onlyWhatThePageRunsIsLiveAndItsStateIsKept() throws IOException {
    Files.createSymbolicLink(
        desk.project.resolve("node_modules"),
        TestDesk.ROOT.resolve("app/src/test/apps/node_modules"));
    desk.write("package.json", "{\"type\": \"module\", \"scripts\": {\"dev\": \"vite --port 0\"}}");
    desk.write(
        "vite.config.js",
        "export default { cacheDir: '.vite', server: { watch: { ignored: ['**/ignored.js'] } } };");
    desk.write(
        "index.html",
        "<input aria-label=Name><p id=a></p><p id=b></p><p id=c></p><script type=module src=/main.js></script>");
    String main =
        "import './self.js'; import './ignored.js'; import './kept.js'; import './site.css';";
    desk.write("main.js", main);
    desk.write("self.js", accepting("a", "'first'"));
    desk.write("ignored.js", accepting("b", "'forgotten'"));
    desk.write("kept.js", accepting("c", "window.kept ??= 'small size'"));
    desk.write("site.css", "p { color: red }");
    agent.call("`action`:`up`,`engine`:%s", engine).ok();
    agent.act("`wait_for`:`first`,`timeout`:60").ok();
    agent.type("textbox \"Name\"", "Ada").ok();

    edit("self.js", accepting("a", "'second'"))
        .ok()
        .says("Live by hot update: self.js.", "second", "Ada");
    edit("site.css", "p { color: blue }").ok().says("Live by hot update: site.css.", "Ada");
    edit("kept.js", accepting("c", "window.kept ??= 'large size'"))
        .ok()
        .says("Live by hot update", "still shows", "small size", "state");
    edit("main.js", main + "window.more = 1;")
        .ok()
        .says("Live after a reload", "The reload lost what was entered in a field.");

    edit("self.js", "import './missing.js';").failed("build_failed").says("self.js");
    edit("self.js", accepting("a", "'second'")).ok().says("Live", "second");
    assertThat(agent.script("document.querySelector('vite-error-overlay')")).isEqualTo("null");

    desk.write("ignored.js", accepting("b", "'third'"));
    Agent.Got both =
        edit("self.js", accepting("a", "'third'"))
            .failed("not_live")
            .says("ignored.js is not live");
    assertThat(both.json().path("edits").toString()).contains("\"self.js\",\"state\":\"live\"");
  }
}
