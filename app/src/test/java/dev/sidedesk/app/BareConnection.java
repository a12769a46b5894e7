package dev.sidedesk.app;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;

/**
 * For the benchmark: the least that a command written in Java could do: connect to the socket, and
 * exit.
 */
final class BareConnection {
  private BareConnection() {}

  public static void main(String[] arguments) throws IOException {
    SocketChannel.open(UnixDomainSocketAddress.of(arguments[0])).close();
  }
}
