package dev.sidedesk.tab;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds programs as a shell would. */
public final class Programs {
  private Programs() {}

  public static Optional<Path> find(String name, Map<String, String> env, Path cwd) {
    if (name.isEmpty()) return Optional.empty();
    Stream<Path> places =
        name.contains("/")
            ? Stream.of(cwd)
            : Stream.of(env.getOrDefault("PATH", "/usr/local/bin:/usr/bin:/bin").split(":"))
                .map(cwd::resolve);
    return places
        .map(folder -> folder.resolve(name))
        .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
        .findFirst();
  }
}
