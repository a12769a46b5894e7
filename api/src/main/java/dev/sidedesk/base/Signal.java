package dev.sidedesk.base;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/** Wakes the calls that wait for something to change. */
public final class Signal {
  private static final long CHECK_NANOS = 100_000_000;

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition changed = lock.newCondition();
  private final AtomicLong count = new AtomicLong();

  public void fire() {
    lock.lock();
    try {
      count.incrementAndGet();
      changed.signalAll();
    } finally {
      lock.unlock();
    }
  }

  /**
   * Waits until the condition holds, testing it at each change and ten times a second; false at the
   * deadline.
   */
  public boolean await(Deadline deadline, BooleanSupplier condition) {
    return await(deadline, CHECK_NANOS, condition);
  }

  /**
   * Like {@link #await}, for a condition that can come true unsignalled: tests every {@code
   * millis}.
   */
  public boolean poll(Deadline deadline, long millis, BooleanSupplier condition) {
    return await(deadline, millis * 1_000_000, condition);
  }

  private boolean await(Deadline deadline, long slice, BooleanSupplier condition) {
    while (true) {
      long seen = count.get();
      deadline.check();
      if (condition.getAsBoolean()) return true;
      if (deadline.passed()) return false;
      lock.lock();
      try {
        long left = Math.min(slice, deadline.remaining());
        while (count.get() == seen && left > 0) left = changed.awaitNanos(left);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new Failure(ErrorCode.CANCELLED, "The call was interrupted.");
      } finally {
        lock.unlock();
      }
    }
  }
}
