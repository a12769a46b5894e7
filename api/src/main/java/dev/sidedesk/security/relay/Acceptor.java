package dev.sidedesk.security.relay;

import dev.sidedesk.client.Spawn;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Serves each connection to a listening socket on a virtual thread. A connection whose handler
 * throws is reset.
 */
final class Acceptor implements Closeable {
  private static final AtomicInteger OPEN = new AtomicInteger();

  interface Handler {
    void serve(SocketChannel client) throws IOException;
  }

  private final ServerSocketChannel socket;
  private final Thread thread;

  Acceptor(ServerSocketChannel socket, Handler handler) {
    this.socket = socket;
    thread = Thread.startVirtualThread(() -> accept(socket, handler));
  }

  /** Whether any acceptor of this process is still serving a connection. */
  static boolean anyIsServing() {
    return OPEN.get() > 0;
  }

  private static void accept(ServerSocketChannel socket, Handler handler) {
    while (socket.isOpen()) {
      try {
        SocketChannel client = socket.accept();
        OPEN.incrementAndGet();
        Thread.startVirtualThread(() -> serve(client, handler));
      } catch (IOException closedOrOutOfDescriptors) {
        if (socket.isOpen()) Spawn.pause(50);
      }
    }
  }

  private static void serve(SocketChannel client, Handler handler) {
    try {
      handler.serve(client);
      client.close();
    } catch (IOException failed) {
      Splice.reset(client);
    } finally {
      OPEN.decrementAndGet();
    }
  }

  /** Frees the port before it returns. Connections that are open go on. */
  @Override
  public void close() throws IOException {
    socket.close();
    // The JDK closes the descriptor only when the thread that was accepting has woken.
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
