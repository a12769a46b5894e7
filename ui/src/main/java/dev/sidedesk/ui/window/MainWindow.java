package dev.sidedesk.ui.window;

import static dev.sidedesk.ui.look.Parts.icon;
import static dev.sidedesk.ui.look.Parts.iconic;
import static dev.sidedesk.ui.look.Parts.paragraph;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.styled;
import static dev.sidedesk.ui.look.Parts.withItems;

import atlantafx.base.theme.PrimerLight;
import dev.sidedesk.base.Point;
import dev.sidedesk.desk.Desk;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.record.history.StepRecord;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.ui.look.Look;
import dev.sidedesk.ui.window.command.Sheets;
import dev.sidedesk.ui.window.command.WindowActions;
import dev.sidedesk.ui.window.panel.TabBody;
import dev.sidedesk.ui.window.panel.TabPanel;
import dev.sidedesk.ui.window.review.ReviewView;
import dev.sidedesk.ui.window.sheet.Inbox;
import dev.sidedesk.ui.window.sidebar.ActivityList;
import dev.sidedesk.ui.window.sidebar.CommentList;
import dev.sidedesk.ui.window.sidebar.Rail;
import dev.sidedesk.ui.window.sidebar.Sidebar;
import java.util.List;
import java.util.Optional;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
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
 * The window's content: it lays out the sidebar, the panes and the lists, and updates them from the
 * {@link Selection}. FX thread only.
 */
final class MainWindow {
  private final Desk desk;
  private final Placement placement;
  private final Rail rail;
  private final StackPane root = new StackPane();
  private final Selection<Owner> selection;
  private final Navigator navigator;
  private final Sidebar sidebar;
  private final ActivityList activity = new ActivityList();
  private final CommentList comments;
  private final Label memoryWords = paragraph("");
  private final HBox memory = row("notice", new FontIcon(Feather.ALERT_TRIANGLE), memoryWords);
  private final Panes panes;
  private final Welcome welcome;
  private final ReviewView review;

  /** The project whose review is shown in place of its tabs. */
  private @Nullable Owner reviewed;

  private boolean visible;
  private boolean showsActivity = true;
  private boolean showsComments;

  MainWindow(Desk desk, Placement placement, Runnable shrink, Runnable quit) {
    this.desk = desk;
    WindowActions actions = new WindowActions(desk, new Sheets(root));
    selection = new Selection<>(actions::ownerOf, owner -> owner.view().isKept(), TabLayout::of);
    desk.owners().all().stream()
        .filter(owner -> owner.view().isShown())
        .findFirst()
        .ifPresent(selection::showProject);
    this.placement = placement;
    navigator = new Navigator(this, selection, actions, quit);
    panes =
        new Panes(
            tab -> new TabPanel(tab, actions.ownerOf(tab), navigator),
            dividers -> {
              selection.layout().setDividers(dividers);
              saveLayout();
            });
    rail = new Rail(navigator);
    comments = new CommentList(navigator);
    welcome = new Welcome(navigator);
    review = new ReviewView(actions, navigator::closeReview);
    ToggleButton pin = iconic(new ToggleButton(), Feather.ANCHOR, "Keep the window open");
    pin.setSelected(placement.isPinned());
    pin.setOnAction(_ -> placement.setPinned(pin.isSelected()));
    MenuButton menu =
        withItems(
            iconic(new MenuButton(), Feather.MENU, "Menu"),
            new WindowMenus(navigator, desk.owners())::items);
    sidebar =
        new Sidebar(
            navigator, pin, icon(Feather.MINIMIZE_2, "Shrink to the preview", shrink), menu);
    sidebar.getChildren().add(sidebar.getChildren().size() - 1, activity);
    // JavaFX drops a style sheet that no node in a scene has, and would read a WebView's anew at
    // each switch to a page.
    Pane holdsStyle = new Pane();
    holdsStyle.getStylesheets().add(new PrimerLight().getUserAgentStylesheetBSS());
    shown(holdsStyle, false);
    // The memory notice comes and goes unasked, and at the top would move a tab under the pointer.
    BorderPane middle =
        new BorderPane(
            new StackPane(holdsStyle, panes.node(), welcome, review), null, comments, memory, null);
    root.getChildren().add(new BorderPane(middle, null, null, null, new HBox(sidebar, rail)));
    styled(root, "main");
    Look.dress(root);
    root.addEventFilter(KeyEvent.ANY, navigator.shortcuts()::onKey);
  }

  Parent root() {
    return root;
  }

  Navigator navigator() {
    return navigator;
  }

  /** The body of a tab that is shown now. */
  Optional<TabBody> body(Tab tab) {
    return panes.body(tab);
  }

  void toggleSidebar() {
    placement.setSidebarHidden(!placement.isSidebarHidden());
    if (sidebar.isFocusWithin() || rail.isFocusWithin()) navigator.focusCurrent();
  }

  private void saveLayout() {
    Optional<Owner> shown = selection.layoutOwner();
    shown.ifPresent(owner -> owner.view().setLayout(selection.layout().saved(owner)));
    desk.owners().all().forEach(owner -> owner.view().setShown(shown.equals(Optional.of(owner))));
  }

  void focusSidebar() {
    placement.setSidebarHidden(false);
    refresh();
    sidebar.focus(selection.current().orElse(null));
  }

  void setReviewed(@Nullable Owner owner) {
    reviewed = owner;
  }

  boolean isReviewing() {
    return reviewed != null;
  }

  void toggleActivity() {
    showsActivity = !showsActivity;
  }

  void toggleComments() {
    showsComments = !showsComments;
  }

  void showComments() {
    showsComments = true;
  }

  void setVisible(boolean now) {
    visible = now;
    refresh();
  }

  /**
   * Updates every part from the desk. It never moves the focus, also when an agent's first tab
   * fills the window.
   */
  void refresh() {
    List<Tab> all = navigator.actions().allTabs();
    selection.update(desk.owners().all(), all, visible);
    for (Tab tab : all)
      if (tab instanceof PageTab page && page.person().takeWantsFront()) selection.show(tab);
    if (selection.project().filter(shown -> !shown.equals(reviewed)).isPresent()) reviewed = null;
    panes.show(visible && reviewed == null ? selection.layout() : new TabLayout(), all);
    review.refresh(visible ? reviewed : null);
    if (!visible) return;
    saveLayout();
    List<Tab> chosen = reviewed == null ? selection.tabs() : List.of();
    Owner owner = selection.project().orElse(null);
    if (root.getScene().getWindow().isFocused()) chosen.forEach(Tab::noteLookedAt);
    if (owner != null && !owner.activity().unreviewed().isEmpty()) review.warmUp(owner);
    welcome.setVisible(chosen.isEmpty() && reviewed == null);
    if (welcome.isVisible()) welcome.refresh(owner);
    memoryWords.setText(desk.memoryWarning());
    shown(memory, !desk.memoryWarning().isEmpty());
    int waiting = Inbox.items(desk.owners()).size();
    shown(sidebar, !placement.isSidebarHidden());
    shown(rail, placement.isSidebarHidden());
    rail.refresh(waiting);
    sidebar.refresh(
        desk.owners().all(), chosen, selection.current().orElse(null), reviewed, waiting);
    shown(
        activity,
        showsActivity && owner != null && reviewed == null && owner.activity().size() > 0);
    shown(comments, showsComments && owner != null);
    if (owner != null) activity.refresh(owner);
    if (owner != null && showsComments) comments.refresh(owner);
  }

  /** Refreshes and lays out at once, so that a new panel can take the focus. */
  void refreshNow() {
    refresh();
    panes.applyCss();
    root.layout();
  }

  /** Shows where an agent's step landed, if its tab is shown. */
  void flash(Owner owner, StepRecord step) {
    if (step.where() instanceof Point where)
      owner.find(step.tab()).flatMap(panes::body).ifPresent(body -> body.flash(where));
  }
}
