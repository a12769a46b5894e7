package dev.sidedesk.ui.window;

import static dev.sidedesk.ui.look.Parts.*;
import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.chromium.RemotePage;
import dev.sidedesk.comment.Comment;
import dev.sidedesk.desk.Owner;
import dev.sidedesk.page.Box;
import dev.sidedesk.page.PageEngine;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Point;
import dev.sidedesk.protocol.Size;
import dev.sidedesk.ui.comment.CommentLayer;
import dev.sidedesk.ui.comment.Picker;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.fx.Ticker;
import dev.sidedesk.ui.mirror.ChromiumPerson;
import dev.sidedesk.ui.mirror.MirrorView;
import dev.sidedesk.ui.webview.EmbeddedPage;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import javafx.scene.input.InputEvent;
import javafx.scene.input.InputMethodEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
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
  private static final String CHOSEN = "This site's new tabs start on the default engine";

  private final PageTab tab;
  private final Owner owner;
  private final MainWindow window;
  private final TextField address = field("Address");
  private final Button back =
      icon(Feather.ARROW_LEFT, Shortcut.BACK.tip(), () -> perform(Shortcut.BACK));
  private final Button forward =
      icon(Feather.ARROW_RIGHT, Shortcut.FORWARD.tip(), () -> perform(Shortcut.FORWARD));
  private final MenuButton sizes = iconic(new MenuButton(), Feather.SMARTPHONE, "Page size");
  private final ScaledPane frame = new ScaledPane(this::fit);
  private final StackPane stack = styled(new StackPane(frame), "stage");
  private final Label absence = label("", "muted");
  private final MenuButton engineName = styled(new MenuButton(), "small", "flat");
  private final MenuItem engineReason = new MenuItem();
  private final VBox asleep;
  private final CommentLayer layer;
  private final Ticker ticker = new Ticker(16, this::tick);
  private final Runnable movePins;
  private @Nullable PageEngine engine;
  private @Nullable EmbeddedPage embedded;
  private @Nullable Node page;
  private @Nullable Picker picker;
  private boolean attached;

  PageBody(PageTab tab, Owner owner, MainWindow window) {
    this.tab = tab;
    this.owner = owner;
    this.window = window;
    layer = new CommentLayer(owner.comments(), tab, this::place, this::endPicking);
    movePins = Fx.throttled(33, layer::refresh);
    asleep = new VBox(10, absence, button("Load it now", () -> perform(Shortcut.RELOAD)));
    asleep.setAlignment(Pos.CENTER);
    stack.getChildren().addAll(asleep, layer);
    clip(stack);
    absence.setText("This page loads when it is next used.");
    engineName.setMinWidth(Region.USE_PREF_SIZE);
    engineReason.setDisable(true);
    MenuItem forget =
        item(
            "Try WebView for this site's next tab",
            () -> window.inBackground(tab::forgetEngineReason));
    forget.visibleProperty().bind(engineReason.textProperty().isNotEqualTo(CHOSEN));
    engineName.getItems().addAll(engineReason, forget);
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
        engineName,
        sizes);
  }

  @Override
  public Node content() {
    return stack;
  }

  private void open(String text) {
    if (text.isBlank()) return;
    try {
      tab.person().opens(text, owner.person());
      focus();
    } catch (Failure failure) {
      window.warn(failure.getMessage());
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
    if (engine != null && made == null)
      absence.setText(tab.engineName() + " crashed. This page loads when it is next used.");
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
      page = new MirrorView(remote.mirror(), this::fit);
      remote.setPerson(new ChromiumPerson(page, tab.person()::isActing));
    } else {
      return;
    }
    frame.holder().getChildren().add(named(page, "Page " + tab.id()));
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
      before.accept(() -> tab.person().clicks(new Point(mouse.getX(), mouse.getY())));
    } else if (event instanceof KeyEvent key && key.getEventType() == KeyEvent.KEY_PRESSED) {
      tab.person().acts();
      boolean pastes = key.isShortcutDown() && key.getCode() == KeyCode.V;
      if (pastes && mirror != null) {
        String text = requireNonNullElse(Clipboard.getSystemClipboard().getString(), "");
        mirror.enqueue(() -> mirror.mirror().insert(text));
        key.consume();
      }
      if (key.getCode() == KeyCode.ENTER) before.accept(tab.person()::pressedEnter);
      if (key.getCode() == KeyCode.BACK_SPACE || key.getCode() == KeyCode.DELETE || pastes)
        typed.run();
    } else if (event instanceof InputMethodEvent
        || (event instanceof KeyEvent key
            && key.getEventType() == KeyEvent.KEY_TYPED
            && key.getCharacter().compareTo(" ") >= 0)) {
      typed.run();
    }
    ticker.wake();
  }

  private void focusPage() {
    if (page != null) page.requestFocus();
  }

  private void fit() {
    if (engine == null
        || !attached
        || tab.isClosed()
        || frame.getWidth() < 100
        || frame.getHeight() < 100) return;
    Size size = tab.fixedSize().orElse(new Size((int) frame.getWidth(), (int) frame.getHeight()));
    if (!size.equals(engine.size())) engine.resize(size);
    double factor = frame.fit(size);
    sizes.setText(
        tab.fixedSize().isEmpty()
            ? ""
            : size + (factor < 1 ? " · " + Math.round(factor * 100) + "%" : ""));
    movePins.run();
    ticker.wake();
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
    if (over == null
        || !attached
        || !comment
            .place()
            .replaceFirst("[?#].*", "")
            .equals(tab.detail().replaceFirst("[?#].*", ""))) return Optional.empty();
    try {
      return tab.picking()
          .flatMap(picking -> picking.locate(comment.subject(), true))
          .map(over::overPage);
    } catch (Failure changing) {
      return Optional.empty();
    }
  }

  @Override
  public void setAttached(boolean now) {
    attached = now;
    tab.person().setDialogs(now ? window.sheets()::answerPage : null);
    if (page instanceof MirrorView mirror) mirror.setAttached(now);
    if (now) refresh();
    else ticker.stop();
  }

  @Override
  public void refresh() {
    if (tab.isClosed()) return;
    if (!tab.engine().equals(Optional.ofNullable(engine))) adopt(tab.engine().orElse(null));
    if (page instanceof MirrorView mirror) mirror.setAttached(attached);
    // A view that was not showing may have been taken away for a picture.
    if (page != null && attached && frame.holder().getChildren().isEmpty())
      frame.holder().getChildren().add(page);
    engineName.setText(tab.engineName());
    if (page instanceof MirrorView)
      engineReason.setText(tab.engineReason().map(reason -> "This site " + reason).orElse(CHOSEN));
    shown(engineName, page instanceof MirrorView);
    asleep.setVisible(engine == null && !tab.neverLoaded());
    back.setDisable(engine == null || !engine.canGo(-1));
    forward.setDisable(engine == null || !engine.canGo(1));
    if (!address.isFocused())
      address.setText(tab.detail().equals("about:blank") ? "" : tab.detail());
    tab.person().takeProblem().ifPresent(window::warn);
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
      case RELOAD -> tab.person().goes(0, owner.person());
      case BACK -> tab.person().goes(-1, owner.person());
      case FORWARD -> tab.person().goes(1, owner.person());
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
