package dev.sidedesk.security.relay;

import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/**
 * Copies bytes both ways between two TCP connections, and passes on a half-close or a reset as
 * such.
 */
final class Splice {
  private Splice() {}

  /** Returns when both directions have ended. */
  static void join(SocketChannel one, SocketChannel other) throws IOException {
    // The two ends have already chosen when to send.
    one.setOption(StandardSocketOptions.TCP_NODELAY, true);
    other.setOption(StandardSocketOptions.TCP_NODELAY, true);
    Thread back = Thread.startVirtualThread(() -> copy(other, one));
    copy(one, other);
    try {
      back.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void copy(SocketChannel from, SocketChannel to) {
    ByteBuffer buffer = ByteBuffer.allocate(32 * 1024);
    try {
      while (from.read(buffer.clear()) >= 0) {
        if (!offer(buffer.flip(), to)) return;
      }
    } catch (IOException broken) {
      reset(to);
      return;
    }
    try {
      to.shutdownOutput();
    } catch (IOException gone) {
      // The other direction ends too, once it has delivered what that peer sent.
    }
  }

  /**
   * False if the peer takes no more. It may have answered early, so the other direction is left to
   * finish.
   */
  private static boolean offer(ByteBuffer bytes, SocketChannel to) {
    try {
      write(bytes, to);
      return true;
    } catch (IOException gone) {
      return false;
    }
  }

  static void write(ByteBuffer bytes, SocketChannel to) throws IOException {
    while (bytes.hasRemaining()) to.write(bytes);
  }

  /** Closes a connection so that its peer sees an error, and not the end of the data. */
  static void reset(SocketChannel connection) {
    try (connection) {
      if (connection.supportedOptions().contains(StandardSocketOptions.SO_LINGER))
        connection.setOption(StandardSocketOptions.SO_LINGER, 0);
    } catch (IOException closed) {
      // There is nobody left to tell.
    }
  }
}
