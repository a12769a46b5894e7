package dev.sidedesk.ui.window;

import static java.util.Objects.requireNonNull;

import dev.sidedesk.tab.Tab;
import dev.sidedesk.ui.look.Parts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** The tabs that the window shows, in columns that may each be split again. */
final class Panes {
  private final SplitPane root = new SplitPane();
  private final List<List<Tab>> columns = new ArrayList<>();
  private List<List<StackPane>> slots = List.of();

  Node node() {
    return root;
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

  /**
   * Brings the nodes into line. Panels that are not shown stay in their slot, hidden, since styling
   * one anew is most of a switch's time.
   */
  void build(Map<Tab, ? extends Node> panels, boolean visible) {
    List<List<Tab>> wanted = visible ? columns : List.of();
    Node focused = root.getScene() == null ? null : root.getScene().getFocusOwner();
    boolean reshaped =
        !wanted.stream().map(List::size).toList().equals(slots.stream().map(List::size).toList());
    if (reshaped) {
      double[] dividers =
          wanted.size() == slots.size() ? root.getDividerPositions() : evenly(wanted.size());
      slots.forEach(column -> column.forEach(slot -> slot.getChildren().clear()));
      slots =
          wanted.stream()
              .map(column -> column.stream().map(_ -> new StackPane()).toList())
              .toList();
      root.getItems().setAll(slots.stream().map(Panes::column).toList());
      root.setDividerPositions(dividers);
    }
    for (int x = 0; x < slots.size(); x++)
      for (int y = 0; y < slots.get(x).size(); y++) {
        List<Node> held = slots.get(x).get(y).getChildren();
        Node panel = requireNonNull(panels.get(wanted.get(x).get(y)));
        held.retainAll(panels.values());
        if (!held.contains(panel)) held.add(panel);
        held.forEach(each -> Parts.shown(each, each.equals(panel)));
      }
    if (!reshaped) return;
    root.applyCss();
    if (focused != null && focused.getScene() != null) focused.requestFocus();
  }

  private static Node column(List<StackPane> panels) {
    if (panels.size() == 1) return panels.getFirst();
    SplitPane split = new SplitPane(panels.toArray(Node[]::new));
    split.setOrientation(Orientation.VERTICAL);
    split.setDividerPositions(evenly(panels.size()));
    return split;
  }

  private static double[] evenly(int parts) {
    return IntStream.range(1, parts).mapToDouble(i -> (double) i / parts).toArray();
  }
}
