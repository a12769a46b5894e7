package dev.sidedesk.page.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.SourceText;
import dev.sidedesk.base.os.Processes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the project's file that a page names. A server names files from its own folder, which in a
 * workspace is not the project's. One serves one report.
 */
final class SourceFiles {
  private static final int MOST_DEPTH = 4;
  private static final int MOST_FOLDERS = 3000;
  private static final long MOST_BYTES = 4 << 20;

  private final Path project;
  private @Nullable List<Path> folders;

  SourceFiles(Path project) {
    this.project = project;
  }

  /**
   * The file, if it can be told.
   *
   * @param name a path on the server's machine, or one from the server's folder
   * @param content the text that the file is said to have, if any
   * @param port the server's on loopback, or 0
   */
  Optional<Path> find(String name, @Nullable String content, int port) {
    Optional<Path> plain = inside(project, name);
    if (plain.isPresent()
        && (name.startsWith("/") || (content != null && holds(plain.get(), content)))) return plain;
    if (port == 0) return plain;
    List<Path> all =
        folders().stream().flatMap(folder -> inside(folder, name).stream()).distinct().toList();
    List<Path> same = all.stream().filter(file -> content != null && holds(file, content)).toList();
    List<Path> likely = same.isEmpty() ? all : same;
    if (likely.size() == 1) return Optional.of(likely.getFirst());
    if (likely.size() > 1)
      return Processes.listenerOn(port)
          .flatMap(server -> Processes.folderOf(server.pid()))
          .flatMap(folder -> inside(folder, name))
          .or(() -> plain);
    // A base path or a container's folder stands in front of the name.
    String rest = name.replaceFirst("^/*[^/]*/?", "");
    return content == null || rest.isEmpty()
        ? Optional.empty()
        : find(rest, content, port).filter(file -> holds(file, content));
  }

  /** The page chooses the name, so nothing outside the project and no dot-file is taken. */
  private Optional<Path> inside(Path folder, String name) {
    try {
      Path file = folder.resolve(name).normalize();
      if (!file.startsWith(project)
          || !Files.isRegularFile(file)
          || !file.toRealPath().startsWith(project.toRealPath())) return Optional.empty();
      return Optional.of(file).filter(_ -> !("/" + project.relativize(file)).contains("/."));
    } catch (IOException | InvalidPathException notHere) {
      return Optional.empty();
    }
  }

  /** The folders that a server may run in, the shallowest first. */
  private List<Path> folders() {
    if (folders != null) return folders;
    List<Path> found = new ArrayList<>(List.of(project));
    for (int i = 0;
        i < found.size()
            && found.size() < MOST_FOLDERS
            && found.get(i).getNameCount() < project.getNameCount() + MOST_DEPTH;
        i++) {
      try (Stream<Path> entries = Files.list(found.get(i))) {
        entries
            .filter(each ->
                !each.getFileName().toString().matches("\\..*|node_modules|vendor|target|venv")
                    && Files.isDirectory(each, LinkOption.NOFOLLOW_LINKS))
            .sorted()
            .forEach(found::add);
      } catch (IOException | UncheckedIOException unreadable) {
        // Its files could not be read either.
      }
    }
    folders = found;
    return found;
  }

  /** Empty for a file that is gone, or is too large to be a source. */
  static Optional<String> textOf(Path file) {
    try {
      return Files.size(file) > MOST_BYTES
          ? Optional.empty()
          : Optional.of(SourceText.plain(new String(Files.readAllBytes(file), UTF_8)));
    } catch (IOException gone) {
      return Optional.empty();
    }
  }

  static boolean holds(Path file, String content) {
    return textOf(file).filter(SourceText.plain(content)::equals).isPresent();
  }
}
