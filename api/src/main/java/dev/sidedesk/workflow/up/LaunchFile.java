package dev.sidedesk.workflow.up;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Spelling;
import dev.sidedesk.base.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads Claude Code's {@code .claude/launch.json}. */
final class LaunchFile {
  private static final List<String> KEYS =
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

  private LaunchFile() {}

  static List<ServerSpec> servers(JsonNode json, Path folder) {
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
    int number = Integer.parseInt(port);
    ServerSpec.Binding binding =
        json.path("autoPort").asBoolean() && !command.isEmpty()
            ? ServerSpec.Binding.FREE
            : ServerSpec.Binding.FIXED;
    return new ServerSpec(
        name,
        command,
        PackageFile.scriptOf(command, cwd),
        cwd,
        Json.textMap(json.path("env")),
        number == 0 ? ServerSpec.Port.OWN : new ServerSpec.Port(binding, number),
        !command.isEmpty(),
        json.path("url").asText());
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
          if (KEYS.contains(key)) checkText(value, "\"" + key + "\"" + of);
          else if (Spelling.nearest(key, KEYS).filter(near -> !json.has(near)).isPresent())
            throw Failure.malformed(
                "Unknown key " + Text.quote(key, 60) + of + "." + Spelling.hint(key, KEYS));
        }
      }
    }
  }

  private static void checkText(JsonNode value, String what) {
    if (value.isNull() || value.isContainerNode())
      throw Failure.malformed(
          what + " is " + Text.cut(Json.write(value), 40) + ". Give a text, or leave it out.");
  }
}
