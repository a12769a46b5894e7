package dev.sidedesk.ui.terminal;

import dev.sidedesk.terminal.Links;
import dev.sidedesk.terminal.screen.Emulator;
import dev.sidedesk.terminal.screen.Grid;
import dev.sidedesk.terminal.screen.ScreenFrame;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Where one view of a terminal is scrolled to, and what is selected and underlined in it. Used only
 * under the terminal's lock.
 */
final class ScrollState {
  /**
   * All that a view needs to paint.
   *
   * @param oldest the number of the scrollback's first line
   * @param top the number of the screen's first line
   */
  record Snapshot(
      ScreenFrame frame,
      long oldest,
      long top,
      TextRange selection,
      TextRange link,
      int cursorRow) {}

  private static final long FOLLOWING = Long.MAX_VALUE;
  static final Pattern WORD = Pattern.compile("[^\\s\"'`()\\[\\]{}<>|;,]+");

  private long first = FOLLOWING;
  private TextRange selection = TextRange.NONE;
  private TextRange link = TextRange.NONE;

  Snapshot snapshot(Emulator emulator) {
    Grid grid = emulator.screen().grid();
    return new Snapshot(
        emulator.frameFrom(first),
        grid.first(),
        grid.top(),
        selection,
        link,
        emulator.screen().y());
  }

  /** Scrolls to a line. At the screen's top or beyond, the view follows the output again. */
  void scrollTo(Grid grid, long line) {
    first = line >= grid.top() ? FOLLOWING : Math.max(line, grid.first());
  }

  void scrollBy(Grid grid, long lines) {
    scrollTo(grid, Math.clamp(first, grid.first(), grid.top()) + lines);
  }

  void centre(Grid grid, TextRange range) {
    scrollTo(grid, range.from().line() - (grid.end() - grid.top()) / 2);
  }

  /** Returns to the bottom with nothing selected, as typing does. */
  void reset() {
    first = FOLLOWING;
    selection = TextRange.NONE;
  }

  void select(TextRange range) {
    selection = range;
  }

  String selectedText(Grid grid) {
    return selection.isEmpty() ? "" : selection.text(grid);
  }

  /** Underlines the link at a cell, and says whether that changed anything. */
  boolean underline(Grid grid, TextRange.Cell cell) {
    TextRange before = link;
    link = linkAt(grid, cell);
    return !link.equals(before);
  }

  private static TextRange linkAt(Grid grid, TextRange.Cell cell) {
    return (grid.line(cell.line()).link(cell.column()).isEmpty()
            ? Stream.of(Links.ADDRESS, Links.PLACE)
            : Stream.of(WORD))
        .map(pattern -> TextRange.around(grid, cell, pattern))
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(TextRange.NONE);
  }

  /**
   * The target of the OSC 8 link at a cell, or else the address or file and line that is printed
   * there; empty for none.
   */
  static String linkTarget(Grid grid, TextRange.Cell cell) {
    String target = grid.line(cell.line()).link(cell.column());
    return target.isEmpty() ? linkAt(grid, cell).text(grid) : target;
  }

  /**
   * Selects and shows the next match above or below the selection, going round at the ends, and
   * says where it stands among all.
   */
  String find(Grid grid, String text, boolean upwards) {
    Pattern pattern =
        Pattern.compile(Pattern.quote(text), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    List<TextRange> all =
        text.isEmpty()
            ? List.of()
            : LongStream.range(grid.first(), grid.end())
                .filter(line -> !grid.line(line - 1).isWrapped())
                .boxed()
                .flatMap(line -> TextRange.matches(grid, line, pattern).stream())
                .toList();
    if (all.isEmpty()) {
      selection = TextRange.NONE;
      return text.isEmpty() ? "" : "No match";
    }
    int at = all.indexOf(selection);
    int next = at < 0 ? all.size() - 1 : Math.floorMod(at + (upwards ? -1 : 1), all.size());
    selection = all.get(next);
    centre(grid, selection);
    return (next + 1) + " of " + all.size();
  }
}
