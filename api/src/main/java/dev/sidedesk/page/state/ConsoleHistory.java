package dev.sidedesk.page.state;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * The console as the person sees it: the page's lines, a divider for each document, and what they
 * entered. Clearing it takes nothing from agents.
 */
public final class ConsoleHistory {
  private static final int KEPT = 500;

  public enum Kind {
    LOGGED,
    ERROR,
    NAVIGATED,
    ENTERED,
    RESULT
  }

  /** {@code number} tells lines of the same text apart. */
  public record Line(long number, Kind kind, String text, String stack) {}

  private final Deque<Line> lines = new ArrayDeque<>();
  private long changes;

  public synchronized void add(Kind kind, String text, String stack) {
    lines.add(new Line(++changes, kind, text, stack));
    if (lines.size() > KEPT) lines.removeFirst();
  }

  public synchronized void clear() {
    changes++;
    lines.clear();
  }

  /** Drops the present document's lines, which it will say again on the other engine. */
  synchronized void forgetDocument() {
    changes++;
    for (Line last = lines.pollLast(); last != null && last.kind() != Kind.NAVIGATED; )
      last = lines.pollLast();
  }

  /** A number that grows with each change. */
  public synchronized long changes() {
    return changes;
  }

  public synchronized List<Line> lines() {
    return List.copyOf(lines);
  }
}
