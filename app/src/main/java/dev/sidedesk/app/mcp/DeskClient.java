package dev.sidedesk.app.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Limits;
import dev.sidedesk.base.Text;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.BuildVersion;
import dev.sidedesk.client.Link;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.desk.server.Rpc;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One connection to the desk for many calls at once. It reconnects, starting the desk if needed,
 * and repeats a cut-off call under its key.
 */
final class DeskClient {
  private static final int ATTEMPTS = 3;

  /** A reply, and what to tell once it has, or has not, been passed on. */
  record Received(JsonNode reply, Consumer<Boolean> passedOn) {}

  private record DeskConnection(
      Link link, Map<Long, CompletableFuture<JsonNode>> waiting, AtomicBoolean broken) {}

  private final Map<String, String> env;
  private final Map<String, Object> hello;
  private final AtomicLong ids = new AtomicLong();
  private final List<Consumer<JsonNode>> stepListeners = new CopyOnWriteArrayList<>();
  private volatile @Nullable DeskConnection connection;

  DeskClient(Map<String, String> env, Map<String, Object> hello) {
    this.env = env;
    this.hello = hello;
    Thread.ofPlatform().daemon().name("ping").start(this::ping);
  }

  private synchronized DeskConnection connected() throws IOException {
    DeskConnection current = connection;
    if (current != null && !current.broken().get()) return current;
    DeskConnection fresh =
        new DeskConnection(
            Spawn.joinOrStart(Address.of(env), hello, env),
            new ConcurrentHashMap<>(),
            new AtomicBoolean());
    Thread.ofPlatform().daemon().name("desk").start(() -> read(fresh));
    tell(
        fresh,
        "subscribe",
        Json.object().set("events", Json.array().add("goal/step").add("verify/step")));
    connection = fresh;
    return fresh;
  }

  /**
   * Adds a listener for the steps of the owner's goals and verifications, and returns what removes
   * it.
   */
  Runnable onStep(Consumer<JsonNode> listener) {
    stepListeners.add(listener);
    return () -> stepListeners.remove(listener);
  }

  private void read(DeskConnection from) {
    try (Link link = from.link()) {
      for (String text = link.receive(); text != null; text = link.receive()) {
        JsonNode message = Json.read(text);
        if (message.path("method").asText().endsWith("/step"))
          stepListeners.forEach(listener -> listener.accept(message.path("params")));
        Optional.ofNullable(from.waiting().remove(message.path("id").asLong(-1)))
            .ifPresent(asked -> asked.complete(message));
      }
    } catch (IOException | Failure cutOff) {
      // The calls below are told.
    }
    from.broken().set(true);
    from.waiting().values().forEach(asked -> asked.complete(MissingNode.getInstance()));
  }

  /** Sends a request. The answer is missing if the connection breaks first. */
  private static CompletableFuture<JsonNode> send(
      DeskConnection to, long id, String method, ObjectNode params) {
    CompletableFuture<JsonNode> answer = new CompletableFuture<>();
    to.waiting().put(id, answer);
    try {
      to.link().send(Json.write(Rpc.notification(method, params).put("id", id)));
    } catch (IOException e) {
      to.broken().set(true);
    }
    if (to.broken().get()) answer.complete(MissingNode.getInstance());
    return answer;
  }

  /**
   * Drops a connection whose desk has stopped answering. It starts no desk: one that the person
   * stopped stays stopped.
   */
  private void ping() {
    while (true) {
      Spawn.pause(5000);
      DeskConnection current = connection;
      if (current != null
          && send(current, ids.incrementAndGet(), "ping", Json.object())
              .completeOnTimeout(MissingNode.getInstance(), 20, TimeUnit.SECONDS)
              .join()
              .isMissingNode()) current.link().close();
    }
  }

  /**
   * Makes a call. {@code sent} runs once it has its place in the desk's queue, and completing
   * {@code cancelled} stops it.
   */
  Received call(
      ObjectNode request,
      @Nullable String thread,
      Runnable sent,
      CompletableFuture<Boolean> cancelled)
      throws IOException {
    ObjectNode params =
        Json.object()
            .put("key", Text.token())
            .put("inline", true)
            .put("thread", thread)
            .set("request", request);
    if (Json.write(params).getBytes(UTF_8).length > Limits.REQUEST_BYTES - 100)
      throw Failure.limit(Limits.REQUEST_TOO_LARGE);
    for (int attempt = 0; attempt < ATTEMPTS && !cancelled.isDone(); attempt++) {
      DeskConnection used = connected();
      long id = ids.incrementAndGet();
      CompletableFuture<JsonNode> answer = send(used, id, "call", params);
      sent.run();
      var _ = cancelled.thenRun(() -> tell(used, "cancel", Json.object().put("id", id)));
      JsonNode message = answer.join();
      if (message.has("error"))
        throw Failure.malformed(message.path("error").path("message").asText());
      Object version = used.link().desk().get("version");
      if (message.get("result") instanceof ObjectNode reply
          && reply.at("/error/code").asText().equals(ErrorCode.MALFORMED.wire())
          && !BuildVersion.current().equals(version))
        reply.put("text", reply.path("text").asText() + "\n" + BuildVersion.mismatch(version));
      if (message.has("result"))
        return new Received(
            message.get("result"),
            arrived ->
                tell(used, "acknowledge", Json.object().put("id", id).put("arrived", arrived)));
    }
    throw new IOException(
        "it keeps going away during this call, which may or may not have had its effect");
  }

  private void tell(DeskConnection to, String method, ObjectNode params) {
    var _ = send(to, ids.incrementAndGet(), method, params);
  }
}
