package dev.sidedesk.app.desk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.base.os.Ports;
import dev.sidedesk.base.os.Processes;
import dev.sidedesk.base.os.Programs;
import dev.sidedesk.base.os.SocketTable;
import dev.sidedesk.base.store.Home;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The network modes loopback and allowlist, for programs. Other loopback addresses stand in for
 * other hosts.
 */
@Tag("image")
@EnabledOnOs(OS.LINUX)
class ProgramNetworkTest {
  private static final String SERVER =
      """
      import http.server, sys
      server = http.server.ThreadingHTTPServer(('', int(sys.argv[1])), http.server.SimpleHTTPRequestHandler)
      print('Serving on', server.server_port, flush=True)
      server.serve_forever()
      """;

  private final TestDesk desk = new TestDesk();
  private final List<HttpServer> hosts = new ArrayList<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();

  @AfterEach
  void stop() throws IOException {
    hosts.forEach(host -> host.stop(0));
    desk.close();
  }

  private Agent under(String form, Object... texts) throws IOException {
    desk.write("server.py", SERVER);
    desk.write("index.html", "<p>From inside");
    desk.env.put(
        "SIDEDESK_PERMISSIONS",
        Files.writeString(desk.scratch.resolve("ceiling.json"), Agent.json(form, texts))
            .toString());
    return desk.agent("owner");
  }

  /** Starts a server outside the sandbox, and returns its port. */
  private int host(String address) throws IOException {
    HttpServer server = HttpServer.create(new InetSocketAddress(address, 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            requests.add(exchange.getRequestURI().getPath());
            Site.text(exchange, 200, "From outside");
          }
        });
    server.start();
    hosts.add(server);
    return server.getAddress().getPort();
  }

  private static String fetch(int port) throws IOException {
    try (InputStream in = URI.create("http://localhost:" + port + "/").toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static int servedPort(String output) {
    return Integer.parseInt(output.replaceFirst("(?s).*Serving on (\\d+).*", "$1"));
  }

  private static Agent.Got fails(Agent agent, String command) {
    Agent.Got got = agent.run(command).ok();
    assertThat(got.get("exit_code")).as(got.text()).isNotIn("0", "127");
    return got;
  }

  private List<ProcessHandle> relays() {
    return ProcessHandle.allProcesses()
        .filter(process ->
            Processes.commandLineOf(process).matches(".* relay (loopback|allowlist).*")
                && Processes.hasVariable(process, "SIDEDESK_INSTANCE", desk.address().instance()))
        .toList();
  }

  @Test
  void programsReachTheAllowedHostsAndNoOthers() throws IOException {
    String allowed = "127.0.0.2:" + host("127.0.0.2");
    String otherPort = "127.0.0.2:" + host("127.0.0.2");
    String otherHost = "127.0.0.3:" + host("127.0.0.3");
    int database = host("0.0.0.0");
    int unlisted = host("127.0.0.1");
    Agent agent =
        under("{`network`:{`mode`:`allowlist`,`hosts`:[%s,%s]}}", allowed, "localhost:" + database);
    agent.shell();
    for (String way : List.of("", "--noproxy ''", "--noproxy '' --proxytunnel", "--noproxy '*'")) {
      for (String host : List.of(allowed, "localhost:" + database))
        agent.run("curl -sS " + way + " " + host + "/allowed").says("From outside");
      for (String host :
          List.of(otherPort, otherHost, "127.0.0.3:" + database, "localhost:" + unlisted))
        fails(agent, "curl -sS " + way + " " + host + "/denied");
    }
    fails(agent, "curl -sS " + otherHost + "/denied").says("does not allow " + otherHost);
    assertThat(
            agent
                .run(
                    "tail -n +3 /proc/net/dev | grep -c -v ' 0 *$\\|lo:'; grep -c . /proc/net/route")
                .get("output"))
        .as("interfaces in use, and routes")
        .matches("0\\s+[01]\\s*");
    fails(agent, "python3 server.py " + unlisted).says("Address already in use");
    agent
        .call(
            "`action`:`open`,`kind`:`desktop`,`ack_hidden_workspace`:true,`command`:%s,`timeout`:60",
            "curl "
                + otherHost
                + "/denied; curl -o seen "
                + allowed
                + "/allowed; xterm -T Confined")
        .ok()
        .says("Confined\"");
    assertThat(desk.project.resolve("seen")).hasContent("From outside");
    agent.call("`action`:`open`,`container`:`any`").failed("not_permitted");
    assertThat(requests).hasSize(9).containsOnly("/allowed");

    // The list does not name this port, and yet a program's own server is open to other programs
    // and the person.
    int own =
        servedPort(
            agent
                .call("`action`:`open`,`command`:`python3 server.py 0`,`wait_for`:`Serving on`")
                .ok()
                .text());
    assertThat(fetch(own)).contains("From inside");
    agent.run("curl -sS localhost:" + own).says("From inside");
    agent.close();
  }

  @Test
  void serversOutliveTheDeskAndNothingOutlivesTheLastTerminal() throws IOException {
    desk.write(
        ".claude/launch.json",
        Agent.json(
            "{`configurations`:[{`name`:`web`,`runtimeExecutable`:`python3`,`runtimeArgs`:[`server.py`,`0`]}]}"));
    Agent agent =
        under("{`network`:{`mode`:`loopback`},`mounts`:[{`path`:`project`,`mode`:`rw`}]}");
    agent.shell();
    Agent.Got up =
        agent.call("`action`:`up`,`engine`:`webview`").ok().says("Started in t2", "From inside");
    int port = URI.create(up.json().at("/servers/0/url").asText()).getPort();
    assertThat(Processes.listenerOn(port).flatMap(server -> Processes.folderOf(server.pid())))
        .contains(desk.project);
    assertThat(
            SocketTable.HOST.listeners().stream()
                .map(SocketTable.Entry::address)
                .filter(address -> address.getPort() == port))
        .containsExactly(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port));
    agent.run("curl -sS localhost:" + host("127.0.0.1")).says("From outside");

    int job =
        servedPort(
            agent
                .on("t1", "`input`:%s,`wait_for`:`Serving on`", "python3 server.py 0\n")
                .ok()
                .text());
    agent.on("t1", "`keys`:[`Ctrl+Z`],`wait_for`:`Stopped`").ok();

    agent.run("bg").ok();
    assertThat(fetch(job)).contains("From inside");
    agent.run("kill %1; wait").ok();
    assertThat(Ports.isOpen(job)).isFalse();

    // With no desk, the relay finds by itself a server that starts.
    agent
        .run(
            "(until [ -e go ]; do sleep 0.05; done; exec python3 server.py "
                + job
                + " >log 2>&1) &")
        .ok();
    List<ProcessHandle> relay = relays();
    desk.kill();
    desk.write("go", "");
    TestDesk.until(() -> Ports.isOpen(job));
    assertThat(fetch(port)).contains("From inside");
    agent = desk.agent("owner");
    agent
        .call("`action`:`up`,`engine`:`webview`")
        .ok()
        .says("Already running in t2", "localhost:" + port);
    agent
        .call("`action`:`open`,`command`:%s,`wait_for`:`From inside`", "curl -sS localhost:" + job)
        .ok();
    assertThat(relays()).isNotEmpty().isEqualTo(relay);

    agent.finish();
    TestDesk.until(() -> relays().isEmpty());
    assertThat(Ports.isOpen(port)).isFalse();
    try (Agent next = desk.agent("owner")) {
      next.call(
              "`action`:`open`,`command`:%s,`wait_for`:`From outside`",
              "curl -sS localhost:" + host("127.0.0.1"))
          .ok();
    }
    TestDesk.until(() -> relays().isEmpty());
  }

  @ParameterizedTest
  @CsvSource({"bwrap,run unconfined", "nsenter,have the host's network"})
  void whereItCannotBeEnforcedProgramsNeedBestEffort(String missing, String outcome)
      throws IOException {
    Path bin = Files.createDirectory(desk.scratch.resolve("bin"));
    for (String name : List.of("cat", "bwrap", "nsenter")) {
      if (!name.equals(missing))
        Files.createSymbolicLink(
            bin.resolve(name), Programs.find(name, desk.env, bin).orElseThrow());
    }
    desk.env.put("PATH", bin.toString());
    under("{`network`:{`mode`:`loopback`}}")
        .terminal("cat")
        .failed("no_sandbox")
        .says("is missing", "best_effort");
    desk.run("serve", "stop");
    Files.delete(Home.of(desk.env).ceiling());
    Files.delete(desk.address().folder().resolve("ceiling.json"));
    under("{`network`:{`mode`:`loopback`},`best_effort`:true}").terminal("cat").ok();
    assertThat(desk.run("serve", "status").out()).contains(outcome);
  }
}
