package dev.sidedesk.page.engine;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Lists the files of the folders that are given to a file chooser. */
public final class Folders {
  private Folders() {}

  /** The paths, with each folder replaced by the files in it and below it. */
  public static List<Path> flatten(List<Path> paths) {
    return paths.stream()
        .flatMap(path -> Files.isDirectory(path) ? filesIn(path) : Stream.of(path))
        .toList();
  }

  /**
   * What {@code File.webkitRelativePath} holds for one of the files that a folder was flattened to.
   */
  public static String relativePath(Path folder, Path file) {
    return folder.getFileName() + "/" + real(folder).relativize(file);
  }

  private static Stream<Path> filesIn(Path folder) {
    try (Stream<Path> all = Files.walk(real(folder))) {
      return all.filter(Files::isRegularFile).sorted().toList().stream();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path real(Path folder) {
    try {
      return folder.toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
