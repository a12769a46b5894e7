package dev.sidedesk.base.os;

import static java.util.Objects.requireNonNull;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.Failure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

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
    // A stranger's checkout may name a program as its file system monitor.
    List<String> line =
        List.of(
            "git",
            "-c",
            "core.fsmonitor=false",
            "-c",
            "safe.directory=*",
            "-C",
            checkout.toString(),
            "check-ignore",
            "--quiet",
            "--",
            path.toString());
    int code;
    try {
      code = new Subprocess(line, System.getenv(), new byte[0]).await(Deadline.in(5)).code();
    } catch (Failure notInstalled) {
      code = -1;
    }
    return code == 0 || (code != 1 && !path.toString().matches("(?i).*\\.html?"));
  }
}
