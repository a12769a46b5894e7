package dev.sidedesk.desk.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Limits;
import dev.sidedesk.client.LineReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client's lines, in and out. A client that does not read holds up nobody but itself. */
final class Connection {
  private static final Logger LOG = LoggerFactory.getLogger(Connection.class);
  private static final int MOST_UNDER_WAY = 1024;

  private record Outgoing(String line, Consumer<Boolean> written) {}

  private static final Outgoing END = new Outgoing("", _ -> {});

  private final InputStream in;
  private final OutputStream out;
  private final BlockingQueue<Outgoing> outbox = new LinkedBlockingQueue<>();
  private final Semaphore room = new Semaphore(MOST_UNDER_WAY);
  private volatile boolean broken;
  private boolean ended;

  Connection(InputStream in, OutputStream out) {
    this.in = in;
    this.out = out;
  }

  /** Serves the client until it is gone. */
  void run(Methods methods) {
    Thread writer = Thread.ofPlatform().daemon().name("connection-out").start(this::write);
    LineReader lines = new LineReader(in, Limits.REQUEST_BYTES);
    try {
      while (!broken) {
        try {
          String line = lines.next();
          if (line == null) break;
          if (!line.isBlank()) methods.receive(line, this);
        } catch (LineReader.TooLong e) {
          begin();
          answer(
              Rpc.error(NullNode.instance, Rpc.INVALID_REQUEST, Limits.REQUEST_TOO_LARGE), _ -> {});
        }
      }
      // The client may have closed only its sending half. A space, which JSON allows, finds out.
      while (!broken && !room.tryAcquire(MOST_UNDER_WAY, 200, TimeUnit.MILLISECONDS))
        enqueue(new Outgoing(" ", _ -> {}));
    } catch (IOException | InterruptedException e) {
      LOG.debug("A client went away", e);
    } finally {
      synchronized (this) {
        ended = true;
        outbox.add(END);
      }
      methods.clientGone();
      try {
        writer.join(1000);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void write() {
    try {
      for (Outgoing next = outbox.take(); !next.equals(END); next = outbox.take()) {
        try {
          if (!broken) out.write(next.line().getBytes(UTF_8));
        } catch (IOException e) {
          broken = true;
        }
        next.written().accept(!broken);
      }
    } catch (InterruptedException e) {
      broken = true;
    }
  }

  private void enqueue(Outgoing outgoing) {
    synchronized (this) {
      if (!ended) {
        outbox.add(outgoing);
        return;
      }
    }
    outgoing.written().accept(false);
  }

  /** Counts a request in, first waiting if too many are unanswered. {@link #answer} must follow. */
  void begin() {
    room.acquireUninterruptibly();
  }

  /**
   * Sends the answer to a request, or nothing for a notification, and tells whether it was written.
   */
  void answer(@Nullable ObjectNode message, Consumer<Boolean> written) {
    enqueue(
        new Outgoing(
            message == null ? "" : Json.write(message) + "\n",
            sent -> {
              written.accept(sent && message != null);
              room.release();
            }));
  }

  /** Sends an event, unless the client has long stopped reading. */
  void event(ObjectNode message) {
    if (outbox.size() < 10 * MOST_UNDER_WAY)
      enqueue(new Outgoing(Json.write(message) + "\n", _ -> {}));
  }

  boolean isQuiet() {
    return outbox.isEmpty() && room.availablePermits() == MOST_UNDER_WAY;
  }
}
