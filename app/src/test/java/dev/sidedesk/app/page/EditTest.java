package dev.sidedesk.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.OnBothEngines;
import dev.sidedesk.base.Text;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * {@code wait_edit} and {@code up} on plain files and small servers. DevServersTest has the real
 * dev servers.
 */
class EditTest extends OnBothEngines {
  private static final String SERVER =
      """
      require("node:http").createServer((request, response) => require("node:fs").readFile("." + request.url.replace(/\\/$/, "/index.html"), (missing, body) =>
        response.writeHead(missing ? 404 : 200, { "content-type": request.url.endsWith(".css") ? "text/css" : "text/html" }).end(body)))
        .listen(process.env.PORT ?? 0, function () { console.log("http://localhost:" + this.address().port + "/") });
      """;

  private String project() {
    String folder = "p" + Text.token();
    desk.write(folder + "/server.js", SERVER);
    desk.write(folder + "/index.html", "<link rel=stylesheet href=a.css><p>Served");
    desk.write(folder + "/a.css", "p { color: red }");
    return folder;
  }

  private Agent.Got up(String folder) {
    return agent.call("`action`:`up`,`workdir`:%s,`engine`:%s", folder, engine);
  }

  @Test
  void plainFilesAreReloadedAndProvenByTheirContent() {
    desk.write("plain/a.js", "document.write('one')");
    desk.write("plain/unused.js", "1");
    agent.open(desk.write("plain/index.html", "<script src=a.js></script>").toString()).ok();
    agent.act("`wait_edit`:`plain/a.js`").ok().says("Live");
    agent.act("`wait_edit`:true").ok().says("No file has changed");
    desk.write("plain/a.js", "document.write('two')");
    desk.write("plain/unused.js", "2");
    agent
        .act("`wait_edit`:true")
        .ok()
        .says("Live after a reload: plain/a.js.", "does not use plain/unused.js", "two");
    agent.act("`wait_edit`:[`plain/a.js`,`plain/unused.js`]").failed("not_loaded");
    desk.write("plain/a.js", "\ndocument.write('three'");
    agent
        .act("`wait_edit`:`plain/a.js`")
        .failed("not_live")
        .says("SyntaxError", "a.js:2")
        .omits("Live");
    agent.act("`wait_edit`:`plain/b.js`").failed("no_file");
    agent.act("`wait_edit`:``").failed("malformed");
  }

  @Test
  void anEditThatThrowsIsNotLiveAndAnOldExceptionIsNotItsFault() {
    desk.write("throws/a.js", "document.write('one')");
    desk.write("throws/old.js", "window.missing.old");
    agent
        .open(
            desk.write(
                    "throws/index.html", "<script src=old.js></script><script src=a.js></script>")
                .toString())
        .ok();
    desk.write("throws/a.js", "document.write(window.ticket.owner)");
    agent
        .act("`wait_edit`:`throws/a.js`")
        .failed("not_live")
        .says("threw", "TypeError")
        .omits("Live");
    agent.act("`wait_edit`:`throws/a.js`").failed("not_live");
    desk.write("throws/a.js", "try { window.draft.title } catch (error) { console.error(error) }");
    agent.act("`wait_edit`:`throws/a.js`").failed("not_live");
    desk.write("throws/a.js", "console.error('No key is set'); document.write('two')");
    agent.act("`wait_edit`:`throws/a.js`").ok().says("Live", "two");
  }

  @Test
  void whatAServerPrintedAboutItsOwnCodeIsTold() {
    String folder = project();
    desk.write(folder + "/api.js", "");
    desk.write(
        folder + "/server.js",
        SERVER + "require('node:fs').watch('api.js', () => console.log('Error: restart failed'))");
    desk.write(folder + "/Procfile", "web: node server.js");
    agent.call("`action`:`up`,`workdir`:%s,`engine`:%s,`probe`:false", folder, engine).ok();
    desk.write(folder + "/api.js", "(");
    agent.act("`wait_edit`:%s", folder + "/api.js").ok().says("Cannot tell", "restart failed");
  }

  @Test
  void upStartsOnceAndAnEditOfAnotherCheckoutIsNamed() {
    String served = project();
    String other = project();
    for (String checkout : List.of(served, other)) desk.write(checkout + "/.git/HEAD", "");
    desk.write(
        served + "/package.json", "\uFEFF{\r\n\"scripts\": {\"start\": \"node server.js\"}}");
    assertThat(up(served).ok().says("Started in t1: npm run start", "Served").get("tab"))
        .isEqualTo("w1");
    assertThat(up(served).ok().says("Already running in t1").get("tab")).isEqualTo("w1");
    desk.write(other + "/a.css", "p { color: blue }");
    agent.act("`wait_edit`:%s", other + "/a.css").failed("wrong_server").says(served);
    desk.write(served + "/a.css", "p { color: green }");
    agent
        .act(
            "`wait_edit`:%s,`script`:`getComputedStyle(document.querySelector('p')).color`",
            served + "/a.css")
        .ok()
        .says("rgb(0, 128, 0)");
    desk.write(served + "/server.js", SERVER + "//");
    agent.act("`wait_edit`:%s", served + "/server.js").failed("not_live").says("has not restarted");
  }
}
