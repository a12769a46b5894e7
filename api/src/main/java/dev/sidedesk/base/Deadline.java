package dev.sidedesk.base;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that ends a wait early: its time limit, and the cancellation of the call that it belongs to.
 * A deadline that is derived from another shares its cancellation.
 */
public final class Deadline {
  private static final double LONGEST_SECONDS = 7 * 24 * 3600;

  /**
   * What an inner wait still gets once time is up, so that a short timeout gives one whole attempt.
   */
  private static final double LAST_ATTEMPT_SECONDS = 2;

  private final long nanos;
  private final double seconds;
  private final AtomicReference<@Nullable Failure> cancelled;
  private final List<Runnable> guards;

  private Deadline(
      long nanos,
      double seconds,
      AtomicReference<@Nullable Failure> cancelled,
      List<Runnable> guards) {
    this.nanos = nanos;
    this.seconds = seconds;
    this.cancelled = cancelled;
    this.guards = guards;
  }

  /** A time limit with a cancellation of its own, for work that belongs to no call. */
  public static Deadline in(double seconds) {
    return new Deadline(nanosIn(seconds), seconds, new AtomicReference<>(), List.of());
  }

  public static Deadline never() {
    return in(LONGEST_SECONDS);
  }

  private static long nanosIn(double seconds) {
    return System.nanoTime() + (long) (Math.min(seconds, LONGEST_SECONDS) * 1e9);
  }

  /** A new time limit from now, which may lie after this one. */
  public Deadline renewed(double newSeconds) {
    return new Deadline(nanosIn(newSeconds), newSeconds, cancelled, guards);
  }

  /** A deadline with this one's cancellation and no time limit. */
  public Deadline unlimited() {
    return renewed(LONGEST_SECONDS);
  }

  /** This deadline, or an earlier one that many seconds from now. */
  public Deadline atMost(double limit) {
    return limit * 1e9 < remaining() ? renewed(limit) : this;
  }

  /**
   * The deadline of an inner wait that has a limit of its own, and may not outlast this by much.
   */
  public Deadline inner(double limit) {
    return renewed(Math.min(limit, Math.max(LAST_ATTEMPT_SECONDS, Math.ceil(remaining() / 1e9))));
  }

  /** This deadline brought forward by time that is already spent. */
  public Deadline less(long spentNanos) {
    return new Deadline(nanos - spentNanos, seconds, cancelled, guards);
  }

  /** This deadline with one more guard, which throws once the work must not go on. */
  public Deadline guardedBy(Runnable guard) {
    return new Deadline(
        nanos, seconds, cancelled, Stream.concat(guards.stream(), Stream.of(guard)).toList());
  }

  /** Makes every later {@link #check} throw. Any thread may call it, and the first reason stays. */
  public void cancel(Failure why) {
    cancelled.compareAndSet(null, why);
  }

  /** Throws if the work was cancelled or a guard objects. It does not look at the time. */
  public void check() {
    if (cancelled.get() instanceof Failure why) throw why;
    guards.forEach(Runnable::run);
  }

  /** Pauses, and throws as soon as the work is cancelled. */
  public void sleep(long millis) {
    renewed(millis / 1000.0).poll(100, () -> false);
  }

  /** Tests a condition every {@code millis} until it holds; false at the deadline. */
  public boolean poll(long millis, BooleanSupplier condition) {
    return new Signal().poll(this, millis, condition);
  }

  /** The nanoseconds that are left; negative once it has passed. */
  public long remaining() {
    return nanos - System.nanoTime();
  }

  /** Whether this deadline has a time limit at all. */
  public boolean isLimited() {
    return seconds < LONGEST_SECONDS;
  }

  public boolean passed() {
    return remaining() <= 0;
  }

  /** The seconds that were allowed. */
  public double seconds() {
    return seconds;
  }

  @Override
  public String toString() {
    return Text.seconds(seconds);
  }
}
