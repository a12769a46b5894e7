package dev.sidedesk.terminal.screen;

import com.techsenger.jeditermfx.core.Terminal;
import com.techsenger.jeditermfx.core.emulator.JediEmulator;
import dev.sidedesk.base.Size;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * JediTerm's emulator, which decodes control characters, simple escapes and character sets, with
 * text, control sequences and strings intercepted. No input can make it throw or leak a sequence.
 */
public final class Emulator extends JediEmulator {
  private static final Logger LOG = LoggerFactory.getLogger(Emulator.class);
  private static final long LONGEST_HOLD_NANOS = 2_000_000_000;
  private static final char ESCAPE = 0x1B;

  /** The other end of the terminal. All of it is called on the thread in {@link #run}. */
  public interface OtherEnd {
    /**
     * Waits for more output; null at its end.
     *
     * @param resting whether all earlier output was whole characters and sequences
     */
    byte @Nullable [] more(boolean resting);

    /** Sends the answer to a query. */
    void answer(String text);

    /** Hears of an operating system command, such as a title or a prompt mark. */
    void command(int number, String text);

    void bell();
  }

  private final OtherEnd program;
  private final OutputDecoder output;
  private final ScreenAdapter adapter;
  private final Screen screen;
  private final Transcript transcript;
  private final ControlSequences controls;
  private final Parameters parameters = new Parameters();
  private int lastPrinted;
  private int faults;

  /** A string was ended by the escape of another sequence, which is still to be read. */
  private boolean brokenOff;

  private @Nullable ScreenFrame held;
  private long heldAt;
  private long heldOffset;

  public Emulator(Size size, OtherEnd program) {
    this(program, new OutputDecoder(program), new ScreenAdapter(size));
  }

  private Emulator(OtherEnd program, OutputDecoder output, ScreenAdapter adapter) {
    super(output, adapter);
    this.program = program;
    this.output = output;
    this.adapter = adapter;
    this.screen = adapter.screen;
    this.transcript = adapter.transcript;
    this.controls = new ControlSequences(this, screen);
  }

  public Screen screen() {
    return screen;
  }

  public Transcript transcript() {
    return transcript;
  }

  /** Emulates until the output ends. */
  public void run() {
    while (hasNext()) {
      try {
        output.resting = true;
        next();
      } catch (IOException | RuntimeException e) {
        if (faults++ < 10) LOG.warn("Skipped terminal output that could not be emulated", e);
      }
    }
  }

  /** How often output could not be emulated, which is always a bug of ours. */
  public int faults() {
    return faults;
  }

  public void resize(Size size) {
    held = null;
    screen.resize(size);
  }

  /**
   * Runs an action once, just before the next line output, while the cursor is still on its line.
   */
  public void beforeNextLineFeed(Runnable action) {
    adapter.beforeNextLineFeed(action);
  }

  /** Whether a program is in the middle of a frame that it asked to have shown whole. */
  public boolean isHolding() {
    return held != null && System.nanoTime() - heldAt < LONGEST_HOLD_NANOS;
  }

  /** The screen: never half of a synchronized frame. */
  public ScreenFrame frame() {
    return held != null && isHolding() ? held : ScreenFrame.of(screen, screen.grid().top());
  }

  /** The screenful from a line of the scrollback on. */
  public ScreenFrame frameFrom(long line) {
    return line >= screen.grid().top()
        ? frame()
        : ScreenFrame.of(screen, Math.max(line, screen.grid().first()));
  }

  /** The end of the transcript, short of a frame that is still being drawn. */
  public long shownEnd() {
    return isHolding() ? heldOffset : transcript.end();
  }

  void holdFrame(boolean on) {
    if (on && isHolding()) return;
    held = on ? ScreenFrame.of(screen, screen.grid().top()) : null;
    heldAt = System.nanoTime();
    heldOffset = transcript.end();
  }

  void answer(String text) {
    program.answer(text);
  }

  void repeat(int count) {
    for (int i = 0;
        i < Math.min(count, 2 * screen.width() * screen.height()) && lastPrinted != 0;
        i++) print(lastPrinted);
  }

  private void print(int code) {
    screen.print(code);
    lastPrinted = code;
    for (char unit : Character.toChars(code)) transcript.add(unit);
  }

  @Override
  public void processChar(char c, Terminal terminal) throws IOException {
    if (c >= ' ' && c < 0x7F) {
      if (!adapter.isPlain()) {
        print(adapter.map(c));
        return;
      }
      int from = output.at - 1;
      while (output.at < output.end
          && output.chars[output.at] >= ' '
          && output.chars[output.at] < 0x7F) output.at++;
      screen.printAscii(output.chars, from, output.at);
      transcript.add(output.chars, from, output.at);
      lastPrinted = output.chars[output.at - 1];
    } else if (c >= 0xA0) {
      print(Character.isHighSurrogate(c) ? Character.toCodePoint(c, output.getChar()) : c);
    } else if (c == ESCAPE) {
      do {
        brokenOff = false;
        escape();
      } while (brokenOff);
    } else {
      control(c);
    }
  }

  private void control(char c) throws IOException {
    // JediTerm ignores Shift Out unless a system property is set.
    if (c == 0x0E) adapter.mapCharsetToGL(1);
    else if (c == 7) program.bell();
    else if (c >= 7 && c <= 0x0F) super.processChar(c, adapter);
  }

  /**
   * The next character of a sequence, obeying control characters on the way; 0 where the sequence
   * is broken off.
   */
  private char nextInSequence() throws IOException {
    while (true) {
      char c = output.getChar();
      if (c == ESCAPE || c > 0x7F) output.pushChar(c);
      if (c == ESCAPE || c > 0x7F || c == 0x18 || c == 0x1A) return 0;
      if (c >= ' ' && c != 0x7F) return c;
      control(c);
    }
  }

  private void escape() throws IOException {
    char c = nextInSequence();
    switch (c) {
      case '[' -> controlSequence();
      case ']' -> command(string(true));
      case 'P' -> {
        String request = string(false);
        if (request.startsWith("$q") || request.startsWith("+q"))
          answer("\033P0" + request.charAt(0) + "r\033\\");
      }
      case 'X', '^', '_', 'k' -> string(false);
      case 'D', 'E', 'H', 'M', 'N', 'O', '7', '8', 'c', 'n', 'o' -> {
        output.pushChar(c);
        super.processChar(ESCAPE, adapter);
      }
      default -> {
        char last = c;
        int length = 0;
        for (; last >= ' ' && last < '0'; length++) last = nextInSequence();
        if (length == 1 && last != 0 && c >= '(' && c <= '+')
          adapter.designateCharacterSet(c - '(', last);
        if (length == 1 && c == '#' && last == '8') adapter.fillScreen('E');
      }
    }
  }

  private void controlSequence() throws IOException {
    parameters.clear();
    char marker = 0;
    char intermediate = 0;
    boolean valid = true;
    for (char c = nextInSequence(); c != 0; c = nextInSequence()) {
      if (c >= '@') {
        if (valid) controls.run(marker, parameters, intermediate, c);
        return;
      }
      valid &= intermediate == 0 && (c < '<' || (marker == 0 && parameters.count() == 0));
      if (c < '0') intermediate = c;
      else if (c >= '<') marker = c;
      else parameters.accept(c);
    }
  }

  /** Reads to a string's end, keeping its start. A cancelled one is empty. */
  private String string(boolean bellEnds) throws IOException {
    StringBuilder text = new StringBuilder();
    while (true) {
      char c = output.getChar();
      if (c == 0x18 || c == 0x1A) return "";
      if (c == ESCAPE) {
        char next = output.getChar();
        if (next == '\\') return text.toString();
        output.pushChar(next);

        brokenOff = true;
        return "";
      }
      if (c == 0x9C || (c == 7 && bellEnds)) return text.toString();
      if (c >= ' ' && text.length() < 8192) text.append(c);
    }
  }

  private void command(String body) {
    int split = body.indexOf(';');
    if (split < 1
        || split > 4
        || !body.substring(0, split).chars().allMatch(c -> c >= '0' && c <= '9')) return;
    int number = Integer.parseInt(body, 0, split, 10);
    String text = body.substring(split + 1);
    if (number == 8) screen.link = text.substring(text.indexOf(';') + 1);
    else program.command(number, text);
  }
}
