package dev.sidedesk.app.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.base.JsonText;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tomlj.Toml;
import org.tomlj.TomlParseResult;

/** {@code setup} on configuration files as people really save them. */
@Tag("image")
class SetupFilesTest {
  private static final String OWN_TABLE =
      """
      # my servers
      notes = '''
      [mcp_servers.sidedesk]
      '''

      [mcp_servers.other]
      command = "y"

      [ mcp_servers . "sidedesk" ]  # ours
      command = "/old/#1/sidedesk" # moved
      # keep it tight

      args = [
        "mcp", "--permissions", "p.json", # the ceiling
      ]
      enabled = false

      [mcp_servers.sidedesk.env]
      MINE = "1"
      """;
  private static final String WITH_COMMENTS =
      """
      // mine
      {
      \t"theme": 1.50, /* exact */
      \t"mcpServers": {
      \t\t"other": {"command": "y", "url": "http://x"} // the last
      \t},
      }
      """;

  private final TestDesk desk = new TestDesk("SIDEDESK_NO_WINDOW", "1");

  @AfterEach
  void stop() throws IOException {
    desk.close();
  }

  private Path config(String host, String content) {
    return desk.write(
        "../"
            + Map.of(
                    "claude",
                    ".claude.json",
                    "cursor",
                    ".cursor/mcp.json",
                    "codex",
                    ".codex/config.toml")
                .get(host),
        content);
  }

  private static List<String> savedInEveryWay(String text) {
    return List.of(text, "\uFEFF" + text.replace("\n", "\r\n"), text.stripTrailing());
  }

  private void setUp(String... words) {
    TestDesk.Ran ran =
        desk.run(Stream.concat(Stream.of("setup"), Stream.of(words)).toArray(String[]::new));
    assertThat(ran.exit()).as(ran.err()).isZero();
  }

  @Test
  void anExistingTableKeepsTheUsersKeysAndComments() throws IOException {
    for (String text : savedInEveryWay(OWN_TABLE)) {
      Path file = config("codex", text);
      setUp("codex");
      String after = Files.readString(file);
      TomlParseResult parsed = Toml.parse(after.replace("\uFEFF", ""));
      assertThat(parsed.errors()).isEmpty();
      assertThat(parsed.getString("mcp_servers.sidedesk.command"))
          .isEqualTo(TestDesk.COMMAND.toRealPath().toString());
      assertThat(parsed.getArray("mcp_servers.sidedesk.args").toList()).contains("--permissions");
      assertThat(parsed.getBoolean("mcp_servers.sidedesk.enabled")).isFalse();
      assertThat(parsed.getString("mcp_servers.sidedesk.env.MINE")).isEqualTo("1");
      assertThat(parsed.getTable("mcp_servers.other").keySet()).containsExactly("command");
      assertThat(after)
          .startsWith(text.substring(0, 20))
          .contains("# ours", "# moved", "# keep it tight", "# the ceiling");
      if (text.contains("\r")) assertThat(after.replace("\r\n", "")).doesNotContain("\n");
      setUp("codex", "--remove");
      assertThat(file)
          .content(UTF_8)
          .contains("[mcp_servers.other]", "[mcp_servers.sidedesk]")
          .doesNotContain("enabled", "MINE");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"claude", "cursor"})
  void jsonKeepsItsCommentsAndLayout(String host) throws IOException {
    for (String text : savedInEveryWay(WITH_COMMENTS)) {
      Path file = config(host, text);
      setUp(host);
      assertThat(
              new JsonText(Files.readString(file))
                  .value()
                  .at("/mcpServers/sidedesk/args/0")
                  .asText())
          .isEqualTo("mcp");
      assertThat(file)
          .content(UTF_8)
          .contains("// mine", "1.50, /* exact */", "}, // the last", "\t\t\"sidedesk\"");
      setUp(host, "--remove");
      assertThat(Files.readString(file)).isEqualTo(text);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"claude", "cursor", "codex"})
  void emptyAndLinkedFilesWorkAndOthersAreRefused(String host) throws IOException {
    Path file = config(host, "");
    Path real = Files.move(file, desk.scratch.resolve("dotfile"));
    Files.createSymbolicLink(file, real);
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("r--r--r--"));
    assertThat(desk.run("setup", host).err()).contains("read-only");
    assertThat(real).isEmptyFile();
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r--r--"));
    setUp(host);
    assertThat(file).isSymbolicLink().content().contains("sidedesk");
    Files.writeString(real, "{}", StandardCharsets.UTF_16);
    assertThat(desk.run("setup", host).err()).contains("UTF-8");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mcp_servers = { other = { command = 'y' } }\n",
        "[mcp_servers]\nsidedesk = { command = 'old' }\n",
        "model = \n",
        "mcp_servers = 3"
      })
  void tomlThatCannotBeEditedSafelyIsLeftAlone(String text) {
    Path file = config("codex", text);
    assertThat(desk.run("setup", "codex").err()).contains("left as it is");
    assertThat(file).content().isEqualTo(text);
  }
}
