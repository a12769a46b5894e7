package dev.sidedesk.terminal.screen;

import static java.util.Objects.requireNonNullElse;

import com.techsenger.jeditermfx.core.util.CharUtils;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One row of cells. It holds only as many as were written, and styles only once one is not the
 * default.
 */
public final class ScreenLine {
  /** The code of the cell that a wide character's right half covers. */
  public static final int TAIL = -1;

  private static final int[] NO_CODES = {};

  /** What few cells have: combining characters, and the address of a link. */
  private record Extra(String marks, String link) {}

  private int[] codes = NO_CODES;
  private long @Nullable [] styles;
  private @Nullable Extra @Nullable [] extras;
  private int length;
  boolean wrapped;
  boolean startsOutput;

  /** How many cells a character takes, by the rules of wcwidth. */
  public static int width(int c) {
    if (c < 0x300) return 1;
    int type = Character.getType(c);
    if (type == Character.NON_SPACING_MARK
        || type == Character.ENCLOSING_MARK
        || type == Character.FORMAT
        || (c >= 0x1160 && c <= 0x11FF)) return 0;
    if (c >= 0x1F1E6 && c <= 0x1F1FF) return 1;
    return Character.isEmojiPresentation(c) || CharUtils.isDoubleWidthCharacter(c, false) ? 2 : 1;
  }

  public int length() {
    return length;
  }

  /** Whether the text goes on in the next row. */
  public boolean isWrapped() {
    return wrapped;
  }

  /** The cell's character: 0 where nothing was written, or {@link #TAIL}. */
  public int code(int x) {
    return x < length ? codes[x] : 0;
  }

  public long style(int x) {
    return styles != null && x < length ? styles[x] : 0;
  }

  private @Nullable Extra extra(int x) {
    return extras != null && x < length ? extras[x] : null;
  }

  /** The cell's character with its combining marks. */
  public String cell(int x) {
    Extra extra = extra(x);
    return code(x) == TAIL
        ? ""
        : Character.toString(code(x) == 0 ? ' ' : code(x)) + (extra == null ? "" : extra.marks());
  }

  public boolean hasMarks(int x) {
    return extra(x) instanceof Extra extra && !extra.marks().isEmpty();
  }

  /** The address that a program linked the cell to, or empty. */
  public String link(int x) {
    return extra(x) instanceof Extra extra ? extra.link() : "";
  }

  private void grow(int cells) {
    if (cells > codes.length) {
      int size = Math.max(cells, Math.min(codes.length * 2, cells + 32));
      codes = Arrays.copyOf(codes, size);
      if (styles != null) styles = Arrays.copyOf(styles, size);
      if (extras != null) extras = Arrays.copyOf(extras, size);
    }
    length = Math.max(length, cells);
  }

  /** Blanks a wide character that a change at the edge before {@code x} would cut in two. */
  private void split(int x) {
    if (x > 0 && code(x) == TAIL) {
      codes[x - 1] = 0;
      codes[x] = 0;
      if (extras != null) extras[x - 1] = null;
    }
  }

  private void prepare(int from, int to, long style) {
    split(from);
    split(to);
    grow(to);
    if (styles == null && style != 0) styles = new long[codes.length];
    if (styles != null) Arrays.fill(styles, from, to, style);
    if (extras != null) Arrays.fill(extras, from, to, null);
  }

  void put(int x, int code, int width, long style) {
    prepare(x, x + width, style);
    codes[x] = code;
    if (width == 2) codes[x + 1] = TAIL;
  }

  void putAscii(int x, char[] text, int from, int count, long style) {
    prepare(x, x + count, style);
    for (int i = 0; i < count; i++) codes[x + i] = text[from + i];
  }

  void decorate(int x, String moreMarks, String link) {
    if (x >= length) return;
    if (extras == null) extras = new Extra[codes.length];
    Extra old = requireNonNullElse(extras[x], new Extra("", ""));
    if (old.marks().length() < 32)
      extras[x] = new Extra(old.marks() + moreMarks, link.isEmpty() ? old.link() : link);
  }

  void erase(int from, int to, long style) {
    int end = style == 0 ? Math.min(to, length) : to;
    if (from >= end) return;
    prepare(from, end, style);
    Arrays.fill(codes, from, end, 0);
    if (style == 0 && end == length) length = from;
  }

  /** Copies cells from {@code source}, which may be this line. */
  void copy(ScreenLine source, int from, int to, int count) {
    if (count <= 0) return;
    ScreenLine held = source.equals(this) ? copy() : source;
    prepare(to, to + count, 0);
    for (int i = 0; i < count; i++) {
      boolean cut =
          (i == 0 && held.code(from) == TAIL)
              || (i == count - 1 && held.code(from + count) == TAIL);
      codes[to + i] = cut ? 0 : held.code(from + i);
      if (styles == null && held.style(from + i) != 0) styles = new long[codes.length];
      if (styles != null) styles[to + i] = held.style(from + i);
      if (!cut && held.extra(from + i) instanceof Extra extra)
        decorate(to + i, extra.marks(), extra.link());
    }
  }

  public ScreenLine copy() {
    ScreenLine copy = new ScreenLine();
    copy.codes = Arrays.copyOf(codes, length);
    copy.styles = styles == null ? null : Arrays.copyOf(styles, length);
    copy.extras = extras == null ? null : Arrays.copyOf(extras, length);
    copy.length = length;
    copy.wrapped = wrapped;
    return copy;
  }

  public boolean looksLike(ScreenLine other) {
    for (int x = Math.max(length, other.length) - 1; x >= 0; x--) {
      if (code(x) != other.code(x)
          || style(x) != other.style(x)
          || !Objects.equals(extra(x), other.extra(x))) return false;
    }
    return true;
  }

  /** One past the last cell that was written to. */
  int used() {
    int end = length;
    while (end > 0 && codes[end - 1] == 0) end--;
    return end;
  }

  /** The text of the cells from {@code from} up to {@code to}. */
  public String text(int from, int to) {
    StringBuilder text = new StringBuilder();
    for (int x = from, end = Math.min(to, used()); x < end; x++) {
      if (codes[x] != TAIL) text.appendCodePoint(codes[x] == 0 ? ' ' : codes[x]);
      if (extra(x) instanceof Extra extra) text.append(extra.marks());
    }
    return text.toString();
  }

  public String text() {
    return text(0, length);
  }
}
