package dev.sidedesk.terminal.screen;

import com.techsenger.jeditermfx.core.emulator.charset.GraphicSetState;
import com.techsenger.jeditermfx.core.model.JediTerminal;
import com.techsenger.jeditermfx.core.model.StyleState;
import com.techsenger.jeditermfx.core.model.TerminalTextBuffer;
import dev.sidedesk.base.Size;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns what JediTerm's emulator decodes into changes of our {@link Screen}. JediTerm's own buffer
 * stays empty: it gives each UTF-16 unit a cell, and copies its scrollback for every new line.
 */
final class ScreenAdapter extends JediTerminal {
  final Screen screen;
  final Transcript transcript = new Transcript();
  private final GraphicSetState sets = new GraphicSetState();
  private final char[] designated = {'B', 'B', 'B', 'B'};
  private char[] savedSets = designated.clone();
  private int active;
  private int savedActive;
  private int once = -1;
  private boolean made;
  private @Nullable Runnable beforeLineFeed;

  // It gets no display: each method that Emulator lets JediTerm call is overridden here.
  @SuppressWarnings("NullAway")
  ScreenAdapter(Size size) {
    super(null, new TerminalTextBuffer(5, 2, new StyleState()), new StyleState());
    screen = new Screen(size);
    made = true;
  }

  void beforeNextLineFeed(Runnable action) {
    beforeLineFeed = action;
  }

  /** Whether ASCII stands for itself, and not for line drawing or a national set. */
  boolean isPlain() {
    return once < 0 && designated[active] == 'B';
  }

  char map(char c) {
    int set = once < 0 ? active : once;
    once = -1;
    try {
      sets.designateGraphicSet(sets.getGraphicSet(0), designated[set]);
    } catch (IllegalArgumentException unknownSet) {
      return c;
    }
    return sets.map(c);
  }

  @Override
  public void backspace() {
    // What is written over earlier text is no part of its last word.
    transcript.endWord();
    screen.back(1);
  }

  @Override
  public void carriageReturn() {
    screen.carriageReturn();
    transcript.returned();
  }

  @Override
  public void horizontalTab() {
    screen.tab(1);
    transcript.add(' ');
  }

  @Override
  public void newLine() {
    Runnable due = beforeLineFeed;
    beforeLineFeed = null;
    if (due != null) due.run();
    index();
    if (screen.modes().newLine) screen.carriageReturn();
  }

  @Override
  public void index() {
    screen.index();
    transcript.add('\n');
  }

  @Override
  public void nextLine() {
    index();
    screen.carriageReturn();
  }

  @Override
  public void reverseIndex() {
    screen.reverseIndex();
  }

  @Override
  public void setTabStopAtCursor() {
    screen.setTab(true);
  }

  @Override
  public void fillScreen(char c) {
    screen.fill(c);
  }

  @Override
  public void saveCursor() {
    screen.saveCursor();
    savedSets = designated.clone();
    savedActive = active;
  }

  @Override
  public void restoreCursor() {
    screen.restoreCursor();
    System.arraycopy(savedSets, 0, designated, 0, 4);
    active = savedActive;
  }

  @Override
  public void mapCharsetToGL(int set) {
    active = set;
  }

  @Override
  public void singleShiftSelect(int set) {
    once = set;
  }

  @Override
  public void designateCharacterSet(int set, char name) {
    designated[set] = name;
  }

  @Override
  public void reset(boolean clearScrollback) {
    // JediTerminal's constructor calls this, before our fields are set.
    if (!made) return;
    screen.reset();
    Arrays.fill(designated, 'B');
    active = 0;
  }
}
