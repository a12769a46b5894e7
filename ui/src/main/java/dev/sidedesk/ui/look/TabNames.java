package dev.sidedesk.ui.look;

import dev.sidedesk.tab.Tab;
import dev.sidedesk.terminal.Occupant;
import dev.sidedesk.terminal.TerminalTab;
import java.nio.file.Path;

/** The name by which the person knows a tab, wherever the window lists it. */
public final class TabNames {
  private TabNames() {}

  /**
   * A terminal is named for its program, or for its shell and folder. Those of a project that would
   * read the same are numbered.
   */
  public static String of(Tab tab) {
    String name = plain(tab);
    if (!(tab instanceof TerminalTab) || !tab.name().isEmpty()) return name;
    long before =
        tab.owner().tabs().stream()
            .takeWhile(other -> !other.equals(tab))
            .filter(other -> other instanceof TerminalTab && plain(other).equals(name))
            .count();
    return before == 0 ? name : name + " " + (before + 1);
  }

  private static String plain(Tab tab) {
    if (!(tab instanceof TerminalTab terminal)
        || !tab.name().isEmpty()
        || !tab.title().equals(tab.detail())) return tab.title();
    Occupant occupant = terminal.occupant();
    if (!occupant.program().isEmpty()) return occupant.program();
    return terminal.isShell()
            && !occupant.folder().equals(tab.owner().root())
            && occupant.folder().getFileName() instanceof Path folder
        ? tab.title() + " in " + folder
        : tab.title();
  }
}
