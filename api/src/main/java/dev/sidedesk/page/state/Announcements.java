package dev.sidedesk.page.state;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Collectors;

/** What live regions said lately, which a wait matches even once it is gone from the page. */
public final class Announcements {
  private static final int KEPT = 200;

  private final Deque<String> texts = new ArrayDeque<>();
  private long count;

  public synchronized void add(String text) {
    texts.add(text);
    count++;
    if (texts.size() > KEPT) texts.removeFirst();
  }

  /** A position for {@link #since}. */
  public synchronized long mark() {
    return count;
  }

  public synchronized String since(long mark) {
    return texts.stream()
        .skip(Math.max(0, texts.size() - (count - mark)))
        .collect(Collectors.joining("\n"));
  }
}
