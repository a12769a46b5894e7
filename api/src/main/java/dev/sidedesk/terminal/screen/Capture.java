package dev.sidedesk.terminal.screen;

import dev.sidedesk.base.Limits;
import dev.sidedesk.base.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One command's output, read off the grid. The start of a long one is saved as it falls out of the
 * history.
 */
public final class Capture {
  private final Screen screen;
  private final StringBuilder head = new StringBuilder();
  private long lost;
  private boolean falling;
  private boolean cleared;

  /** Starts at the cursor's line. */
  public Capture(Screen screen) {
    this.screen = screen;
    Grid grid = screen.mainGrid();
    grid.row(Math.min(screen.mainCursor().y(), screen.height() - 1)).startsOutput = true;
    screen.onErased = this::erased;
    grid.onDrop(line -> {
      falling |= line.startsOutput;
      if (!falling) return;
      if (head.length() < Limits.READ_CHARACTERS / 3)
        head.append(line.text()).append(line.wrapped ? "" : "\n");
      else lost++;
    });
  }

  /** After a clear, or an erase from above the output's start, the output starts at that row. */
  private void erased(int row) {
    Grid grid = screen.mainGrid();
    if (row > 0 && IntStream.range(row, screen.height()).noneMatch(y -> grid.row(y).startsOutput))
      return;
    unmark();
    grid.row(row).startsOutput = true;
    head.setLength(0);
    lost = 0;
    falling = false;
    cleared = true;
  }

  /** Whether the line that it started on has been erased. */
  public boolean wasCleared() {
    return cleared;
  }

  /** The output up to the cursor, cut in the middle if it is long. */
  public String text() {
    Grid grid = screen.mainGrid();
    long last = grid.top() + screen.mainCursor().y();
    long from = last;
    while (from >= grid.first() && !grid.line(from).startsOutput) from--;
    // With its first line neither here nor fallen out, the program cleared the screen.
    if (from < grid.first()) from = falling ? grid.first() : grid.top();
    List<String> lines = new ArrayList<>(falling ? head.toString().lines().toList() : List.of());
    int gap = lines.size();
    lines.addAll(grid.paragraphs(from, last + 1));
    while (!lines.isEmpty() && lines.getLast().isEmpty()) lines.removeLast();
    String whole = String.join("\n", lines);
    if (lost == 0 && whole.length() <= Limits.READ_CHARACTERS) return whole;
    String advice = "\"read\" and \"find\" reach the last " + Limits.SCROLLBACK_LINES + " lines.";
    int first = 0;
    for (int room = Limits.READ_CHARACTERS / 4;
        first < (lost > 0 ? gap : lines.size()) && room > lines.get(first).length();
        first++) room -= lines.get(first).length() + 1;
    int tail = lines.size();
    for (int room = Limits.READ_CHARACTERS / 2;
        tail > Math.max(first, gap) && room > lines.get(tail - 1).length();
        tail--) room -= lines.get(tail - 1).length() + 1;
    if (tail == lines.size() || first == 0)
      return Text.cutMiddle(whole, Limits.READ_CHARACTERS, advice);
    return String.join("\n", lines.subList(0, first))
        + "\n[… "
        + Text.count(tail - first + lost, "line")
        + " cut from the middle. "
        + advice
        + "]\n"
        + String.join("\n", lines.subList(tail, lines.size()));
  }

  /** Takes the mark off the grid. */
  public void end() {
    screen.mainGrid().onDrop(_ -> {});
    screen.onErased = _ -> {};
    unmark();
  }

  private void unmark() {
    Grid grid = screen.mainGrid();
    for (long number = grid.end() - 1; number >= grid.first(); number--) {
      if (grid.line(number).startsOutput) {
        grid.line(number).startsOutput = false;
        return;
      }
    }
  }
}
