package dev.sidedesk.terminal.screen;

import dev.sidedesk.base.Limits;
import dev.sidedesk.base.Size;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntConsumer;

/**
 * The cursor and what it does to the cells, as xterm defines it. The caller holds the terminal's
 * lock.
 */
public final class Screen {
  private record SavedCursor(int x, int y, long style, boolean origin, boolean pending) {}

  private final Grid main;
  private final Modes modes = new Modes();
  private final BitSet tabs = new BitSet();
  private final SavedCursor[] saved = new SavedCursor[2];
  private Grid alternate;
  private Grid grid;
  private int width;
  private int height;
  private int x;
  private int y;

  /** The last column is full, and the next character wraps first. */
  private boolean pending;

  int top;
  int bottom;
  int left;
  int right;
  long style;
  String link = "";

  /** Called with the first erased row when the main screen is erased from there down. */
  IntConsumer onErased = _ -> {};

  Screen(Size size) {
    width = size.width();
    height = size.height();
    main = new Grid(height, Limits.SCROLLBACK_LINES);
    alternate = new Grid(height, 0);
    grid = main;
    reset();
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  public int x() {
    return x;
  }

  public int y() {
    return y;
  }

  public Modes modes() {
    return modes;
  }

  /** The grid in use. */
  public Grid grid() {
    return grid;
  }

  /** The grid with the scrollback. */
  public Grid mainGrid() {
    return main;
  }

  public boolean isAlternate() {
    return !grid.equals(main);
  }

  /** The text that the cursor stands in, wrapped rows joined. */
  public String cursorParagraph() {
    long line = grid.top() + y;
    return grid.paragraphs(grid.paragraphStart(line), line + 1).getFirst();
  }

  void reset() {
    grid = main;
    modes.reset();
    softReset();
    tabs.clear();
    for (int stop = 8; stop < 1024; stop += 8) tabs.set(stop);
    eraseDisplay(2);
    moveTo(0, 0);
  }

  void softReset() {
    resetMargins();
    style = 0;
    link = "";
    modes.insert = false;
    modes.set(Modes.ORIGIN, false);
    modes.set(Modes.APPLICATION_CURSOR, false);
    modes.set(Modes.WRAP, true);
    modes.set(Modes.CURSOR_VISIBLE, true);
    Arrays.fill(saved, new SavedCursor(0, 0, 0, false, false));
  }

  void resetMargins() {
    top = 0;
    bottom = height - 1;
    left = 0;
    right = width - 1;
  }

  void resize(Size size) {
    if (size.width() == width && size.height() == height) return;
    width = size.width();
    height = size.height();
    alternate.crop(width, height);
    SavedCursor shell = saved[0];
    int oldRows = (int) (main.end() - main.top());
    Grid.CellPosition at =
        main.reflow(
            width,
            height,
            isAlternate()
                ? new Grid.CellPosition(shell.x(), Math.min(shell.y(), oldRows - 1))
                : new Grid.CellPosition(pending ? x + 1 : x, y));
    resetMargins();
    if (isAlternate()) saved[0] = new SavedCursor(at.x(), at.y(), shell.style(), false, false);
    moveTo(isAlternate() ? x : at.x(), isAlternate() ? y : at.y());
  }

  private int lineEnd() {
    return x <= right ? right : width - 1;
  }

  private void wrapIfDue(int cells) {
    if ((pending || x + cells - 1 > lineEnd()) && modes.has(Modes.WRAP)) {
      grid.row(y).wrapped = left == 0 && right == width - 1;
      x = left;
      index();
    }
    pending = false;
  }

  private void advance(int cells) {
    int end = lineEnd();
    pending = x + cells > end && modes.has(Modes.WRAP);
    x = Math.min(x + cells, end);
  }

  void printAscii(char[] text, int from, int to) {
    for (int at = from; at < to; ) {
      if (modes.insert || !link.isEmpty()) {
        print(text[at++]);
        continue;
      }
      wrapIfDue(1);
      int count = Math.min(to - at, lineEnd() - x + 1);
      grid.row(y).putAscii(x, text, at, count, style);
      advance(count);
      at += count;
    }
  }

  void print(int code) {
    int cells = ScreenLine.width(code);
    ScreenLine line = grid.row(y);
    int before = pending ? x : x - 1;
    if (before > 0 && line.code(before) == ScreenLine.TAIL) before--;
    if (cells == 0
        || (before >= 0
            && cells == 2
            && Character.isEmoji(code)
            && (Character.isEmojiModifier(code)
                ? Character.isEmojiModifierBase(Math.max(0, line.code(before)))
                : line.cell(before).endsWith("\u200D")))) {
      if (before >= 0) line.decorate(before, Character.toString(code), "");
      return;
    }
    wrapIfDue(cells);
    if (x + cells - 1 > lineEnd()) return;
    if (modes.insert) shift(grid.row(y), x, lineEnd(), cells);
    grid.row(y).put(x, code, cells, style);
    if (!link.isEmpty()) grid.row(y).decorate(x, "", link);
    advance(cells);
  }

  void moveTo(int column, int row) {
    x = Math.clamp(column, 0, width - 1);
    y = Math.clamp(row, 0, height - 1);
    pending = false;
  }

  /** Moves to a place counted from the origin, which DECOM puts at the margins. */
  void place(int column, int row) {
    if (modes.has(Modes.ORIGIN))
      moveTo(
          Math.clamp(column + (long) left, left, right), Math.clamp(row + (long) top, top, bottom));
    else moveTo(column, row);
  }

  int placeX() {
    return modes.has(Modes.ORIGIN) ? x - left : x;
  }

  int placeY() {
    return modes.has(Modes.ORIGIN) ? y - top : y;
  }

  void up(int count) {
    moveTo(x, Math.max(y - count, y >= top ? top : 0));
  }

  void down(int count) {
    moveTo(x, Math.min(y + count, y <= bottom ? bottom : height - 1));
  }

  void forward(int count) {
    moveTo(Math.min(x + count, lineEnd()), y);
  }

  void back(int count) {
    if (x == 0 && y > 0 && modes.has(Modes.REVERSE_WRAP) && modes.has(Modes.WRAP))
      moveTo(width - count, y - 1);
    else moveTo(Math.max(x - count, x >= left ? left : 0), y);
  }

  void carriageReturn() {
    moveTo(x >= left ? left : 0, y);
  }

  void index() {
    pending = false;
    if (y == bottom) scroll(top, x >= left && x <= right ? 1 : 0, true);
    else if (y < height - 1) y++;
  }

  void reverseIndex() {
    pending = false;
    if (y == top) scroll(top, -1, false);
    else if (y > 0) y--;
  }

  void tab(int count) {
    for (int i = 0; i < Math.min(count, width) && x < lineEnd(); i++)
      x = tabs.nextSetBit(x + 1) < 0 ? lineEnd() : Math.min(tabs.nextSetBit(x + 1), lineEnd());
  }

  void backTab(int count) {
    for (int i = 0; i < Math.min(count, width); i++)
      moveTo(Math.max(0, tabs.previousSetBit(x - 1)), y);
  }

  void setTab(boolean on) {
    tabs.set(x, on);
  }

  void clearTabs() {
    tabs.clear();
  }

  /** Scrolls the rows from {@code from} to the bottom margin up, or down for a negative count. */
  void scroll(int from, int count, boolean mayKeep) {
    if (count == 0) return;
    int by = Math.min(Math.abs(count), bottom - from + 1);
    if (left == 0 && right == width - 1) {
      grid.scroll(from, bottom, count, mayKeep && from == 0 && count > 0);
    } else {
      for (int i = 0; i <= bottom - from - by; i++) {
        int to = count > 0 ? from + i : bottom - i;
        grid.row(to).copy(grid.row(count > 0 ? to + by : to - by), left, left, right - left + 1);
      }
    }
    for (int i = 0; i < by; i++)
      grid.row(count > 0 ? bottom - i : from + i).erase(left, right + 1, CellStyle.erased(style));
  }

  private boolean inMargins() {
    return y >= top && y <= bottom && x >= left && x <= right;
  }

  /** Deletes lines at the cursor, or inserts them for a negative count. */
  void deleteLines(int count) {
    if (!inMargins()) return;
    scroll(y, count, false);
    carriageReturn();
  }

  /** Inserts blanks at the cursor, or deletes characters for a negative count. */
  void insertCells(int count) {
    pending = false;
    if (x >= left && x <= right) shift(grid.row(y), x, right, count);
  }

  void insertColumns(int count) {
    if (inMargins()) shiftColumns(x, count);
  }

  /**
   * Moves everything between the margins, from a column on, right, or left for a negative count.
   */
  void shiftColumns(int from, int count) {
    for (int row = top; row <= bottom; row++) shift(grid.row(row), from, right, count);
  }

  private void shift(ScreenLine line, int from, int last, int count) {
    int by = Math.min(Math.abs(count), last - from + 1);
    line.copy(
        line, count > 0 ? from : from + by, count > 0 ? from + by : from, last - from + 1 - by);
    int blank = count > 0 ? from : last - by + 1;
    line.erase(blank, blank + by, CellStyle.erased(style));
  }

  void eraseCells(int count) {
    pending = false;
    grid.row(y).erase(x, Math.min(width, x + count), CellStyle.erased(style));
  }

  void eraseLine(int part) {
    if (part > 2) return;
    pending = false;
    grid.row(y).erase(part == 0 ? x : 0, part == 1 ? x + 1 : width, CellStyle.erased(style));
    if (part != 1) grid.row(y).wrapped = false;
  }

  void eraseDisplay(int part) {
    if (part == 3) main.clearHistory();
    if (part > 2) return;
    if (!isAlternate() && (part == 2 || (part == 0 && x == 0))) onErased.accept(part == 2 ? 0 : y);
    eraseLine(part);
    for (int row = part == 0 ? y + 1 : 0; row < (part == 1 ? y : height); row++) {
      grid.row(row).erase(0, width, CellStyle.erased(style));
      grid.row(row).wrapped = false;
    }
  }

  void fill(char c) {
    resetMargins();
    moveTo(0, 0);
    char[] row = new char[width];
    Arrays.fill(row, c);
    for (int i = 0; i < height; i++) grid.row(i).putAscii(0, row, 0, width, 0);
  }

  void saveCursor() {
    saved[isAlternate() ? 1 : 0] = new SavedCursor(x, y, style, modes.has(Modes.ORIGIN), pending);
  }

  void restoreCursor() {
    SavedCursor old = saved[isAlternate() ? 1 : 0];
    moveTo(old.x(), old.y());
    style = old.style();
    modes.set(Modes.ORIGIN, old.origin());
    pending = old.pending() && x == width - 1;
  }

  void useAlternate(boolean on, boolean cleared) {
    if (cleared) alternate = new Grid(height, 0);
    grid = on ? alternate : main;
  }

  /** Where the shell's cursor waits while the alternate screen is up. */
  Grid.CellPosition mainCursor() {
    return isAlternate()
        ? new Grid.CellPosition(saved[0].x(), saved[0].y())
        : new Grid.CellPosition(x, y);
  }
}
