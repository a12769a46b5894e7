package dev.sidedesk.base.os;

import java.nio.file.Files;
import java.nio.file.Path;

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
}
