package dev.sidedesk.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.WithDesk;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * An element's or an exception's place is the project's path and the file's own line, or is left
 * out.
 */
class SourceLineTest extends WithDesk {
  private static final List<String> ENGINES = List.of("webview", "chromium");

  private String open(String engine, String url) {
    agent.engine = engine;
    return agent.open(url).ok().get("tab");
  }

  private String sourceOf(String tab, String target) {
    return agent
        .on(tab, "`inspect`:%s,`styles`:`top`", target)
        .ok()
        .get("output")
        .lines()
        .findFirst()
        .orElseThrow()
        .replaceFirst(".*Source: ", "");
  }

  @Test
  void aWorkspacesFilesHaveTheirFoldersAlsoAfterAHotUpdate() {
    Path modules = TestDesk.ROOT.resolve("app/src/test/apps/node_modules");
    assertThat(desk.exec("", List.of("ln", "-s", modules.toString(), "node_modules")).exit())
        .isZero();
    desk.write(
        "apps/web/vite.config.mjs",
        "import react from '@vitejs/plugin-react'; export default { plugins: [react()], cacheDir: 'cache/.vite', server: { port: 0, fs: { strict: false } } }");
    desk.write(
        "apps/web/index.html", "<div id=root></div><script type=module src=/main.jsx></script>");
    // A router imports a route's module by an address with a query.
    desk.write(
        "apps/web/main.jsx",
        "import { createRoot } from 'react-dom/client';\nconst route = '/App.jsx';\nimport(/* @vite-ignore */ route + '?route').then(({ default: App }) => createRoot(root).render(<App />));");
    desk.write(
        "packages/ui/Button.jsx",
        "export function Button(props) {\n  return <button {...props} />;\n}");
    desk.write("apps/admin/App.jsx", "export default function App() {}");
    String app =
        """
        import { Button } from '../../packages/ui/Button.jsx';
        export default function App() {
          return <main>
            <h1>Title</h1>
            <p>One</p>
            <p>Two</p>
            <Button onClick={() => { throw new Error('boom'); }}>Go</Button>
          </main>;
        }\
        """;
    desk.write("apps/web/App.jsx", app);
    String url =
        agent
            .call(
                "`action`:`open`,`command`:`node_modules/.bin/vite apps/web`,`wait_match`:%s,`timeout`:90",
                "localhost:\\d+/")
            .ok()
            .json()
            .path("urls")
            .path(0)
            .asText();
    List<String> tabs = ENGINES.stream().map(engine -> open(engine, url)).toList();
    for (String tab : tabs) {
      agent.on(tab, "`wait_for`:`Two`,`timeout`:90").ok();
      assertThat(sourceOf(tab, "text=Two")).isEqualTo("apps/web/App.jsx:6");
      assertThat(sourceOf(tab, "button")).isEqualTo("packages/ui/Button.jsx:2");
      agent.on(tab, "`click`:`button`").says("boom at apps/web/App.jsx:7");
    }
    desk.write("apps/web/App.jsx", "const more = 1;\n\n" + app.replace("Title", "Edited"));
    for (String tab : tabs) {
      agent.on(tab, "`wait_for`:`Edited`,`timeout`:30").ok();
      assertThat(sourceOf(tab, "heading")).isEqualTo("apps/web/App.jsx:6");
      assertThat(sourceOf(tab, "text=Two")).isIn("apps/web/App.jsx:8", "apps/web/App.jsx");
    }
  }

  @Test
  void linesThatAPluginHasShiftedAreMappedOrLeftOut() {
    String source = "const first = <p>One</p>;\nconst second = <p>Two</p>;\n";
    Path file = desk.write("src/App.jsx", source);
    desk.write("src/unmapped.js", "missing();");
    String map =
        Agent.json(
            "{`version`:3,`sources`:[`App.jsx`],`sourcesContent`:[%s],`mappings`:`;AAAA;AACA`}",
            source);
    // As React 18 and version 4 of Vite's plugin for it leave an element.
    String compiled =
        """
        const jsxDEV = (type, text, _debugSource) => Object.assign(document.body.appendChild(document.createElement(type)), {textContent: text, __reactFiber$a: {type, _debugSource}});
        jsxDEV("p", "One", {fileName: "%1$s", lineNumber: 20, columnNumber: 15});
        jsxDEV("p", "Two", {fileName: "%1$s", lineNumber: 21, columnNumber: 16});
        //# sourceMappingURL=data:application/json;base64,%2$s\
        """
            .formatted(file, Base64.getEncoder().encodeToString(map.getBytes(UTF_8)));
    site.on(
        "/src/App.jsx",
        exchange -> Site.send(exchange, 200, "text/javascript", compiled.getBytes(UTF_8)));
    site.on(
        "/src/unmapped.js",
        exchange -> Site.send(exchange, 200, "text/javascript", "\n\nmissing();".getBytes(UTF_8)));
    String url =
        site.html(
            "/", "<body><script src=/src/App.jsx></script><script src=/src/unmapped.js></script>");
    for (String engine : ENGINES) {
      agent.engine = engine;
      String tab = agent.open(url).ok().says("at src/unmapped.js\n").get("tab");
      assertThat(sourceOf(tab, "text=Two")).isEqualTo("src/App.jsx:2");
    }
  }
}
