package dev.sidedesk.terminal.screen;

/**
 * Carries out control sequences (CSI). JediTerm's own handling leaks or corrupts many modern ones,
 * so all come here. The mnemonics are those of <a
 * href="https://invisible-island.net/xterm/ctlseqs/ctlseqs.html">XTerm Control Sequences</a>.
 */
record ControlSequences(Emulator emulator, Screen screen) {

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
      case "?h", "?l" -> { // DECSET, DECRST
        for (int i = 0; i < p.count(); i++) privateMode(p.get(i, 0), last == 'h');
      }
      case "?J", "?K" -> plain(p, last); // DECSED, DECSEL
      case "?n" -> { // DECXCPR
        if (n == 6)
          emulator.answer("\033[?" + (screen.placeY() + 1) + ";" + (screen.placeX() + 1) + "R");
      }
      // DECRQM, private mode
      case "?$p" -> emulator.answer("\033[?" + p.get(0, 0) + ";" + modeState(p.get(0, 0)) + "$y");
      // DECRQM
      case "$p" -> emulator.answer("\033[" + p.get(0, 0) + ";" + ansiModeState(n) + "$y");
      case ">c" -> emulator.answer("\033[>1;10;0c"); // DA2
      case "=c" -> emulator.answer("\033P!|00000000\033\\"); // DA3
      case ">q" -> emulator.answer("\033P>|Sidedesk\033\\"); // XTVERSION
      case ">m" -> { // XTMODKEYS
        if (p.get(0, 4) == 4) screen.modes().otherKeys = p.get(1, 0);
      }
      case " q" -> screen.modes().cursorShape = p.get(0, 0); // DECSCUSR
      case " @" -> screen.shiftColumns(screen.left, -n); // SL
      case " A" -> screen.shiftColumns(screen.left, n); // SR
      case "'}" -> screen.insertColumns(n); // DECIC
      case "'~" -> screen.insertColumns(-n); // DECDC
      case "!p" -> screen.softReset(); // DECSTR
      default -> {}
    }
  }

  private void plain(Parameters p, char last) {
    int n = p.get(0, 1);
    int row = screen.y();
    switch (last) {
      case 'm' -> screen.style = CellStyle.select(screen.style, p); // SGR
      case 'A' -> screen.up(n); // CUU
      case 'B' -> screen.down(n); // CUD
      case 'C' -> screen.forward(n); // CUF
      case 'D' -> screen.back(n); // CUB
      case 'E' -> { // CNL
        screen.down(n);
        screen.carriageReturn();
      }
      case 'F' -> { // CPL
        screen.up(n);
        screen.carriageReturn();
      }
      case 'G', '`' -> screen.place(n - 1, screen.placeY()); // CHA, HPA
      case 'a' -> screen.place(screen.placeX() + n, screen.placeY()); // HPR
      case 'd' -> screen.place(screen.placeX(), n - 1); // VPA
      case 'e' -> screen.place(screen.placeX(), screen.placeY() + n); // VPR
      case 'H', 'f' -> screen.place(p.get(1, 1) - 1, n - 1); // CUP, HVP
      case 'I' -> screen.tab(n); // CHT
      case 'Z' -> screen.backTab(n); // CBT
      case 'g' -> { // TBC
        if (p.get(0, 0) == 0) screen.setTab(false);
        else if (n == 3) screen.clearTabs();
      }
      case 'J' -> screen.eraseDisplay(p.get(0, 0)); // ED
      case 'K' -> screen.eraseLine(p.get(0, 0)); // EL
      case 'X' -> screen.eraseCells(n); // ECH
      case '@' -> screen.insertCells(n); // ICH
      case 'P' -> screen.insertCells(-n); // DCH
      case 'L' -> screen.deleteLines(-n); // IL
      case 'M' -> screen.deleteLines(n); // DL
      case 'S' -> screen.scroll(screen.top, n, true); // SU
      case 'T' -> { // SD
        if (p.count() <= 1) screen.scroll(screen.top, -n, false);
      }
      case 'b' -> emulator.repeat(n); // REP
      // DECSTBM
      case 'r' -> margins(n, Math.min(p.get(1, screen.height()), screen.height()), true);
      case 's' -> { // DECSLRM or SCOSC
        if (screen.modes().has(Modes.SIDE_MARGINS))
          margins(n, Math.min(p.get(1, screen.width()), screen.width()), false);
        else screen.saveCursor();
      }
      case 'u' -> screen.restoreCursor(); // SCORC
      case 'h', 'l' -> { // SM, RM
        for (int i = 0; i < p.count(); i++) {
          if (p.get(i, 0) == 4) screen.modes().insert = last == 'h';
          if (p.get(i, 0) == 20) screen.modes().newLine = last == 'h';
        }
      }
      case 'c' -> emulator.answer("\033[?62;22c"); // DA1
      case 'n' -> { // DSR
        if (n == 5 || n == 6)
          emulator.answer(
              n == 5
                  ? "\033[0n"
                  : "\033[" + (screen.placeY() + 1) + ";" + (screen.placeX() + 1) + "R");
      }
      case 't' -> { // XTWINOPS
        if (n == 18) emulator.answer("\033[8;" + screen.height() + ";" + screen.width() + "t");
      }
      default -> {}
    }
    if (screen.y() != row) emulator.transcript().add('\n');
    else if (last == 'C' || last == 'G') emulator.transcript().add(' ');
    if (last == 'G' && screen.x() == 0) emulator.transcript().returned();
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
      case 3 -> { // DECCOLM
        screen.resetMargins();
        screen.eraseDisplay(2);
        screen.place(0, 0);
      }
      case 47 -> screen.useAlternate(on, false); // alternate screen
      case 1047 -> screen.useAlternate(on, !on); // alternate screen, cleared on leaving
      case 1048 -> { // save or restore the cursor
        if (on) screen.saveCursor();
        else screen.restoreCursor();
      }
      case 1049 -> { // both 1047 and 1048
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

  private int ansiModeState(int mode) {
    if (mode != 4 && mode != 20) return 0;
    return (mode == 4 ? screen.modes().insert : screen.modes().newLine) ? 1 : 2;
  }
}
