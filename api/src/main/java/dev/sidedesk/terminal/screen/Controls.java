package dev.sidedesk.terminal.screen;

/**
 * Carries out control sequences (CSI). JediTerm's own handling leaks or corrupts many modern ones,
 * so all come here.
 */
final class Controls {
  private final Emulator emulator;
  private final Screen screen;

  Controls(Emulator emulator, Screen screen) {
    this.emulator = emulator;
    this.screen = screen;
  }

  /**
   * Runs one sequence, given its private marker and its intermediate, each 0 for none. Unknown ones
   * do nothing.
   */
  void run(char marker, Parameters p, char intermediate, char last) {
    if (marker == 0 && intermediate == 0) {
      plain(p, last);
      return;
    }
    int n = p.get(0, 1);
    switch ((marker == 0 ? "" : String.valueOf(marker))
        + (intermediate == 0 ? "" : String.valueOf(intermediate))
        + last) {
      case "?h", "?l" -> {
        for (int i = 0; i < p.count(); i++) privateMode(p.get(i, 0), last == 'h');
      }
      case "?J", "?K" -> plain(p, last);
      case "?n" -> {
        if (n == 6)
          emulator.answer("\033[?" + (screen.placeY() + 1) + ";" + (screen.placeX() + 1) + "R");
      }
      case "?$p" -> emulator.answer("\033[?" + p.get(0, 0) + ";" + modeState(p.get(0, 0)) + "$y");
      case "$p" ->
          emulator.answer(
              "\033["
                  + p.get(0, 0)
                  + ";"
                  + (n == 4
                      ? (screen.modes().insert ? 1 : 2)
                      : n == 20 ? (screen.modes().newLine ? 1 : 2) : 0)
                  + "$y");
      case ">c" -> emulator.answer("\033[>1;10;0c");
      case "=c" -> emulator.answer("\033P!|00000000\033\\");
      case ">q" -> emulator.answer("\033P>|Sidedesk\033\\");
      case ">m" -> {
        if (p.get(0, 4) == 4) screen.modes().otherKeys = p.get(1, 0);
      }
      case " q" -> screen.modes().cursorShape = p.get(0, 0);
      case " @" -> screen.shiftColumns(screen.left, -n);
      case " A" -> screen.shiftColumns(screen.left, n);
      case "'}" -> screen.insertColumns(n);
      case "'~" -> screen.insertColumns(-n);
      case "!p" -> screen.softReset();
      default -> {}
    }
  }

  private void plain(Parameters p, char last) {
    int n = p.get(0, 1);
    int row = screen.y();
    switch (last) {
      case 'm' -> screen.style = Style.select(screen.style, p);
      case 'A' -> screen.up(n);
      case 'B' -> screen.down(n);
      case 'C' -> screen.forward(n);
      case 'D' -> screen.back(n);
      case 'E' -> {
        screen.down(n);
        screen.carriageReturn();
      }
      case 'F' -> {
        screen.up(n);
        screen.carriageReturn();
      }
      case 'G', '`' -> screen.place(n - 1, screen.placeY());
      case 'a' -> screen.place(screen.placeX() + n, screen.placeY());
      case 'd' -> screen.place(screen.placeX(), n - 1);
      case 'e' -> screen.place(screen.placeX(), screen.placeY() + n);
      case 'H', 'f' -> screen.place(p.get(1, 1) - 1, n - 1);
      case 'I' -> screen.tab(n);
      case 'Z' -> screen.backTab(n);
      case 'g' -> {
        if (p.get(0, 0) == 0) screen.setTab(false);
        else if (n == 3) screen.clearTabs();
      }
      case 'J' -> screen.eraseDisplay(p.get(0, 0));
      case 'K' -> screen.eraseLine(p.get(0, 0));
      case 'X' -> screen.eraseCells(n);
      case '@' -> screen.insertCells(n);
      case 'P' -> screen.insertCells(-n);
      case 'L' -> screen.deleteLines(-n);
      case 'M' -> screen.deleteLines(n);
      case 'S' -> screen.scroll(screen.top, n, true);
      case 'T' -> {
        if (p.count() <= 1) screen.scroll(screen.top, -n, false);
      }
      case 'b' -> emulator.repeat(n);
      case 'r' -> margins(n, Math.min(p.get(1, screen.height()), screen.height()), true);
      case 's' -> {
        if (screen.modes().has(Modes.SIDE_MARGINS))
          margins(n, Math.min(p.get(1, screen.width()), screen.width()), false);
        else screen.saveCursor();
      }
      case 'u' -> screen.restoreCursor();
      case 'h', 'l' -> {
        for (int i = 0; i < p.count(); i++) {
          if (p.get(i, 0) == 4) screen.modes().insert = last == 'h';
          if (p.get(i, 0) == 20) screen.modes().newLine = last == 'h';
        }
      }
      case 'c' -> emulator.answer("\033[?62;22c");
      case 'n' -> {
        if (n == 5 || n == 6)
          emulator.answer(
              n == 5
                  ? "\033[0n"
                  : "\033[" + (screen.placeY() + 1) + ";" + (screen.placeX() + 1) + "R");
      }
      case 't' -> {
        if (n == 18) emulator.answer("\033[8;" + screen.height() + ";" + screen.width() + "t");
      }
      default -> {}
    }
    if (screen.y() != row) emulator.transcript().add('\n');
    else if (last == 'C' || last == 'G') emulator.transcript().add(' ');
  }

  private void margins(int first, int last, boolean rows) {
    if (first >= last) return;
    if (rows) {
      screen.top = first - 1;
      screen.bottom = last - 1;
    } else {
      screen.left = first - 1;
      screen.right = last - 1;
    }
    screen.place(0, 0);
  }

  private void privateMode(int mode, boolean on) {
    if (mode == Modes.SYNCHRONIZED) emulator.holdFrame(on);
    if (Modes.KNOWN.contains(mode)) screen.modes().set(mode, on);
    switch (mode) {
      case Modes.ORIGIN -> screen.place(0, 0);
      case Modes.SIDE_MARGINS -> {
        screen.left = 0;
        screen.right = screen.width() - 1;
      }
      case 3 -> {
        screen.resetMargins();
        screen.eraseDisplay(2);
        screen.place(0, 0);
      }
      case 47 -> screen.useAlternate(on, false);
      case 1047 -> screen.useAlternate(on, !on);
      case 1048 -> {
        if (on) screen.saveCursor();
        else screen.restoreCursor();
      }
      case 1049 -> {
        if (on) screen.saveCursor();
        screen.useAlternate(on, on);
        if (!on) screen.restoreCursor();
      }
      default -> {}
    }
  }

  private int modeState(int mode) {
    if (mode == 47 || mode == 1047 || mode == 1049) return screen.isAlternate() ? 1 : 2;
    return !Modes.KNOWN.contains(mode) ? 0 : screen.modes().has(mode) ? 1 : 2;
  }
}
