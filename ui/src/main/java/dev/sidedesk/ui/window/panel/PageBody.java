package dev.sidedesk.ui.window.panel;

import static dev.sidedesk.ui.look.Parts.*;
import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.clip;
import static dev.sidedesk.ui.look.Parts.field;
import static dev.sidedesk.ui.look.Parts.icon;
import static dev.sidedesk.ui.look.Parts.iconic;
import static dev.sidedesk.ui.look.Parts.item;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.styled;
import static dev.sidedesk.ui.look.Parts.withItems;

import dev.sidedesk.base.Box;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Size;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.page.chromium.RemotePage;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.ui.comment.CommentLayer;
import dev.sidedesk.ui.comment.Picker;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.fx.Ticker;
import dev.sidedesk.ui.mirror.ChromiumPerson;
import dev.sidedesk.ui.mirror.MirrorView;
import dev.sidedesk.ui.mirror.PageMenu;
import dev.sidedesk.ui.webview.EmbeddedPage;
import dev.sidedesk.ui.window.command.Shortcut;
import dev.sidedesk.ui.window.command.WindowCommands;
import dev.sidedesk.ui.window.sheet.FlowSheet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextField;
import javafx.scene.input.InputEvent;
import javafx.scene.input.InputMethodEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * A page in the window. It fills the panel, unless a size was set: then it keeps that size, and is
 * scaled down to fit.
 */
final class PageBody implements TabBody {
  private static final List<Double> ZOOMS =
      List.of(0.5, 0.67, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0);

  private final PageTab tab;
  private final Owner owner;
  private final WindowCommands window;
  private final TextField address = field("Address");
  private final Button back =
      icon(Feather.ARROW_LEFT, Shortcut.BACK.tip(), () -> perform(Shortcut.BACK));
  private final Button forward =
      icon(Feather.ARROW_RIGHT, Shortcut.FORWARD.tip(), () -> perform(Shortcut.FORWARD));
  private final MenuButton sizes = iconic(new MenuButton(), Feather.SMARTPHONE, "Page size");
  private final Button flows;
  private final ScaledPane frame = new ScaledPane(this::fit);
  private final StackPane stack = styled(new StackPane(frame), "stage");
  private final MenuButton engineName = named(styled(new MenuButton(), "tool", "engine"), "Engine");
  private final Button zoomLevel =
      button("", () -> perform(Shortcut.ZOOM_RESET), "tool", "small-text");
  private final FindBar finder = new FindBar(this::find, this::focus);
  private final SplitPane withDrawer = new SplitPane(stack);
  private final VBox content;
  private final PageNotices notices;
  private final PageMenus menus;
  private final ExecutorService searches =
      Executors.newSingleThreadExecutor(Thread.ofVirtual().factory());
  private final CommentLayer layer;
  private final Ticker ticker = new Ticker(16, this::tick);
  private final Runnable movePins;
  private @Nullable PageEngine engine;
  private @Nullable EmbeddedPage embedded;
  private @Nullable Node page;
  private @Nullable Picker picker;
  private @Nullable PageDrawer drawer;
  private String absence = "This page loads when it is next used.";
  private double zoom = 1;
  private int match;
  private boolean loadAsked;
  private boolean attached;

  PageBody(PageTab tab, Owner owner, WindowCommands window) {
    this.tab = tab;
    this.owner = owner;
    this.window = window;
    layer = new CommentLayer(owner.comments(), tab, this::place, this::endPicking);
    movePins = Fx.throttled(33, layer::refresh);
    flows =
        icon(
            Feather.REPEAT,
            Shortcut.FLOWS.tip(),
            () -> new FlowSheet(window.actions(), owner, tab).show());
    notices = new PageNotices(tab, owner, window.actions());
    menus = new PageMenus(tab, owner, window);
    stack.getChildren().addAll(notices.cover(), layer);
    clip(stack);
    withItems(engineName, menus::engine).setMinWidth(Region.USE_PREF_SIZE);
    withDrawer.setOrientation(Orientation.VERTICAL);
    VBox.setVgrow(withDrawer, Priority.ALWAYS);
    content = new VBox(finder, notices.bar(), withDrawer);
    address.setMinWidth(60);
    frame.holder().addEventFilter(InputEvent.ANY, this::onInput);
    address.setOnAction(_ -> open(address.getText()));
    sizes.getItems().add(item("Fill the window", () -> resize(null)));
    Stream.of("Phone 390x844", "Tablet 820x1180", "Laptop 1280x800", "Desktop 1920x1080")
        .forEach(preset ->
            sizes
                .getItems()
                .add(
                    item(preset, () -> resize(Size.parse(preset.substring(preset.indexOf(' ')))))));
  }

  @Override
  public List<Node> tools() {
    return List.of(
        back,
        forward,
        icon(Feather.ROTATE_CW, Shortcut.RELOAD.tip(), () -> perform(Shortcut.RELOAD)),
        address,
        zoomLevel,
        engineName,
        sizes,
        flows,
        icon(Feather.CODE, Shortcut.DRAWER.tip(), () -> perform(Shortcut.DRAWER)));
  }

  @Override
  public Node content() {
    return content;
  }

  private void open(String text) {
    if (text.isBlank()) return;
    try {
      tab.person().opens(text, owner.person());
      focus();
    } catch (Failure failure) {
      window.actions().warn(failure.getMessage());
    }
  }

  private void resize(@Nullable Size size) {
    tab.setSize(size);
    owner.personDid(
        tab, () -> size == null ? "let the page fill the window" : "set the size to " + size);
    fit();
  }

  /** Shows the tab's present engine, which changes when it moves to the other one or crashes. */
  private void adopt(@Nullable PageEngine made) {
    boolean focused = page != null && page.isFocused();
    if (page instanceof MirrorView old) old.setAttached(false);
    if (engine != null && made == null) absence = tab.engineName() + " crashed.";
    frame.holder().getChildren().clear();
    stack.getChildren().remove(picker);
    engine = made;
    page = null;
    picker = null;
    embedded = made == null ? null : made.capability(EmbeddedPage.class).orElse(null);
    if (embedded != null) {
      page = embedded.node();
      embedded.setPersonActs(tab.person()::isActing);
    } else if (made != null
        && made.capability(RemotePage.class).orElse(null) instanceof RemotePage remote) {
      MirrorView view = new MirrorView(remote.mirror(), this::fit);
      view.setUserData((PageMenu) link -> menus.context(link, view));
      page = view;
      remote.setPerson(new ChromiumPerson(page, tab.person()::isActing));
    } else {
      return;
    }
    page.setId("Page " + tab.id());
    frame.holder().getChildren().add(named(page, "Page"));
    picker = new Picker(tab, page, layer);
    picker.setActive(false);
    stack.getChildren().add(1, picker);
    if (focused) page.requestFocus();
  }

  private void onInput(InputEvent event) {
    MirrorView mirror = page instanceof MirrorView view ? view : null;
    // A mirror's input reaches the page later, in a queue, and what is noted of it must keep its
    // place there.
    Consumer<Runnable> before = mirror == null ? Runnable::run : mirror::enqueue;
    Runnable typed = () -> Fx.later(() -> before.accept(tab.person()::typed));
    if (event instanceof MouseEvent mouse && mouse.getEventType() == MouseEvent.MOUSE_PRESSED) {
      focusPage();
      before.accept(() ->
          tab.person()
              .clicks(
                  new Point(mouse.getX(), mouse.getY()),
                  mouse.isSecondaryButtonDown(),
                  mouse.getClickCount()));
    } else if (event instanceof KeyEvent key && key.getEventType() == KeyEvent.KEY_PRESSED) {
      tab.person().acts();
      boolean pastes = key.isShortcutDown() && key.getCode() == KeyCode.V;
      if (pastes && mirror != null) {
        PageMenus.paste(mirror);
        key.consume();
      }
      if (key.getCode() == KeyCode.ENTER) before.accept(tab.person()::pressedEnter);
      if (key.getCode() == KeyCode.ESCAPE) before.accept(tab.person()::pressedEscape);
      if (key.getCode() == KeyCode.BACK_SPACE || key.getCode() == KeyCode.DELETE || pastes)
        typed.run();
    } else if (event instanceof InputMethodEvent
        || (event instanceof KeyEvent key
            && key.getEventType() == KeyEvent.KEY_TYPED
            && key.getCharacter().compareTo(" ") >= 0)) {
      typed.run();
    }
    if (attached) ticker.wake();
  }

  private void focusPage() {
    if (page != null) page.requestFocus();
  }

  private void fit() {
    // In a narrow pane the address matters more.
    Stream.of(forward, engineName, sizes, flows)
        .forEach(tool -> shown(tool, frame.getWidth() == 0 || frame.getWidth() > 520));
    if (engine == null
        || !attached
        || tab.isClosed()
        || frame.getWidth() < 100
        || frame.getHeight() < 100) return;
    Size size =
        tab.fixedSize()
            .orElse(new Size((int) (frame.getWidth() / zoom), (int) (frame.getHeight() / zoom)));
    if (!size.equals(engine.size())) engine.resize(size);
    double factor = frame.fit(size, zoom);
    if (page instanceof MirrorView view && frame.getScene() != null) {
      double density = Math.max(1, zoom * frame.getScene().getWindow().getOutputScaleX());
      view.setDensity(density);
      engine.capability(RemotePage.class).ifPresent(remote -> remote.setDensity(density));
    }
    sizes.setText(
        tab.fixedSize().isEmpty()
            ? ""
            : size + (factor < 1 ? " · " + Math.round(factor * 100) + "%" : ""));
    movePins.run();
    if (attached) ticker.wake();
  }

  /** WebView draws only on a pulse, and asks for none. */
  private boolean tick() {
    boolean dirty =
        page instanceof MirrorView mirror
            ? mirror.takeChanged()
            : embedded != null && embedded.isDirty();
    if (!dirty) return false;
    Platform.requestNextPulse();
    if (!owner.comments().all().isEmpty()) movePins.run();
    return true;
  }

  private Optional<Box> place(Comment comment) {
    Picker over = picker;
    if (over == null || !attached) return Optional.empty();
    try {
      return tab.picking()
          .flatMap(picking -> picking.locate(tab.subjectHere(comment), true))
          .map(over::overPage);
    } catch (Failure changing) {
      return Optional.empty();
    }
  }

  @Override
  public void showComment(Comment comment) {
    window
        .actions()
        .inBackground(() -> {
          // The page may still be loading, or drawing itself.
          for (int tries = 0;
              tries < 20
                  && !comment.subject().equals(Comment.Subject.WHOLE_TAB)
                  && !tab.view().reveal(comment);
              tries++) Spawn.pause(100);
          Fx.later(() -> layer.read(comment.id()));
        });
  }

  private void find(String text, int step) {
    searches.execute(() -> {
      try {
        int count = tab.view().find(text, step);
        Fx.later(() -> {
          match = step == 0 || count == 0 ? 0 : Math.floorMod(match + step, count);
          finder.setResult(
              text.isEmpty() ? "" : count == 0 ? "No match" : (match + 1) + " of " + count);
          if (attached) ticker.wake();
        });
      } catch (Failure failure) {
        Fx.later(() -> finder.setResult("The page cannot be searched now"));
      }
    });
  }

  private void toggleDrawer() {
    if (drawer != null) drawer.setFollowing(false);
    withDrawer.getItems().remove(drawer);
    drawer = drawer == null ? new PageDrawer(tab, this::toggleDrawer) : null;
    if (drawer == null) return;
    withDrawer.getItems().add(drawer);
    withDrawer.setDividerPositions(0.65);
    drawer.setFollowing(true);
  }

  private void zoomBy(int steps) {
    zoom =
        steps == 0
            ? 1
            : ZOOMS.get(Math.clamp(ZOOMS.indexOf(zoom) + (long) steps, 0, ZOOMS.size() - 1));
    refresh();
  }

  @Override
  public void setAttached(boolean now) {
    attached = now;
    tab.person().setDialogs(now ? window.actions().sheets()::answerPage : null);
    if (page instanceof MirrorView mirror) mirror.setAttached(now);
    if (drawer != null) drawer.setFollowing(now);
    if (now) refresh();
    else ticker.stop();
    // A WebView that is in a scene takes itself to be showing.
    if (!now) frame.holder().getChildren().clear();
  }

  @Override
  public void refresh() {
    if (tab.isClosed()) return;
    if (!tab.engine().equals(Optional.ofNullable(engine))) adopt(tab.engine().orElse(null));
    if (page instanceof MirrorView mirror) mirror.setAttached(attached);

    if (page != null && attached && frame.holder().getChildren().isEmpty())
      frame.holder().getChildren().add(page);
    engineName.setText(tab.engineName());
    zoomLevel.setText(Math.round(zoom * 100) + "%");
    named(zoomLevel, "Zoom " + zoomLevel.getText());
    shown(zoomLevel, zoom != 1);
    notices.refresh(absence);
    back.setDisable(engine == null || !engine.canGo(-1));
    forward.setDisable(engine == null || !engine.canGo(1));
    if (!address.isFocused()) address.setText(tab.person().address());
    if (engine == null && attached && !loadAsked && tab.view().mayLoadUnasked())
      perform(Shortcut.RELOAD);
    loadAsked |= attached;
    fit();
  }

  @Override
  public void focus() {
    if (engine == null || (tab.neverLoaded() && address.getText().isEmpty()))
      address.requestFocus();
    else focusPage();
  }

  @Override
  public void comment() {
    if (picker == null) return;
    if (picker.isVisible()) layer.close();
    else picker.setActive(true);
  }

  private void endPicking() {
    if (picker != null) picker.setActive(false);
    focus();
  }

  @Override
  public boolean perform(Shortcut shortcut) {
    switch (shortcut) {
      case ADDRESS -> {
        address.requestFocus();
        address.selectAll();
      }
      case RELOAD ->
          tab.person()
              .loadFailure()
              .ifPresentOrElse(
                  failed -> open(failed.address()), () -> tab.person().goThroughHistory(0));
      case FIND -> finder.open();
      case DRAWER -> toggleDrawer();
      case ZOOM_IN -> zoomBy(1);
      case ZOOM_OUT -> zoomBy(-1);
      case ZOOM_RESET -> zoomBy(0);
      case BACK -> tab.person().goThroughHistory(-1);
      case FORWARD -> tab.person().goThroughHistory(1);
      default -> {
        return false;
      }
    }
    return true;
  }

  @Override
  public void flash(Point where) {
    frame.flash(where);
  }
}
