package dev.sidedesk.ui.window.sidebar;

import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.icon;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.scrolling;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.spring;
import static dev.sidedesk.ui.look.Parts.styled;

import dev.sidedesk.desk.owner.Control;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.look.Look;
import dev.sidedesk.ui.window.command.Shortcut;
import dev.sidedesk.ui.window.command.WindowCommands;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * The projects and their tabs. Rows live as long as their tabs, so that a refresh keeps the focus
 * and any open menu.
 */
public final class Sidebar extends VBox {
  private static final PseudoClass WORKTREE = PseudoClass.getPseudoClass("worktree");

  private final WindowCommands window;
  private final VBox list = styled(new VBox(), "projects");
  private final Map<Owner, ProjectRow> projects = new HashMap<>();
  private final Map<Owner, ReviewRow> reviews = new HashMap<>();
  private final Map<Tab, TabRow> rows = new HashMap<>();
  private final Map<Path, Label> repositories = new HashMap<>();
  private final ScrollPane scroll = scrolling(list);
  private final InboxButton inbox;
  private @Nullable Tab revealed;

  public Sidebar(WindowCommands window, Node... tools) {
    this.window = window;
    inbox = new InboxButton(window);
    ImageView mark = new ImageView(Look.icon(40));
    mark.setFitWidth(20);
    mark.setFitHeight(20);
    HBox brand = row("brand", mark, label("Sidedesk", "strong"), spring());
    brand.getChildren().add(inbox);
    brand.getChildren().addAll(tools);
    Button open =
        button("Open folder", () -> window.perform(Shortcut.OPEN_FOLDER), "tool", "muted");
    open.setGraphic(new FontIcon(Feather.FOLDER_PLUS));
    HBox foot =
        row(
            "foot",
            open,
            spring(),
            icon(
                Feather.SIDEBAR, "Hide the sidebar", () -> window.perform(Shortcut.TOGGLE_SIDEBAR)),
            icon(Feather.COMMAND, Shortcut.PALETTE.tip(), () -> window.perform(Shortcut.PALETTE)),
            icon(
                Feather.SETTINGS,
                Shortcut.SETTINGS.tip(),
                () -> window.perform(Shortcut.SETTINGS)));
    styled(this, "sidebar").getChildren().addAll(brand, scroll, foot);
  }

  /**
   * {@code chosen} are the tabs that are shown, {@code reviewed} the project whose review is, and
   * {@code waiting} is the inbox's count.
   */
  public void refresh(
      List<Owner> owners,
      List<Tab> chosen,
      @Nullable Tab current,
      @Nullable Owner reviewed,
      int waiting) {
    inbox.setCount(waiting);
    rows.keySet().removeIf(Tab::isClosed);
    projects.keySet().retainAll(owners);
    reviews.keySet().retainAll(owners);
    Map<Path, List<Owner>> byRepository =
        owners.stream()
            .filter(owner ->
                !owner.tabs().isEmpty() || owner.control() != Control.OPEN || owner.view().isKept())
            .collect(
                Collectors.groupingBy(
                    owner -> owner.view().repository().orElse(owner.root()),
                    LinkedHashMap::new,
                    Collectors.toList()));
    repositories.keySet().retainAll(byRepository.keySet());
    List<Node> wanted = new ArrayList<>();
    byRepository.forEach((repository, group) -> {
      if (group.stream().allMatch(Sidebar::isWorktree))
        wanted.add(
            repositories.computeIfAbsent(
                repository,
                _ ->
                    label(
                        "Worktrees of " + repository.getFileName(),
                        "muted",
                        "small-text",
                        "repository")));
      group.stream()
          .sorted(Comparator.comparing(Sidebar::isWorktree))
          .forEach(owner -> wanted.addAll(rowsOf(owner, chosen, owner.equals(reviewed))));
    });
    if (!list.getChildren().equals(wanted)) list.getChildren().setAll(wanted);
    if (current == null || current.equals(revealed) || !isVisible()) return;
    revealed = current;
    if (rows.get(current) instanceof TabRow row) Fx.later(() -> reveal(row));
  }

  private static boolean isWorktree(Owner owner) {
    return owner.view().repository().isPresent();
  }

  private List<Node> rowsOf(Owner owner, List<Tab> chosen, boolean reviewed) {
    List<Node> own = new ArrayList<>();
    own.add(projects.computeIfAbsent(owner, _ -> new ProjectRow(owner, window)).refreshed());
    for (Tab tab : owner.view().isFolded() ? List.<Tab>of() : owner.tabs())
      own.add(
          rows.computeIfAbsent(tab, _ -> new TabRow(tab, owner, window, list.widthProperty()))
              .refreshed(chosen.contains(tab)));
    if (reviewed
        || (!owner.view().isFolded() && !(owner.tabs().isEmpty() && owner.activity().size() == 0)))
      own.add(
          reviews.computeIfAbsent(owner, _ -> new ReviewRow(owner, window)).refreshed(reviewed));
    own.getFirst().pseudoClassStateChanged(WORKTREE, isWorktree(owner));
    return own;
  }

  /** Scrolls as far as it takes to have a row in sight. */
  private void reveal(TabRow row) {
    if (row.getParent() == null) return;
    if (row.getHeight() == 0) applyCss();
    getScene().getRoot().layout();
    double seen = scroll.getViewportBounds().getHeight();
    double hidden = list.getHeight() - seen;
    if (hidden <= 0) return;
    double top =
        Math.max(scroll.getVvalue() * hidden, row.getLayoutY() + row.getHeight() + 8 - seen);
    scroll.setVvalue(Math.clamp(Math.min(top, row.getLayoutY() - 8) / hidden, 0, 1));
  }

  public void focus(@Nullable Tab tab) {
    (rows.get(tab) instanceof TabRow row && row.getScene() != null ? row : lookup(".tool"))
        .requestFocus();
  }

  static void badge(Label label, String text) {
    label.setText(text);
    label.setMinWidth(Region.USE_PREF_SIZE);
    shown(label, !text.isEmpty());
  }
}
