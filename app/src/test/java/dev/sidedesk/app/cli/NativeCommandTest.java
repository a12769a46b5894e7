package dev.sidedesk.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.TestDesk.Ran;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Limits;
import dev.sidedesk.base.Text;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.BuildVersion;
import dev.sidedesk.client.LineReader;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What the C program sends, prints and hands over. A copy of it has a launcher that only echoes.
 */
@Tag("image")
class NativeCommandTest {
  private static final Ran ANSWERED = new Ran(0, "answered\n", "");

  private final TestDesk desk = new TestDesk("SIDEDESK_NO_WINDOW", "1");
  private final Path copy = desk.scratch.resolve("image/bin/sidedesk");
  private final List<JsonNode> received = new CopyOnWriteArrayList<>();
  private ServerSocketChannel mock;

  /** The mock desk's answers. To an empty one it hangs up. */
  private volatile String greeting = greeting(BuildVersion.current());

  private volatile String reply =
      Agent.json("{`result`:{`stdout`:`answered`,`stderr`:``,`exit`:0}}");

  @BeforeEach
  void copyTheCommand() throws IOException {
    mock = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    Files.createDirectories(copy.getParent());
    Files.copy(TestDesk.COMMAND, copy, StandardCopyOption.COPY_ATTRIBUTES);
    Files.setPosixFilePermissions(
        desk.write("../image/libexec/launcher", "#!/bin/sh\necho launcher \"$@\"; exec cat"),
        PosixFilePermissions.fromString("rwx------"));
  }

  @AfterEach
  void stop() throws IOException {
    mock.close();
    desk.close();
  }

  private static String greeting(String version) {
    return Agent.json("{`id`:0,`result`:{`protocol`:1,`version`:`" + version + "`}}");
  }

  private void startMock() throws IOException {
    desk.address().prepare();
    startMock(desk.address().socket());
  }

  private void startMock(Path socket) throws IOException {
    mock.bind(UnixDomainSocketAddress.of(socket));
    var _ =
        TestDesk.inBackground(() -> {
          while (true) {
            try (SocketChannel client = mock.accept()) {
              answer(client);
            }
          }
        });
  }

  private void answer(SocketChannel client) throws IOException {
    LineReader lines = new LineReader(Channels.newInputStream(client), Integer.MAX_VALUE);
    while (lines.next() instanceof String line) {
      received.add(Json.read(line));
      String answer =
          switch (methods().getLast()) {
            case "initialize" -> greeting;
            case "command" -> reply;
            default -> "{}";
          };
      if (answer.isEmpty()) return;
      Channels.newOutputStream(client).write((answer + "\n").getBytes(UTF_8));
    }
  }

  private List<String> methods() {
    return received.stream().map(request -> request.path("method").asText()).toList();
  }

  private Ran run(String input, String... arguments) {
    return desk.exec(
        input, Stream.concat(Stream.of(copy.toString()), Stream.of(arguments)).toList());
  }

  private static Ran handedOver(String arguments, String input) {
    return new Ran(0, "launcher " + arguments + "\n" + input, "");
  }

  @Test
  void aRunningDeskAnswersWithNoLauncherAndAsItAnswersTheLauncher() {
    assertThat(run("", "tabs")).isEqualTo(handedOver("tabs", ""));
    desk.run("tabs");
    desk.env.put("ODD", "a=\"é\\😀\"");
    desk.env.put("LC_ALL", "POSIX");
    assertThat(run("", "term", "bash --norc").exit()).isZero();
    assertThat(run("", "run", "t1", "echo \"$ODD $LC_ALL\"").out()).contains("a=\"é\\😀\" POSIX");
    assertThat(run("", "close", "t1").exit()).isZero();
    for (String line :
        List.of("tabs", "tabs --json", "look t9", "click", "tabs --jsno", "window", "open -h")) {
      List<String> slow =
          Stream.concat(Stream.of(TestDesk.LAUNCHER.toString()), Stream.of(line.split(" ")))
              .toList();
      Ran fast = run("", line.split(" "));
      Ran expected = desk.exec("", slow);
      assertThat(fast.toString().replaceAll("\"ms\":\\d+", ""))
          .as(line)
          .isEqualTo(expected.toString().replaceAll("\"ms\":\\d+", ""));
    }
  }

  @Test
  void onlyTheDesksCommandsAreSentToIt() throws IOException {
    startMock();
    for (Subcommand command : Subcommand.values()) {
      // The Java client shows a verification's progress.
      boolean sent = command.runsInDesk() && command != Subcommand.VERIFY;
      assertThat(run("", command.word()))
          .as("CALLS in main.c, for " + command.word())
          .isEqualTo(sent ? ANSWERED : handedOver(command.word(), ""));
    }
    received.clear();
    assertThat(run("", "--as", "tabs", "report")).isEqualTo(handedOver("--as tabs report", ""));
    assertThat(run("", "./tabs")).isEqualTo(handedOver("./tabs", ""));
    assertThat(run("").out()).isEqualTo("launcher\n");
    assertThat(received).isEmpty();
  }

  @Test
  void textCrossesWholeInBothDirections() throws IOException {
    desk.env.put("SIDEDESK_INSTANCE", "A b/" + Text.token());
    startMock();
    String odd = "\"\\/\b\f\n\r\t\u0001\u007f é日😀 \",\"exit\":7}";
    String large = (odd + "\0").repeat(20_000);
    desk.env.put("ODD", odd);
    reply =
        Agent.json("{`note`:{`result`:[`}`]}, `id`:`result`, `result` : {`stdout`:")
            + Json.write(Json.array(List.of(large)).get(0))
            + Agent.json(",`stderr`:`\\u00e9\\u65E5\\ud83d\\ude00\\ud83d!\\/`,`exit`:12}}");
    assertThat(run(large, "window", "-", "", odd)).isEqualTo(new Ran(12, large + "\n", "é日😀?!/"));
    assertThat(methods()).containsExactly("initialize", "command", "acknowledge");
    JsonNode hello = received.get(0).get("params");
    assertThat(hello.get("protocol").asInt()).isEqualTo(BuildVersion.PROTOCOL);
    assertThat(hello.get("acknowledges").asBoolean()).isTrue();
    assertThat(hello.get("cwd").asText()).isEqualTo(desk.project.toString());
    assertThat(Json.textMap(hello.get("env"))).containsAllEntriesOf(desk.env);
    assertThat(Json.texts(received.get(1).at("/params/arguments")))
        .containsExactly("window", "-", "", odd);
    assertThat(received.get(1).at("/params/stdin").asText()).isEqualTo(large);
  }

  @Test
  void aFailedHandshakeOrTooLargeACallIsHandedOverUnsentWithItsInput() throws IOException {
    startMock();
    String input = "é\n".repeat(100_000);
    for (String other :
        List.of(greeting("0.9.0"), Agent.json("{`error`:{`message`:`wider`}}"), "not JSON", "")) {
      greeting = other;
      assertThat(run(input, "window", "-")).isEqualTo(handedOver("window -", input));
    }
    assertThat(methods()).containsOnly("initialize");
    greeting = greeting(BuildVersion.current());
    String full = "x".repeat(Limits.REQUEST_BYTES);
    assertThat(run(full, "window", "-").out())
        .hasSize("launcher window -\n".length() + full.length());
    assertThat(run(full.substring(1000), "window", "-")).isEqualTo(ANSWERED);
  }

  @Test
  void aDeskThatDoesNotShakeHandsIsLeftToTheLauncher() throws IOException {
    desk.address().prepare();
    mock.bind(UnixDomainSocketAddress.of(desk.address().socket()));
    assertThat(run("", "tabs")).isEqualTo(handedOver("tabs", ""));
  }

  @Test
  void aCallWithNoReplyIsReportedAndNeverSentAgain() throws IOException {
    startMock();
    reply = "";
    assertThat(desk.run("click", "w1", "e1"))
        .satisfies(
            ran -> assertThat(ran.exit()).isEqualTo(3),
            ran -> assertThat(ran.err()).contains("went away during the call"));
    reply = Agent.json("{`result`:{`exit`:0,`stderr`:``,`stdout`:`cut off\\");
    assertThat(Json.read(desk.run("click", "w1", "e1", "--json").out()).at("/error/code").asText())
        .isEqualTo("interrupted");
    reply = Agent.json("{`error`:{`code`:-32602,`message`:`Not a päth.`}}");
    assertThat(desk.run("click", "w1", "e1")).isEqualTo(new Ran(3, "", "sidedesk: Not a päth.\n"));
    assertThat(methods())
        .containsExactly("initialize", "command", "initialize", "command", "initialize", "command");
  }

  @Test
  void aReplyThatNobodyReadsIsNotAcknowledged() throws Exception {
    startMock();
    Process process = desk.process(List.of(copy.toString(), "window", "-")).start();
    process.getInputStream().close();
    process.getOutputStream().close();
    assertThat(process.waitFor()).isZero();
    assertThat(run("", "tabs")).isEqualTo(ANSWERED);
    assertThat(methods())
        .containsExactly("initialize", "command", "initialize", "command", "acknowledge");
  }

  /** The scratch folder stands in for /tmp, whose folder for this user other desks are using. */
  @ParameterizedTest
  @ValueSource(strings = {"open to others", "a link", "another user's"})
  @EnabledOnOs(OS.LINUX)
  void nothingIsSentToASocketInAFolderThatIs(String fault) throws IOException {
    assumeTrue(
        Address.UID == 0 || !fault.equals("another user's"), "only root can give a folder away");
    Path folder = Files.createDirectory(desk.scratch.resolve("sidedesk-" + Address.UID));
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    startMock(folder.resolve("desk.sock"));
    List<String> call =
        List.of(
            "bwrap",
            "--dev-bind",
            "/",
            "/",
            "--bind",
            desk.scratch.toString(),
            "/tmp",
            "--chdir",
            "/",
            "--unsetenv",
            "SIDEDESK_INSTANCE",
            "/tmp/image/bin/sidedesk",
            "tabs");
    assertThat(desk.exec("", call)).isEqualTo(ANSWERED);
    received.clear();
    switch (fault) {
      case "open to others" ->
          Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx----wx"));
      case "a link" ->
          Files.createSymbolicLink(
              folder, Files.move(folder, folder.resolveSibling("moved")).getFileName());
      default -> Files.setAttribute(folder, "unix:uid", 12345);
    }
    assertThat(desk.exec("", call)).isEqualTo(handedOver("tabs", ""));
    assertThat(received).isEmpty();
  }

  @Test
  void aCopyWithoutItsImageSaysWhatToDo() throws IOException {
    Files.delete(desk.scratch.resolve("image/libexec/launcher"));
    assertThat(run("", "--version"))
        .satisfies(
            ran -> assertThat(ran.exit()).isEqualTo(3),
            ran -> assertThat(ran.err()).contains("libexec/launcher", "Link to the command"));
  }
}
