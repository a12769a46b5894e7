package dev.sidedesk.page.edit;

import dev.sidedesk.base.Failure;
import dev.sidedesk.call.Caller;
import dev.sidedesk.security.permission.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Which files a {@code wait_edit} is about. */
record EditSelection(Caller caller, ProjectTree tree, Sandbox sandbox) {
  private static final int MOST_FILES = 200;

  List<EditedFile> named(List<String> given) {
    List<Path> paths = given.stream().map(this::resolve).distinct().toList();
    paths.forEach(sandbox::checkReadable);
    paths.stream()
        .filter(path -> !Files.exists(path) && !tree.hasHad(path))
        .findFirst()
        .ifPresent(path -> {
          throw EditedFile.missing(path);
        });
    // A file that is new now may be deleted before the next scan.
    tree.scanSoon();
    return read(paths);
  }

  private Path resolve(String given) {
    Path near = caller.resolve(given);
    return Files.exists(near)
            || !(Files.exists(caller.root().resolve(given))
                || tree.hasHad(caller.root().resolve(given).normalize()))
        ? near
        : caller.root().resolve(given).normalize();
  }

  /**
   * What has changed since a moment. A loaded file that git ignores counts only if it is not in a
   * hidden folder and nothing else has changed, since it may be built from the others.
   */
  List<EditedFile> changedSince(long time, Supplier<Stream<Path>> loaded) {
    List<EditedFile> seen =
        read(
                tree.scan().entrySet().stream()
                    .filter(file -> file.getValue() >= time)
                    .map(Map.Entry::getKey)
                    .filter(file -> !file.startsWith(caller.root().resolve(".sidedesk")))
                    .sorted()
                    .toList())
            .stream()
            .filter(file ->
                !file.isData()
                    && tree.contentTime(file.path(), file.text(), file.changed()) >= time)
            .toList();
    if (!seen.isEmpty()) return seen;
    return read(
            loaded
                .get()
                .distinct()
                .filter(path ->
                    path.startsWith(caller.root())
                        && !("/" + caller.root().relativize(path)).contains("/.")
                        && Files.isRegularFile(path)
                        && path.toFile().lastModified() >= time
                        && sandbox.ceiling().shows(path)
                        && !sandbox.hides(path))
                .sorted()
                .toList())
        .stream()
        .filter(file -> !file.isData())
        .toList();
  }

  private List<EditedFile> read(List<Path> paths) {
    if (paths.size() > MOST_FILES)
      throw Failure.limit(
          paths.size()
              + " files have changed, and \"wait_edit\" takes "
              + MOST_FILES
              + ". Name those that matter.");
    return paths.stream().map(path -> EditedFile.read(path, caller.root())).toList();
  }
}
