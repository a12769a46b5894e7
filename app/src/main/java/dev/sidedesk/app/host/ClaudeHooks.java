package dev.sidedesk.app.host;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ContainerNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.JsonText;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.Home;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The plugin's hooks in Claude Code's own settings. */
final class ClaudeHooks {
  /**
   * A shell line, since a Claude Code that ignores {@code args} would open the window at each hook.
   */
  private static final Pattern OURS = Pattern.compile("exec '.*/sidedesk' hook \\w+");

  private ClaudeHooks() {}

  static Path folder(Map<String, String> env) {
    return Path.of(env.getOrDefault("CLAUDE_CONFIG_DIR", Home.user(env) + "/.claude"));
  }

  /** The settings with our hooks, in place of any that an earlier setup wrote. */
  static String with(String text, Path command) {
    JsonText file = new JsonText(text);
    ObjectNode wanted = without(file);
    declared(command)
        .properties()
        .forEach(event ->
            wanted
                .withObjectProperty("hooks")
                .withArrayProperty(event.getKey())
                .addAll((ArrayNode) event.getValue()));
    return wanted.equals(file.value()) || areInstalled(file.value(), command)
        ? text
        : file.with(wanted).text();
  }

  static String without(String text) {
    JsonText file = new JsonText(text);
    ObjectNode wanted = without(file);
    return wanted.equals(file.value()) ? text : file.with(wanted).text();
  }

  /** Whether the settings have each of our hooks for this command, and no other of ours. */
  static boolean areInstalled(JsonNode settings, Path command) {
    return ours(settings.path("hooks")).equals(ours(declared(command)));
  }

  private static Set<JsonNode> ours(JsonNode hooks) {
    return hooks.findParents("command").stream()
        .filter(ClaudeHooks::isOurs)
        .collect(Collectors.toSet());
  }

  private static boolean isOurs(JsonNode hook) {
    return OURS.matcher(hook.path("command").asText()).matches();
  }

  private static ObjectNode without(JsonText file) {
    if (!(file.value() instanceof ObjectNode settings)
        || (settings.has("hooks")
            && !(settings.get("hooks").isObject()
                && settings.get("hooks").valueStream().allMatch(JsonNode::isArray))))
      throw Failure.malformed("It is not an object whose \"hooks\" has a list for each event.");
    if (settings.get("hooks") instanceof ObjectNode events
        && emptied(
            events,
            groups -> emptied(groups, group -> emptied(group.path("hooks"), ClaudeHooks::isOurs))))
      settings.remove("hooks");
    return settings;
  }

  /** Removes the items that pass, and says whether that left a container empty. */
  private static boolean emptied(JsonNode node, Predicate<JsonNode> gone) {
    return !node.isEmpty()
        && node instanceof ContainerNode<?> container
        && container.removeIf(gone).isEmpty();
  }

  private static JsonNode declared(Path command) {
    try {
      JsonNode hooks =
          Json.read(
                  Files.readString(
                      requireNonNull(command.getParent()).resolveSibling("share/hooks.json")))
              .path("hooks");
      String exec = "exec " + Text.shellQuote(command.toString()) + " ";
      for (JsonNode hook : hooks.findParents("command"))
        ((ObjectNode) hook)
            .put("command", exec + String.join(" ", Json.texts(hook.path("args"))))
            .remove("args");
      return hooks;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
