package dev.sidedesk.ui.window;

import static dev.sidedesk.protocol.Kind.BROWSER;
import static dev.sidedesk.protocol.Kind.DESKTOP;
import static dev.sidedesk.protocol.Kind.TERMINAL;
import static dev.sidedesk.ui.look.Parts.*;

import dev.sidedesk.desk.Control;
import dev.sidedesk.desk.Owner;
import dev.sidedesk.protocol.Kind;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.ui.look.Look;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Circle;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * The projects and their tabs. Rows live as long as their tabs, so that a refresh keeps the focus
 * and any open menu.
 */
final class Sidebar extends VBox {
  private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");

  private final MainWindow window;
  private final VBox list = styled(new VBox(), "projects");
  private final Map<Owner, ProjectRow> projects = new HashMap<>();
  private final Map<Tab, TabRow> rows = new HashMap<>();

  Sidebar(MainWindow window, Node... tools) {
    this.window = window;
    ImageView mark = new ImageView(Look.icon(40));
    mark.setFitWidth(20);
    mark.setFitHeight(20);
    HBox brand = row("brand", mark, label("Sidedesk", "strong"), spring());
    brand.getChildren().addAll(tools);
    ScrollPane scroll = new ScrollPane(list);
    scroll.setFitToWidth(true);
    scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    setVgrow(scroll, Priority.ALWAYS);
    styled(this, "sidebar").getChildren().addAll(brand, scroll);
  }

  void refresh(List<Owner> owners, List<Tab> chosen) {
    List<Node> wanted = new ArrayList<>();
    rows.keySet().removeIf(Tab::isClosed);
    for (Owner owner : owners) {
      if (owner.tabs().isEmpty() && owner.control() == Control.OPEN) continue;
      wanted.add(projects.computeIfAbsent(owner, ProjectRow::new).refreshed());
      owner
          .tabs()
          .forEach(tab ->
              wanted.add(
                  rows.computeIfAbsent(tab, _ -> new TabRow(tab, owner))
                      .refreshed(chosen.contains(tab))));
    }
    if (!list.getChildren().equals(wanted)) list.getChildren().setAll(wanted);
  }

  void focus(@Nullable Tab tab) {
    (rows.get(tab) instanceof TabRow row ? row : lookup(".tool")).requestFocus();
  }

  private static void badge(Label label, String text) {
    label.setText(text);
    label.setMinWidth(Region.USE_PREF_SIZE);
    shown(label, !text.isEmpty());
  }

  private final class ProjectRow extends HBox {
    private final Owner owner;
    private final Label state = label("", "badge", "held");
    private final Button pause;

    ProjectRow(Owner owner) {
      this.owner = owner;
      Label name = label(owner.label(), "strong", "muted", "small-text");
      name.setTooltip(new Tooltip(owner.name()));
      pause =
          icon(
              Feather.PAUSE,
              "Pause",
              () ->
                  window.control(
                      owner, owner.control() == Control.OPEN ? Control.PAUSED : Control.OPEN));
      MenuButton add = iconic(new MenuButton(), Feather.PLUS, "New tab in " + owner.label());
      add.getItems()
          .addAll(
              item("New page", () -> window.open(owner, Kind.BROWSER, null)),
              item("New terminal", () -> window.open(owner, Kind.TERMINAL, null)));
      MenuButton more =
          iconic(new MenuButton(), Feather.MORE_HORIZONTAL, "Control " + owner.label());
      more.getItems()
          .addAll(
              item("Let agents work", () -> window.control(owner, Control.OPEN)),
              item("Read-only", () -> window.control(owner, Control.READ_ONLY)),
              item("Pause agents", () -> window.control(owner, Control.PAUSED)),
              new SeparatorMenuItem(),
              item("Stop and close all tabs…", () -> window.control(owner, Control.STOPPED)));
      styled(this, "line", "project").getChildren().addAll(name, spring(), state, pause, add, more);
    }

    Node refreshed() {
      boolean open = owner.control() == Control.OPEN;
      badge(state, open ? "" : owner.control().name().toLowerCase(Locale.ROOT).replace('_', '-'));
      ((FontIcon) pause.getGraphic()).setIconCode(open ? Feather.PAUSE : Feather.PLAY);
      named(pause, (open ? "Pause " : "Resume ") + owner.label())
          .getTooltip()
          .setText(pause.getAccessibleText());
      return this;
    }
  }

  private final class TabRow extends Button {
    private final Tab tab;
    private final Owner owner;
    private final Label title = new Label();
    private final Circle busy = styled(new Circle(3), "busy");
    private final Label errors = label("", "badge", "errors");
    private final Label unread = label("", "badge", "unread");
    private final Label exit = label("", "badge");

    TabRow(Tab tab, Owner owner) {
      this.tab = tab;
      this.owner = owner;
      Label id = label(tab.id(), "muted", "small-text");
      id.setMinWidth(Region.USE_PREF_SIZE);
      HBox content =
          row(
              "tab",
              styled(
                  new FontIcon(
                      switch (tab.kind()) {
                        case BROWSER -> Feather.GLOBE;
                        case TERMINAL -> Feather.TERMINAL;
                        case DESKTOP -> Feather.MONITOR;
                      }),
                  "kind"),
              title,
              spring(),
              busy,
              errors,
              unread,
              exit,
              id);
      content.prefWidthProperty().bind(list.widthProperty().subtract(32));
      styled(this, "tab-row").setGraphic(content);
      setOnAction(_ -> window.choose(tab, true));
      setContextMenu(
          new ContextMenu(
              item("Open beside", () -> window.openBeside(tab)),
              item("Rename…", this::rename),
              item("Close", () -> window.close(tab))));
      setOnMouseClicked(event -> {
        if (event.getButton() == MouseButton.MIDDLE) window.close(tab);
        else if (event.getClickCount() == 2) rename();
      });
      setOnKeyPressed(event -> {
        if (event.getCode() == KeyCode.F2) rename();
      });
    }

    private void rename() {
      window
          .sheets()
          .ask(
              "Rename " + tab.id(),
              "",
              tab.title(),
              "Rename",
              true,
              name -> {
                if (name != null) tab.rename(name);
              });
    }

    Node refreshed(boolean chosen) {
      long waiting =
          owner.comments().all().stream()
              .filter(comment -> comment.tab().equals(tab.id()) && comment.isUnread())
              .count();
      boolean asks = owner.questions().stream().anyMatch(question -> question.tab().equals(tab));
      title.setText(tab.title());
      shown(busy, tab.isBusy());
      badge(errors, tab.errors() == 0 ? "" : tab.errors() > 99 ? "99+" : "" + tab.errors());
      badge(unread, asks ? "asks" : waiting == 0 ? "" : "" + waiting);
      badge(exit, tab.exitCode().isPresent() ? "exit " + tab.exitCode().getAsInt() : "");
      pseudoClassStateChanged(CHOSEN, chosen);
      return named(
          this,
          owner.label()
              + " "
              + tab.id()
              + ": "
              + tab.title()
              + (tab.isBusy() ? ", busy" : "")
              + (tab.errors() > 0 ? ", " + Text.count(tab.errors(), "error") : "")
              + (waiting > 0 ? ", " + Text.count(waiting, "unread comment") : "")
              + (exit.isVisible() ? ", " + exit.getText() : ""));
    }
  }
}
