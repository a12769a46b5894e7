package dev.sidedesk.terminal.screen;

import dev.sidedesk.base.Text;
import java.util.ArrayList;
import java.util.List;

/**
 * A whole picture of a screen, for use outside the lock.
 *
 * @param first the number of the first line
 * @param cursorRow the cursor's row among the lines, or -1 where it is hidden or out of view
 */
public record ScreenFrame(
    List<ScreenLine> lines,
    int columns,
    long first,
    int cursorColumn,
    int cursorRow,
    int cursorShape,
    boolean reversed) {

  static ScreenFrame of(Screen screen, long first) {
    List<ScreenLine> lines = new ArrayList<>();
    for (int row = 0; row < screen.height(); row++)
      lines.add(screen.grid().line(first + row).copy());
    long cursor = screen.grid().top() + screen.y() - first;
    boolean shown = screen.modes().has(Modes.CURSOR_VISIBLE) && cursor < screen.height();
    return new ScreenFrame(
        lines,
        screen.width(),
        first,
        screen.x(),
        shown ? (int) cursor : -1,
        screen.modes().cursorShape(),
        screen.modes().has(Modes.REVERSE_VIDEO));
  }

  /** The rows from the top, undecorated, without the blank ones at the end. */
  public String text() {
    return Text.join("\n", lines, line -> line.text().stripTrailing()).stripTrailing();
  }

  /** The screen's text with wrapped rows joined, for matching. */
  public String paragraphs() {
    StringBuilder text = new StringBuilder();
    lines.forEach(line -> text.append(line.text()).append(line.isWrapped() ? "" : "\n"));
    return text.toString();
  }
}
