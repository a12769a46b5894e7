package dev.sidedesk.ui.window;

import static dev.sidedesk.ui.look.Parts.icon;
import static dev.sidedesk.ui.look.Parts.iconic;
import static dev.sidedesk.ui.look.Parts.item;
import static dev.sidedesk.ui.look.Parts.paragraph;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.styled;
import static dev.sidedesk.ui.look.Parts.withItems;

import atlantafx.base.theme.PrimerLight;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.call.OpenRequest;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.desk.Desk;
import dev.sidedesk.desk.owner.Control;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.desktop.DesktopTab;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.record.history.StepRecord;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.terminal.TerminalTab;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.look.Look;
import dev.sidedesk.ui.look.Wording;
import dev.sidedesk.ui.mirror.MirrorView;
import dev.sidedesk.ui.terminal.TerminalView;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * The window's content. Only the person, and {@code show}, change which tabs it shows. FX thread
 * only.
 */
final class MainWindow {
  private final Desk desk;
  private final Runnable quit;
  private final StackPane root = new StackPane();
  private final Sheets sheets = new Sheets(root);
  private final WindowActions actions;
  private final Sidebar sidebar;
  private final ActivityList activity = new ActivityList();
  private final CommentList comments = new CommentList(this);
  private final Label memoryWords = paragraph("");
  private final HBox memory = row("notice", new FontIcon(Feather.ALERT_TRIANGLE), memoryWords);
  private final Panes panes = new Panes();
  private final Welcome welcome;
  private final Map<Tab, TabPanel> panels = new HashMap<>();
  private final Set<TabPanel> attached = new HashSet<>();
  private @Nullable Tab current;

  /** The project that the person turned to while it had no tab. */
  private @Nullable Owner emptyProject;

  private Deadline typing = Deadline.in(0);
  private boolean visible;
  private boolean showsActivity = true;
  private boolean showsComments;
  private boolean swallowsTyped;

  MainWindow(Desk desk, Placement placement, Runnable shrink, Runnable quit) {
    this.desk = desk;
    this.quit = quit;
    actions = new WindowActions(desk, sheets);
    welcome = new Welcome(this);
    ToggleButton pin = iconic(new ToggleButton(), Feather.ANCHOR, "Keep the window open");
    pin.setSelected(placement.isPinned());
    pin.setOnAction(_ -> placement.setPinned(pin.isSelected()));
    MenuButton menu = withItems(iconic(new MenuButton(), Feather.MENU, "Menu"), this::menuItems);
    sidebar =
        new Sidebar(this, pin, icon(Feather.MINIMIZE_2, "Shrink to the preview", shrink), menu);
    sidebar.getChildren().add(sidebar.getChildren().size() - 1, activity);
    // JavaFX drops a style sheet that no node in a scene has, and would read a WebView's anew at
    // each switch to a page.
    Pane holdsStyle = new Pane();
    holdsStyle.getStylesheets().add(new PrimerLight().getUserAgentStylesheetBSS());
    shown(holdsStyle, false);
    // The memory notice comes and goes unasked, and at the top would move a tab under the pointer.
    BorderPane middle =
        new BorderPane(
            new StackPane(holdsStyle, panes.node(), welcome), null, comments, memory, null);
    root.getChildren().add(styled(new BorderPane(middle, null, null, null, sidebar), "main"));
    Look.dress(root);
    root.addEventFilter(KeyEvent.ANY, this::onKey);
  }

  private List<MenuItem> menuItems() {
    Menu recent = new Menu("Open recent");
    desk.owners()
        .recent()
        .folders()
        .forEach(folder ->
            recent
                .getItems()
                .add(item(Wording.folder(folder, desk.owners().env()), () -> openProject(folder))));
    recent.setDisable(recent.getItems().isEmpty());
    List<MenuItem> items = new ArrayList<>();
    Stream.of(
            Shortcut.OPEN_FOLDER,
            Shortcut.NEW_PAGE,
            Shortcut.NEW_TERMINAL,
            Shortcut.COMMENTS,
            Shortcut.FLOWS,
            Shortcut.ACTIVITY,
            Shortcut.PALETTE,
            Shortcut.SETTINGS,
            Shortcut.QUIT)
        .forEach(each -> items.add(item(each.tip(), () -> perform(each))));
    items.add(1, recent);
    items.add(2, new SeparatorMenuItem());
    items.add(items.size() - 2, new SeparatorMenuItem());
    return items;
  }

  Parent root() {
    return root;
  }

  Sheets sheets() {
    return sheets;
  }

  WindowActions actions() {
    return actions;
  }

  /** The macOS menu bar's items. */
  MenuBar menuBar() {
    Menu menu = new Menu("Tabs");
    Stream.of(Shortcut.values())
        .forEach(each -> menu.getItems().add(item(each.tip(), () -> perform(each))));
    MenuBar bar = new MenuBar(menu);
    bar.setUseSystemMenuBar(true);
    return bar;
  }

  List<Tab> allTabs() {
    return desk.owners().all().stream().flatMap(owner -> owner.tabs().stream()).toList();
  }

  /** The project that the person is in. */
  Optional<Owner> project() {
    return current != null && panes.tabs().contains(current)
        ? Optional.of(actions.ownerOf(current))
        : Optional.ofNullable(emptyProject);
  }

  void setVisible(boolean now) {
    visible = now;
    refresh();
  }

  /**
   * Fills an empty window. An agent's first tab does so too, but the keyboard stays where it is.
   */
  private void fill(List<Tab> all) {
    Owner last =
        emptyProject != null ? emptyProject : current != null ? actions.ownerOf(current) : null;
    if (last != null && !last.tabs().isEmpty()) panes.replace(null, last.tabs().getLast());
    else if (last != null && last.view().isKept()) emptyProject = last;
    else if (!all.isEmpty()) panes.replace(null, all.getFirst());
    else
      emptyProject =
          desk.owners().all().stream()
              .filter(owner -> owner.view().isKept())
              .findFirst()
              .orElse(null);
  }

  void refresh() {
    List<Tab> all = allTabs();
    panes.retain(all);
    for (Tab tab : all) {
      if (!(tab instanceof PageTab page && page.person().takeWantsFront())) continue;
      panes.replace(current, tab);
      current = tab;
    }
    if (panes.tabs().isEmpty() && visible) fill(all);
    List<Tab> chosen = panes.tabs();
    if (!chosen.isEmpty()) emptyProject = null;
    if (!chosen.isEmpty() && !chosen.contains(current)) current = chosen.getFirst();
    List<TabPanel> wanted =
        !visible
            ? List.of()
            : chosen.stream()
                .map(tab ->
                    panels.computeIfAbsent(tab, _ -> new TabPanel(tab, actions.ownerOf(tab), this)))
                .toList();
    attached.stream()
        .filter(panel -> !wanted.contains(panel))
        .forEach(panel -> panel.body().setAttached(false));
    attached.retainAll(wanted);
    panels.keySet().retainAll(all);
    panes.build(panels, visible);
    if (!visible) return;
    if (root.getScene().getWindow().isFocused()) chosen.forEach(Tab::noteLookedAt);
    wanted.stream().filter(attached::add).forEach(panel -> panel.body().setAttached(true));
    wanted.forEach(TabPanel::refresh);
    welcome.setVisible(chosen.isEmpty());
    if (chosen.isEmpty()) welcome.refresh(emptyProject);
    memoryWords.setText(desk.memoryWarning());
    shown(memory, !desk.memoryWarning().isEmpty());
    sidebar.refresh(desk.owners().all(), chosen);
    Owner owner = project().orElse(null);
    shown(activity, showsActivity && owner != null && !owner.steps().byAgents().isEmpty());
    shown(comments, showsComments && owner != null);
    if (owner != null) activity.refresh(owner);
    if (owner != null && showsComments) comments.refresh(owner);
  }

  private void refreshNow() {
    refresh();
    // Not on the root, which would go through every row and every hidden panel.
    attached.forEach(Node::applyCss);
    root.layout();
  }

  /** Shows a tab in place of the one that the person last turned to. */
  void choose(Tab tab, boolean focus) {
    panes.replace(current, tab);
    current = tab;
    refreshNow();
    if (focus && panels.get(tab) instanceof TabPanel panel) panel.body().focus();
  }

  /** The same as the person's own choice, which also counts as looking at it. */
  void select(Tab tab) {
    tab.noteLookedAt();
    choose(tab, true);
  }

  void showProject(Owner owner) {
    owner.view().setFolded(false);
    if (project().filter(owner::equals).isPresent()) return;
    panes.retain(List.of());
    emptyProject = owner;
    refreshNow();
    if (current != null && panes.tabs().contains(current)) choose(current, true);
  }

  void openProject(Path folder) {
    actions.inBackground(() -> {
      Owner owner = desk.owners().openProject(folder);
      Fx.later(() -> showProject(owner));
    });
  }

  void showComments(Owner owner) {
    showsComments = true;
    showProject(owner);
    refresh();
  }

  /** Opens a comment's box in a tab. */
  void showComment(Tab tab, Comment comment) {
    select(tab);
    if (panels.get(tab) instanceof TabPanel panel) panel.body().showComment(comment);
  }

  void turnedTo(Tab tab) {
    current = tab;
  }

  boolean isBeingTypedIn() {
    return !typing.passed();
  }

  /** Shows a tab next to the person's, leaving the keyboard with theirs. */
  void showBeside(Tab tab) {
    if (!panes.tabs().contains(tab)) panes.retain(current == null ? List.of() : List.of(current));
    panes.add(tab, current, false);
    refreshNow();
  }

  void openBeside(Tab tab, boolean below) {
    panes.add(tab, current, below);
    select(tab);
  }

  /**
   * Leaves this tab alone in the window, or puts its project's newest tab of another kind beside
   * it.
   */
  void toggleSplit(Tab tab) {
    current = tab;
    if (panes.tabs().size() > 1) {
      panes.retain(List.of(tab));
      choose(tab, true);
      return;
    }
    tab.owner().tabs().reversed().stream()
        .filter(other -> !other.equals(tab))
        .min(Comparator.comparing(other -> other.kind() == tab.kind()))
        .ifPresentOrElse(other -> openBeside(other, false), () -> splitTerminal(tab, false));
  }

  private void splitTerminal(Tab tab, boolean below) {
    String folder =
        tab instanceof TerminalTab terminal ? terminal.occupant().folder().toString() : null;
    actions.open(
        actions.ownerOf(tab),
        OpenRequest.terminal(null, folder, Interaction.LOOK),
        opened -> openBeside(opened, below));
  }

  void open(Owner owner, Kind kind, @Nullable String url) {
    actions.open(
        owner,
        kind == Kind.BROWSER
            ? OpenRequest.page(null, Interaction.LOOK)
            : OpenRequest.terminal(null, null, Interaction.LOOK),
        tab -> {
          if (url != null && tab instanceof PageTab page) page.person().opens(url, owner.person());
          select(tab);
        });
  }

  void flash(Owner owner, StepRecord done) {
    if (done.where() instanceof Point where
        && owner.find(done.tab()).map(panels::get).orElse(null) instanceof TabPanel panel
        && attached.contains(panel)) panel.body().flash(where);
  }

  private void onKey(KeyEvent event) {
    if (event.getEventType() == KeyEvent.KEY_PRESSED) {
      typing = Deadline.in(1.5);
      swallowsTyped =
          !sheets.isOpen()
              && Shortcut.of(
                      event,
                      event.getTarget() instanceof TerminalView
                          || (event.getTarget() instanceof MirrorView
                              && current instanceof DesktopTab))
                  .filter(this::perform)
                  .isPresent();
    }
    if (swallowsTyped && event.getEventType() != KeyEvent.KEY_RELEASED) event.consume();
  }

  /** Carries out a shortcut, and says whether it applied. */
  boolean perform(Shortcut shortcut) {
    Tab tab = current != null && panes.tabs().contains(current) ? current : null;
    Supplier<Owner> owner =
        () ->
            project()
                .orElseGet(() -> desk.owners().get("Personal", Home.user(desk.owners().env())));
    switch (shortcut) {
      case OPEN_FOLDER ->
          Fx.later(
              () -> Desktop.chooseFolder(root.getScene().getWindow()).ifPresent(this::openProject));
      case NEW_PAGE -> open(owner.get(), Kind.BROWSER, null);
      case NEW_TERMINAL -> open(owner.get(), Kind.TERMINAL, null);
      case SIDEBAR -> sidebar.focus(tab);
      case ACTIVITY -> showsActivity = !showsActivity;
      case COMMENTS -> showsComments = !showsComments;
      case NEXT_MARKED -> {
        List<Tab> all = new ArrayList<>(allTabs());
        Collections.rotate(all, -all.indexOf(tab) - 1);
        all.stream()
            .filter(each -> !each.attention().isEmpty())
            .findFirst()
            .ifPresent(this::select);
      }
      case FLOWS ->
          new FlowSheet(actions, owner.get(), tab instanceof PageTab page ? page : null).show();
      case PALETTE -> new CommandPalette(this).show();
      case SETTINGS -> new SettingsPage(actions).show();
      case QUIT -> actions.quit(quit);
      default -> {
        return tab != null
            && panels.get(tab) instanceof TabPanel panel
            && performOn(shortcut, tab, panel);
      }
    }
    refresh();
    return true;
  }

  private boolean performOn(Shortcut shortcut, Tab tab, TabPanel panel) {
    List<Tab> all = allTabs();
    Owner owner = actions.ownerOf(tab);
    switch (shortcut) {
      case CLOSE -> actions.close(tab);
      case RENAME -> actions.rename(tab);
      case SPLIT -> toggleSplit(tab);
      case SPLIT_RIGHT, SPLIT_DOWN -> splitTerminal(tab, shortcut == Shortcut.SPLIT_DOWN);
      case COMMENT -> panel.body().comment();
      case PAUSE ->
          actions.control(owner, owner.control() == Control.OPEN ? Control.PAUSED : Control.OPEN);
      case NEXT, PREVIOUS -> {
        if (!all.isEmpty())
          select(
              all.get(
                  Math.floorMod(
                      all.indexOf(tab) + (shortcut == Shortcut.NEXT ? 1 : -1), all.size())));
      }
      default -> {
        return panel.body().perform(shortcut);
      }
    }
    return true;
  }
}
