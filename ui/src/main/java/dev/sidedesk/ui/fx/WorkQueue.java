package dev.sidedesk.ui.fx;

import static java.util.Objects.requireNonNull;

import dev.sidedesk.base.Failure;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Runs, in order and off the FX thread, the work of a view that may wait for a lock or for another
 * process. Work that throws a {@link Failure} is dropped: its tab is busy or gone, which the panel
 * shows by other means.
 */
public final class WorkQueue {
  private final Executor executor;

  public WorkQueue() {
    // The one thread ends when it is idle, so that a queue needs no closing.
    this(
        new ThreadPoolExecutor(
            0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Thread.ofVirtual().factory()));
  }

  private WorkQueue(Executor executor) {
    this.executor = executor;
  }

  /**
   * A lane of this queue in which new work replaces work that has not started, as for pointer
   * moves.
   */
  public WorkQueue latestOnly() {
    AtomicReference<@Nullable Runnable> next = new AtomicReference<>();
    return new WorkQueue(work -> {
      if (next.getAndSet(work) == null)
        executor.execute(() -> requireNonNull(next.getAndSet(null)).run());
    });
  }

  public void run(Runnable work) {
    executor.execute(() -> {
      try {
        work.run();
      } catch (Failure busyOrGone) {
        // See the class's comment.
      } catch (RuntimeException fault) {
        LoggerFactory.getLogger(WorkQueue.class).warn("A view's work failed", fault);
      }
    });
  }

  /** Runs a question, and hands its answer to the FX thread. */
  public <T> void ask(Supplier<T> question, Consumer<T> then) {
    run(() -> {
      T answer = question.get();
      Fx.later(() -> then.accept(answer));
    });
  }
}
