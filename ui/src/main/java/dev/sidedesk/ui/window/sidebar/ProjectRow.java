package dev.sidedesk.ui.window.sidebar;

import static dev.sidedesk.ui.look.Parts.icon;
import static dev.sidedesk.ui.look.Parts.iconic;
import static dev.sidedesk.ui.look.Parts.item;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.styled;
import static dev.sidedesk.ui.look.Parts.withItems;

import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.desk.owner.Control;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.ui.window.command.Shortcut;
import dev.sidedesk.ui.window.command.WindowActions;
import dev.sidedesk.ui.window.command.WindowCommands;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A project's heading in the sidebar. */
final class ProjectRow extends HBox {
  private final Owner owner;
  private final WindowCommands window;
  private final Label branch = label("", "muted", "small-text");
  private final Label state = label("", "badge", "held");
  private final Node marked;
  private final Button fold;
  private final Button comments;
  private final Button pause;

  ProjectRow(Owner owner, WindowCommands window) {
    this.owner = owner;
    this.window = window;
    Label name = label(owner.label(), "strong");
    Tooltip.install(name, new Tooltip(owner.name()));
    branch.setGraphic(new FontIcon(Feather.GIT_BRANCH));
    VBox words = new VBox(name, branch);
    words.setAlignment(Pos.CENTER_LEFT);
    words.setMinWidth(40);
    words.setOnMouseClicked(_ -> window.showProject(owner));
    setHgrow(words, Priority.ALWAYS);
    marked =
        named(styled(new FontIcon(Feather.BELL), "marked"), owner.label() + " needs attention");
    fold =
        icon(Feather.CHEVRON_DOWN, "Fold", () -> owner.view().setFolded(!owner.view().isFolded()));
    comments =
        icon(
            Feather.MESSAGE_SQUARE,
            "Comments in " + owner.label(),
            () -> window.showComments(owner));
    pause = icon(Feather.PAUSE, "Pause", () -> window.actions().togglePause(owner));
    MenuButton add = iconic(new MenuButton(), Feather.PLUS, "New tab in " + owner.label());
    add.getItems()
        .addAll(
            item(
                Shortcut.START_APP.title(),
                () -> {
                  window.showProject(owner);
                  window.startApp(owner);
                }),
            item("New page", () -> window.open(owner, Kind.BROWSER, null)),
            item("New terminal", () -> window.open(owner, Kind.TERMINAL, null)));
    MenuButton more =
        withItems(
            iconic(new MenuButton(), Feather.MORE_HORIZONTAL, "Control " + owner.label()),
            this::items);
    styled(this, "line", "project")
        .getChildren()
        .addAll(fold, words, marked, state, comments, pause, add, more);
  }

  private List<MenuItem> items() {
    WindowActions actions = window.actions();
    List<MenuItem> items =
        WindowActions.controlChoices(owner.control(), control -> actions.control(owner, control));
    Collections.addAll(
        items,
        new SeparatorMenuItem(),
        item("Review", () -> window.showReview(owner)),
        item("Comments", () -> window.showComments(owner)),
        item(
            "Flows…",
            () -> {
              window.showProject(owner);
              window.perform(Shortcut.FLOWS);
            }),
        new SeparatorMenuItem(),
        item("Close project", () -> actions.closeProject(owner)),
        item("Stop and close all tabs…", () -> actions.control(owner, Control.STOPPED)));
    return items;
  }

  private static void relabel(Button button, Feather icon, String name) {
    ((FontIcon) button.getGraphic()).setIconCode(icon);
    named(button, name).getTooltip().setText(name);
  }

  Node refreshed() {
    boolean open = owner.control() == Control.OPEN;
    boolean folded = owner.view().isFolded();
    Sidebar.badge(
        state, open ? "" : owner.control().name().toLowerCase(Locale.ROOT).replace('_', '-'));
    relabel(
        pause, open ? Feather.PAUSE : Feather.PLAY, (open ? "Pause " : "Resume ") + owner.label());
    relabel(
        fold,
        folded ? Feather.CHEVRON_RIGHT : Feather.CHEVRON_DOWN,
        (folded ? "Unfold " : "Fold ") + owner.label());
    branch.setText(owner.view().branch());
    shown(branch, !branch.getText().isEmpty());
    shown(marked, owner.tabs().stream().anyMatch(tab -> !tab.attention().isEmpty()));
    shown(comments, open && !owner.comments().open().isEmpty());
    return this;
  }
}
