package dev.sidedesk.ui.mirror;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Box;
import dev.sidedesk.base.Key;
import dev.sidedesk.base.Motion;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.image.Pictures;
import dev.sidedesk.client.Address;
import dev.sidedesk.page.chromium.PageMirror;
import dev.sidedesk.page.chromium.PageMirror.DragPhase;
import dev.sidedesk.page.person.Editing;
import dev.sidedesk.ui.fx.Keyboard;
import dev.sidedesk.ui.fx.Pixels;
import dev.sidedesk.ui.fx.WorkQueue;
import java.io.File;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.scene.image.Image;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DragEvent;
import javafx.scene.input.Dragboard;
import javafx.scene.input.InputMethodEvent;
import javafx.scene.input.InputMethodTextRun;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.input.TransferMode;
import org.jspecify.annotations.Nullable;

/**
 * Gives a Chromium page the person's input as a browser's window would: held keys, input methods, a
 * gliding wheel, pastes and drops.
 */
public final class PageGestures {
  /** JavaFX's distance for a notch of the wheel on Linux, and Chromium's. */
  private static final double FX_NOTCH = 40;

  private static final double CHROMIUM_NOTCH = 120;

  private static final Set<String> PICKER_KEYS = Set.of("Space", "ArrowDown", "Alt+ArrowDown");

  private final MirrorView view;
  private final PageMirror page;
  private final Editing editing;
  private final WorkQueue caretQuestions = new WorkQueue().latestOnly();
  private final Map<KeyCode, Key> held = new EnumMap<>(KeyCode.class);
  private @Nullable Box caret;
  private boolean composing;

  public PageGestures(MirrorView view, PageMirror page, Editing editing) {
    this.view = view;
    this.page = page;
    this.editing = editing;
    view.setOnKey(this::keyDown);
    view.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode().isModifierKey() && event.getCode() != KeyCode.ALT_GRAPH)
            keyDown(event.getCode(), Keyboard.of(event));
        });
    view.setOnKeyReleased(event -> keyUp(event.getCode(), Keyboard.of(event).modifiers()));
    view.focusedProperty()
        .addListener(_ -> List.copyOf(held.keySet()).forEach(code -> keyUp(code, 0)));
    view.setOnInputMethodTextChanged(this::compose);
    view.setInputMethodRequests(
        Keyboard.composingAt(() ->
            caret == null
                ? view.localToScreen(0, view.getHeight())
                : view.localToScreen(caret.x(), caret.y() + caret.height())));
    view.addEventHandler(MouseEvent.MOUSE_CLICKED, _ -> findCaret());
    // A point outside the viewport ends the hover.
    view.setOnMouseExited(event -> {
      if (event.getButton() == MouseButton.NONE && !event.isPrimaryButtonDown())
        view.enqueueMove(() -> page.pointer(Motion.MOVE, new Point(-1, -1), 0, 0, 0));
    });
    view.setOnScroll(this::scroll);
    view.setOnDragEntered(event -> view.enqueue(drag(DragPhase.ENTER, event)));
    view.setOnDragOver(event -> {
      event.acceptTransferModes(TransferMode.COPY);
      view.enqueueMove(drag(DragPhase.OVER, event));
      event.consume();
    });
    view.setOnDragExited(event -> view.enqueue(drag(DragPhase.CANCEL, event)));
    view.setOnDragDropped(event -> {
      view.enqueue(drag(DragPhase.OVER, event));
      view.enqueue(drag(DragPhase.DROP, event));
      event.setDropCompleted(true);
      event.consume();
    });
  }

  private void keyDown(KeyCode code, Key key) {
    boolean repeats = held.put(code, key) != null;
    view.enqueue(() -> {
      if (repeats || !PICKER_KEYS.contains(key.toString()) || !editing.openPicker(key))
        page.keyDown(key, repeats);
    });
    // A character that no key stands for, as from a dead key, is never released.
    if (code == KeyCode.UNDEFINED) keyUp(code, 0);
  }

  private void keyUp(KeyCode code, int modifiers) {
    if (!(held.remove(code) instanceof Key key)) return;
    view.enqueue(() -> page.keyUp(new Key(key.name(), modifiers)));
    findCaret();
  }

  /** An input method asks for the caret on the FX thread, so it is found beforehand. */
  private void findCaret() {
    view.enqueue(() -> caretQuestions.ask(editing::caret, found -> caret = found.orElse(null)));
  }

  private void compose(InputMethodEvent event) {
    String committed = event.getCommitted();
    String unfinished =
        event.getComposed().stream().map(InputMethodTextRun::getText).collect(Collectors.joining());
    boolean cancels = composing && committed.isEmpty() && unfinished.isEmpty();
    composing = !unfinished.isEmpty();
    view.enqueue(() -> {
      if (!committed.isEmpty()) page.insert(committed);
      if (cancels || !unfinished.isEmpty())
        page.compose(unfinished, Math.clamp(event.getCaretPosition(), 0, unfinished.length()));
    });
    if (!composing) findCaret();
  }

  private void scroll(ScrollEvent event) {
    int modifiers =
        Keyboard.modifiers(
            event.isShiftDown(), event.isAltDown(), event.isControlDown(), event.isMetaDown());
    boolean notches =
        !Address.MAC && event.getDeltaX() % FX_NOTCH == 0 && event.getDeltaY() % FX_NOTCH == 0;
    double factor = notches ? -CHROMIUM_NOTCH / FX_NOTCH : -1;
    Point at = new Point(event.getX(), event.getY());
    view.enqueue(() ->
        page.scroll(
            at,
            factor * event.getDeltaX(),
            factor * event.getDeltaY(),
            modifiers,
            notches && modifiers == 0));
    event.consume();
  }

  private Runnable drag(DragPhase phase, DragEvent event) {
    Dragboard board = event.getDragboard();
    PageMirror.Dragged dragged =
        new PageMirror.Dragged(
            board.hasFiles() ? board.getFiles().stream().map(File::toPath).toList() : List.of(),
            requireNonNullElse(board.getString(), ""));
    Point at = new Point(event.getX(), event.getY());
    return () -> page.drag(phase, at, dragged);
  }

  /** Pastes the system's clipboard. */
  public void paste() {
    Clipboard clipboard = Clipboard.getSystemClipboard();
    String text = requireNonNullElse(clipboard.getString(), "");
    String html = requireNonNullElse(clipboard.getHtml(), "");
    Image picture = clipboard.getImage();
    view.enqueue(() -> {
      if (!editing.offerPaste(
              text, html, picture == null ? new byte[0] : Pictures.png(Pixels.of(picture)))
          && !text.isEmpty()) page.insert(text);
    });
  }

  public void press(Key key) {
    view.enqueue(() -> page.press(key));
  }
}
