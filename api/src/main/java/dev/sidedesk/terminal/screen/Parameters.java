package dev.sidedesk.terminal.screen;

/** The numbers of one control sequence. Those past the 64th are dropped. */
final class Parameters {
  private final int[] values = new int[64];
  private long colons;
  private int count;

  void clear() {
    count = 0;
    colons = 0;
  }

  /** Takes a digit, a semicolon or a colon. */
  void accept(char c) {
    if (count == 0) values[count++] = 0;
    if (c <= '9') {
      if (count <= values.length)
        values[count - 1] = Math.min(65_535, values[count - 1] * 10 + (c - '0'));
    } else if (count < values.length) {
      if (c == ':') colons |= 1L << count;
      values[count++] = 0;
    } else {
      count = values.length + 1;
    }
  }

  int count() {
    return Math.min(count, values.length);
  }

  /** The number at {@code index}; one that is absent or zero is {@code otherwise}. */
  int get(int index, int otherwise) {
    return index < count() && values[index] != 0 ? values[index] : otherwise;
  }

  boolean followsColon(int index) {
    return index < count() && (colons & (1L << index)) != 0;
  }
}
