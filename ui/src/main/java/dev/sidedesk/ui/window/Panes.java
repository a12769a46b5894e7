package dev.sidedesk.ui.window;

import static java.util.Objects.requireNonNull;

import dev.sidedesk.tab.Tab;
import dev.sidedesk.ui.look.Parts;
import dev.sidedesk.ui.window.panel.TabBody;
import dev.sidedesk.ui.window.panel.TabPanel;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;

/** The split panes that show a {@link TabLayout}, and the tabs' panels in them. */
final class Panes {
  private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");

  private final SplitPane root = new SplitPane();
  private final Function<Tab, TabPanel> newPanel;
  private final Map<Tab, TabPanel> panels = new HashMap<>();
  private final Set<TabPanel> attached = new HashSet<>();
  private List<List<StackPane>> slots = List.of();
  private TabLayout.Dividers placed = TabLayout.Dividers.EVEN;

  /** {@code onDragged} gets the dividers once the person has moved one. */
  Panes(Function<Tab, TabPanel> newPanel, Consumer<TabLayout.Dividers> onDragged) {
    this.newPanel = newPanel;
    root.addEventFilter(
        MouseEvent.MOUSE_RELEASED,
        event -> {
          if (!(event.getTarget() instanceof Node hit)
              || Stream.of(hit, hit.getParent())
                  .noneMatch(
                      each -> each != null && each.getStyleClass().contains("split-pane-divider")))
            return;
          placed = new TabLayout.Dividers(positions(List.of(root)), positions(splitColumns()));
          onDragged.accept(placed);
        });
  }

  private List<SplitPane> splitColumns() {
    return root.getItems().stream()
        .filter(SplitPane.class::isInstance)
        .map(SplitPane.class::cast)
        .toList();
  }

  private static List<Double> positions(List<SplitPane> splits) {
    return splits.stream()
        .flatMap(split -> split.getDividers().stream())
        .map(SplitPane.Divider::getPosition)
        .toList();
  }

  private static void place(List<SplitPane> splits, List<Double> positions) {
    boolean fit = positions(splits).size() == positions.size();
    Iterator<Double> next = positions.iterator();
    for (SplitPane split : splits) {
      int parts = split.getItems().size();
      split.setDividerPositions(
          IntStream.range(1, parts)
              .mapToDouble(i -> fit ? Math.clamp(next.next(), 0.05, 0.95) : (double) i / parts)
              .toArray());
    }
  }

  Node node() {
    return root;
  }

  /** The body of a tab that is shown now. */
  Optional<TabBody> body(Tab tab) {
    return Optional.ofNullable(panels.get(tab)).filter(attached::contains).map(TabPanel::body);
  }

  /**
   * Shows a layout, stops all other panels drawing, and drops those whose tabs are not {@code
   * open}.
   */
  void show(TabLayout layout, List<Tab> open) {
    List<List<Tab>> columns = layout.columns();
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
    arrange(columns, layout.dividers());
    for (Tab tab : layout.tabs())
      requireNonNull(panels.get(tab))
          .pseudoClassStateChanged(
              CURRENT, wanted.size() > 1 && layout.current().equals(Optional.of(tab)));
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
  private void arrange(List<List<Tab>> wanted, TabLayout.Dividers dividers) {
    Node focused = root.getScene() == null ? null : root.getScene().getFocusOwner();
    boolean reshaped =
        !wanted.stream().map(List::size).toList().equals(slots.stream().map(List::size).toList());
    if (reshaped) {

      slots.forEach(column -> column.forEach(slot -> slot.getChildren().clear()));
      slots =
          wanted.stream()
              .map(column -> column.stream().map(_ -> new StackPane()).toList())
              .toList();
      root.getItems().setAll(slots.stream().map(Panes::column).toList());
    }
    if (reshaped || !dividers.equals(placed)) {
      placed = dividers;
      place(List.of(root), dividers.widths());
      place(splitColumns(), dividers.heights());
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

    return split;
  }
}
