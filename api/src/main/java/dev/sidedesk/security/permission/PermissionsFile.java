package dev.sidedesk.security.permission;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Spelling;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads a permissions file. Any unknown key or bad value makes the whole file invalid. */
public final class PermissionsFile {
  private PermissionsFile() {}

  /** The file that a process's variables name, if any. */
  public static Optional<Path> named(Map<String, String> env, Path cwd) {
    return Optional.ofNullable(env.get(Ceiling.VARIABLE))
        .filter(name -> !name.isEmpty() && !name.equals("none"))
        .map(cwd::resolve);
  }

  /** The ceiling that a process's variables ask for. */
  public static Ceiling asked(Map<String, String> env, Path cwd) {
    return named(env, cwd)
        .map(file -> read(file.toAbsolutePath(), Home.user(env)))
        .orElse(Ceiling.NONE);
  }

  private static Ceiling read(Path file, Path home) {
    try {
      if (!Files.isRegularFile(file)) throw Failure.malformed("There is no such file.");
      Path folder = requireNonNull(file.getParent());
      return parse(
          Json.readRequest(Text.read(file)),
          path ->
              Ceiling.real(
                  path.equals("~") || path.startsWith("~/")
                      ? Path.of(home + path.substring(1))
                      : folder.resolve(path)));
    } catch (IOException | Failure | InvalidPathException e) {
      throw new Failure(
          ErrorCode.BAD_PERMISSIONS,
          "The permissions file "
              + file
              + " cannot be used, so nothing was done. "
              + e.getMessage());
    }
  }

  /**
   * Reads what {@link Ceiling#json} wrote. Its paths are not resolved again, because one may have
   * been replaced by a symbolic link.
   */
  public static Ceiling settled(JsonNode json) {
    try {
      return parse(json, Path::of);
    } catch (InvalidPathException e) {
      throw Failure.malformed("A path in the permissions is not one: " + e.getReason());
    }
  }

  private static Ceiling parse(JsonNode json, Function<String, Path> paths) {
    keys(json, "The file", "network", "mounts", "programs", "best_effort");
    Reach network = Reach.OPEN;
    if (json.get("network") instanceof JsonNode given) {
      keys(given, "\"network\"", "mode", "hosts");
      network =
          Reach.of(
              given.path("mode").asText(),
              given.has("hosts") ? texts(given.get("hosts"), "hosts") : List.of());
    }
    List<Ceiling.Mount> mounts = null;
    if (json.get("mounts") instanceof JsonNode given) {
      if (!given.isArray()) throw Failure.malformed("\"mounts\" is a list.");
      mounts = given.valueStream().map(mount -> mount(mount, paths)).toList();
      if (mounts.stream().map(Ceiling.Mount::path).distinct().count() < mounts.size())
        throw Failure.malformed("A path is mounted twice.");
    }
    if (json.has("best_effort") && !json.get("best_effort").isBoolean())
      throw Failure.malformed("\"best_effort\" is true or false.");
    List<String> programs =
        !json.has("programs")
            ? null
            : texts(json.get("programs"), "programs").stream()
                .map(name -> name.contains("/") ? paths.apply(name).toString() : name)
                .toList();
    return new Ceiling(network, mounts, programs, json.path("best_effort").asBoolean());
  }

  private static Ceiling.Mount mount(JsonNode json, Function<String, Path> paths) {
    keys(json, "A mount", "path", "mode");
    String mode = json.has("mode") ? json.get("mode").asText() : "ro";
    if (!json.path("path").isTextual()
        || json.get("path").asText().isEmpty()
        || !mode.matches("r[ow]"))
      throw Failure.malformed("A mount has a \"path\", and a \"mode\" of ro or rw.");
    return new Ceiling.Mount(paths.apply(json.get("path").asText()), mode.equals("rw"));
  }

  private static void keys(JsonNode json, String what, String... known) {
    if (!json.isObject())
      throw Failure.malformed(what + " must be an object with: " + String.join(", ", known) + ".");
    json.fieldNames()
        .forEachRemaining(key -> {
          if (!List.of(known).contains(key))
            throw Failure.malformed(
                "Unknown key " + Text.quote(key, 60) + "." + Spelling.hint(key, List.of(known)));
        });
  }

  private static List<String> texts(JsonNode json, String key) {
    if (!json.isArray()
        || !json.valueStream().allMatch(item -> item.isTextual() && !item.asText().isBlank()))
      throw Failure.malformed("\"" + key + "\" is a list of names.");
    return Json.texts(json);
  }
}
