package dev.sidedesk.terminal.screen;

/** Writes a screen as the output that would draw it again, modes and all. */
public final class Redraw {
  private Redraw() {}

  public static String of(Screen screen) {
    StringBuilder out = new StringBuilder("\033c");
    rows(screen.mainGrid(), screen, out);
    moveTo(screen.mainCursor().x(), screen.mainCursor().y(), out);
    if (screen.isAlternate()) rows(screen.grid(), screen, out.append("\033[?1049h\033[H"));
    Modes modes = screen.modes();
    for (int mode : Modes.KNOWN) {
      if (mode != Modes.SYNCHRONIZED
          && modes.has(mode) != (mode == Modes.WRAP || mode == Modes.CURSOR_VISIBLE))
        out.append("\033[?").append(mode).append(modes.has(mode) ? 'h' : 'l');
    }
    out.append("\033[" + (screen.top + 1) + ";" + (screen.bottom + 1) + "r");
    if (modes.has(Modes.SIDE_MARGINS))
      out.append("\033[" + (screen.left + 1) + ";" + (screen.right + 1) + "s");
    if (modes.insert) out.append("\033[4h");
    out.append("\033[" + modes.cursorShape + " q\033[>4;" + modes.otherKeys + "m");
    moveTo(screen.placeX(), screen.placeY(), out);
    return out.append(CellStyle.sequence(screen.style)).toString();
  }

  private static void moveTo(int x, int y, StringBuilder out) {
    out.append("\033[").append(y + 1).append(';').append(x + 1).append('H');
  }

  private static void rows(Grid grid, Screen screen, StringBuilder out) {
    for (int y = 0; y < screen.height(); y++) {
      ScreenLine line = grid.row(y);
      if (y > 0 && !(grid.row(y - 1).wrapped && line.length() > 0)) moveTo(0, y, out);
      long style = 0;
      for (int x = 0; x < (line.wrapped ? screen.width() : line.length()); x++) {
        if (line.style(x) != style) out.append(CellStyle.sequence(line.style(x)));
        style = line.style(x);
        out.append(line.cell(x));
      }
      if (style != 0) out.append("\033[m");
    }
  }
}
