package dev.sidedesk.ui.terminal;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Box;
import dev.sidedesk.base.Limits;
import dev.sidedesk.base.store.Settings;
import dev.sidedesk.terminal.TerminalTab;
import dev.sidedesk.terminal.screen.Grid;
import dev.sidedesk.terminal.screen.KeyEncoder;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.look.Look;
import dev.sidedesk.ui.look.Parts;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.geometry.Orientation;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.AccessibleRole;
import javafx.scene.Cursor;
import javafx.scene.SnapshotParameters;
import javafx.scene.control.ScrollBar;
import javafx.scene.image.Image;
import javafx.scene.input.Clipboard;
import javafx.scene.layout.Background;
import javafx.scene.layout.Pane;
import javafx.scene.transform.Scale;
import org.jspecify.annotations.Nullable;

/** A terminal for the person. It draws only while it is attached, and only what changed. */
public final class TerminalView extends Pane {
  private static final double MARGIN = 8;

  private final TerminalTab tab;
  private final TerminalAccess terminal;
  private final ScrollState state = new ScrollState();
  private final Painter painter = new Painter(Look.settings().get().fontSize());
  private final ScrollBar bar = Parts.named(new ScrollBar(), "Scrollback");
  private final Scale fit = new Scale();
  private final Runnable repaint = Fx.throttled(16, this::fetch);
  private final Runnable refit = Fx.throttled(80, this::fitSize);
  private final javafx.beans.InvalidationListener onTheme = _ -> repaint.run();
  private @Nullable Runnable unwatch;
  private final javafx.beans.InvalidationListener onSettings = _ -> zoom(0);
  private Settings applied = Look.settings().get();
  private double fontSize = applied.fontSize();
  private Runnable onPainted = () -> {};
  private ScrollState.@Nullable Snapshot shown;
  private boolean painting;

  /** {@code openLink} gets each address, or file and line, that the person clicks. */
  public TerminalView(TerminalTab tab, Consumer<String> openLink) {
    this.tab = tab;
    terminal = new TerminalAccess(tab);
    setFocusTraversable(true);
    setAccessibleRole(AccessibleRole.TEXT_AREA);
    setAccessibleText("Terminal");
    Parts.tag(this, "Terminal " + tab.id());
    setMinSize(0, 0);
    setPrefSize(100, 100);
    Parts.clip(Parts.styled(this, "terminal"));

    bar.setOrientation(Orientation.VERTICAL);
    bar.setManaged(false);
    bar.valueProperty()
        .addListener((_, _, value) -> {
          if (!painting)
            update((scroll, grid) -> scroll.scrollTo(grid, Math.round(value.doubleValue())));
        });
    placeCanvas();
    layoutBoundsProperty().addListener(_ -> refit.run());
    focusedProperty().addListener(_ -> repaint.run());
    new TerminalKeys(this, tab.session()).install();
    new TerminalMouse(this, tab.session(), openLink).install();
  }

  private void placeCanvas() {
    painter.canvas().relocate(MARGIN, MARGIN);
    painter.canvas().getTransforms().add(fit);
    getChildren().setAll(painter.canvas(), bar);
  }

  public Painter painter() {
    return painter;
  }

  /** Starts or stops following the terminal. */
  public void setAttached(boolean attached) {
    if (unwatch != null) unwatch.run();
    Look.dark().removeListener(onTheme);
    unwatch = attached ? tab.session().watch(repaint) : null;
    Look.settings().removeListener(onSettings);
    if (attached) {
      Look.dark().addListener(onTheme);
      Look.settings().addListener(onSettings);
      if (!applied.equals(Look.settings().get())) zoom(0);
      // The next frame is a moment away.
      if (shown != null) paint(shown);
      fetch();
    } else {
      painter.canvas().getTransforms().clear();
      painter.replaceCanvas();
      placeCanvas();
    }
    refit.run();
  }

  private void fitSize() {
    if (unwatch == null || getWidth() < 50) return;
    terminal.fit(
        (int) ((getWidth() - 2 * MARGIN - 4) / painter.cellWidth()),
        (int) ((getHeight() - 2 * MARGIN) / painter.cellHeight()));
    fetch();
  }

  private void fetch() {
    if (unwatch != null) terminal.askFrame(state::snapshot, this::paint);
  }

  /** Changes the scroll position or the selection, and paints the result. */
  void update(BiConsumer<ScrollState, Grid> change) {
    terminal.ask(
        emulator -> {
          change.accept(state, emulator.screen().grid());
          return state.snapshot(emulator);
        },
        this::paint);
  }

  private void paint(ScrollState.Snapshot seen) {
    if (unwatch == null) return;
    shown = seen;
    painter.paint(seen.frame(), seen.selection(), seen.link(), isFocused());
    setCursor(seen.link().isEmpty() ? Cursor.TEXT : Cursor.HAND);
    Background paper = Background.fill(painter.background());
    if (!paper.equals(getBackground())) setBackground(paper);
    // A size that an agent set may be larger than the view.
    double scale =
        Math.clamp(
            Math.min(
                (getWidth() - 2 * MARGIN) / painter.canvas().getWidth(),
                (getHeight() - 2 * MARGIN) / painter.canvas().getHeight()),
            0.1,
            1);
    fit.setX(scale);
    fit.setY(scale);
    painting = true;
    bar.setVisible(seen.frame().first() < seen.top());
    bar.resizeRelocate(getWidth() - 10, 0, 10, getHeight());
    if (bar.isVisible()) {
      bar.setMin((double) seen.oldest());
      bar.setMax((double) seen.top());
      bar.setVisibleAmount(
          Math.max(seen.frame().lines().size() / 2.0, (seen.top() - seen.oldest()) / 20.0));
      bar.setValue((double) shownFirst());
    }
    painting = false;
    onPainted.run();
  }

  public void setOnPainted(Runnable listener) {
    onPainted = listener;
  }

  private TextRange selection() {
    return shown == null ? TextRange.NONE : shown.selection();
  }

  /** The number of the line on which the selection starts, or -1. */
  public long selectedLine() {
    return selection().isEmpty() ? -1 : selection().from().line();
  }

  /** Where the selection ends in this view, if it is in sight. */
  public Optional<Box> selectionEnd() {
    return selection().isEmpty() ? Optional.empty() : endOf(selection());
  }

  /**
   * Finds text that was on a line. Call it off the FX thread, and ask the result on that thread
   * where the text is in this view, if it is in sight.
   */
  public Supplier<Optional<Box>> locate(String text, long line) {
    Optional<TextRange> found =
        terminal.read(emulator -> TextRange.nearest(emulator.screen().grid(), text, line, 60));
    return () -> found.flatMap(this::endOf);
  }

  private Optional<Box> endOf(TextRange range) {
    long row = range.from().line() - shownFirst();
    if (row < 0 || row >= rows()) return Optional.empty();
    double width = painter.cellWidth() * fit.getX();
    double height = painter.cellHeight() * fit.getY();
    return Optional.of(
        new Box(
            MARGIN + range.to().column() * width + 14,
            MARGIN + (range.to().line() - shownFirst()) * height + 10,
            0,
            height));
  }

  /** Scrolls to text that was on a line, and then runs {@code then}. */
  public void reveal(String text, long line, Runnable then) {
    update((scroll, grid) ->
        TextRange.nearest(grid, text, line, Limits.SCROLLBACK_LINES)
            .ifPresent(found -> scroll.centre(grid, found)));
    terminal.ask(_ -> then, Runnable::run);
  }

  int rows() {
    return (int) (painter.canvas().getHeight() / painter.cellHeight());
  }

  long shownFirst() {
    return shown == null ? 0 : shown.frame().first();
  }

  /**
   * The cell at a point of the view; with {@code nearestEdge}, the one that starts nearest to it.
   */
  TextRange.Cell cellAt(double x, double y, boolean nearestEdge) {
    Point2D point = painter.canvas().parentToLocal(x, y);
    int columns = (int) (painter.canvas().getWidth() / painter.cellWidth());
    return new TextRange.Cell(
        shownFirst()
            + Math.clamp((long) (point.getY() / painter.cellHeight()), 0, Math.max(0, rows() - 1)),
        Math.clamp(
            (long) (point.getX() / painter.cellWidth() + (nearestEdge ? 0.5 : 0)),
            0,
            Math.max(0, nearestEdge ? columns : columns - 1)));
  }

  Point2D cursorOnScreen() {
    if (shown == null) return Point2D.ZERO;
    return requireNonNullElse(
        painter
            .canvas()
            .localToScreen(
                shown.frame().cursorColumn() * painter.cellWidth(),
                (shown.cursorRow() + 1) * painter.cellHeight()),
        Point2D.ZERO);
  }

  void scrollBy(long lines) {
    update((scroll, grid) -> scroll.scrollBy(grid, lines));
  }

  /** Sends the person's input, and returns to the bottom. */
  public void send(String bytes) {
    if (bytes.isEmpty()) return;
    terminal.type(bytes);
    update((scroll, _) -> scroll.reset());
  }

  /** Sends a mouse or focus report. */
  void report(byte[] bytes) {
    terminal.report(bytes);
  }

  /** Underlines the link at a cell, if there is one. */
  void underline(TextRange.Cell cell) {
    terminal.ask(
        emulator -> state.underline(emulator.screen().grid(), cell),
        changed -> {
          if (changed) repaint.run();
        });
  }

  void withLinkAt(TextRange.Cell cell, Consumer<String> then) {
    terminal.ask(emulator -> ScrollState.linkTarget(emulator.screen().grid(), cell), then);
  }

  /**
   * The selected text. It completes on the FX thread, once every earlier change of the selection is
   * painted.
   */
  public CompletableFuture<String> selectedText() {
    CompletableFuture<String> text = new CompletableFuture<>();
    terminal.ask(emulator -> state.selectedText(emulator.screen().grid()), text::complete);
    return text;
  }

  void copy() {
    var _ =
        selectedText()
            .thenAccept(text -> {
              if (!text.isEmpty()) Parts.copy(text);
            });
  }

  void paste() {
    String text = requireNonNullElse(Clipboard.getSystemClipboard().getString(), "");
    if (!text.isEmpty()) send(KeyEncoder.paste(text, tab.session().modes()));
  }

  /** Makes the text larger or smaller by steps, or, for 0, as it was. */
  public void zoom(int steps) {
    applied = Look.settings().get();
    fontSize = steps == 0 ? applied.fontSize() : Math.clamp(fontSize + steps / 0.6, 8, 36);
    painter.setFontSize(fontSize);
    fitSize();
  }

  /** Selects and shows the next match, and tells {@code then} where it stands among all. */
  public void find(String text, boolean upwards, Consumer<String> then) {
    terminal.ask(emulator -> state.find(emulator.screen().grid(), text, upwards), then);
    update((_, _) -> {});
  }

  /** A picture of the selected rows with one around them, or of the whole screen. */
  public Image picture() {
    TextRange selection = selection();
    SnapshotParameters part = new SnapshotParameters();
    part.setFill(painter.background());
    long from = Math.max(0, selection.from().line() - shownFirst() - 1);
    long to = Math.min(rows(), selection.to().line() - shownFirst() + 2);
    double row = painter.cellHeight() * fit.getY();
    if (!selection.isEmpty() && from < to)
      part.setViewport(new Rectangle2D(0, MARGIN + from * row, getWidth(), (to - from) * row));
    return painter.canvas().snapshot(part, null);
  }
}
