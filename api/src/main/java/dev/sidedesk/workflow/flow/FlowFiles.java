package dev.sidedesk.workflow.flow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.JsonText;
import dev.sidedesk.base.Spelling;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.OutputFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A project's flows on disk. A repository may be a stranger's, so no link is followed out of it.
 */
public record FlowFiles(Path root) {
  private static final int MOST_BYTES = 4 << 20;

  private Path folder() {
    return root.resolve(".sidedesk/flows");
  }

  /** The path, if it and its links stay inside the project. */
  Path inside(Path path) {
    try {
      Path existing = path.normalize();
      while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS))
        existing = requireNonNull(existing.getParent());
      if (existing.toRealPath().startsWith(root.toRealPath())) return path.normalize();
    } catch (IOException danglingLink) {
      // Where it leads is unknown.
    }
    throw new Failure(
        ErrorCode.OUTSIDE_PROJECT, path + " leads outside the project, so a flow may not use it.");
  }

  /** The flows' paths in their folder, without the extension. */
  public List<String> names() {
    if (!Files.isDirectory(inside(folder()))) return List.of();
    try {
      Path real = folder().toRealPath();
      try (Stream<Path> files = Files.walk(real)) {
        return files
            .filter(file -> !Files.isDirectory(file))
            .map(file -> real.relativize(file).toString())
            .filter(name -> name.endsWith(".json") && !("/" + name).contains("/."))
            .map(name -> name.substring(0, name.length() - 5))
            .sorted()
            .toList();
      }
    } catch (IOException | UncheckedIOException e) {
      throw new Failure(ErrorCode.BAD_FLOW, folder() + " cannot be listed: " + e.getMessage());
    }
  }

  /** The texts that a flow types. One that cannot be read types none, and its replay says why. */
  public List<String> typedIn(String name) {
    return ifReadable(name)
        .flatMap(flow -> flow.steps().stream())
        .flatMap(step -> step.findValuesAsText("type").stream())
        .toList();
  }

  /** The same for the failures that it lets pass. */
  public List<String> knownIn(String name) {
    return ifReadable(name).flatMap(flow -> flow.known().stream()).toList();
  }

  private Stream<Flow> ifReadable(String name) {
    try {
      return Stream.of(read(name));
    } catch (Failure unusable) {
      return Stream.empty();
    }
  }

  Flow read(String name) {
    return read(name, UnaryOperator.identity());
  }

  /** Fails if there is no such flow. */
  public Path fileOf(String name) {
    Path file = inside(folder().resolve(name + ".json"));
    if (Files.isRegularFile(file)) return file;
    throw new Failure(
        ErrorCode.NO_FLOW,
        "There is no flow "
            + Text.quote(name, 60)
            + "."
            + (names().isEmpty() ? " Save one first." : Spelling.hint(name, names())));
  }

  /** The flow after a change to its checked JSON. */
  Flow read(String name, UnaryOperator<ObjectNode> change) {
    Path file = fileOf(name);
    try {
      if (Files.size(file) > MOST_BYTES) throw Failure.malformed("It is larger than 4 MB.");
      JsonNode json = new JsonText(Files.readString(file)).value();
      Flow.of(json);
      return Flow.of(change.apply((ObjectNode) json));
    } catch (IOException | Failure e) {
      throw new Failure(
          ErrorCode.BAD_FLOW,
          root.relativize(file)
              + " cannot be used. "
              + (e instanceof CharacterCodingException
                  ? "It is not saved as UTF-8."
                  : e.getMessage()));
    }
  }

  Path write(String name, ObjectNode flow) {
    return OutputFiles.replace(
        inside(folder().resolve(name + ".json")), (Json.indented(flow) + "\n").getBytes(UTF_8));
  }

  /** Deletes a flow's file, or the link that stands for it. */
  public void delete(String name) {
    if (!names().contains(name)) return;
    try {
      Files.deleteIfExists(folder().resolve(name + ".json"));
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.BAD_FLOW, "The flow " + name + " could not be deleted (" + e + ").");
    }
  }

  /** The page that gets the file is the flow's choice too. */
  void checkUpload(Path given) {
    Path path = inside(given);
    try (Stream<Path> all = Files.walk(path.toRealPath())) {
      for (Path each : all.toList())
        if (("/" + root.relativize(inside(each).toRealPath())).contains("/."))
          throw new Failure(
              ErrorCode.OUTSIDE_PROJECT, "A flow may not upload the dot-file " + each + ".");
    } catch (IOException | UncheckedIOException e) {
      throw new Failure(ErrorCode.NO_FILE, "There is no readable file " + path + " to upload.");
    }
  }
}
