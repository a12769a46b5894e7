package dev.sidedesk.ui.fx;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.client.Address;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one way onto the FX thread. That thread never waits for another, and no other waits for it
 * without a deadline.
 */
public final class Fx {
  private Fx() {}

  private static final Logger LOG = LoggerFactory.getLogger(Fx.class);
  private static final CompletableFuture<Boolean> STARTED = new CompletableFuture<>();
  private static final CompletableFuture<Boolean> WANTED = new CompletableFuture<>();
  private static final ScheduledExecutorService CLOCK =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().daemon().name("fx-clock").factory());

  /** Starts JavaFX, on the screen or with none. It blocks while the toolkit loads. */
  public static void start(boolean headless) {
    if (headless) System.setProperty("glass.platform", "headless");
    // Pictures of hidden pages are read back from memory either way, and a GPU driver costs
    // start-up time.
    if (headless || !Address.MAC)
      System.setProperty("prism.order", System.getProperty("prism.order", "sw"));
    // Timers of their own, not tied to a pulse that would run sixty times a second for ever.
    System.setProperty("com.sun.webkit.platformticks", "false");
    System.setProperty("java.awt.headless", "true");
    System.setProperty("prism.lcdtext", "false");
    try {
      Platform.setImplicitExit(false);
      Platform.startup(() -> {
        Thread.currentThread()
            .setUncaughtExceptionHandler((_, e) -> LOG.error("A fault on the FX thread", e));
        STARTED.complete(true);
      });
    } catch (RuntimeException | LinkageError e) {
      LOG.error("JavaFX did not start", e);
      STARTED.completeExceptionally(e);
    }
  }

  /** Completes when a thread first waits for the FX thread. */
  public static CompletableFuture<Boolean> wanted() {
    return WANTED.copy();
  }

  /** Whether windows are macOS's own, and not those of the headless platform. */
  public static boolean isCocoa() {
    return Address.MAC && !"headless".equals(System.getProperty("glass.platform"));
  }

  /** Runs work, on any thread, if JavaFX turns out not to start. */
  public static void ifNotStarted(Runnable work) {
    var _ =
        STARTED.exceptionally(_ -> {
          work.run();
          return false;
        });
  }

  /** Runs work on the FX thread soon, once there is one. */
  public static void later(Runnable work) {
    var _ = STARTED.thenRun(() -> Platform.runLater(work));
  }

  public static void after(long millis, Runnable work) {
    var _ = CLOCK.schedule(() -> later(work), millis, TimeUnit.MILLISECONDS);
  }

  /**
   * Runs work that may wait on a thread of its own, and hands its failure's message to the FX
   * thread.
   */
  public static void inBackground(Runnable work, Consumer<String> onFailure) {
    Thread.startVirtualThread(() -> {
      try {
        work.run();
      } catch (Failure failure) {
        later(() -> onFailure.accept(failure.getMessage()));
      }
    });
  }

  /**
   * Makes an action that any thread may ask for as often as it likes, and that runs on the FX
   * thread at most once in {@code millis}.
   */
  public static Runnable throttled(long millis, Runnable work) {
    AtomicBoolean due = new AtomicBoolean();
    AtomicLong last = new AtomicLong(System.nanoTime());
    return () -> {
      if (due.getAndSet(true)) return;
      after(
          millis - (System.nanoTime() - last.get()) / 1_000_000,
          () -> {
            due.set(false);
            last.set(System.nanoTime());
            work.run();
          });
    };
  }

  /** Runs work on the FX thread and returns its result. */
  public static <T extends @Nullable Object> T call(Supplier<T> work) {
    if (STARTED.isDone() && !STARTED.isCompletedExceptionally() && Platform.isFxApplicationThread())
      return work.get();
    WANTED.complete(true);
    FutureTask<T> task = new FutureTask<>(work::get);
    try {
      STARTED.get(60, TimeUnit.SECONDS);
      Platform.runLater(task);
      return task.get(30, TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException thrown && !STARTED.isCompletedExceptionally())
        throw thrown;
      LOG.error("JavaFX failed", e);
      throw new Failure(
          ErrorCode.NO_ENGINE,
          "JavaFX cannot run here ("
              + Text.line(String.valueOf(e.getCause()), 300)
              + "). Run `sidedesk doctor` to see what is missing. Terminals still work.");
    } catch (TimeoutException | InterruptedException e) {
      task.cancel(false);
      throw new Failure(
          ErrorCode.FROZEN,
          "The pages do not answer. Try again in a moment, or run `sidedesk serve stop`.");
    }
  }

  public static void run(Runnable work) {
    call(() -> {
      work.run();
      return true;
    });
  }
}
