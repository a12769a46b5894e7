package dev.sidedesk.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.Deadline;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The line to one page. It bounds every wait, and stops a script that would never end. */
final class PageSession {
  private static final double PATIENCE = 10;
  private static final double VIEWS_PATIENCE = 0.25;
  private final Pipe pipe;
  private final String id;
  private volatile @Nullable Failure over;

  /** While set, a dialog holds the page. */
  volatile boolean inDialog;

  PageSession(Pipe pipe, String id) {
    this.pipe = pipe;
    this.id = id;
  }

  boolean is(String session) {
    return id.equals(session);
  }

  /**
   * How long the present thread may wait. Calls run on virtual threads; the window's own must not
   * be held up.
   */
  static Deadline patience() {
    return Deadline.in(Thread.currentThread().isVirtual() ? PATIENCE : VIEWS_PATIENCE);
  }

  CompletableFuture<JsonNode> send(String method, ObjectNode params) {
    return pipe.ask(id, method, params);
  }

  void tell(String method, ObjectNode params) {
    pipe.tell(id, method, params);
  }

  JsonNode ask(String method, ObjectNode params) {
    return await(send(method, params), () -> false);
  }

  /** The answer, or an empty one once {@code pointless} holds. */
  JsonNode await(CompletableFuture<JsonNode> answer, BooleanSupplier pointless) {
    for (Deadline deadline = patience(); !deadline.passed(); ) {
      check();
      try {
        JsonNode result = answer.get(10, TimeUnit.MILLISECONDS);
        if (result.has("error")) check();
        return result;
      } catch (TimeoutException notYet) {
        if (pointless.getAsBoolean()) return Json.object();
      } catch (InterruptedException | ExecutionException e) {
        throw new Failure(ErrorCode.CANCELLED, "The call was interrupted.");
      }
    }
    if (inDialog || !Thread.currentThread().isVirtual()) throw busy();
    tell("Runtime.terminateExecution", Json.object());
    throw new Failure(
        ErrorCode.FROZEN,
        "A script of the page ran for more than "
            + Text.seconds(PATIENCE)
            + " without a pause (an endless loop?), and was stopped. The page may be left half done; fix the script and reload.");
  }

  Failure busy() {
    return new Failure(
        ErrorCode.BUSY,
        inDialog
            ? "The page is waiting for the person to answer its dialog."
            : "The page is busy. Try again in a moment.");
  }

  /** Throws once the page is gone. */
  void check() {
    if (over instanceof Failure why) throw why;
  }

  boolean isOver() {
    return over != null;
  }

  /** Fails every wait from now on; false if that was so already. */
  synchronized boolean end(Failure why) {
    if (over != null) return false;
    over = why;
    pipe.abandon(id);
    return true;
  }
}
