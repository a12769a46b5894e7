package dev.sidedesk.ui.mirror;

import dev.sidedesk.base.Key;
import dev.sidedesk.base.Motion;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Size;
import dev.sidedesk.client.Address;
import dev.sidedesk.page.chromium.PageMirror;
import dev.sidedesk.tab.Mirror;
import dev.sidedesk.ui.fx.Keyboard;
import dev.sidedesk.ui.fx.WorkQueue;
import dev.sidedesk.ui.webview.RestingPulse;
import java.util.function.BiConsumer;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;

/**
 * A mirror at its own size, taking the person's mouse and keys. Their input goes out in order, off
 * the FX thread.
 */
public final class MirrorView extends Pane {
  private final Mirror mirror;
  private final Runnable onResized;
  private final ImageView picture = new ImageView();

  private final WorkQueue input = new WorkQueue();
  private final WorkQueue moves = input.latestOnly();
  private @Nullable Feed feed;
  private BiConsumer<KeyCode, Key> onKey;
  private KeyCode lastPressed = KeyCode.UNDEFINED;
  private boolean pressedAsKey;
  private boolean changed;
  private double density = 1;

  public MirrorView(Mirror mirror, Runnable onResized) {
    this.mirror = mirror;
    this.onResized = onResized;
    getChildren().add(picture);
    setManaged(false);
    // It takes clicks even before its first picture has come.
    setPickOnBounds(true);
    resize(mirror.size().width(), mirror.size().height());
    setFocusTraversable(true);
    setOnMousePressed(event -> {
      requestFocus();
      enqueue(mouse(Motion.PRESS, event));
    });
    setOnMouseReleased(event -> {
      // The toolkit may have skipped the last move.
      if (!event.isStillSincePress()) enqueue(mouse(Motion.DRAG, event));
      enqueue(mouse(Motion.RELEASE, event));
    });
    setOnMouseMoved(event -> moves.run(mouse(Motion.MOVE, event)));
    setOnMouseDragged(event -> moves.run(mouse(Motion.DRAG, event)));
    setOnScroll(event ->
        enqueue(() ->
            mirror.wheel(
                new Point(event.getX(), event.getY()), -event.getDeltaX(), -event.getDeltaY())));
    setOnKeyPressed(this::pressed);
    setOnKeyTyped(this::typed);
    onKey = (_, key) -> enqueue(() -> mirror.press(key));
    setOnInputMethodTextChanged(event -> {
      if (!event.getCommitted().isEmpty()) enqueue(() -> mirror.insert(event.getCommitted()));
    });
    setInputMethodRequests(Keyboard.composingAt(() -> localToScreen(0, getHeight())));
  }

  public Mirror mirror() {
    return mirror;
  }

  /** Starts or stops following the screen. */
  public void setAttached(boolean attached) {
    if (attached == (feed != null)) return;
    if (feed != null) feed.stop();
    feed = attached ? new Feed(mirror, mirror instanceof PageMirror ? 0 : 30, this::show) : null;
  }

  /** Whether a new picture has come since this was last asked. */
  public boolean takeChanged() {
    boolean was = changed;
    changed = false;
    return was;
  }

  private void show(Image image) {
    // A sharp picture has more pixels than the mirror's size.
    Size size = mirror.size();
    picture.setImage(image);
    picture.setFitWidth(image.getWidth() / density);
    picture.setPreserveRatio(true);
    changed = true;
    RestingPulse.now();
    if (size.width() == getWidth() && size.height() == getHeight()) return;
    resize(size.width(), size.height());
    onResized.run();
  }

  /** Sets how many of a picture's pixels make one of the mirror's. */
  public void setDensity(double pixels) {
    density = pixels;
  }

  /**
   * Replaces what a key does, which is at first to be pressed and released at once. Modifiers alone
   * are no keys.
   */
  void setOnKey(BiConsumer<KeyCode, Key> handler) {
    onKey = handler;
  }

  /** Runs a move of the pointer after the input so far, unless a later move comes first. */
  void enqueueMove(Runnable work) {
    moves.run(work);
  }

  /** Runs work after the input so far. */
  public void enqueue(Runnable work) {
    input.run(work);
  }

  private Runnable mouse(Motion motion, MouseEvent event) {
    Point at = new Point(event.getX(), event.getY());

    int button =
        event.getButton() == MouseButton.SECONDARY
            ? 2
            : event.getButton() == MouseButton.MIDDLE ? 1 : 0;
    int modifiers =
        Keyboard.modifiers(
            event.isShiftDown(), event.isAltDown(), event.isControlDown(), event.isMetaDown());
    return () -> mirror.pointer(motion, at, button, event.getClickCount(), modifiers);
  }

  private void pressed(KeyEvent event) {
    Key key = Keyboard.of(event);
    // Characters come with the typed event, which knows the layout, dead keys and AltGr.
    pressedAsKey =
        key.isCharacter()
            ? key.has(Key.CTRL | Key.META) || (key.has(Key.ALT) && !Address.MAC)
            : !key.name().equals("Unidentified");
    if (pressedAsKey && event.getCode().isModifierKey()) pressedAsKey = false;
    lastPressed = event.getCode();
    if (pressedAsKey) onKey.accept(lastPressed, key);
    event.consume();
  }

  private void typed(KeyEvent event) {
    String text = event.getCharacter();
    boolean isShortcut = event.isShortcutDown() && !event.isAltDown();
    if (!pressedAsKey
        && !isShortcut
        && !text.isEmpty()
        && !Character.isISOControl(text.charAt(0))) {
      if (text.length() == 1)
        onKey.accept(
            lastPressed, new Key(text, text.equals(" ") && event.isShiftDown() ? Key.SHIFT : 0));
      else enqueue(() -> mirror.insert(text));
    }
    event.consume();
  }
}
