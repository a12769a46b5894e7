package dev.sidedesk.app.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.difflib.DiffUtils;
import dev.sidedesk.client.PlainJson;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.store.Home;
import dev.sidedesk.store.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Registers the MCP server and the skill with an agent host, or takes them out again, and leaves
 * the rest of its configuration alone.
 */
public final class Setup {
  private static final Pattern OUR_TABLES =
      Pattern.compile(
          "(?m)^[ \\t]*\\[mcp_servers\\.\"?sidedesk\"?(\\.[^]\\n]*)?].*\\n?(?:(?![ \\t]*\\[)[ \\t]*[^#\\s].*\\n?)*");

  private final boolean undo;
  private final Path command;
  private final StringJoiner changes = new StringJoiner("\n");

  private Setup(boolean undo) throws IOException {
    this.undo = undo;
    this.command = Spawn.command().toRealPath();
  }

  /** Makes the changes, and returns what they were. */
  public static String run(String host, boolean undo, Map<String, String> env) throws IOException {
    Setup setup = new Setup(undo);
    Path home = Home.user(env);
    Path folder;
    switch (host) {
      case "claude" -> {
        folder = Path.of(env.getOrDefault("CLAUDE_CONFIG_DIR", home + "/.claude"));
        setup.edit(
            (env.containsKey("CLAUDE_CONFIG_DIR") ? folder : home).resolve(".claude.json"),
            text -> setup.json(text, Map.of()));
      }
      case "codex" -> {
        folder = Path.of(env.getOrDefault("CODEX_HOME", home + "/.codex"));
        setup.edit(folder.resolve("config.toml"), setup::toml);
      }
      case "cursor" -> {
        folder = home.resolve(".cursor");
        // Cursor does not start a global server in the project's folder.
        setup.edit(
            folder.resolve("mcp.json"),
            text -> setup.json(text, Map.of("CLAUDE_PROJECT_DIR", "${workspaceFolder}")));
      }
      default -> throw Failure.malformed("Usage: sidedesk setup claude|codex|cursor [--undo]");
    }
    setup.skill(folder.resolve("skills/sidedesk"));
    if (setup.changes.length() == 0)
      return undo
          ? "Sidedesk was not registered with " + host + "."
          : "Sidedesk is already registered with " + host + ".";
    return setup.changes
        + (undo
            ? ""
            : "\nRestart "
                + host
                + " to use it. To take it out again: sidedesk setup "
                + host
                + " --undo");
  }

  private void edit(Path named, UnaryOperator<String> change) throws IOException {
    boolean exists = Files.exists(named);
    Path file = exists ? named.toRealPath() : named;
    String before = exists ? Files.readString(file) : "";
    String after;
    try {
      after = change.apply(before);
    } catch (Failure unreadable) {
      throw new Failure(
          ErrorCode.BAD_CONFIG,
          named + " was left as it is. " + unreadable.getMessage() + " Fix it and run this again.");
    }
    if (after.equals(before)) return;
    changes.add((exists ? "Changed " : "Created ") + named + ":");
    // Both sides go through the same writer, so that only real changes show.
    UnaryOperator<String> plain =
        text ->
            text.isBlank() || named.toString().endsWith(".toml")
                ? text
                : Json.indented(Json.read(text));
    DiffUtils.diff(plain.apply(before).lines().toList(), plain.apply(after).lines().toList())
        .getDeltas()
        .forEach(delta -> {
          delta.getSource().getLines().forEach(line -> changes.add("  - " + line));
          delta.getTarget().getLines().forEach(line -> changes.add("  + " + line));
        });
    Set<PosixFilePermission> mode =
        exists ? Files.getPosixFilePermissions(file) : PosixFilePermissions.fromString("rw-------");
    if (exists && !undo) {
      Path backup = named.resolveSibling(named.getFileName() + ".before-sidedesk");
      PrivateFiles.write(backup, before.getBytes(UTF_8), true);
      changes.add("Its earlier content is in " + backup + ".");
    }
    PrivateFiles.write(file, after.getBytes(UTF_8), true);
    Files.setPosixFilePermissions(file, mode);
  }

  private String json(String text, Map<String, String> variables) {
    if (!((text.isBlank() ? Json.object() : Json.read(text)) instanceof ObjectNode config)
        || (config.has("mcpServers") && !config.get("mcpServers").isObject())) {
      throw Failure.malformed("It is not an object with \"mcpServers\".");
    }
    ObjectNode before = config.deepCopy();
    if (!undo) {
      ObjectNode server =
          config
              .withObjectProperty("mcpServers")
              .withObjectProperty("sidedesk")
              .put("type", "stdio")
              .put("command", command.toString());
      if (!server.has("args")) server.putArray("args").add("mcp");
      variables.forEach((name, value) -> server.withObjectProperty("env").put(name, value));
    } else if (config.path("mcpServers") instanceof ObjectNode servers
        && servers.remove("sidedesk") != null
        && servers.isEmpty()) {
      config.remove("mcpServers");
    }
    return config.equals(before) ? text : Json.indented(config) + "\n";
  }

  private String toml(String text) {
    String table =
        """
        [mcp_servers.sidedesk]
        command = %s
        args = ["mcp"]
        env_vars = ["DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "SIDEDESK_HOME"]
        startup_timeout_sec = 30
        tool_timeout_sec = 600
        """
            .formatted(PlainJson.write(command.toString()));
    if (!undo && text.contains(table)) return text;
    String rest = OUR_TABLES.matcher(text.replace("\n" + table, "")).replaceAll("");
    if (undo) return rest;
    if (Pattern.compile("(?m)^\\s*(mcp_servers\\s*=|(mcp_servers\\.)?sidedesk\\s*[=.])")
        .matcher(rest)
        .find())
      throw Failure.malformed("It lists servers inline, where a table for Sidedesk would clash.");
    return rest + (rest.isEmpty() || rest.endsWith("\n") ? "" : "\n") + "\n" + table;
  }

  private void skill(Path folder) throws IOException {
    try (Stream<Path> shipped =
        Files.list(requireNonNull(command.getParent()).resolveSibling("share/skill"))) {
      for (Path source : shipped.sorted().toList()) {
        Path copy = folder.resolve(source.getFileName().toString());
        if (undo
            ? Files.deleteIfExists(copy)
            : !Files.exists(copy) || Files.mismatch(source, copy) >= 0) {
          if (!undo) PrivateFiles.write(copy, Files.readAllBytes(source), false);
          changes.add((undo ? "Removed " : "Wrote ") + copy);
        }
      }
    }
    if (undo && folder.toFile().list() instanceof String[] left && left.length == 0)
      Files.delete(folder);
  }
}
