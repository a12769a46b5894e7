package dev.sidedesk.tab;

import dev.sidedesk.protocol.Internal;
import dev.sidedesk.protocol.Text;

/** The moment at which a wait gives up, with the seconds that were allowed, for messages. */
public record Deadline(long nanos, double seconds) {
  private static final double LONGEST = 7 * 24 * 3600;

  public static Deadline in(double seconds) {
    return new Deadline(System.nanoTime() + (long) (Math.min(seconds, LONGEST) * 1e9), seconds);
  }

  public static Deadline never() {
    return in(LONGEST);
  }

  public long remaining() {
    return nanos - System.nanoTime();
  }

  public boolean passed() {
    return remaining() <= 0;
  }

  /** The same allowance, of which some is already spent. */
  @Internal
  public Deadline less(long spentNanos) {
    return new Deadline(nanos - spentNanos, seconds);
  }

  /** This deadline, or an earlier one. */
  public Deadline atMost(double other) {
    return other * 1e9 < remaining() ? in(other) : this;
  }

  @Override
  public String toString() {
    return Text.seconds(seconds);
  }
}
