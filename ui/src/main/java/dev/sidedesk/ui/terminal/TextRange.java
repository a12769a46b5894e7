package dev.sidedesk.ui.terminal;

import dev.sidedesk.terminal.screen.Grid;
import dev.sidedesk.terminal.screen.ScreenLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** A stretch of a terminal's text, from one cell up to another, by the lines' numbers. */
record TextRange(Cell from, Cell to) {
  record Cell(long line, int column) implements Comparable<Cell> {
    @Override
    public int compareTo(Cell other) {
      return line != other.line
          ? Long.compare(line, other.line)
          : Integer.compare(column, other.column);
    }
  }

  static final TextRange NONE = new TextRange(new Cell(-1, 0), new Cell(-1, 0));

  static TextRange between(Cell one, Cell other) {
    return one.compareTo(other) <= 0 ? new TextRange(one, other) : new TextRange(other, one);
  }

  boolean isEmpty() {
    return from.equals(to);
  }

  int startOn(long line) {
    return line < from.line() || line > to.line() ? 0 : line == from.line() ? from.column() : 0;
  }

  int endOn(long line) {
    return line < from.line() || line > to.line()
        ? 0
        : line == to.line() ? to.column() : Integer.MAX_VALUE;
  }

  String text(Grid grid) {
    StringBuilder text = new StringBuilder();
    for (long number = Math.max(from.line(), grid.first()); number <= to.line(); number++) {
      ScreenLine line = grid.line(number);
      String part = line.text(startOn(number), endOn(number));
      text.append(line.isWrapped() ? part : part.stripTrailing())
          .append(number == to.line() || line.isWrapped() ? "" : "\n");
    }
    return text.toString();
  }

  /** Every match of a pattern in the paragraph that begins on a line, across its wrapped rows. */
  static List<TextRange> matches(Grid grid, long first, Pattern pattern) {
    StringBuilder text = new StringBuilder();
    List<Cell> cells = new ArrayList<>();
    for (long number = first;
        number == first || (grid.line(number - 1).isWrapped() && number - first < 200);
        number++) {
      ScreenLine line = grid.line(number);
      for (int x = 0; x < line.length(); x++) {
        text.append(line.cell(x));
        while (cells.size() < text.length()) cells.add(new Cell(number, x));
      }
    }
    List<TextRange> ranges = new ArrayList<>();
    for (Matcher match = pattern.matcher(text); match.find(); ) {
      if (match.end() == match.start()) continue;
      Cell last = cells.get(match.end() - 1);
      int width = grid.line(last.line()).code(last.column() + 1) == ScreenLine.TAIL ? 2 : 1;
      ranges.add(
          new TextRange(cells.get(match.start()), new Cell(last.line(), last.column() + width)));
    }
    return ranges;
  }

  /** The match of a pattern that holds a cell. */
  static TextRange around(Grid grid, Cell cell, Pattern pattern) {
    return matches(grid, grid.paragraphStart(cell.line()), pattern).stream()
        .filter(each -> each.from.compareTo(cell) <= 0 && cell.compareTo(each.to) < 0)
        .findFirst()
        .orElse(NONE);
  }

  /**
   * The first line of some text that was on a line: there or, since reflow and restarts renumber
   * lines, at the nearest place within {@code reach} lines.
   */
  static Optional<TextRange> nearest(Grid grid, String text, long line, long reach) {
    Pattern start = Pattern.compile(Pattern.quote(text.strip().lines().findFirst().orElse("")));
    return LongStream.range(0, 2 * reach + 1)
        .map(n -> Math.min(line, grid.end()) + (n % 2 == 0 ? n / 2 : -(n + 1) / 2))
        .filter(number -> number >= grid.first() && number < grid.end())
        .boxed()
        .flatMap(number -> matches(grid, grid.paragraphStart(number), start).stream())
        .findFirst();
  }
}
