package dev.sidedesk.app.terminal;

import java.util.List;

/** The shells that tests run in. */
final class Shells {
  private Shells() {}

  /** {@code -Dshells=} names others, by path, such as a bash 3.2. */
  static List<String> all() {
    return List.of(System.getProperty("shells", "bash,zsh,fish").split(","));
  }

  static String kind(String shell) {
    return shell.substring(shell.lastIndexOf('/') + 1);
  }
}
