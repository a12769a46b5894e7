package dev.sidedesk.ui.window;

import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.desk.owner.ProjectView;
import dev.sidedesk.tab.Tab;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One project's panes: columns from left to right, each with tabs from top to bottom, and the
 * current tab among them.
 */
final class TabLayout {
  /**
   * Where the dividers are: between the columns, and within each column in turn. Those that do not
   * fit the panes are spread evenly.
   */
  record Dividers(List<Double> widths, List<Double> heights) {
    static final Dividers EVEN = new Dividers(List.of(), List.of());
  }

  private final List<List<Tab>> columns = new ArrayList<>();
  private @Nullable Tab current;
  private Dividers dividers = Dividers.EVEN;

  /** The layout that a project was left with, less the tabs that are gone. */
  static TabLayout of(Owner owner) {
    ProjectView.Layout saved = owner.view().layout();
    TabLayout layout = new TabLayout();
    for (List<String> column : saved.columns()) {
      Tab above = null;
      for (Tab tab : column.stream().map(owner::find).flatMap(Optional::stream).toList()) {
        layout.add(tab, above, true);
        above = tab;
      }
    }
    layout.current = owner.find(saved.current()).orElse(null);
    layout.dividers = new Dividers(saved.widths(), saved.heights());
    return layout;
  }

  /**
   * What is kept of it for a project. Another project's tab that was opened beside its own is not.
   */
  ProjectView.Layout saved(Owner owner) {
    Predicate<Tab> own = tab -> tab.owner().equals(owner);
    return new ProjectView.Layout(
        columns.stream()
            .map(column -> column.stream().filter(own).map(Tab::id).toList())
            .filter(ids -> !ids.isEmpty())
            .toList(),
        current().filter(own).map(Tab::id).orElse(""),
        dividers.widths(),
        dividers.heights());
  }

  List<List<Tab>> columns() {
    return columns.stream().map(List::copyOf).toList();
  }

  List<Tab> tabs() {
    return columns.stream().flatMap(List::stream).toList();
  }

  Optional<Tab> current() {
    return Optional.ofNullable(current)
        .filter(tabs()::contains)
        .or(() -> tabs().stream().findFirst());
  }

  Dividers dividers() {
    return dividers;
  }

  void setDividers(Dividers now) {
    dividers = now;
  }

  void retain(Collection<Tab> tabs) {
    columns.forEach(column -> column.retainAll(tabs));
    columns.removeIf(List::isEmpty);
  }

  private int columnOf(@Nullable Tab tab) {
    return IntStream.range(0, columns.size())
        .filter(i -> columns.get(i).contains(tab))
        .findFirst()
        .orElse(-1);
  }

  /** Makes a tab current. It takes the current one's pane, unless it is showing already. */
  void show(Tab tab) {
    if (columns.isEmpty()) add(tab, null, false);
    else if (!tabs().contains(tab)) {
      Tab old = current().orElseThrow();
      Collections.replaceAll(columns.get(columnOf(old)), old, tab);
    }
    current = tab;
  }

  /** Shows a tab to the right of another, or below it. */
  void add(Tab tab, @Nullable Tab beside, boolean below) {
    if (tabs().contains(tab)) return;
    int at = columnOf(beside);
    if (below && at >= 0) columns.get(at).add(columns.get(at).indexOf(beside) + 1, tab);
    else columns.add(at < 0 ? columns.size() : at + 1, new ArrayList<>(List.of(tab)));
  }
}
