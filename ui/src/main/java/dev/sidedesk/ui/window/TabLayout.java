package dev.sidedesk.ui.window;

import dev.sidedesk.tab.Tab;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The arrangement of the shown tabs: columns from left to right, each with tabs from top to bottom.
 */
final class TabLayout {
  private final List<List<Tab>> columns = new ArrayList<>();

  List<List<Tab>> columns() {
    return columns.stream().map(List::copyOf).toList();
  }

  List<Tab> tabs() {
    return columns.stream().flatMap(List::stream).toList();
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

  /** Shows a tab in another's place, unless it is showing already. */
  void replace(@Nullable Tab old, Tab tab) {
    if (tabs().contains(tab)) return;
    if (columns.isEmpty()) add(tab, null, false);
    else {
      List<Tab> column = columns.get(Math.max(0, columnOf(old)));
      column.set(Math.max(0, column.indexOf(old)), tab);
    }
  }

  /** Shows a tab to the right of another, or below it. */
  void add(Tab tab, @Nullable Tab beside, boolean below) {
    if (tabs().contains(tab)) return;
    int at = columnOf(beside);
    if (below && at >= 0) columns.get(at).add(columns.get(at).indexOf(beside) + 1, tab);
    else columns.add(at < 0 ? columns.size() : at + 1, new ArrayList<>(List.of(tab)));
  }
}
