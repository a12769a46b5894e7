package dev.sidedesk.terminal.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import okio.BufferedSource;
import okio.Okio;

/** The connection to one probed process or thread. Nothing that comes over it is a command. */
final class ProbeLink {
  private static final int MOST_LINE_BYTES = 16 << 20;
  private static final long WORKER_MILLIS = 400;
  private static final long MAIN_MILLIS = 1900;

  private final SocketChannel channel;
  private final AtomicInteger asked = new AtomicInteger();
  private final Map<Integer, CompletableFuture<JsonNode>> waiting = new ConcurrentHashMap<>();
  private final BlockingQueue<String> outbox = new LinkedBlockingQueue<>(100);
  private volatile long pid;
  private volatile boolean main;

  /**
   * Whether it has left a question unanswered, as a pool's idle worker does, or a launcher that
   * waits for its child.
   */
  private volatile boolean parked;

  private final Set<JsonNode> askedWhileParked = ConcurrentHashMap.newKeySet();
  private volatile JsonNode files = Json.array();

  ProbeLink(SocketChannel channel) {
    this.channel = channel;
  }

  /**
   * Whether it answers for a process. The id is as that knows it, which in a sandbox is not the
   * host's.
   */
  boolean speaksFor(long process) {
    return pid == process && main && !parked;
  }

  /** Reads until the process ends or says something that no probe would. */
  void read(Consumer<JsonNode> onMessage) {
    Thread writer = Thread.startVirtualThread(this::write);
    try (BufferedSource in = Okio.buffer(Okio.source(Channels.newInputStream(channel)))) {
      while (true) {
        JsonNode message = Json.read(in.readUtf8LineStrict(MOST_LINE_BYTES));
        pid = message.path("pid").asLong(pid);
        main |= message.has("pid") && !message.path("worker").asBoolean();
        if (!message.path("files").isEmpty()) files = message.get("files");
        parked = false;
        askedWhileParked.clear();
        onMessage.accept(message);
        if (waiting.remove(message.path("answer").asInt())
            instanceof CompletableFuture<JsonNode> answer) answer.complete(message);
      }
    } catch (IOException | Failure ended) {
      waiting.values().forEach(answer -> answer.complete(Json.object()));
    } finally {
      writer.interrupt();
    }
  }

  /** On a thread of its own, since a stopped process reads nothing. */
  private void write() {
    try (SocketChannel out = channel) {
      while (true) out.write(UTF_8.encode(outbox.take()));
    } catch (IOException | InterruptedException ended) {
      outbox.clear();
    }
  }

  /**
   * The answer, which is empty if the process ends first. One that is parked is taken to hold what
   * it last said.
   */
  CompletableFuture<JsonNode> ask(ObjectNode question) {

    ObjectNode asBefore = Json.object().set("files", files);
    asBefore.putArray("lines");
    asBefore.putArray("watches");
    if (parked) {
      if (askedWhileParked.add(question)) {
        var _ = send(question);
      }
      return CompletableFuture.completedFuture(asBefore);
    }
    return send(question)
        .orTimeout(main ? MAIN_MILLIS : WORKER_MILLIS, TimeUnit.MILLISECONDS)
        .exceptionally(_ -> {
          parked = true;
          return asBefore;
        });
  }

  private CompletableFuture<JsonNode> send(ObjectNode question) {
    int id = asked.incrementAndGet();
    CompletableFuture<JsonNode> answer = new CompletableFuture<>();
    waiting.put(id, answer);
    if (!outbox.offer(Json.write(question.deepCopy().put("ask", id)) + "\n")) waiting.remove(id);
    if (!channel.isOpen()) answer.complete(Json.object());
    return answer;
  }
}
