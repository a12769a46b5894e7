package dev.sidedesk.ui.window;

import static dev.sidedesk.ui.look.Parts.*;

import dev.sidedesk.comment.Comment;
import dev.sidedesk.desk.Owner;
import dev.sidedesk.page.Box;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Point;
import dev.sidedesk.protocol.Size;
import dev.sidedesk.ui.comment.CommentLayer;
import dev.sidedesk.ui.comment.Picker;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.fx.Ticker;
import dev.sidedesk.ui.webview.WebViewEngine;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.animation.Interpolator;
import javafx.animation.KeyFrame;
import javafx.animation.KeyValue;
import javafx.animation.Timeline;
import javafx.application.Platform;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextField;
import javafx.scene.input.InputEvent;
import javafx.scene.input.InputMethodEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Circle;
import javafx.scene.transform.Scale;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * A page in the window. It fills the panel, unless a size was set: then it keeps that size, and is
 * scaled down to fit.
 */
final class PageBody implements TabBody {
  private final PageTab tab;
  private final Owner owner;
  private final MainWindow window;
  private final TextField address = field("Address");
  private final Button back =
      icon(Feather.ARROW_LEFT, Shortcut.BACK.tip(), () -> perform(Shortcut.BACK));
  private final Button forward =
      icon(Feather.ARROW_RIGHT, Shortcut.FORWARD.tip(), () -> perform(Shortcut.FORWARD));
  private final MenuButton sizes = iconic(new MenuButton(), Feather.SMARTPHONE, "Page size");
  private final Pane holder = new Pane();
  private final Pane frame = new Pane(holder);
  private final StackPane stack = styled(new StackPane(frame), "stage");
  private final Scale scale = new Scale();
  private final VBox asleep;
  private final CommentLayer layer;
  private final Ticker ticker = new Ticker(16, this::tick);
  private final Runnable movePins;
  private @Nullable WebViewEngine engine;
  private @Nullable Picker picker;
  private boolean attached;

  PageBody(PageTab tab, Owner owner, MainWindow window) {
    this.tab = tab;
    this.owner = owner;
    this.window = window;
    layer = new CommentLayer(owner.comments(), tab, this::place, this::endPicking);
    movePins = Fx.throttled(33, layer::refresh);
    asleep =
        new VBox(
            10,
            label("The desk restarted. This page loads when it is next used.", "muted"),
            button("Load it now", () -> perform(Shortcut.RELOAD)));
    asleep.setAlignment(Pos.CENTER);
    stack.getChildren().addAll(asleep, layer);
    holder.setManaged(false);
    holder.getTransforms().add(scale);
    frame.setMinSize(0, 0);
    frame.setPrefSize(100, 100);
    clip(stack);
    frame.layoutBoundsProperty().addListener(_ -> Fx.later(this::fit));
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

  private void adopt(WebViewEngine made) {
    engine = made;
    Node page = named(made.node(), "Page " + tab.id());
    holder.getChildren().add(page);
    made.setPersonActs(tab.person()::isActing);
    picker = new Picker(tab, page, layer);
    picker.setActive(false);
    stack.getChildren().add(1, picker);
    holder.addEventFilter(
        InputEvent.ANY,
        event -> {
          if (event instanceof MouseEvent mouse
              && mouse.getEventType() == MouseEvent.MOUSE_PRESSED) {
            page.requestFocus();
            tab.person().clicks(new Point(mouse.getX(), mouse.getY()));
          } else if (event instanceof KeyEvent key && key.getEventType() == KeyEvent.KEY_PRESSED) {
            tab.person().acts();
            if (key.getCode() == KeyCode.ENTER) tab.person().pressedEnter();
            if (key.getCode() == KeyCode.BACK_SPACE
                || key.getCode() == KeyCode.DELETE
                || (key.isShortcutDown() && key.getCode() == KeyCode.V))
              Fx.later(tab.person()::typed);
          } else if (event instanceof InputMethodEvent
              || (event instanceof KeyEvent key
                  && key.getEventType() == KeyEvent.KEY_TYPED
                  && key.getCharacter().compareTo(" ") >= 0)) {
            Fx.later(tab.person()::typed);
          }
          ticker.wake();
        });
  }

  private void fit() {
    if (engine == null
        || !attached
        || tab.isClosed()
        || frame.getWidth() < 100
        || frame.getHeight() < 100) return;
    Size size = tab.setSize().orElse(new Size((int) frame.getWidth(), (int) frame.getHeight()));
    if (!size.equals(engine.size())) engine.resize(size);
    double factor =
        Math.min(1, Math.min(frame.getWidth() / size.width(), frame.getHeight() / size.height()));
    scale.setX(factor);
    scale.setY(factor);
    holder.relocate(
        Math.floor((frame.getWidth() - size.width() * factor) / 2),
        Math.floor((frame.getHeight() - size.height() * factor) / 2));
    sizes.setText(
        tab.setSize().isEmpty()
            ? ""
            : size + (factor < 1 ? " · " + Math.round(factor * 100) + "%" : ""));
    movePins.run();
    ticker.wake();
  }

  /** WebView draws only on a pulse, and asks for none. */
  private boolean tick() {
    if (engine == null || !engine.isDirty()) return false;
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
    if (now) refresh();
    else ticker.stop();
  }

  @Override
  public void refresh() {
    if (tab.isClosed()) return;
    if (engine == null && tab.engine().orElse(null) instanceof WebViewEngine made) adopt(made);
    asleep.setVisible(engine == null);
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
    else engine.node().requestFocus();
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
      case RELOAD -> tab.person().goes(0);
      case BACK -> tab.person().goes(-1);
      case FORWARD -> tab.person().goes(1);
      default -> {
        return false;
      }
    }
    return true;
  }

  @Override
  public void flash(Point where) {
    Circle ripple =
        styled(
            new Circle(
                holder.getLayoutX() + where.x() * scale.getX(),
                holder.getLayoutY() + where.y() * scale.getY(),
                6),
            "ripple");
    ripple.setMouseTransparent(true);
    ripple.setManaged(false);
    frame.getChildren().add(ripple);
    Timeline spread =
        new Timeline(
            30,
            new KeyFrame(
                javafx.util.Duration.millis(700),
                new KeyValue(ripple.radiusProperty(), 24, Interpolator.EASE_OUT),
                new KeyValue(ripple.opacityProperty(), 0, Interpolator.EASE_IN)));
    spread.setOnFinished(_ -> frame.getChildren().remove(ripple));
    spread.play();
  }
}
