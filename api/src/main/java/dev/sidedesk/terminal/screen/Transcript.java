package dev.sidedesk.terminal.screen;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * The latest text that a program printed, in order and without its escapes, also what the screen
 * has since lost.
 */
public final class Transcript {
  private static final int MOST = 1 << 18;

  private record Stamp(long nanos, long offset) {}

  private final Deque<Stamp> stamps = new ArrayDeque<>();
  private char[] chars = new char[1024];
  private int length;
  private long start;

  /** The offsets at which a line was begun anew over its own text. */
  private final NavigableSet<Long> redraws = new TreeSet<>();

  private long returnedAt = -1;

  /** The count of all characters ever printed. */
  public long end() {
    return start + length;
  }

  private void room(int more) {
    if (length + more > chars.length)
      chars = Arrays.copyOf(chars, Math.max(length + more, chars.length * 2));
  }

  /** Notes that the cursor has gone back to the start of its line. */
  void returned() {
    returnedAt = end();
  }

  void add(char c) {
    if (returnedAt == end() && c != '\n') redraws.add(end());
    room(1);
    chars[length++] = c;
  }

  void endWord() {
    if (length > 0 && !Character.isWhitespace(chars[length - 1])) add(' ');
  }

  void add(char[] text, int from, int to) {
    if (returnedAt == end()) redraws.add(end());
    room(to - from);
    System.arraycopy(text, from, chars, length, to - from);
    length += to - from;
  }

  /**
   * Notes that output is arriving now, and forgets the oldest. Waits have seen all of it by then.
   */
  public void stamp() {
    if (length > MOST) {
      int drop = length - MOST / 2;
      System.arraycopy(chars, drop, chars, 0, length - drop);
      length -= drop;
      start += drop;
      redraws.headSet(start).clear();
    }
    stamps.add(new Stamp(System.nanoTime(), end()));
    if (stamps.size() > 2000) stamps.removeFirst();
  }

  /** The offset of the first output after a moment of {@link System#nanoTime}. */
  public long offsetAt(long nanos) {
    return stamps.stream()
        .filter(stamp -> stamp.nanos() - nanos >= 0)
        .findFirst()
        .map(Stamp::offset)
        .orElse(end());
  }

  /** The text between two offsets, as far as it is kept. */
  public String between(long from, long to) {
    int first = Math.clamp(from - start, 0, length);
    return new String(chars, first, Math.clamp(to - start, first, length) - first);
  }

  public String since(long offset) {
    return between(offset, end());
  }

  /** The text since an offset, of each line that was drawn over only the last version. */
  public String lastDrawnSince(long offset) {
    StringBuilder text = new StringBuilder();
    long from = offset;
    for (long redraw : redraws.tailSet(offset, false)) {
      text.append(between(from, redraw)).setLength(text.lastIndexOf("\n") + 1);
      from = redraw;
    }
    return text.append(since(from)).toString();
  }
}
