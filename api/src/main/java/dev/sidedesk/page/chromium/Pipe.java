package dev.sidedesk.page.chromium;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Records;
import dev.sidedesk.base.StepScope;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The DevTools protocol over a process's standard streams: JSON messages, each ended by a NUL. */
final class Pipe {
  private static final Logger LOG = LoggerFactory.getLogger(Pipe.class);

  /** Called on the reading thread, in the order of the messages, so none may wait. */
  interface EventHandler {
    void event(String session, String method, JsonNode params);

    /** A message was lost to a fault of ours. */
    void unhandled(RuntimeException fault);

    void ended();
  }

  private static final double PROMPT_SECONDS = 0.5;

  private final Process process;
  private final AtomicLong ids = new AtomicLong();
  private final Map<Long, PendingCommand> waiting = new ConcurrentHashMap<>();
  private final BlockingQueue<byte[]> outbox = new LinkedBlockingQueue<>();
  private final Thread writer =
      Thread.ofPlatform().daemon().name("chromium-out").unstarted(this::write);
  private volatile boolean ended;

  private record PendingCommand(
      String session, String method, CompletableFuture<JsonNode> answer) {}

  Pipe(Process process) {
    this.process = process;
  }

  void start(EventHandler listener) {
    writer.start();
    Thread.ofPlatform().daemon().name("chromium-in").start(() -> read(listener));
  }

  /**
   * Sends a command; the browser's own session is empty. A refused or lost one fails with a {@link
   * CommandError}.
   */
  CompletableFuture<JsonNode> ask(String session, String method, ObjectNode params) {
    long id = ids.incrementAndGet();
    CompletableFuture<JsonNode> answer = new CompletableFuture<>();
    waiting.put(id, new PendingCommand(session, method, answer));
    ObjectNode message = Json.object().put("id", id).put("method", method).set("params", params);
    if (!session.isEmpty()) message.put("sessionId", session);
    outbox.add((Json.write(message) + "\0").getBytes(UTF_8));
    if (ended) abandon(session);
    return answer;
  }

  /**
   * Sends a command without waiting. {@code onRefusal} hears of an error, unless that only says
   * that the target had gone.
   */
  void tell(String session, String method, ObjectNode params, Consumer<CommandError> onRefusal) {
    onRefusal(ask(session, method, params), onRefusal);
  }

  static void onRefusal(CompletableFuture<?> answer, Consumer<CommandError> listener) {
    var _ =
        answer.whenComplete((_, thrown) -> {
          if (thrown != null && !CommandError.of(thrown).isTargetGone())
            listener.accept(CommandError.of(thrown));
        });
  }

  /**
   * Sends a command to the browser itself and waits, outside a step for {@code seconds}. It throws
   * a {@link CommandError}.
   */
  <T> T call(String method, ObjectNode params, Class<T> type, int seconds) {
    return Records.read(
        await(ask("", method, params), StepScope.deadline(seconds), () -> false)
            .orElseThrow(() -> new CommandError(method, CommandError.LATE)),
        type,
        method);
  }

  /** Gives up on the commands of a session that is gone. */
  void abandon(String session) {
    waiting.forEach((id, asked) -> {
      if ((ended || asked.session().equals(session)) && waiting.remove(id) != null)
        asked
            .answer()
            .completeExceptionally(new CommandError(asked.method(), CommandError.ABANDONED));
    });
  }

  private void write() {
    try (OutputStream out = process.getOutputStream()) {
      while (true) {
        out.write(outbox.take());
        if (outbox.isEmpty()) out.flush();
      }
    } catch (IOException | InterruptedException over) {
      outbox.clear();
    }
  }

  private void read(EventHandler listener) {
    byte[] buffer = new byte[1 << 16];
    MessageReader messages = new MessageReader(text -> dispatch(text, listener));
    try (InputStream in = process.getInputStream()) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer))
        messages.accept(buffer, count);
    } catch (IOException e) {
      LOG.debug("Chromium's pipe broke", e);
    }
    listener.ended();
    ended = true;
    close();
    abandon("");
  }

  private void dispatch(String text, EventHandler listener) {
    try {
      JsonNode message = Json.read(text);
      if (!message.has("id"))
        listener.event(
            message.path("sessionId").asText(),
            message.path("method").asText(),
            message.path("params"));
      else if (waiting.remove(message.get("id").asLong()) instanceof PendingCommand asked) {
        if (message.has("error"))
          asked
              .answer()
              .completeExceptionally(
                  new CommandError(asked.method(), message.at("/error/message").asText()));
        else asked.answer().complete(message.path("result"));
      }
    } catch (RuntimeException e) {
      LOG.warn("A message from Chromium could not be handled", e);
      listener.unhandled(e);
    }
  }

  /** Closes the pipe, at which Chromium exits. */
  void close() {
    writer.interrupt();
  }

  /**
   * Waits for an answer; empty at the deadline, or once {@code pointless} holds. A prompt answer is
   * taken even after a cancellation, so that a press is not left without its release. It throws a
   * {@link CommandError}.
   */
  static <T> Optional<T> await(
      CompletableFuture<T> answer, Deadline deadline, BooleanSupplier pointless) {
    for (Deadline prompt = Deadline.in(PROMPT_SECONDS); !deadline.passed(); ) {
      try {
        return Optional.of(answer.get(10, TimeUnit.MILLISECONDS));
      } catch (TimeoutException notYet) {
        if (pointless.getAsBoolean()) break;
        if (prompt.passed()) deadline.check();
      } catch (ExecutionException e) {
        throw CommandError.of(e);
      } catch (InterruptedException e) {
        throw new Failure(ErrorCode.CANCELLED, "The call was interrupted.");
      }
    }
    return Optional.empty();
  }
}
