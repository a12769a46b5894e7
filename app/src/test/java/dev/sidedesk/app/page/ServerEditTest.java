package dev.sidedesk.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.TestVnc;
import dev.sidedesk.app.harness.WithDesk;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * {@code wait_edit} on a server's own code, templates and settings. No engine changes any of it.
 */
class ServerEditTest extends WithDesk {
  /**
   * Renders page.html on each request, with a module, an evaluated module, some notes and a
   * setting.
   */
  private static final String NODE =
      """
      const fs = require("node:fs");
      const { word } = require("./src/logs/word.js");
      // As a compiler's pool has them.
      for (const when of ["setImmediate", "setTimeout"])
        new (require("node:worker_threads").Worker)(`${when}(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0), 200)`, { eval: true }).unref();
      const evaluate = (file) => {
        const text = fs.readFileSync(file, "utf8");
        const map = { version: 3, sources: [require("node:path").resolve(file)], sourcesContent: [text], mappings: "AAAA" };
        return (globalThis.kept = (0, eval)(`() => ${text}\\n//# sourceMappingURL=data:application/json;base64,${btoa(JSON.stringify(map))}`))();
      };
      const setting = fs.existsSync(".env") ? fs.readFileSync(".env", "utf8").length : 0;
      setTimeout(() => require("node:http").createServer((request, response) => {
        try {
          const page = fs.readFileSync("page.html", "utf8");
          if (page.includes("{% broken")) throw new Error("TemplateSyntaxError in page.html, line 1");
          if (page.includes("{% late")) {
            response.setHeader("content-type", "text/html").end("<!doctype html>");
            return setTimeout(() => console.error("RenderError at page.html:1"), 300);
          }
          if (page.includes("{% hangs")) return console.error("SyntaxError in page.html, line 1");
          if (page.includes("{% kept")) {
            console.error("Could not render page.html (TemplateError)");
            return response.setHeader("content-type", "text/html").end(globalThis.lastGood);
          }
          if (!globalThis.other && fs.existsSync("other.html")) globalThis.other = fs.readFileSync("other.html");
          const notes = fs.existsSync("notes") ? fs.readdirSync("notes").map((name) => fs.readFileSync(`notes/${name}`)) : [];
          response.setHeader("content-type", "text/html").end(globalThis.lastGood = `${page}<p>${word} ${evaluate("sum.js")} ${setting} ${notes}`);
        } catch (error) {
          response.writeHead(500, { "content-type": "text/html" }).end(String(error));
        }
      }).listen(process.env.PORT), Number(process.env.SLOW ?? 0));
      """;

  private static final String PYTHON =
      """
      import http.server, os, price
      class Handler(http.server.BaseHTTPRequestHandler):
          def do_GET(self):
              self.send_response(200)
              self.send_header("content-type", "text/html")
              self.end_headers()
              self.wfile.write(f"{open('page.html').read()}<p>Total {price.total()} {os.environ.get('MINE')}".encode())
      http.server.HTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
      """;

  private void upNode(String command, String fields) {
    desk.write("server.js", NODE);
    desk.write("src/logs/word.js", "exports.word = 'apple';");
    desk.write("sum.js", "700 + 13");
    desk.write("unused.js", "exports.word = 'nobody';");
    desk.write("page.html", "<h1>Shop</h1>");
    desk.write("Procfile", "web: " + command);
    up(fields).says("apple 713");
  }

  private Agent.Got up(String fields) {
    return agent.call("`action`:`up`,`engine`:`webview`" + fields).ok();
  }

  private Agent.Got edit(String file, String text) {
    desk.write(file, text);
    return agent.act("`wait_edit`:true,`timeout`:60,`snapshot`:`full`");
  }

  @Test
  void aRestartIsWaitedForAndACrashIsABrokenBuild() throws IOException {
    // While it is down, another test's server would take the usual port.
    upNode("PORT=" + TestVnc.freePort() + " SLOW=300 node --watch server.js", "");
    edit("src/logs/word.js", "exports.word = 'pear';")
        .ok()
        .says("Live after a reload: src/logs/word.js.", "pear 713")
        .omits("refused", "request failed");
    edit("src/logs/word.js", "exports.word = ;")
        .failed("build_failed")
        .says("word.js", "SyntaxError");
    edit("src/logs/word.js", "exports.word = 'pear';").ok().says("Live", "pear 713");
  }

  @Test
  void whatAServerReadsOrEvaluatesIsProvenThoughNoWordOfItShows() {
    upNode("node server.js", "");
    edit("sum.js", "700 - 13").ok().says("Live after a reload: sum.js.", "apple 687");
    edit("page.html", "<h1>Shop</h1><hr>").ok().says("Live after a reload: page.html.");
    edit("page.html", "<h1>Shop</h1><hr>{% kept %}").failed("build_failed").says("TemplateError");
    edit("page.html", "<h1>Shop</h1>{% late %}").failed("build_failed").says("RenderError");
    edit("page.html", "<h1>Shop</h1>{% broken %}")
        .failed("build_failed")
        .says("500", "TemplateSyntaxError");
    edit("page.html", "<h1>Shop</h1><hr>").ok().says("Live");
    edit("unused.js", "exports.word = 'still nobody';").failed("not_loaded");
    // Another page's template, which the server keeps, had a word that this page has too.
    desk.write("other.html", "<p><input name=apple required></p>");
    agent.act("`wait_edit`:`other.html`").ok();
    edit("other.html", "<p><input name=plum required></p>").ok().says("Cannot tell");
    edit("src/logs/word.js", "exports.word = 'pear';")
        .failed("not_live")
        .says("has not restarted", "restart");
    up(",`restart`:true");
    agent.act("`wait_edit`:true").ok().says("Live", "src/logs/word.js");
  }

  @Test
  void aServerThatPrintsAnErrorAndNeverAnswersIsABrokenBuild() {
    upNode("node server.js", "");
    edit("page.html", "<h1>Shop</h1>{% hangs %}")
        .failed("build_failed")
        .says("no longer answers", "SyntaxError");
    edit("page.html", "<h1>Store</h1>").ok().says("Live", "Store");
  }

  @Test
  void withNoProbeTheWordsOfAnEditProveItAndSilenceProvesNothing() {
    upNode("node server.js", ",`probe`:false");

    edit("page.html", "<h1>Store</h1>").ok().says("Live after a reload: page.html.");
    edit("unused.js", "exports.word = 'still nobody';")
        .ok()
        .says("Cannot tell")
        .omits("Live", "does not use");
    edit("src/logs/word.js", "exports.word = 'pear';")
        .ok()
        .says("Cannot tell", "still sends", "apple")
        .omits("Live");
    up(",`probe`:false,`restart`:true");
    agent.act("`wait_edit`:`src/logs/word.js`").ok().says("Live");
  }

  @Test
  void trueMeansWhatGitSeesAndSettingsButNoOutput() throws IOException {
    desk.write(".gitignore", ".env\npublic\n");
    desk.write(".env", "A=1\n");
    desk.write("notes/first.txt", "Water the ferns");
    assertThat(desk.exec("", List.of("git", "init", "-q")).exit()).isZero();
    upNode("node server.js", "");
    edit("public/index.html", "<p>Built").ok().says("No file has changed");
    edit("notes/second.txt", "Repot the cactus")
        .ok()
        .says("Live after a reload: notes/second.txt.");
    Files.delete(desk.project.resolve("notes/first.txt"));
    agent.act("`wait_edit`:true").ok().says("Live after a reload: notes/first.txt (deleted).");
    edit(".env", "A=22\n").ok().says("Cannot tell whether .env is live");
  }

  @Test
  void thePythonProbeKeepsTheUsersOwnSetUpAndOutlastsTheDesk() throws IOException {
    desk.write("app.py", PYTHON);
    desk.write("price.py", "def total():\n    return 700 + 13\n");
    desk.write("page.html", "<h1>Shop</h1>");
    desk.write("own/sitecustomize.py", "import os\nos.environ['MINE'] = 'customized'\n");
    desk.write(".env", "PYTHONPATH=own\n");
    desk.write("Procfile", "web: python3 app.py");
    up("").says("Total 713 customized");
    edit("page.html", "<h1>Shop</h1><hr>").ok().says("Live");
    desk.kill();
    agent.close();
    agent = desk.agent(agent.owner);
    agent.act("`wait_for`:`Total 713`").ok();
    desk.write("price.py", "def total():\n    return 700 - 13 # less\n");
    agent.act("`wait_edit`:`price.py`").failed("not_live").says("has not restarted");
    up(",`restart`:true").says("Total 687");
    agent.act("`wait_edit`:`price.py`").ok().says("Live");
  }

  @Test
  void theNodeProbeKeepsTheUsersOptionsPrintsNothingAndTakesNoCommands() throws IOException {
    desk.write("own.cjs", "globalThis.mine = 'preloaded';");
    desk.write(".env", "NODE_OPTIONS=\"--require ./own.cjs\"\n");
    desk.write(
        "server.js",
        """
        const net = require("node:net");
        const socket = net.connect(process.env.SIDEDESK_PROBE_SOCKET);
        socket.end('{"jsonrpc":"2.0","id":1,"method":"call","params":{"request":{"action":"open","command":"true"}}}\\n');
        let heard = "";
        socket.on("data", (text) => (heard += text)).on("close", () =>
          require("node:http").createServer((_, response) => response.setHeader("content-type", "text/html").end(`${mine} [${heard}]`)).listen(process.env.PORT));
        """);
    desk.write("Procfile", "web: node server.js");
    up("").says("preloaded []");
    assertThat(agent.tabs()).containsExactlyInAnyOrder("t1", "w1");
    assertThat(agent.on("t1", "`read`:true").ok().get("output")).isBlank();
  }
}
