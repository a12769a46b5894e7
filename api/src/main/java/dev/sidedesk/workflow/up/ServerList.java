package dev.sidedesk.workflow.up;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.JsonText;
import dev.sidedesk.base.Spelling;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Ports;
import dev.sidedesk.security.permission.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a project's servers from its own files. */
final class ServerList {
  private static final List<String> FILES =
      List.of(".claude/launch.json", "Procfile", "package.json");
  private static final Pattern PROCESS = Pattern.compile("([\\w-]+)\\s*:\\s*(.+)");
  private static final List<List<String>> LOCK_FILES =
      List.of(
          List.of("pnpm-lock.yaml", "pnpm"),
          List.of("yarn.lock", "yarn"),
          List.of("bun.lock", "bun"),
          List.of("bun.lockb", "bun"),
          List.of("package-lock.json", "npm"));

  private static final List<String> LAUNCH_KEYS =
      List.of(
          "name",
          "runtimeExecutable",
          "runtimeArgs",
          "program",
          "args",
          "cwd",
          "env",
          "port",
          "autoPort",
          "url");

  private ServerList() {}

  /** Those of the nearest folder, from this one up to the root, that has such a file. */
  static List<ServerSpec> find(Path from, Path root, Sandbox sandbox) {
    List<String> empty = new ArrayList<>();
    for (Path folder : upwards(from, root)) {
      for (String name : FILES) {
        Path file = folder.resolve(name);
        if (!Files.isRegularFile(file)) continue;
        sandbox.checkReadable(file);
        try {
          String text = Text.withoutByteOrderMark(Text.read(file));
          List<ServerSpec> servers =
              name.equals("Procfile")
                  ? procfile(text, folder)
                  : name.equals("package.json")
                      ? packageScript(new JsonText(text).value(), folder, root)
                      : launchFile(new JsonText(text).value(), folder);
          if (!servers.isEmpty()) return servers;
          empty.add(
              file
                  + (name.equals("Procfile")
                      ? " names no process to keep running. A line is NAME: COMMAND."
                      : name.equals("package.json")
                          ? " has no dev or start script."
                          : " has no configurations."));
        } catch (IOException | Failure | InvalidPathException e) {
          throw new Failure(
              ErrorCode.BAD_CONFIG,
              file + " cannot be used, so nothing was started. " + e.getMessage());
        }
      }
    }
    throw new Failure(
        ErrorCode.NO_SERVER,
        (empty.isEmpty()
                ? from
                    + " has no .claude/launch.json, Procfile, or package.json with a dev or start script."
                : String.join(" ", empty))
            + " Give \"workdir\", or run the server in a terminal.");
  }

  private static List<Path> upwards(Path from, Path root) {
    return from.startsWith(root)
        ? Stream.iterate(from, folder -> folder != null && folder.startsWith(root), Path::getParent)
            .toList()
        : List.of(from);
  }

  private static List<ServerSpec> launchFile(JsonNode json, Path folder) {
    if (!json.path("configurations").isArray())
      throw Failure.malformed("It needs a list of \"configurations\".");
    return json.path("configurations")
        .valueStream()
        .map(each -> configuration(each, folder))
        .toList();
  }

  private static ServerSpec configuration(JsonNode given, Path folder) {
    checkValues(given);
    JsonNode json =
        Json.mapValues(given, text -> text.replace("${workspaceFolder}", folder.toString()));
    String name = json.path("name").asText("server");
    String port = json.path("port").asText("0").strip().replaceFirst("\\.0+$", "");
    if (!json.has("runtimeExecutable") && !json.has("program") && !json.has("url"))
      throw Failure.malformed(
          Text.quote(name, 60) + " needs \"runtimeExecutable\" or \"program\".");
    if (!port.matches("\\d{1,5}") || Integer.parseInt(port) > 65_535)
      throw Failure.malformed("The port of " + Text.quote(name, 60) + " is no number up to 65535.");

    List<String> words =
        new ArrayList<>(List.of(json.path("runtimeExecutable").asText("node").strip()));
    words.addAll(Json.texts(json.path("runtimeArgs")));
    if (json.has("program")) words.add(json.get("program").asText());
    words.addAll(Json.texts(json.path("args")));
    String command =
        json.has("runtimeExecutable") || json.has("program") ? Text.shellLine(words) : "";
    Path cwd = folder.resolve(json.path("cwd").asText(".")).normalize();
    Map<String, String> env = Json.textMap(json.path("env"));
    int number = Integer.parseInt(port);
    if (json.path("autoPort").asBoolean()
        && Ports.isOpen(number)
        && Ports.foreignFolder(number, cwd).isPresent()) number = Ports.free(number + 1);
    if (number > 0) env.putIfAbsent("PORT", "" + number);
    return new ServerSpec(
        name, command, cwd, env, number, !command.isEmpty(), command, json.path("url").asText());
  }

  /**
   * Refuses a value that would be started as some other text, and a key that looks like a slip for
   * one that is read. Other keys are other tools'.
   */
  private static void checkValues(JsonNode json) {
    String of = " of " + Text.quote(json.path("name").asText("server"), 60);
    for (Map.Entry<String, JsonNode> field : json.properties()) {
      String key = field.getKey();
      JsonNode value = field.getValue();
      switch (key) {
        case "runtimeArgs", "args" -> {
          if (!value.isArray()) throw Failure.malformed("The arguments" + of + " must be a list.");
          value.forEach(word -> checkText(word, "An argument" + of));
        }
        case "env" -> {
          if (!value.isObject())
            throw Failure.malformed("\"env\"" + of + " must be an object of names and values.");
          value
              .properties()
              .forEach(each ->
                  checkText(each.getValue(), "The variable " + Text.quote(each.getKey(), 60) + of));
        }
        default -> {
          if (LAUNCH_KEYS.contains(key)) checkText(value, "\"" + key + "\"" + of);
          else if (Spelling.nearest(key, LAUNCH_KEYS).filter(near -> !json.has(near)).isPresent())
            throw Failure.malformed(
                "Unknown key " + Text.quote(key, 60) + of + "." + Spelling.hint(key, LAUNCH_KEYS));
        }
      }
    }
  }

  private static void checkText(JsonNode value, String what) {
    if (value.isNull() || value.isContainerNode())
      throw Failure.malformed(
          what + " is " + Text.cut(Json.write(value), 40) + ". Give a text, or leave it out.");
  }

  private static List<ServerSpec> procfile(String text, Path folder) {
    List<ServerSpec> servers = new ArrayList<>();
    List<String> lines = text.lines().map(String::strip).toList();
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).isEmpty() || lines.get(i).startsWith("#")) continue;
      Matcher line = PROCESS.matcher(lines.get(i));
      if (!line.matches()) throw Failure.malformed("Line " + (i + 1) + " is not NAME: COMMAND.");
      // It runs once for a deployment, and may migrate a database.
      if (line.group(1).equalsIgnoreCase("release")) continue;
      servers.add(
          new ServerSpec(
              line.group(1),
              line.group(2),
              folder,
              Map.of("PORT", "" + Ports.free(5000 + 100 * servers.size())),
              0,
              line.group(1).equalsIgnoreCase("web"),
              line.group(2),
              ""));
    }
    if (!servers.isEmpty() && servers.stream().noneMatch(ServerSpec::listens)) {
      ServerSpec first = servers.getFirst();
      servers.set(
          0,
          new ServerSpec(
              first.name(), first.command(), folder, first.env(), 0, true, first.script(), ""));
    }
    return servers;
  }

  private static List<ServerSpec> packageScript(JsonNode json, Path folder, Path root) {
    String manager =
        upwards(folder, root).stream()
            .flatMap(each ->
                LOCK_FILES.stream().filter(lock -> Files.exists(each.resolve(lock.getFirst()))))
            .map(List::getLast)
            .findFirst()
            .orElse(
                json.path("packageManager").asText().matches("(pnpm|yarn|bun)@.*")
                    ? json.get("packageManager").asText().replaceFirst("@.*", "")
                    : "npm");
    return Stream.of("dev", "start")
        .filter(name -> !json.path("scripts").path(name).asText("").isBlank())
        .limit(1)
        .map(name ->
            new ServerSpec(
                name,
                manager + " run " + name,
                folder,
                Map.of(),
                0,
                true,
                json.path("scripts").get(name).asText(),
                ""))
        .toList();
  }
}
