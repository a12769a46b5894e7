package dev.sidedesk.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.base.Json;
import dev.sidedesk.client.BuildVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("image")
class CommandTest {
  private final TestDesk desk = new TestDesk();

  @AfterEach
  void stop() throws IOException {
    desk.close();
  }

  private TestDesk.Ran window(String fields) {
    return desk.run("window", Agent.json("{" + fields + "}"));
  }

  @Test
  void theMainJobWorksThroughALinkToACopyInAPathWithSpaces() throws IOException {
    Path copy = desk.scratch.resolve("an image");
    assertThat(
            desk.exec(
                    "",
                    List.of(
                        "sh",
                        "-c",
                        "cp -Rl \"$0\" \"$1\" 2>/dev/null || cp -R \"$0/.\" \"$1\"; cp -R \"$2/demo\" .",
                        TestDesk.IMAGE.toString(),
                        copy.toString(),
                        TestDesk.ROOT.toString()))
                .exit())
        .isZero();
    String link =
        Files.createSymbolicLink(desk.scratch.resolve("link"), Path.of("an image/bin/sidedesk"))
            .toString();
    assertThat(desk.exec("", List.of(link, "open", "demo/shop.html")).out())
        .contains("w1 \"Fern & Field\"", "e5 button \"Add Monstera to cart\"");
    assertThat(desk.run("click", "w1", "e5").out()).contains("Cart: 1 item");
    assertThat(Path.of(Json.read(desk.run("shot", "w1", "--json").out()).path("path").asText()))
        .isNotEmptyFile();
    assertThat(
            window("`action`:`open`,`kind`:`terminal`,`command`:`python3 -q`,`wait_for`:`>>>`")
                .exit())
        .isZero();
    assertThat(
            window("`action`:`interact`,`tab`:`t1`,`input`:`sum(range(101))\\n`,`wait_for`:`5050`")
                .out())
        .contains("\n5050\n");
    assertThat(desk.run("window", "--end").out()).isEqualTo("Closed w1, t1.\n");
  }

  @Test
  void whatNeedsNoDeskStartsNone() {
    assertThat(desk.run("window").out()).contains("JSON Schema", "wait_for");
    assertThat(desk.run("--help").out()).contains("click TAB TARGET");
    assertThat(desk.run("--version").out()).isEqualTo("sidedesk " + BuildVersion.current() + "\n");
    assertThat(Stream.of("--end", "--said").map(flag -> desk.run("window", flag)))
        .allMatch(new TestDesk.Ran(0, "", "")::equals);
    assertThat(window("`action`:`lsit`").err()).contains("Did you mean \"list\"?");
    assertThat(desk.run("serve", "status").exit()).isEqualTo(3);
    assertThat(desk.address().socket()).doesNotExist();
  }

  @Test
  void badInputGetsAClearErrorAndItsExitCode() {
    desk.env.put("SIDEDESK_NO_WINDOW", "1");
    assertThat(desk.run("term", "cat").exit()).isZero();
    Map<String, String> malformed =
        Map.of(
            "{`action`:",
            "Broken JSON",
            "{`action`:`interact`,`tab`:`t1`,`wait_fro`:`x`}",
            "Did you mean \"wait_for\"?",
            "{`action`:`resize`,`width`:[],`height`:1}",
            "takes a number",
            "[".repeat(100),
            "nested more than 64",
            "{`action`:`interact`,`tab`:`t1`,`keys`:[`Entr`]}",
            "Unknown key");
    malformed.forEach((call, why) ->
        assertThat(desk.run("window", Agent.json(call)))
            .satisfies(
                ran -> assertThat(ran.exit()).isEqualTo(3),
                ran -> assertThat(ran.err()).contains(why)));
    Map<String, String> failing =
        Map.of(
            "`action`:`interact`,`tab`:`t9`",
            "no tab \"t9\"",
            "`action`:`open`,`command`:`no-such-program -x`",
            "no program",
            "`action`:`open`,`workdir`:`absent`",
            "no folder",
            "`action`:`open`,`url`:`localhost:3000`",
            "terminals only",
            "`action`:`interact`,`tab`:`t1`,`click`:`e1`",
            "does not apply",
            "`action`:`show`,`tab`:`t1`",
            "no window");
    failing.forEach((call, why) ->
        assertThat(window(call))
            .satisfies(
                ran -> assertThat(ran.exit()).isEqualTo(1),
                ran -> assertThat(ran.out()).contains(why).doesNotContain("\tat ")));
    assertThat(desk.pipe(" ".repeat(9_000_000), "window", "-").err()).contains("8 MB");
    assertThat(
            desk.pipe(
                    Agent.json(
                        "\uFEFF{`action`:`interact`,\r\n`tab`:`t1`,`input`:`é日😀\\n`,`wait_for`:`é日😀`,`timeout`:`20`}\r\n"),
                    "window",
                    "-")
                .exit())
        .isZero();
  }

  @Test
  void eightFirstCallsAtOnceEndWithOneDesk() throws Exception {
    desk.address().prepare();
    Files.createFile(desk.address().socket());
    List<Future<TestDesk.Ran>> calls =
        IntStream.range(0, 8)
            .mapToObj(_ -> TestDesk.inBackground(() -> desk.run("term", "cat", "--json")))
            .toList();
    Set<String> tabs = new HashSet<>();
    for (Future<TestDesk.Ran> call : calls)
      tabs.add(Json.read(call.get().out()).path("tab").asText());
    assertThat(tabs).containsExactlyInAnyOrder("t1", "t2", "t3", "t4", "t5", "t6", "t7", "t8");
    assertThat(desk.run("serve")).isEqualTo(new TestDesk.Ran(0, "", ""));
    JsonNode status = Json.read(desk.run("serve", "status", "--json").out());
    assertThat(status.path("pid").asLong()).isEqualTo(desk.desk().pid());
    assertThat(status.path("owners").path(0).path("tabs")).hasSize(8);
    assertThat(
            PosixFilePermissions.toString(Files.getPosixFilePermissions(desk.address().socket())))
        .isEqualTo("rw-------");
    assertThat(Files.readString(Path.of(status.path("log").asText())))
        .containsOnlyOnce("is listening");
  }

  @Test
  void aDeskWhoseSocketIsRemovedMakesItAgainAndKeepsItsTabs() throws IOException {
    desk.run("term", "cat");
    ProcessHandle first = desk.desk();
    Files.delete(desk.address().socket());
    assertThat(desk.run("tabs").out()).contains("t1 terminal").doesNotContain("restarted");
    assertThat(desk.desk()).isEqualTo(first);
  }

  @Test
  void theOwnerIsTheGitRootAndAnAgentEndsOnlyItsOwnTabs() throws IOException {
    desk.env.put("SIDEDESK_NO_WINDOW", "1");
    Files.createDirectories(desk.project.resolve(".git"));
    Files.createDirectories(desk.project.resolve("deep"));
    desk.exec(
        "",
        List.of("sh", "-c", "cd deep && \"$0\" term cat --agent a", TestDesk.COMMAND.toString()));
    desk.run("term", "cat", "--agent", "a");
    desk.run("look", "t2", "--agent", "b");
    assertThat(desk.run("tabs", "--as", "other").out()).contains("No tabs");
    assertThat(desk.run("window", "--end", "--agent", "a").out()).isEqualTo("Closed t1.\n");
    assertThat(desk.run("window", "--end", "--agent", "b").out()).isEqualTo("Closed t2.\n");
  }

  @Test
  void aDeskOfAnotherProtocolIsNamedAndCanBeStopped() throws IOException {
    desk.address().prepare();
    Process old =
        desk.process(
                List.of(
                    "python3",
                    "-c",
                    """
                    import fcntl, os, socket, sys
                    lock = open(sys.argv[1] + '/desk.lock', 'w'); fcntl.lockf(lock, fcntl.LOCK_EX); print(os.getpid(), file=lock, flush=True)
                    server = socket.socket(socket.AF_UNIX); server.bind(sys.argv[1] + '/desk.sock'); server.listen(); print(flush=True)
                    while True:
                        peer, _ = server.accept(); peer.makefile().readline()
                        peer.sendall(b'{"id":0,"error":{"code":1,"message":"no","data":{"protocol":7,"version":"9.9"}}}\\n')
                    """,
                    desk.address().folder().toString()))
            .start();
    assertThat(old.getInputStream().read()).isEqualTo('\n');
    assertThat(desk.run("tabs"))
        .satisfies(
            ran -> assertThat(ran.exit()).isEqualTo(3),
            ran -> assertThat(ran.err()).contains("9.9", "protocol 7", "serve stop"));
    desk.run("serve", "stop");
    TestDesk.until(() -> !old.isAlive());
  }

  /** As the agents' sandboxes do, a seccomp filter answers one system call with "not permitted". */
  @ParameterizedTest
  @ValueSource(strings = {"socket", "connect"})
  @org.junit.jupiter.api.condition.EnabledOnOs(org.junit.jupiter.api.condition.OS.LINUX)
  void aDeniedSocketIsToldApartFromNoDesk(String denied) {
    desk.env.put("SIDEDESK_NO_WINDOW", "1");
    desk.run("tabs");
    ProcessHandle running = desk.desk();
    var ran =
        desk.exec(
            "",
            List.of(
                "python3",
                "-c",
                """
                import ctypes, os, platform, struct, sys
                number = {'x86_64': {'socket': 41, 'connect': 42}, 'aarch64': {'socket': 198, 'connect': 203}}[platform.machine()][sys.argv[1]]
                steps = [(0x20, 0, 0, 0), (0x15, 0, 1, number), (6, 0, 0, 0x50001), (6, 0, 0, 0x7fff0000)]
                code = ctypes.create_string_buffer(b''.join(struct.pack('HBBI', *step) for step in steps))
                libc = ctypes.CDLL(None); libc.prctl(38, 1, 0, 0, 0)
                assert libc.prctl(22, 2, struct.pack('HP', len(steps), ctypes.addressof(code)), 0, 0) == 0
                os.execv(sys.argv[2], sys.argv[2:])
                """,
                denied,
                TestDesk.COMMAND.toString(),
                "tabs"));
    assertThat(ran.err())
        .contains("sandbox denies", "allowAllUnixSockets", desk.address().socket().toString());
    assertThat(ran.exit()).isEqualTo(3);
    assertThat(desk.desk()).isEqualTo(running);
    assertThat(desk.address().socket()).exists();
  }

  @Test
  void theTourPlays() {
    var ran = desk.exec("", List.of(TestDesk.ROOT + "/demo/tour.sh", TestDesk.COMMAND.toString()));
    assertThat(ran.out())
        .contains("Cart: 1 item", "5050", ".jpg")
        .containsSubsequence(
            "Comment c1",
            "the failure is still there",
            "Live",
            "the failure is gone",
            "Saved .sidedesk/flows/",
            "passed");
    assertThat(ran.exit()).isZero();
  }

  @Test
  void theReferenceIsCurrent() {
    assertThat(TestDesk.ROOT.resolve("docs/reference.md"))
        .as("run ./dev docs")
        .hasContent(dev.sidedesk.app.cli.Help.reference());
  }

  @Test
  void aCommandKeepsItsOwnOptionsAndTheReplyShowsAnyThatWereTaken() {
    desk.run("term", "bash", "--as", "options");
    assertThat(
            desk.run(
                    "--as", "options", "run", "t1", "echo", "pr", "list", "--json", "number",
                    "window", "-")
                .out())
        .contains("pr list --json number window -")
        .doesNotContain("\"ok\"");
    assertThat(desk.run("run", "t1", "echo", "a", "--as", "options").out())
        .contains("The command line was: echo a\n", "took --as options");
    assertThat(desk.run("run", "t1", "echo a", "--as", "options").out()).doesNotContain("took");
  }
}
