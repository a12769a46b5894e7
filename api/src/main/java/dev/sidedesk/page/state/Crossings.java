package dev.sidedesk.page.state;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The places where a tab's history crosses from one engine to the other, since each engine knows
 * only its own part.
 */
public final class Crossings {
  private record Crossing(String from, String to) {}

  private final Deque<String> behind = new ArrayDeque<>();
  private final Deque<Crossing> ahead = new ArrayDeque<>();

  /** The tab leaves this address for a new one on the other engine. */
  public synchronized void left(String address) {
    if (!address.equals("about:blank")) behind.push(address);
    ahead.clear();
  }

  /** Whether a step back (-1) or forward (1) from this address can cross. */
  public synchronized boolean has(int steps, String address) {
    return steps < 0
        ? !behind.isEmpty()
        : ahead.peek() instanceof Crossing next && next.from().equals(address);
  }

  /** Crosses from this address, where {@link #has} allows it, and returns the one to load. */
  public synchronized String take(int steps, String address) {
    if (steps > 0) {
      behind.push(address);
      return ahead.pop().to();
    }
    ahead.push(new Crossing(behind.element(), address));
    return behind.pop();
  }
}
