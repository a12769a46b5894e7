package dev.sidedesk.ui.terminal;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Box;
import dev.sidedesk.base.Limits;
import dev.sidedesk.base.store.Settings;
import dev.sidedesk.terminal.TerminalTab;
import dev.sidedesk.terminal.screen.Frame;
import dev.sidedesk.terminal.screen.Grid;
import dev.sidedesk.terminal.screen.KeyEncoder;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.look.Look;
import dev.sidedesk.ui.look.Parts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import javafx.geometry.Orientation;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.AccessibleRole;
import javafx.scene.Cursor;
import javafx.scene.SnapshotParameters;
import javafx.scene.control.ScrollBar;
import javafx.scene.image.Image;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.Background;
import javafx.scene.layout.Pane;
import javafx.scene.transform.Scale;
import org.jspecify.annotations.Nullable;

/** A terminal for the person. It draws only while it is attached, and only what changed. */
public final class TerminalView extends Pane {
  private static final double MARGIN = 8;

  private static final long FOLLOWING = Long.MAX_VALUE;

  private final TerminalTab tab;
  private final Painter painter = new Painter(Look.settings().get().fontSize());
  private final ScrollBar bar = Parts.named(new ScrollBar(), "Scrollback");
  private final Scale fit = new Scale();
  private final Runnable repaint = Fx.throttled(16, this::paint);
  private final Runnable refit = Fx.throttled(80, this::fitSize);
  private final javafx.beans.InvalidationListener onTheme = _ -> repaint.run();
  private @Nullable Runnable unwatch;
  private final javafx.beans.InvalidationListener onSettings = _ -> zoom(0);
  private Settings applied = Look.settings().get();
  private double fontSize = applied.fontSize();
  private Runnable onPainted = () -> {};
  private long first = FOLLOWING;
  private long shownFirst;
  private boolean painting;
  private TextRange selection = TextRange.NONE;
  private TextRange link = TextRange.NONE;

  /** {@code openLink} gets each address, or file and line, that the person clicks. */
  public TerminalView(TerminalTab tab, Consumer<String> openLink) {
    this.tab = tab;
    setFocusTraversable(true);
    setAccessibleRole(AccessibleRole.TEXT_AREA);
    setAccessibleText("Terminal");
    setId("Terminal " + tab.id());
    setMinSize(0, 0);
    setPrefSize(100, 100);
    Parts.clip(Parts.styled(this, "terminal"));
    painter.canvas().relocate(MARGIN, MARGIN);
    painter.canvas().getTransforms().add(fit);
    bar.setOrientation(Orientation.VERTICAL);
    bar.setManaged(false);
    bar.valueProperty()
        .addListener((_, _, value) -> {
          if (!painting) scrollTo(Math.round(value.doubleValue()));
        });
    getChildren().addAll(painter.canvas(), bar);
    layoutBoundsProperty().addListener(_ -> refit.run());
    focusedProperty().addListener(_ -> repaint.run());
    new TerminalKeys(this, tab).install();
    new TerminalMouse(this, tab, openLink).install();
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
      paint();
    }
    refit.run();
  }

  private void fitSize() {
    if (unwatch == null || getWidth() < 50) return;
    tab.fitView(
        (int) ((getWidth() - 2 * MARGIN - 4) / painter.cellWidth()),
        (int) ((getHeight() - 2 * MARGIN) / painter.cellHeight()));
    paint();
  }

  private void paint() {
    if (unwatch == null) return;
    record Seen(Frame frame, int columns, long oldest, long top) {}
    Seen seen =
        tab.session()
            .locked(emulator ->
                new Seen(
                    emulator.frameFrom(first),
                    emulator.screen().width(),
                    emulator.screen().grid().first(),
                    emulator.screen().grid().top()));
    shownFirst = seen.frame().first();
    painter.paint(seen.frame(), seen.columns(), selection, link, isFocused());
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
    bar.setVisible(first != FOLLOWING && seen.top() > seen.oldest());
    bar.resizeRelocate(getWidth() - 10, 0, 10, getHeight());
    if (bar.isVisible()) {
      bar.setMin((double) seen.oldest());
      bar.setMax((double) seen.top());
      bar.setVisibleAmount(
          Math.max(seen.frame().lines().size() / 2.0, (seen.top() - seen.oldest()) / 20.0));
      bar.setValue((double) shownFirst);
    }
    painting = false;
    onPainted.run();
  }

  public void setOnPainted(Runnable listener) {
    onPainted = listener;
  }

  /** The number of the line on which the selection starts, or -1. */
  public long selectedLine() {
    return selection.isEmpty() ? -1 : selection.from().line();
  }

  /**
   * Some text that was on a line: there or, since reflow and restarts renumber lines, at the
   * nearest place within reach.
   */
  private Optional<TextRange> nearest(String text, long line, long reach) {
    Pattern start = Pattern.compile(Pattern.quote(text.strip().lines().findFirst().orElse("")));
    return inGrid(grid ->
        LongStream.range(0, 2 * reach + 1)
            .map(n -> Math.min(line, grid.end()) + (n % 2 == 0 ? n / 2 : -(n + 1) / 2))
            .filter(number -> number >= grid.first() && number < grid.end())
            .boxed()
            .flatMap(number -> TextRange.matches(grid, grid.paragraphStart(number), start).stream())
            .findFirst());
  }

  /** Where such text is in this view, if it is in sight. */
  public Optional<Box> locate(String text, long line) {
    return nearest(text, line, 60)
        .filter(
            found -> found.from().line() >= shownFirst && found.from().line() < shownFirst + rows())
        .map(found -> {
          double width = painter.cellWidth() * fit.getX();
          double height = painter.cellHeight() * fit.getY();
          return new Box(
              MARGIN + found.to().column() * width + 14,
              MARGIN + (found.to().line() - shownFirst) * height + 10,
              0,
              height);
        });
  }

  /** Scrolls to such text. */
  public void reveal(String text, long line) {
    nearest(text, line, Limits.SCROLLBACK_LINES)
        .ifPresent(found -> scrollTo(found.from().line() - rows() / 2));
  }

  <T> T inGrid(Function<Grid, T> work) {
    return tab.session().locked(emulator -> work.apply(emulator.screen().grid()));
  }

  int rows() {
    return (int) (painter.canvas().getHeight() / painter.cellHeight());
  }

  long shownFirst() {
    return shownFirst;
  }

  /**
   * The cell at a point of the view; with {@code nearestEdge}, the one that starts nearest to it.
   */
  TextRange.Cell cellAt(double x, double y, boolean nearestEdge) {
    Point2D point = painter.canvas().parentToLocal(x, y);
    int columns = (int) (painter.canvas().getWidth() / painter.cellWidth());
    return new TextRange.Cell(
        shownFirst
            + Math.clamp((long) (point.getY() / painter.cellHeight()), 0, Math.max(0, rows() - 1)),
        Math.clamp(
            (long) (point.getX() / painter.cellWidth() + (nearestEdge ? 0.5 : 0)),
            0,
            Math.max(0, nearestEdge ? columns : columns - 1)));
  }

  Point2D cursorOnScreen() {
    return tab.session()
        .locked(emulator ->
            requireNonNullElse(
                painter
                    .canvas()
                    .localToScreen(
                        emulator.screen().x() * painter.cellWidth(),
                        (emulator.screen().y() + 1) * painter.cellHeight()),
                Point2D.ZERO));
  }

  private void scrollTo(long line) {
    first = inGrid(grid -> line >= grid.top() ? FOLLOWING : Math.max(line, grid.first()));
    paint();
  }

  void scrollBy(long lines) {
    scrollTo(shownFirst + lines);
  }

  /** Sends the person's input, and returns to the bottom. */
  void send(String bytes) {
    if (bytes.isEmpty()) return;
    first = FOLLOWING;
    select(TextRange.NONE);
    tab.personTyped(bytes);
  }

  void select(TextRange newSelection) {
    selection = newSelection;
    repaint.run();
  }

  void underline(TextRange address) {
    if (!address.equals(link)) repaint.run();
    link = address;
    setCursor(address.isEmpty() ? Cursor.TEXT : Cursor.HAND);
  }

  public String selectedText() {
    return selection.isEmpty() ? "" : inGrid(selection::text);
  }

  void copy() {
    if (!selectedText().isEmpty())
      Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, selectedText()));
  }

  void paste() {
    String text = requireNonNullElse(Clipboard.getSystemClipboard().getString(), "");
    if (!text.isEmpty())
      send(tab.session().locked(emulator -> KeyEncoder.paste(text, emulator.screen().modes())));
  }

  /** Makes the text larger or smaller by steps, or, for 0, as it was. */
  public void zoom(int steps) {
    applied = Look.settings().get();
    fontSize = steps == 0 ? applied.fontSize() : Math.clamp(fontSize + steps / 0.6, 8, 36);
    painter.setFontSize(fontSize);
    fitSize();
  }

  /**
   * Selects and shows the next match above or below the selection, going round at the ends, and
   * says where it stands among all.
   */
  public String find(String text, boolean upwards) {
    Pattern pattern =
        Pattern.compile(Pattern.quote(text), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    List<TextRange> all =
        text.isEmpty()
            ? List.of()
            : inGrid(grid ->
                LongStream.range(grid.first(), grid.end())
                    .filter(line -> !grid.line(line - 1).isWrapped())
                    .boxed()
                    .flatMap(line -> TextRange.matches(grid, line, pattern).stream())
                    .toList());
    if (all.isEmpty()) {
      select(TextRange.NONE);
      return text.isEmpty() ? "" : "No match";
    }
    int at = all.indexOf(selection);
    int next = at < 0 ? all.size() - 1 : Math.floorMod(at + (upwards ? -1 : 1), all.size());
    selection = all.get(next);
    scrollTo(selection.from().line() - rows() / 2);
    return (next + 1) + " of " + all.size();
  }

  /** A picture of the selected rows with one around them, or of the whole screen. */
  public Image picture() {
    paint();
    SnapshotParameters part = new SnapshotParameters();
    part.setFill(painter.background());
    long from = Math.max(0, selection.from().line() - shownFirst - 1);
    long to = Math.min(rows(), selection.to().line() - shownFirst + 2);
    double row = painter.cellHeight() * fit.getY();
    if (!selection.isEmpty() && from < to)
      part.setViewport(new Rectangle2D(0, MARGIN + from * row, getWidth(), (to - from) * row));
    return painter.canvas().snapshot(part, null);
  }
}
