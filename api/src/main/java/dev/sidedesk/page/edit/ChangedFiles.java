package dev.sidedesk.page.edit;

import dev.sidedesk.base.Failure;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;

/** Finds what was edited in a project. */
final class ChangedFiles {
  private static final Pattern GENERATED =
      Pattern.compile(
          "\\..*|node_modules|target|dist|build|out|coverage|vendor|venv|__pycache__|cache|tmp|logs?|.*(~|\\.(log|pyc|sqlite3?|db|tsbuildinfo))|next-env.d.ts");
  private static final int MOST_VISITED = 200_000;

  private ChangedFiles() {}

  static List<Path> since(long time, Path root) {
    List<Path> changed = new ArrayList<>();
    int visited = 0;
    for (Deque<Path> folders = new ArrayDeque<>(List.of(root)); !folders.isEmpty(); ) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(folders.pop())) {
        for (Path entry : entries) {
          if (++visited > MOST_VISITED)
            throw Failure.limit(
                "The project has too many files to search. Give \"wait_edit\" the paths.");
          if (GENERATED.matcher(String.valueOf(entry.getFileName())).matches()) continue;
          if (!Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
            if (Files.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS)
                && EditedFile.changedAt(entry) >= time) changed.add(entry);
          } else if (!Files.exists(entry.resolve(".git"))) folders.push(entry);
        }
      } catch (IOException goneOrPrivate) {
        // No page is served from it either.
      }
    }
    return changed.stream().sorted().toList();
  }
}
