package dev.sidedesk.security.relay;

import static java.util.Objects.requireNonNull;

import dev.sidedesk.base.os.SocketTable;
import dev.sidedesk.security.permission.Reach;
import java.io.Closeable;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Makes the host's loopback and the namespace's look like one. Each side gets a stand-in socket for
 * every TCP server of the other, on the same port. A server of the host that the ceiling does not
 * allow has its port reserved inside instead, so that no confined server takes a port at which
 * pages would find another.
 */
final class PortMirror implements Closeable {
  static final InetAddress V4 = InetAddress.ofLiteral("127.0.0.1");
  static final InetAddress V6 = InetAddress.ofLiteral("::1");

  private final Reach reach;
  private final Side inside;
  private final Map<InetSocketAddress, Closeable> onHost = new HashMap<>();
  private final Map<InetSocketAddress, Closeable> inNamespace = new HashMap<>();

  private interface StandIn {
    Closeable open(InetSocketAddress address) throws IOException;
  }

  PortMirror(Reach reach, Side inside) {
    this.reach = reach;
    this.inside = inside;
  }

  /** Opens and closes stand-ins to match the servers that listen now. */
  void update() throws IOException {
    List<InetSocketAddress> confined =
        servers(inside, inNamespace).stream()
            .filter(server -> server.getPort() != Reach.PROXY_PORT)
            .flatMap(PortMirror::onLoopback)
            .toList();
    List<InetSocketAddress> outside = servers(Side.HOST, onHost);
    match(onHost, confined, this::publish);
    match(inNamespace, outside, this::admit);
  }

  /**
   * A side's own servers that can be reached on its loopback. Wildcards come first, IPv6's before
   * IPv4's, since each covers what follows.
   */
  private static List<InetSocketAddress> servers(
      Side side, Map<InetSocketAddress, Closeable> standIns) {
    return side.table().listeners().stream()
        .map(SocketTable.Entry::address)
        .filter(server -> !(standIns.get(server) instanceof Acceptor))
        .filter(server ->
            server.getAddress().isLoopbackAddress() || server.getAddress().isAnyLocalAddress())
        .sorted(
            Comparator.comparing(
                    (InetSocketAddress server) -> server.getAddress().isLoopbackAddress())
                .thenComparing(server -> server.getAddress() instanceof Inet4Address))
        .toList();
  }

  /**
   * A wildcard narrowed to loopback, since a connection from another machine would be a way out.
   */
  private static Stream<InetSocketAddress> onLoopback(InetSocketAddress server) {
    if (!server.getAddress().isAnyLocalAddress()) return Stream.of(server);
    return (server.getAddress() instanceof Inet4Address ? Stream.of(V4) : Stream.of(V4, V6))
        .map(address -> new InetSocketAddress(address, server.getPort()));
  }

  private static void match(
      Map<InetSocketAddress, Closeable> standIns, List<InetSocketAddress> wanted, StandIn standIn)
      throws IOException {
    for (InetSocketAddress address : List.copyOf(standIns.keySet())) {
      if (!wanted.contains(address)) requireNonNull(standIns.remove(address)).close();
    }
    for (InetSocketAddress address : wanted) {
      try {
        if (!standIns.containsKey(address)) standIns.put(address, standIn.open(address));
      } catch (IOException taken) {
        // A wildcard covers it, or both sides took the port at once. The next update tries again.
      }
    }
  }

  private Closeable publish(InetSocketAddress address) throws IOException {
    return new Acceptor(Side.HOST.listen(address), client -> forward(client, inside, address));
  }

  private Closeable admit(InetSocketAddress address) throws IOException {
    if (!reach.allowsLocal(address)) return inside.reserve(address);
    return new Acceptor(
        inside.listen(address),
        client -> {
          // A wildcard takes connections to every loopback address, of which only some may be
          // allowed.
          InetSocketAddress asked = (InetSocketAddress) client.getLocalAddress();
          if (!reach.allowsLocal(asked)) throw new IOException("not allowed");
          forward(client, Side.HOST, asked);
        });
  }

  private static void forward(SocketChannel client, Side side, InetSocketAddress address)
      throws IOException {
    try (SocketChannel server = side.connect(address)) {
      Splice.join(client, server);
    }
  }

  @Override
  public void close() throws IOException {
    match(onHost, List.of(), this::publish);
    match(inNamespace, List.of(), this::admit);
  }
}
