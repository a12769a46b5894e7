package dev.sidedesk.base.os;

import static java.util.Objects.requireNonNull;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.Failure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the desk needs to know of git checkouts. */
public final class Git {
  private Git() {}

  /** The checkout that a folder is in, or the folder itself outside git. */
  public static Path root(Path cwd) {
    for (Path each = cwd; each != null; each = each.getParent()) {
      if (Files.exists(each.resolve(".git"))) return each;
    }
    return cwd;
  }

  /**
   * Whether git ignores a path. Outside a checkout nothing is ignored. In one that git cannot read,
   * all but pages is.
   */
  public static boolean ignores(Path path) {
    Path checkout = root(requireNonNull(path.getParent()));
    if (!Files.exists(checkout.resolve(".git"))) return false;

    int code;
    try {
      code =
          start(checkout, List.of("check-ignore", "--quiet", "--", path.toString()))
              .await(Deadline.in(5))
              .code();
    } catch (Failure notInstalled) {
      code = -1;
    }
    return code == 0 || (code != 1 && !path.toString().matches("(?i).*\\.html?"));
  }

  /**
   * What a git command that only reads prints in a folder. It throws if git is missing, refuses, or
   * takes over ten seconds.
   */
  public static String read(Path folder, List<String> arguments) {
    return start(folder, arguments).orFail(Deadline.in(10), "git could not read " + folder);
  }

  private static Subprocess start(Path folder, List<String> arguments) {
    // A stranger's checkout may name a program as its file system monitor.
    Stream<String> git =
        Stream.of(
            "git",
            "-c",
            "core.fsmonitor=false",
            "-c",
            "safe.directory=*",
            "--no-optional-locks",
            "-C",
            folder.toString());
    return new Subprocess(
        Stream.concat(git, arguments.stream()).toList(), System.getenv(), new byte[0]);
  }

  /** A file's text in a commit; empty if it has no such file, or there is no such commit. */
  public static Optional<String> textAt(String commit, Path folder, String name) {
    Subprocess.Completion shown =
        start(folder, List.of("cat-file", "blob", commit + ":./" + name)).await(Deadline.in(10));
    return shown.code() == 0 ? Optional.of(shown.output()) : Optional.empty();
  }

  /** Whether a folder is in a checkout. */
  public static boolean tracks(Path folder) {
    Path git = root(folder).resolve(".git");
    return Files.isRegularFile(git) || Files.isDirectory(git.resolve("objects"));
  }
}
