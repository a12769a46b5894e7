package dev.sidedesk.terminal.screen;

import java.util.BitSet;
import java.util.Set;

/**
 * The DEC private modes that a program has switched on, and the other settings that decide how keys
 * are sent.
 */
public final class Modes {
  public static final int APPLICATION_CURSOR = 1;
  public static final int REVERSE_VIDEO = 5;
  static final int ORIGIN = 6;
  static final int WRAP = 7;
  public static final int CURSOR_VISIBLE = 25;
  static final int REVERSE_WRAP = 45;
  static final int SIDE_MARGINS = 69;
  public static final int MOUSE_CLICKS = 1000;
  public static final int MOUSE_DRAGS = 1002;
  public static final int MOUSE_MOVES = 1003;
  public static final int FOCUS_REPORTS = 1004;
  public static final int MOUSE_SGR = 1006;
  public static final int BRACKETED_PASTE = 2004;
  static final int SYNCHRONIZED = 2026;

  /** The modes that have an effect here, besides those of the alternate screen. */
  static final Set<Integer> KNOWN =
      Set.of(
          APPLICATION_CURSOR,
          REVERSE_VIDEO,
          ORIGIN,
          WRAP,
          CURSOR_VISIBLE,
          REVERSE_WRAP,
          SIDE_MARGINS,
          MOUSE_CLICKS,
          MOUSE_DRAGS,
          MOUSE_MOVES,
          FOCUS_REPORTS,
          MOUSE_SGR,
          BRACKETED_PASTE,
          SYNCHRONIZED);

  private final BitSet on = new BitSet();
  boolean insert;
  boolean newLine;
  int cursorShape;
  int otherKeys;

  Modes() {
    reset();
  }

  /** A copy that the emulator will not change. */
  public Modes copy() {
    Modes copy = new Modes();
    copy.on.clear();
    copy.on.or(on);
    copy.insert = insert;
    copy.newLine = newLine;
    copy.cursorShape = cursorShape;
    copy.otherKeys = otherKeys;
    return copy;
  }

  void reset() {
    on.clear();
    on.set(WRAP);
    on.set(CURSOR_VISIBLE);
    insert = false;
    newLine = false;
    cursorShape = 0;
    otherKeys = 0;
  }

  public boolean has(int mode) {
    return on.get(mode);
  }

  void set(int mode, boolean value) {
    if (mode >= MOUSE_CLICKS && mode <= MOUSE_MOVES) on.clear(MOUSE_CLICKS, MOUSE_MOVES + 1);
    on.set(mode, value);
  }

  public boolean reportsMouse() {
    return has(MOUSE_CLICKS) || has(MOUSE_DRAGS) || has(MOUSE_MOVES);
  }

  /** The cursor's shape as in DECSCUSR: up to 2 a block, 3 and 4 an underline, 5 and 6 a bar. */
  public int cursorShape() {
    return cursorShape;
  }

  /** Whether the program asked for xterm's modifyOtherKeys, which tells Ctrl+I from Tab. */
  public boolean wantsOtherKeys() {
    return otherKeys == 2;
  }
}
