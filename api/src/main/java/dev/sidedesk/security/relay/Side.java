package dev.sidedesk.security.relay;

import dev.sidedesk.base.os.NetworkNamespace;
import dev.sidedesk.base.os.SocketTable;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.ProtocolFamily;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.channels.Channel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/**
 * One of the two networks that the relay joins: the host's, or the namespace of confined programs.
 *
 * @param namespace null for the host
 */
record Side(@Nullable NetworkNamespace namespace) {
  static final Side HOST = new Side(null);
  private static final int CONNECT_MILLIS = 15_000;

  SocketTable table() {
    return namespace == null ? SocketTable.HOST : namespace.table();
  }

  ServerSocketChannel listen(InetSocketAddress address) throws IOException {
    ServerSocketChannel socket = open(() -> ServerSocketChannel.open(family(address)));
    try {
      return socket.bind(address, 1024);
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  /**
   * Takes an address without listening on it: connections to it are refused, and no server can have
   * it.
   */
  SocketChannel reserve(InetSocketAddress address) throws IOException {
    SocketChannel socket = open(() -> SocketChannel.open(family(address)));
    try {
      // On while binding, to pass connections in TIME_WAIT; off afterwards, to keep others out.
      return socket
          .setOption(StandardSocketOptions.SO_REUSEADDR, true)
          .bind(address)
          .setOption(StandardSocketOptions.SO_REUSEADDR, false);
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  SocketChannel connect(InetSocketAddress address) throws IOException {
    SocketChannel socket = open(() -> SocketChannel.open(family(address)));
    try {
      socket.socket().connect(address, CONNECT_MILLIS);
      return socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  private interface Opener<T> {
    T open() throws IOException;
  }

  private <T extends Channel> T open(Opener<T> opener) throws IOException {
    try {
      return namespace == null ? opener.open() : namespace.open(opener::open);
    } catch (UnsupportedOperationException noIpv6) {
      throw new IOException(noIpv6);
    }
  }

  private static ProtocolFamily family(InetSocketAddress address) {
    return address.getAddress() instanceof Inet4Address
        ? StandardProtocolFamily.INET
        : StandardProtocolFamily.INET6;
  }
}
