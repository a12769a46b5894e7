package dev.sidedesk.ui.window;

import dev.sidedesk.tab.Tab;
import dev.sidedesk.tab.TabOwner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which project and tabs the window shows, and which of those tabs is current, that is, the target
 * of shortcuts. It holds no node.
 *
 * @param <P> the type of a project
 */
final class Selection<P extends TabOwner> {
  private final Function<Tab, P> projectOf;
  private final Predicate<P> isKept;
  private final TabLayout layout = new TabLayout();

  /** The current tab. Once it is closed, it still says which project to stay in. */
  private @Nullable Tab current;

  /** The project that is shown while no tab is. */
  private @Nullable P emptyProject;

  /** {@code isKept} says whether a project stays open when it has no tab. */
  Selection(Function<Tab, P> projectOf, Predicate<P> isKept) {
    this.projectOf = projectOf;
    this.isKept = isKept;
  }

  List<List<Tab>> columns() {
    return layout.columns();
  }

  List<Tab> tabs() {
    return layout.tabs();
  }

  Optional<Tab> current() {
    return Optional.ofNullable(current).filter(tabs()::contains);
  }

  Optional<P> project() {
    return current().map(projectOf).or(() -> Optional.ofNullable(emptyProject));
  }

  void setCurrent(Tab tab) {
    current = tab;
  }

  /** Shows a tab in the current one's pane, and makes it current. */
  void show(Tab tab) {
    layout.replace(current, tab);
    current = tab;
    emptyProject = null;
  }

  /** Shows a tab in a new pane beside the current one, which stays current. */
  void split(Tab tab, boolean below) {
    layout.add(tab, current, below);
  }

  /** Closes every pane but the current tab's. */
  void unsplit() {
    layout.retain(current().stream().toList());
  }

  /** Leaves the shown tabs for a project. The next {@link #update} picks its tab. */
  void showProject(P project) {
    layout.retain(List.of());
    emptyProject = project;
  }

  /**
   * Drops the tabs that are not among {@code all}. With {@code fill}, an empty window then gets a
   * tab or a project.
   */
  void update(List<P> projects, List<Tab> all, boolean fill) {
    layout.retain(all);
    if (fill && tabs().isEmpty()) fill(projects, all);
    if (!tabs().isEmpty()) show(current().orElse(tabs().getFirst()));
  }

  /** Stays in the last project if that has a tab or is kept, and else takes the first that does. */
  private void fill(List<P> projects, List<Tab> all) {
    P last =
        emptyProject != null ? emptyProject : current != null ? projectOf.apply(current) : null;
    List<Tab> own = last == null ? List.of() : last.tabs().stream().filter(all::contains).toList();
    if (!own.isEmpty()) show(own.getLast());
    else if (last != null && isKept.test(last)) emptyProject = last;
    else if (!all.isEmpty()) show(all.getFirst());
    else emptyProject = projects.stream().filter(isKept).findFirst().orElse(null);
  }

  /**
   * The tabs in the order that Next goes through them: from the one after the current tab, round to
   * it.
   */
  List<Tab> cycle(List<Tab> all) {
    List<Tab> rotated = new ArrayList<>(all);
    Collections.rotate(rotated, -current().map(all::indexOf).orElse(-1) - 1);
    return rotated;
  }
}
