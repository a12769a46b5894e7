package dev.sidedesk.base;

import java.util.regex.Pattern;

/** Runs a caller's regular expression with a time limit, against catastrophic backtracking. */
public final class Matching {
  private Matching() {}

  public static int count(Pattern pattern, String text) {
    try {
      return (int) pattern.matcher(new Timed(text, Deadline.in(1))).results().limit(10_000).count();
    } catch (StackOverflowError e) {
      throw tooSlow();
    }
  }

  private static Failure tooSlow() {
    return Failure.limit("\"wait_match\" takes too long on this text. Use a simpler expression.");
  }

  private static final class Timed implements CharSequence {
    private final String text;
    private final Deadline deadline;
    private int reads;

    Timed(String text, Deadline deadline) {
      this.text = text;
      this.deadline = deadline;
    }

    @Override
    public char charAt(int index) {
      if ((++reads & 0xFFFF) == 0 && deadline.passed()) throw tooSlow();
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int from, int to) {
      return text.substring(from, to);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
