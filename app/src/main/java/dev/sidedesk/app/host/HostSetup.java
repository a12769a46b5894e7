package dev.sidedesk.app.host;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.JsonText;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.client.Spawn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Registers the MCP server and the skill with an agent host, or takes them out again, and leaves
 * the rest of its configuration alone.
 */
public final class HostSetup {
  static final List<String> CODEX_TABLE = List.of("mcp_servers", "sidedesk");

  /** Codex gives a server only the variables that its table names. */
  static final List<String> CODEX_VARIABLES =
      List.of(
          "DISPLAY",
          "XAUTHORITY",
          "DBUS_SESSION_BUS_ADDRESS",
          "XDG_RUNTIME_DIR",
          "XDG_DATA_HOME",
          "XDG_CONFIG_HOME",
          "SIDEDESK_HOME",
          "SIDEDESK_INSTANCE",
          "SIDEDESK_ENGINE",
          "SIDEDESK_CHROMIUM",
          "SIDEDESK_PERMISSIONS",
          "SIDEDESK_HEADLESS",
          "SIDEDESK_NO_WINDOW",
          "SIDEDESK_KEEP_EXPANDED",
          "SIDEDESK_THEME",
          "OPENROUTER_API_KEY",
          "DESK_DECISION_MODEL",
          "DESK_PLANNER_MODEL",
          "DESK_DECISION_URL",
          "DESK_CHAT_URL",
          "CODEX_HOME",
          "SSH_AUTH_SOCK",
          "EDITOR",
          "VISUAL");

  private final boolean remove;
  private final Path command;
  private final List<ConfigFile> files = new ArrayList<>();
  private final StringJoiner changes = new StringJoiner("\n");

  private HostSetup(boolean remove) throws IOException {
    this.remove = remove;
    this.command = Spawn.command().toRealPath();
  }

  /** Makes the changes, and returns what they were. */
  public static String run(String host, boolean remove, Map<String, String> env)
      throws IOException {
    HostSetup setup = new HostSetup(remove);
    Path home = Home.user(env);
    Path folder;
    switch (host) {
      case "claude" -> {
        folder = ClaudeHooks.folder(env);
        setup.edit(claudeConfig(env), text -> setup.json(text, Map.of()));
        setup.edit(
            folder.resolve("settings.json"),
            text -> remove ? ClaudeHooks.without(text) : ClaudeHooks.with(text, setup.command));
      }
      case "codex" -> {
        folder = codexFolder(env);
        setup.edit(folder.resolve("config.toml"), setup::toml);
      }
      case "cursor" -> {
        folder = home.resolve(".cursor");
        // Cursor does not start a global server in the project's folder.
        setup.edit(
            folder.resolve("mcp.json"),
            text -> setup.json(text, Map.of("CLAUDE_PROJECT_DIR", "${workspaceFolder}")));
      }
      default -> throw Failure.malformed("Usage: sidedesk setup claude|codex|cursor [--remove]");
    }
    // Only once every file is known to take its change.
    for (ConfigFile file : setup.files) file.write(!remove).forEach(setup.changes::add);
    setup.skill(folder.resolve("skills/sidedesk"));
    if (setup.changes.length() == 0)
      return remove
          ? "Sidedesk was not registered with " + host + "."
          : "Sidedesk is already registered with " + host + ".";
    return setup.changes
        + (remove
            ? ""
            : "\nRestart "
                + host
                + " to use it. To take it out again: sidedesk setup "
                + host
                + " --remove");
  }

  static Path claudeConfig(Map<String, String> env) {
    return (env.containsKey("CLAUDE_CONFIG_DIR") ? ClaudeHooks.folder(env) : Home.user(env))
        .resolve(".claude.json");
  }

  static Path codexFolder(Map<String, String> env) {
    return Path.of(env.getOrDefault("CODEX_HOME", Home.user(env) + "/.codex"));
  }

  private void edit(Path named, UnaryOperator<String> change) throws IOException {
    files.add(new ConfigFile(named, change));
  }

  private String json(String text, Map<String, String> variables) {
    JsonText file = new JsonText(text);
    if (!(file.value() instanceof ObjectNode config)
        || (config.has("mcpServers") && !config.get("mcpServers").isObject())) {
      throw Failure.malformed("It is not an object with \"mcpServers\".");
    }
    ObjectNode before = config.deepCopy();
    if (!remove
        && config.at("/mcpServers/sidedesk") instanceof JsonNode own
        && !own.isMissingNode()
        && (!own.isObject() || (own.has("env") && !own.get("env").isObject())))
      throw Failure.malformed("Its \"sidedesk\" entry, or that entry's \"env\", is not an object.");
    if (!remove) {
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
    return config.equals(before) ? text : file.with(config).text();
  }

  private String toml(String text) {
    TomlText file = new TomlText(text);
    JsonNode own = file.get(CODEX_TABLE).deepCopy();
    if (remove) {
      file.remove(CODEX_TABLE);
      return file.text();
    }
    if (Stream.of(own, file.get(CODEX_TABLE.subList(0, 1)))
        .anyMatch(table -> !table.isObject() && !table.isMissingNode()))
      throw Failure.malformed("Its mcp_servers, or its entry for sidedesk, is not a table.");
    file.set(CODEX_TABLE, "command", TextNode.valueOf(command.toString()));
    if (!own.has("args")) file.set(CODEX_TABLE, "args", Json.array().add("mcp"));
    List<String> named = Json.texts(own.path("env_vars"));
    if (own.path("env_vars").valueStream().allMatch(JsonNode::isTextual))
      file.set(
          CODEX_TABLE,
          "env_vars",
          Json.array(Stream.concat(named.stream(), CODEX_VARIABLES.stream()).distinct().toList()));
    if (!own.has("startup_timeout_sec") && !own.has("startup_timeout_ms"))
      file.set(CODEX_TABLE, "startup_timeout_sec", IntNode.valueOf(30));
    if (!own.has("tool_timeout_sec"))
      file.set(CODEX_TABLE, "tool_timeout_sec", IntNode.valueOf(600));
    return file.text();
  }

  private void skill(Path folder) throws IOException {
    try (Stream<Path> shipped =
        Files.list(requireNonNull(command.getParent()).resolveSibling("share/skill"))) {
      for (Path source : shipped.sorted().toList()) {
        Path copy = folder.resolve(source.getFileName().toString());
        if (remove
            ? Files.deleteIfExists(copy)
            : !Files.exists(copy) || Files.mismatch(source, copy) >= 0) {
          if (!remove) PrivateFiles.write(copy, Files.readAllBytes(source), false);
          changes.add((remove ? "Removed " : "Wrote ") + copy);
        }
      }
    }
    if (remove && folder.toFile().list() instanceof String[] left && left.length == 0)
      Files.delete(folder);
  }
}
