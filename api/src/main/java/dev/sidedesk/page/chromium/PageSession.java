package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Records;
import dev.sidedesk.base.StepScope;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The line to one page. It bounds every wait, and stops a script that would never end. */
final class PageSession {
  /** The seconds of a wait for which no step sets a limit. */
  static final double PATIENCE = 10;

  /** A script is stopped only if the wait that it outlasted was this many seconds long. */
  private static final double ENDLESS = 8;

  private final Pipe pipe;
  private final String id;
  private final Consumer<String> report;
  private final Supplier<Set<String>> frameSessions;
  private final AtomicReference<@Nullable CommandError> refused = new AtomicReference<>();
  private volatile @Nullable Failure over;

  /** While set, a dialog holds the page. */
  volatile boolean inDialog;

  /** {@code report} adds a sentence to the tab's next report. */
  PageSession(Pipe pipe, String id, Consumer<String> report, Supplier<Set<String>> frameSessions) {
    this.report = report;
    this.frameSessions = frameSessions;
    this.pipe = pipe;
    this.id = id;
  }

  /** The id of the session of the page's own target. */
  String id() {
    return id;
  }

  boolean is(String session) {
    return id.equals(session);
  }

  CompletableFuture<JsonNode> send(String method, ObjectNode params) {
    return send(id, method, params);
  }

  /** Sends a command to the session of the page, or of one of its frames or workers. */
  CompletableFuture<JsonNode> send(String to, String method, ObjectNode params) {
    return pipe.ask(to, method, params);
  }

  /** Sends a command without waiting. If it is refused, the next report says so. */
  void tell(String method, ObjectNode params) {
    tell(id, method, params);
  }

  void tell(String to, String method, ObjectNode params) {
    reportRefusal(send(to, method, params));
  }

  void reportRefusal(CompletableFuture<?> answer) {
    Pipe.onRefusal(answer, error -> report.accept(error.getMessage()));
  }

  /** Fails the next wait of a call, for a refused command on which that call depends. */
  void failNext(CommandError error) {
    refused.set(error);
  }

  /** The answer to a command that must work. */
  <T> T ask(String method, ObjectNode params, Class<T> type) {
    return Records.read(required(send(method, params)), type, method);
  }

  JsonNode required(CompletableFuture<JsonNode> answer) {
    return await(answer, () -> false)
        .orElseThrow(() ->
            new Failure(
                ErrorCode.BUSY,
                "The page went to another document meanwhile. Look at it, and try again."));
  }

  /**
   * The answer; empty if its target had gone, or once {@code pointless} holds. It throws any other
   * refusal.
   */
  Optional<JsonNode> await(CompletableFuture<JsonNode> answer, BooleanSupplier pointless) {
    check();
    Deadline deadline = StepScope.deadline(PATIENCE);
    try {
      Optional<JsonNode> given =
          Pipe.await(answer, deadline, () -> isOver() || pointless.getAsBoolean());
      if (given.isPresent()) return given;
    } catch (CommandError error) {
      check();
      if (error.isTargetGone()) return Optional.empty();
      throw error.failure();
    }
    check();
    if (!deadline.passed()) return Optional.empty();
    if (inDialog || deadline.seconds() < ENDLESS || !stopScripts()) throw late();
    throw new Failure(
        ErrorCode.FROZEN,
        "A script of the page ran for more than "
            + deadline
            + " without a pause (an endless loop?), and was stopped. The page may be left half done; fix the script and reload, or allow a longer \"timeout\".");
  }

  /** The failure of a wait that ran out while the page was occupied. */
  Failure late() {
    return inDialog
        ? new Failure(ErrorCode.BUSY, "The page is waiting for the person to answer its dialog.")
        : new Failure(
            ErrorCode.TIMEOUT,
            "The page was too busy to answer in time. It goes on working; try again with a longer \"timeout\".");
  }

  /** Throws once the page is gone. */
  void check() {
    if (over instanceof Failure why) throw why;
    if (StepScope.isInCall() && refused.getAndSet(null) instanceof CommandError error)
      throw error.failure();
  }

  /**
   * Stops the script of each process of the page that does not answer. False if there is none, or
   * if the browser itself is behind.
   */
  private boolean stopScripts() {
    Map<String, CompletableFuture<JsonNode>> probes = new HashMap<>();
    Set<String> sessions = new HashSet<>(frameSessions.get());
    sessions.add(id);
    for (String each : sessions)
      probes.put(each, send(each, "Runtime.evaluate", Json.object().put("expression", "0")));
    CompletableFuture<JsonNode> browser = send("", "Browser.getVersion", Json.object());
    var _ =
        CompletableFuture.allOf(probes.values().toArray(CompletableFuture<?>[]::new))
            .handle((_, _) -> true)
            .completeOnTimeout(false, 500, TimeUnit.MILLISECONDS)
            .join();
    probes.values().removeIf(CompletableFuture::isDone);
    if (probes.isEmpty() || !browser.isDone()) return false;
    probes.keySet().forEach(each -> tell(each, "Runtime.terminateExecution", Json.object()));
    return true;
  }

  /** Gives up on the commands that were sent to a frame's session. */
  void abandon(String frame) {
    pipe.abandon(frame);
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
