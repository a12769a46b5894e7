package dev.sidedesk.ui.window.panel;

import static dev.sidedesk.ui.look.Parts.*;
import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.clip;
import static dev.sidedesk.ui.look.Parts.icon;
import static dev.sidedesk.ui.look.Parts.iconic;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.styled;
import static dev.sidedesk.ui.look.Parts.withItems;
import static java.util.Objects.requireNonNull;

import dev.sidedesk.base.Point;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.ui.look.Wording;
import dev.sidedesk.ui.window.command.Shortcut;
import dev.sidedesk.ui.window.command.WindowActions;
import dev.sidedesk.ui.window.command.WindowCommands;
import dev.sidedesk.ui.window.sheet.FlowSheet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * A page in the window: it puts the address bar, the page, its notices, comments, search and drawer
 * together.
 */
final class PageBody implements TabBody {
  private final PageTab tab;

  private final WindowActions actions;
  private final AddressBar address;
  private final PageHost host;
  private final PageComments comments;
  private final PageNotices notices;
  private final PageSearch search;
  private final MenuButton engineName = named(styled(new MenuButton(), "tool", "engine"), "Engine");
  private final MenuButton sizes = iconic(new MenuButton(), Feather.SMARTPHONE, "Page size");
  private final Button zoomLevel =
      button("", () -> perform(Shortcut.ZOOM_RESET), "tool", "small-text");
  private final Button flows;
  private final SplitPane withDrawer;
  private final VBox content;
  private @Nullable PageDrawer drawer;
  private boolean loadAsked;
  private boolean attached;

  PageBody(PageTab tab, Owner owner, WindowCommands window) {
    this.tab = tab;

    actions = window.actions();
    PageMenus menus = new PageMenus(tab, owner, window);
    address = new AddressBar(tab, owner, actions, this::focus);
    comments = new PageComments(tab, owner, this::focus);
    host = new PageHost(tab, menus, this::resized, comments::pageDrawn);
    notices = new PageNotices(tab, owner, window);
    search = new PageSearch(tab, host::expectChange, this::focus);
    flows =
        icon(Feather.REPEAT, Shortcut.FLOWS.tip(), () -> new FlowSheet(actions, owner, tab).show());
    withItems(engineName, menus::engine).setMinWidth(Region.USE_PREF_SIZE);
    sizes.getItems().setAll(menus.sizes(host::fit));
    StackPane stack = new StackPane(host.frame(), notices.cover(), notices.progress(), comments);
    clip(stack);
    withDrawer = new SplitPane(stack);
    withDrawer.setOrientation(Orientation.VERTICAL);
    VBox.setVgrow(withDrawer, Priority.ALWAYS);
    content = new VBox(search.bar(), notices.bar(), withDrawer);
  }

  @Override
  public List<Node> tools() {
    List<Node> tools = new ArrayList<>(address.tools());
    tools.addAll(
        List.of(
            zoomLevel,
            engineName,
            sizes,
            flows,
            icon(Feather.CODE, Shortcut.DRAWER.tip(), this::toggleDrawer)));
    return tools;
  }

  @Override
  public Node content() {
    return content;
  }

  private void resized() {
    // In a narrow pane the address matters more.
    boolean narrow = host.frame().getWidth() > 0 && host.frame().getWidth() <= 520;
    address.setNarrow(narrow);
    Stream.of(engineName, sizes, flows).forEach(tool -> shown(tool, !narrow));
    zoomLevel.setText(Math.round(host.zoom() * 100) + "%");
    shown(named(zoomLevel, "Zoom " + zoomLevel.getText()), host.zoom() != 1);
    sizes.setText(tab.fixedSize().map(size -> Wording.scaled(size, host.scale())).orElse(""));
    if (attached) comments.refresh();
  }

  private void inspect() {
    comments.pickElement(subject -> {
      if (drawer == null) toggleDrawer();
      requireNonNull(drawer).inspect(subject);
    });
  }

  private void toggleDrawer() {
    if (drawer != null) drawer.setFollowing(false);
    withDrawer.getItems().remove(drawer);
    drawer = drawer == null ? new PageDrawer(tab, this::inspect, this::toggleDrawer) : null;
    if (drawer == null) return;
    withDrawer.getItems().add(drawer);
    withDrawer.setDividerPositions(0.65);
    drawer.setFollowing(true);
  }

  @Override
  public void setAttached(boolean now) {
    attached = now;
    tab.person().setDialogs(now ? actions.sheets()::answerPage : null);
    host.setAttached(now);
    if (drawer != null) drawer.setFollowing(now);
    if (now) refresh();
    else notices.stopWatching();
  }

  @Override
  public void refresh() {
    if (tab.isClosed()) return;
    host.refresh();
    comments.setPage(host.page().orElse(null));
    engineName.setText(tab.engineName());
    notices.refresh(host.absence(), attached);
    comments.setVisible(tab.person().loadFailure().isEmpty());
    address.refresh();
    if (host.page().isEmpty() && attached && !loadAsked && tab.view().mayLoadUnasked())
      address.reload();
    loadAsked |= attached;
  }

  @Override
  public void focus() {
    host.page()
        .filter(_ -> !tab.neverLoaded() || !address.isEmpty())
        .ifPresentOrElse(Node::requestFocus, address::focus);
  }

  @Override
  public void comment() {
    comments.togglePicking();
  }

  @Override
  public void showComment(Comment comment) {
    actions.inBackground(() -> comments.reveal(comment));
  }

  @Override
  public boolean perform(Shortcut shortcut) {
    switch (shortcut) {
      case ADDRESS -> address.focus();
      case RELOAD -> address.reload();
      case BACK -> address.go(-1);
      case FORWARD -> address.go(1);
      case FIND -> search.bar().open();
      case INSPECT -> inspect();
      case DRAWER -> toggleDrawer();
      case ZOOM_IN -> host.zoomBy(1);
      case ZOOM_OUT -> host.zoomBy(-1);
      case ZOOM_RESET -> host.zoomBy(0);
      default -> {
        return false;
      }
    }
    return true;
  }

  @Override
  public void flash(Point where) {
    host.frame().flash(where);
  }
}
