package dev.sidedesk.terminal.screen;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a screen and the bounded history above them. Rows are numbered for life, from the
 * first ever printed.
 */
public final class Grid {
  /** A cell's place on the screen. */
  record CellPosition(int x, int y) {}

  private final @Nullable ScreenLine[] history;
  private int oldest;
  private int kept;
  private long dropped;
  private ScreenLine[] rows;
  private Consumer<ScreenLine> onDrop = _ -> {};

  Grid(int height, int historyLines) {
    history = new ScreenLine[historyLines];
    rows = new ScreenLine[height];
    Arrays.setAll(rows, _ -> new ScreenLine());
  }

  /** Sets who hears of each line that falls out of the history. */
  void onDrop(Consumer<ScreenLine> listener) {
    onDrop = listener;
  }

  ScreenLine row(int y) {
    return rows[y];
  }

  /** The number of the oldest line that is kept. */
  public long first() {
    return dropped;
  }

  /** The number of the screen's top row. */
  public long top() {
    return dropped + kept;
  }

  /** One past the number of the screen's bottom row. */
  public long end() {
    return top() + rows.length;
  }

  /** The line with this number; an empty one if it is not kept. */
  public ScreenLine line(long number) {
    if (number < dropped || number >= end()) return new ScreenLine();
    return number >= top()
        ? rows[(int) (number - top())]
        : requireNonNull(history[(int) ((oldest + number - dropped) % history.length)]);
  }

  /** The text of the lines from {@code from} up to {@code to}, wrapped rows joined. */
  public List<String> paragraphs(long from, long to) {
    List<String> all = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (long number = Math.max(from, dropped); number < to; number++) {
      text.append(line(number).text());
      if (line(number).wrapped && number < to - 1) continue;
      all.add(text.toString().stripTrailing());
      text.setLength(0);
    }
    return all;
  }

  /** The number of the row on which the text of this one begins. */
  public long paragraphStart(long number) {
    long start = number;
    while (start > dropped && number - start < 200 && line(start - 1).wrapped) start--;
    return start;
  }

  private void remember(ScreenLine line) {
    if (history.length == 0) return;
    if (kept < history.length) {
      history[(oldest + kept++) % history.length] = line;
      return;
    }
    onDrop.accept(requireNonNull(history[oldest]));
    history[oldest] = line;
    oldest = (oldest + 1) % history.length;
    dropped++;
  }

  void clearHistory() {
    Arrays.fill(history, null);
    dropped += kept;
    kept = 0;
    oldest = 0;
  }

  /** Moves rows {@code top} to {@code bottom} up, or down for a negative count. */
  void scroll(int top, int bottom, int count, boolean intoHistory) {
    int by = Math.min(Math.abs(count), bottom - top + 1);
    int stay = bottom - top + 1 - by;
    for (int i = 0; intoHistory && i < by; i++) remember(rows[top + i]);
    System.arraycopy(rows, count > 0 ? top + by : top, rows, count > 0 ? top : top + by, stay);
    for (int i = 0; i < by; i++) rows[count > 0 ? top + stay + i : top + i] = new ScreenLine();
  }

  /** Cuts or extends the rows with no reflow, for a full-screen program that will redraw. */
  void crop(int width, int height) {
    ScreenLine[] old = rows;
    rows = new ScreenLine[height];
    Arrays.setAll(rows, y -> y < old.length ? old[y] : new ScreenLine());
    for (ScreenLine row : rows) row.erase(width, row.length(), 0);
  }

  /** Wraps all text anew for a size, and returns where the cursor's cell went. */
  CellPosition reflow(int width, int height, CellPosition cursor) {
    long cursorLine = top() + cursor.y();
    long last = end() - 1;
    while (last > cursorLine && line(last).used() == 0) last--;
    List<ScreenLine> all = new ArrayList<>();
    CellPosition moved = cursor;
    ScreenLine open = null;
    int filled = 0;
    for (long number = dropped; number <= last; number++) {
      ScreenLine line = line(number);
      int cells = number == cursorLine ? Math.max(line.used(), cursor.x() + 1) : line.used();
      if (open == null && !line.wrapped && cells <= width) {
        if (number == cursorLine) moved = new CellPosition(cursor.x(), all.size());
        line.erase(width, line.length(), 0);
        all.add(line);
        continue;
      }
      for (int x = 0; x < cells || open == null; ) {
        int take = Math.min(cells - x, width - filled);
        if (take > 0 && line.code(x + take) == ScreenLine.TAIL) take--;
        if (open == null || take == 0) {
          if (open != null) open.wrapped = true;
          open = new ScreenLine();
          all.add(open);
          filled = 0;
          continue;
        }
        open.copy(line, x, filled, take);
        open.startsOutput |= line.startsOutput && x == 0;
        if (number == cursorLine && cursor.x() >= x && cursor.x() < x + take)
          moved = new CellPosition(filled + cursor.x() - x, all.size() - 1);
        x += take;
        filled += take;
      }
      if (!line.wrapped) {
        open = null;
        filled = 0;
      }
    }
    int top = Math.min(Math.max(0, all.size() - height), moved.y());
    long first = dropped;
    clearHistory();
    dropped = first;
    all.subList(0, top).forEach(this::remember);
    rows = new ScreenLine[height];
    Arrays.setAll(rows, y -> top + y < all.size() ? all.get(top + y) : new ScreenLine());
    return new CellPosition(moved.x(), moved.y() - top);
  }
}
