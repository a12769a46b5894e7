package dev.sidedesk.ui.window;

import dev.sidedesk.tab.Tab;
import dev.sidedesk.tab.TabOwner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which project the window shows, and each project's layout. The current tab of the layout that is
 * shown is the target of shortcuts. It holds no node.
 *
 * @param <P> the type of a project
 */
final class Selection<P extends TabOwner> {
  private final Function<Tab, P> projectOf;
  private final Predicate<P> isKept;
  private final Function<P, TabLayout> savedLayout;
  private final Map<P, TabLayout> layouts = new HashMap<>();
  private @Nullable P shown;

  /**
   * {@code isKept} says whether a project stays open when it has no tab, and {@code savedLayout}
   * gives the layout that it starts with.
   */
  Selection(Function<Tab, P> projectOf, Predicate<P> isKept, Function<P, TabLayout> savedLayout) {
    this.projectOf = projectOf;
    this.isKept = isKept;
    this.savedLayout = savedLayout;
  }

  /** The layout that is shown. */
  TabLayout layout() {
    return shown == null ? new TabLayout() : layouts.computeIfAbsent(shown, savedLayout);
  }

  /** The project whose layout is shown. */
  Optional<P> layoutOwner() {
    return Optional.ofNullable(shown);
  }

  List<List<Tab>> columns() {
    return layout().columns();
  }

  List<Tab> tabs() {
    return layout().tabs();
  }

  Optional<Tab> current() {
    return layout().current();
  }

  /** The current tab's project, or the one that is shown without a tab. */
  Optional<P> project() {
    return current().map(projectOf).or(this::layoutOwner);
  }

  void setCurrent(Tab tab) {
    if (tabs().contains(tab)) layout().show(tab);
  }

  /**
   * Makes a tab current. One that is not shown comes with its project's layout, in that layout's
   * current pane.
   */
  void show(Tab tab) {
    if (!tabs().contains(tab)) shown = projectOf.apply(tab);
    layout().show(tab);
  }

  /** Shows a tab in a new pane beside the current one, which stays current. */
  void split(Tab tab, boolean below) {
    current().ifPresentOrElse(beside -> layout().add(tab, beside, below), () -> show(tab));
  }

  /** Closes every pane but the current tab's. */
  void unsplit() {
    layout().retain(current().stream().toList());
  }

  /** Shows a project's layout. If that is empty, the next {@link #update} picks its tab. */
  void showProject(P project) {
    shown = project;
  }

  /**
   * Drops the tabs that are not among {@code all}. With {@code fill}, an empty window then gets a
   * tab or a project.
   */
  void update(List<P> projects, List<Tab> all, boolean fill) {
    layouts.keySet().retainAll(projects);
    layouts.values().forEach(layout -> layout.retain(all));
    if (!fill || !tabs().isEmpty()) return;
    List<Tab> own =
        shown == null ? List.of() : shown.tabs().stream().filter(all::contains).toList();
    if (!own.isEmpty()) show(own.getLast());
    else if (shown == null || !isKept.test(shown)) leaveEmptyProject(projects, all);
  }

  private void leaveEmptyProject(List<P> projects, List<Tab> all) {
    shown =
        all.stream()
            .findFirst()
            .map(projectOf)
            .or(() -> projects.stream().filter(isKept).findFirst())
            .orElse(null);
    if (!all.isEmpty() && tabs().isEmpty()) show(all.getFirst());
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
