package dev.sidedesk.base.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.JsonText;
import dev.sidedesk.base.Spelling;
import dev.sidedesk.base.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What the person chose on the settings page. An empty text stands for the default.
 *
 * @param editor a command in which {file} and {line} are filled in
 */
public record Settings(
    String theme,
    String font,
    double fontSize,
    String shell,
    String engine,
    String editor,
    boolean wake) {
  public static final Settings DEFAULT = new Settings("system", "", 13.4, "", "auto", "", true);
  public static final List<String> THEMES = List.of("system", "light", "dark");
  public static final List<String> ENGINES = List.of("auto", "webview", "chromium");
  private static final int FORMAT = 1;
  private static final List<String> KEYS =
      List.of("version", "theme", "font", "font_size", "shell", "engine", "editor", "wake");

  public static Path file(Map<String, String> env) {
    return Home.config(env).resolve("settings.json");
  }

  private static JsonText text(Path file) throws IOException {
    return new JsonText(Files.exists(file) ? Text.read(file) : "");
  }

  /** Reads the settings file. It throws, naming the cause, for one that cannot be used. */
  public static Settings read(Map<String, String> env) {
    Path file = file(env);
    if (!Files.exists(file)) return DEFAULT;
    try {
      JsonNode json = text(file).value();
      if (!json.isObject() || (json.has("version") && json.get("version").doubleValue() != FORMAT))
        throw Failure.malformed("It is not an object of format version " + FORMAT + ".");
      json.fieldNames()
          .forEachRemaining(key -> {
            if (!KEYS.contains(key) && !key.matches("(\\$|//|_).*"))
              throw Failure.malformed(
                  "Unknown key " + Text.quote(key, 60) + "." + Spelling.hint(key, KEYS));
          });
      return new Settings(
          choice(json, "theme", THEMES),
          string(json, "font"),
          fontSize(json),
          string(json, "shell"),
          choice(json, "engine", ENGINES),
          string(json, "editor"),
          !choice(json, "wake", List.of("true", "false")).equals("false"));
    } catch (IOException | Failure e) {
      throw new Failure(
          ErrorCode.BAD_SETTING,
          file + " cannot be used: " + e.getMessage() + " Fix it or remove it.");
    }
  }

  private static String string(JsonNode json, String name) {
    if (json.hasNonNull(name) && !json.get(name).isTextual())
      throw Failure.malformed("\"" + name + "\" is a text in quotes.");
    return json.path(name).asText("").strip();
  }

  private static double fontSize(JsonNode json) {
    double size =
        json.hasNonNull("font_size") ? json.get("font_size").asDouble(0) : DEFAULT.fontSize;
    if (!(size > 1)) throw Failure.malformed("\"font_size\" is a number, such as 13.5.");
    return Math.clamp(size, 8, 36);
  }

  private static String choice(JsonNode json, String name, List<String> choices) {
    String value = json.path(name).asText(choices.getFirst()).strip().toLowerCase(Locale.ROOT);
    if (!choices.contains(value))
      throw Failure.malformed("\"" + name + "\" is one of " + String.join(", ", choices) + ".");
    return value;
  }

  /** Changes one setting in the file, and leaves the rest as it was written. */
  public static synchronized void change(Map<String, String> env, String name, JsonNode value) {
    Path file = file(env);
    try {
      JsonText text = text(file);
      if (!(text.value() instanceof ObjectNode json))
        throw Failure.malformed("It is not an object.");
      json.putIfAbsent("version", IntNode.valueOf(FORMAT));
      PrivateFiles.write(
          Files.exists(file) ? file.toRealPath() : file,
          text.with(Json.read(Json.write(json.set(name, value)))).text().getBytes(UTF_8),
          true);
    } catch (IOException | Failure e) {
      throw new Failure(
          ErrorCode.NOT_SAVED, "The setting could not be saved in " + file + ": " + e.getMessage());
    }
  }
}
