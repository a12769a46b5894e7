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
import dev.sidedesk.ui.look.Look;
import dev.sidedesk.ui.window.command.Shortcut;
import dev.sidedesk.ui.window.command.WindowCommands;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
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
  private final WindowCommands window;
  private final VBox list = styled(new VBox(), "projects");
  private final Map<Owner, ProjectRow> projects = new HashMap<>();
  private final Map<Tab, TabRow> rows = new HashMap<>();

  public Sidebar(WindowCommands window, Node... tools) {
    this.window = window;
    ImageView mark = new ImageView(Look.icon(40));
    mark.setFitWidth(20);
    mark.setFitHeight(20);
    HBox brand = row("brand", mark, label("Sidedesk", "strong"), spring());
    brand.getChildren().addAll(tools);
    Button open =
        button("Open folder", () -> window.perform(Shortcut.OPEN_FOLDER), "tool", "muted");
    open.setGraphic(new FontIcon(Feather.FOLDER_PLUS));
    HBox foot =
        row(
            "foot",
            open,
            spring(),
            icon(Feather.COMMAND, Shortcut.PALETTE.tip(), () -> window.perform(Shortcut.PALETTE)),
            icon(
                Feather.SETTINGS,
                Shortcut.SETTINGS.tip(),
                () -> window.perform(Shortcut.SETTINGS)));
    styled(this, "sidebar").getChildren().addAll(brand, scrolling(list), foot);
  }

  public void refresh(List<Owner> owners, List<Tab> chosen) {
    List<Node> wanted = new ArrayList<>();
    rows.keySet().removeIf(Tab::isClosed);
    projects.keySet().retainAll(owners);
    for (Owner owner : owners) {
      if (owner.tabs().isEmpty() && owner.control() == Control.OPEN && !owner.view().isKept())
        continue;
      wanted.add(projects.computeIfAbsent(owner, _ -> new ProjectRow(owner, window)).refreshed());
      for (Tab tab : owner.view().isFolded() ? List.<Tab>of() : owner.tabs())
        wanted.add(
            rows.computeIfAbsent(tab, _ -> new TabRow(tab, owner, window, list.widthProperty()))
                .refreshed(chosen.contains(tab)));
    }
    if (!list.getChildren().equals(wanted)) list.getChildren().setAll(wanted);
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
