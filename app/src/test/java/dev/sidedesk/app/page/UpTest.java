package dev.sidedesk.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.TestVnc;
import dev.sidedesk.app.harness.WithDesk;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code up} on small servers. ServerListTest has the order of its sources. */
class UpTest extends WithDesk {
  /** Serves its folder's name and NAME, on PORT, after DELAY ms. */
  private static final String APP =
      """
      const { env } = process;
      setTimeout(() => require("node:http").createServer((request, response) =>
        response.writeHead(200, { "content-type": "text/html" }).end(`<p>App of ${require("node:path").basename(process.cwd())} ${env.NAME ?? ""}`))
        .listen(env.PORT ?? 0, "127.0.0.1", function () { console.log("http://0.0.0.0:" + this.address().port + "/") }), env.DELAY ?? 0);
      """;

  private static final String API =
      """
      require("node:http").createServer((request, response) => response.writeHead(404, { "content-type": "text/html" }).end("<pre>Cannot GET /</pre>"))
        .listen(process.env.API_PORT ?? 0, "127.0.0.1", function () { console.log("API on http://localhost:" + this.address().port) });
      """;

  private void checkout(String folder) {
    desk.write(folder + "/.git/HEAD", "");
    desk.write(folder + "/app.js", APP);
    desk.write(folder + "/api.js", API);
  }

  private void dev(String folder, String script) {
    desk.write(folder + "/package.json", Agent.json("{`scripts`:{`dev`:%s}}", script));
  }

  private void launch(String folder, String configurations) {
    desk.write(
        folder + "/.claude/launch.json",
        Agent.json("// mine\n{`configurations`: [" + configurations + ",]}"));
  }

  private static String upIn(String folder) {
    return "`action`:`up`,`engine`:`webview`,`timeout`:60,`workdir`:`" + folder + "`";
  }

  private Agent.Got up(String folder) {
    return agent.call(upIn(folder));
  }

  private void run(String folder, String command) {
    agent
        .call("`action`:`open`,`command`:%s,`workdir`:%s,`wait_for`:`http://`", command, folder)
        .ok();
  }

  @Test
  void theAppIsOpenedThoughAnApiAndADebuggerListenFirst() {
    checkout("shop");
    dev("shop", "node --inspect=0 api.js & DELAY=2000 node app.js");
    for (String state : List.of("Started in t1", "Already running in t1"))
      assertThat(
              up("shop")
                  .ok()
                  .says("From shop/package.json (dev).", state, "App of shop")
                  .omits("Cannot GET")
                  .get("tab"))
          .isEqualTo("w1");
  }

  @Test
  void theAppIsOpenedThoughItsApiIsConfiguredFirst() {
    checkout("shop");
    launch("shop", "{`name`:`api`,`program`:`api.js`},{`name`:`web`,`program`:`app.js`}");
    up("shop").ok().says("App of shop");
  }

  @Test
  void anApiAloneIsOpened() {
    checkout("shop");
    desk.write("shop/Procfile", "web: echo 'Error: the build failed'; node api.js");
    up("shop")
        .says(
            "Started in t1",
            "No address of it serves a page. It printed: Error: the build failed",
            "Cannot GET");
  }

  @Test
  void aPortThatAnotherProgramHoldsIsNeverTaken() throws IOException {
    checkout("shop");
    desk.write("shop/docs/app.js", APP);
    desk.write("shop/sibling.js", APP);
    String daemon = "cd / && exec node " + desk.project.resolve("shop/app.js");
    for (String holder : List.of(daemon, "cd docs && exec node app.js", "node sibling.js")) {
      int port = TestVnc.freePort();
      run("shop", "export PORT=" + port + "; " + holder);
      launch("shop", "{`name`:`web`,`program`:`app.js`,`port`:" + port + "}");
      up("shop")
          .failed("wrong_server")
          .says("Port " + port + " is held by")
          .omits("Already running");
    }
    assertThat(agent.tabs()).hasSize(3);
  }

  @Test
  void aSubfolderThatRunsTheSameScriptIsNotTheApp() {
    checkout("shop");
    desk.write("shop/docs/app.js", APP);
    dev("shop", "node app.js");
    dev("shop/docs", "node app.js");
    up("shop/docs").ok().says("App of docs");
    up("shop").ok().says("Started in t2", "App of shop");
    up("shop/docs").ok().says("Already running in t1");
  }

  @Test
  void aUrlOnAnotherCheckoutsPortFailsHoweverItsHostIsSpelt() throws IOException {
    checkout("one");
    checkout("two");
    int port = TestVnc.freePort();
    run("one", "PORT=" + port + " node app.js");
    for (String host : List.of("0.0.0.0", "localhost")) {
      launch("two", "{`url`:`http://" + host + ":" + port + "/`}");
      up("two").failed("wrong_server").says(desk.project.resolve("one").toString());
    }
    launch("one", "{`url`:`http://localhost:" + port + "/`}");
    up("one").ok().says("App of one");
  }

  @Test
  void twoCheckoutsThatStartAtOnceEachGetTheirOwn() throws IOException {
    Agent other = desk.agent("other");
    for (String folder : List.of("one", "two")) {
      checkout(folder);
      desk.write(folder + "/Procfile", "web: DELAY=1500 node app.js");
    }
    agent.start(upIn("one"));
    other.call(upIn("two")).ok().says("App of two");
    agent.reply().ok().says("App of one");
    agent.finish();
    other.finish();

    agent = desk.agent();
    other = desk.agent("other");
    String fixed = "{`program`:`app.js`,`env`:{`DELAY`:1500},`port`:" + TestVnc.freePort() + "}";
    launch("one", fixed);
    launch("two", fixed);
    agent.start(upIn("one"));
    Agent.Got second = other.call(upIn("two"));
    Agent.Got first = agent.reply();
    boolean firstWon = first.json().path("ok").asBoolean();
    (firstWon ? first : second).ok().says(firstWon ? "App of one" : "App of two");
    (firstWon ? second : first).failed("wrong_server");
    other.finish();
  }

  @Test
  void oneServerOfSeveralThatDiesOnItsPortFailsTheCall() throws IOException {
    checkout("one");
    checkout("two");
    String api = "API_PORT=" + TestVnc.freePort() + " node api.js";
    run("one", api);
    dev("two", api + "; node app.js");
    up("two").failed("wrong_server").says("EADDRINUSE", desk.project.resolve("one").toString());
  }

  @Test
  void twoConfigurationsOfOneCommandBothRun() {
    checkout("shop");
    String admin = "{`name`:`admin`,`program`:`app.js`,`env`:{`NAME`:`admin`}}";
    launch("shop", admin);
    up("shop").ok().says("App of shop admin");
    launch("shop", "{`name`:`store`,`program`:`app.js`,`env`:{`NAME`:`store`}}," + admin);
    up("shop").ok().says("Started in t2", "Already running in t1", "App of shop store");
    up("shop").ok().omits("Started");
  }

  @Test
  void aDeploymentsWorkersStartOnlyWhenTheirFileIsChosen() {
    checkout("shop");
    desk.write("shop/.env", "export NAME='from dotenv'\r\n");
    desk.write(
        "shop/Procfile",
        "# ours\r\nrelease: touch released\r\nworker: sleep 600\r\nWeb: node app.js\r\n");
    Agent.Got web =
        up("shop")
            .ok()
            .says(
                "Left out: shop/Procfile (release), shop/Procfile (worker)",
                "App of shop from dotenv")
            .omits("sleep");
    assertThat(web.get("source")).isEqualTo("shop/Procfile");
    desk.write("shop/Procfile.dev", "web: node app.js");
    assertThat(up("shop").ok().json().path("left_out").toString()).isEqualTo("[\"shop/Procfile\"]");
    agent
        .call(upIn("shop") + ",`from`:`Procfile`")
        .ok()
        .says("Started in t2: sleep 600", "Already running in t1");
    assertThat(desk.project.resolve("shop/released")).doesNotExist();
  }

  @Test
  void restartEndsWhatWouldBeReusedAndKeepsItsAddress() {
    checkout("shop");
    desk.write("shop/Procfile", "web: node app.js");
    agent.shell();
    agent.on("t1", "`run`:`cd shop && node ./app.js`,`wait_for`:`http://`").ok();
    up("shop").ok().says("Already running in t1");
    String restart = upIn("shop") + ",`restart`:true";
    String page = agent.call(restart).ok().says("Stopped web in t1", "Started in t2").get("tab");
    agent.run("echo shell$((1+1))").ok().says("shell2");
    desk.write("shop/.env", "NAME=again");
    assertThat(
            agent.call(restart).ok().says("Stopped web in t2", "Started in t3", "again").get("tab"))
        .isEqualTo(page);
  }

  @Test
  void aServerThatCannotStartSaysWhy() throws IOException {
    checkout("shop");
    up("shop").failed("no_server");
    int port = TestVnc.freePort();
    launch("shop", "{`program`:`app.js`,`args`:[`it's`],`port`:" + port + "}");
    up("shop").ok().says("Started in t1", "localhost:" + port);
    launch("shop", "{`program`:`gone.js`}");
    up("shop").failed("exited").says("Cannot find module");
    desk.write("shop/.claude/launch.json", "{\n\"configurations\": [");
    up("shop").failed("bad_config").says("launch.json", "line 2");
  }
}
