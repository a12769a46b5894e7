package dev.sidedesk.terminal.screen;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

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

  /** The count of all characters ever printed. */
  public long end() {
    return start + length;
  }

  private void room(int more) {
    if (length + more > chars.length)
      chars = Arrays.copyOf(chars, Math.max(length + more, chars.length * 2));
  }

  void add(char c) {
    room(1);
    chars[length++] = c;
  }

  void endWord() {
    if (length > 0 && !Character.isWhitespace(chars[length - 1])) add(' ');
  }

  void add(char[] text, int from, int to) {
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
}
