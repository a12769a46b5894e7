package dev.sidedesk.security.permission;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.client.Address;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The ceiling as stored for the next desk. It is kept beside the socket, which another
 * SIDEDESK_HOME cannot move, and in the home, which outlasts a reboot.
 */
public record SavedCeiling(Ceiling ceiling, @Nullable Path source) {
  private static final int FORMAT = 1;
  public static final SavedCeiling NONE = new SavedCeiling(Ceiling.NONE, null);

  private static List<Path> places(Map<String, String> env) {
    return List.of(Address.of(env).folder().resolve("ceiling.json"), Home.of(env).ceiling());
  }

  /** Reads the saved ceiling. A copy that cannot be read is an error, never an absence. */
  public static Optional<SavedCeiling> read(Map<String, String> env) {
    for (Path file : places(env)) {
      if (!Files.isDirectory(requireNonNull(file.getParent()))
          || Files.notExists(file, LinkOption.NOFOLLOW_LINKS)) continue;
      try {
        JsonNode json = Json.read(Files.readString(file));
        if (json.path("version").asInt() != FORMAT)
          throw new IOException("not of format version " + FORMAT);
        SavedCeiling saved =
            new SavedCeiling(
                PermissionsFile.settled(json.path("ceiling")),
                json.hasNonNull("source") ? Path.of(json.get("source").asText()) : null);
        // A ceiling that has lost a part is still a valid one, and wider. Files before 1.2.0 have
        // no digest.
        if (!saved.ceiling.restricts()
            || (json.has("digest") && !json.get("digest").asText().equals(digest(json))))
          throw new IOException("not as it was saved");
        return Optional.of(saved);
      } catch (IOException | Failure | InvalidPathException e) {
        throw new Failure(
            ErrorCode.BAD_PERMISSIONS,
            "The saved ceiling "
                + file
                + " cannot be read, so no desk starts. The person can replace it with `sidedesk serve --permissions FILE`, or `--permissions none`.");
      }
    }
    return Optional.empty();
  }

  /**
   * The ceiling for a desk that has just taken the lock.
   *
   * @param byPerson whether {@code serve} was run by hand, which alone replaces a saved ceiling
   */
  public static SavedCeiling settle(Map<String, String> env, boolean byPerson) throws IOException {
    boolean replaces = byPerson && !env.getOrDefault(Ceiling.VARIABLE, "").isEmpty();
    Path cwd = Path.of("").toAbsolutePath();
    SavedCeiling settled =
        (replaces ? Optional.<SavedCeiling>empty() : read(env))
            .orElseGet(() ->
                new SavedCeiling(
                    PermissionsFile.asked(env, cwd),
                    PermissionsFile.named(env, cwd).map(Ceiling::real).orElse(null)));
    for (Path file : places(env)) {
      if (settled.ceiling.restricts())
        PrivateFiles.write(file, Json.write(settled.json()).getBytes(UTF_8), true);
      else if (replaces) Files.deleteIfExists(file);
    }
    return settled;
  }

  private ObjectNode json() {
    ObjectNode json =
        Json.object()
            .put("version", FORMAT)
            .put("source", Objects.toString(source, null))
            .set("ceiling", ceiling.json());
    return json.put("digest", digest(json));
  }

  private static String digest(JsonNode json) {
    return Text.digest(Json.write(json.path("source")) + Json.write(json.path("ceiling")));
  }
}
