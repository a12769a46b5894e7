package dev.sidedesk.security.relay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sidedesk.base.Loopback;
import dev.sidedesk.security.permission.Reach;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;

/**
 * The HTTP proxy by which confined programs reach the hosts that the ceiling allows. It tunnels
 * CONNECT, and forwards one plain request for each connection. A name is looked up only once it is
 * allowed.
 */
record FilteringProxy(Reach reach) implements Acceptor.Handler {
  private static final int LONGEST_HEAD = 64 * 1024;
  private static final Pattern TUNNEL =
      Pattern.compile("CONNECT ([^\\s/?#@\\\\]+:\\d+) HTTP/1\\.[01]");
  private static final Pattern PLAIN =
      Pattern.compile("([A-Z-]+) (?i:http)://([^\\s/?#@\\\\]+)(?=[/? ])/?(\\S*) (HTTP/1\\.[01])");

  @Override
  public void serve(SocketChannel client) throws IOException {
    ByteBuffer received = ByteBuffer.allocate(LONGEST_HEAD);
    List<String> head = readHead(client, received);
    String first = head.isEmpty() ? "" : head.getFirst();
    Matcher tunnel = TUNNEL.matcher(first);
    Matcher plain = PLAIN.matcher(first);
    String authority = tunnel.matches() ? tunnel.group(1) : plain.matches() ? plain.group(2) : "";
    if (!(HttpUrl.parse("http://" + authority) instanceof HttpUrl target)) {
      refuse(
          client, "400 Bad Request", "this proxy takes CONNECT, and requests for http addresses.");
      return;
    }
    if (!reach.allows(target.host(), target.port())) {
      refuse(
          client,
          "403 Not Allowed By The Permissions File",
          reach.refusal(target.host(), target.port()));
      return;
    }
    SocketChannel server;
    try {
      server = connect(target.host(), target.port());
    } catch (IOException e) {
      refuse(client, "502 Bad Gateway", authority + " cannot be reached (" + e + ").");
      return;
    }
    try (server) {
      if (tunnel.matches()) send("HTTP/1.1 200 Connection established\r\n\r\n", client);
      else
        send(
            plain.group(1)
                + " /"
                + plain.group(3)
                + " "
                + plain.group(4)
                + "\r\n"
                + forwarded(head.subList(1, head.size())),
            server);
      Splice.write(received, server);
      Splice.join(client, server);
    }
  }

  /**
   * The lines of a request's head, or none if it is too long. What came after it is left in {@code
   * received}.
   */
  private static List<String> readHead(SocketChannel client, ByteBuffer received)
      throws IOException {
    while (received.hasRemaining()) {
      if (client.read(received) < 0) throw new EOFException();
      String text = ISO_8859_1.decode(received.duplicate().flip()).toString();
      int end = text.indexOf("\r\n\r\n");
      if (end >= 0) {
        received.flip().position(end + 4);
        return text.substring(0, end).lines().toList();
      }
    }
    return List.of();
  }

  /**
   * The headers for the server. It is told to close, since the client's next request may be for
   * another host.
   */
  private static String forwarded(List<String> headers) {
    boolean upgrades = headers.stream().anyMatch(header -> header.matches("(?is)upgrade:.*"));
    return headers.stream()
            .filter(header -> !header.matches("(?is)(connection|keep-alive|proxy-[\\w-]+):.*"))
            .map(header -> header + "\r\n")
            .collect(Collectors.joining())
        + "Connection: "
        + (upgrades ? "Upgrade, close" : "close")
        + "\r\n\r\n";
  }

  private static SocketChannel connect(String host, int port) throws IOException {
    IOException failure = new UnknownHostException(host);
    for (InetAddress address :
        Loopback.isName(host)
            ? List.of(PortMirror.V4, PortMirror.V6)
            : List.of(InetAddress.getAllByName(host))) {
      try {
        return Side.HOST.connect(new InetSocketAddress(address, port));
      } catch (IOException e) {
        failure = e;
      }
    }
    throw failure;
  }

  /**
   * Answers with the reason. The body lacks its last chunk, so that curl shows it and still fails,
   * as for any host that it cannot reach.
   */
  private static void refuse(SocketChannel client, String status, String why) throws IOException {
    String body = "Sidedesk: " + why + "\n";
    send(
        "HTTP/1.1 "
            + status
            + "\r\nContent-Type: text/plain\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n"
            + Integer.toHexString(body.length())
            + "\r\n"
            + body
            + "\r\n",
        client);
    client.shutdownOutput();
    // Closing with input unread would reset the connection, and lose the answer.
    client.socket().getInputStream().transferTo(OutputStream.nullOutputStream());
  }

  private static void send(String text, SocketChannel to) throws IOException {
    Splice.write(ByteBuffer.wrap(text.getBytes(ISO_8859_1)), to);
  }
}
