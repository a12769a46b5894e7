package dev.sidedesk.ui.window;

import static java.util.Objects.requireNonNull;

import dev.sidedesk.tab.Tab;
import dev.sidedesk.ui.look.Parts;
import dev.sidedesk.ui.window.panel.TabBody;
import dev.sidedesk.ui.window.panel.TabPanel;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.StackPane;

/** The split panes that show a {@link TabLayout}, and the tabs' panels in them. */
final class Panes {
  private final SplitPane root = new SplitPane();
  private final Function<Tab, TabPanel> newPanel;
  private final Map<Tab, TabPanel> panels = new HashMap<>();
  private final Set<TabPanel> attached = new HashSet<>();
  private List<List<StackPane>> slots = List.of();

  Panes(Function<Tab, TabPanel> newPanel) {
    this.newPanel = newPanel;
  }

  Node node() {
    return root;
  }

  /** The body of a tab that is shown now. */
  Optional<TabBody> body(Tab tab) {
    return Optional.ofNullable(panels.get(tab)).filter(attached::contains).map(TabPanel::body);
  }

  /**
   * Shows these columns, stops all other panels drawing, and drops those whose tabs are not {@code
   * open}.
   */
  void show(List<List<Tab>> columns, List<Tab> open) {
    List<TabPanel> wanted =
        columns.stream()
            .flatMap(List::stream)
            .map(tab -> panels.computeIfAbsent(tab, newPanel))
            .toList();
    attached.stream()
        .filter(panel -> !wanted.contains(panel))
        .forEach(panel -> panel.body().setAttached(false));
    attached.retainAll(wanted);
    panels.keySet().retainAll(open);
    arrange(columns);
    wanted.stream().filter(attached::add).forEach(panel -> panel.body().setAttached(true));
    wanted.forEach(TabPanel::refresh);
  }

  /**
   * Styles only the shown panels. On the root, that would go through every row and hidden panel.
   */
  void applyCss() {
    attached.forEach(Node::applyCss);
  }

  /**
   * Puts each panel in its slot. Panels that are not shown stay in their slot, hidden, since
   * styling one anew is most of a switch's time.
   */
  private void arrange(List<List<Tab>> wanted) {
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
