package dev.sidedesk.security.relay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.security.permission.Reach;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FilteringProxyTest {
  private final ServerSocketChannel origin =
      Side.HOST.listen(new InetSocketAddress(PortMirror.V4, 0));
  private final ServerSocketChannel proxy =
      Side.HOST.listen(new InetSocketAddress(PortMirror.V4, 0));
  private final int port = origin.socket().getLocalPort();
  private final AtomicInteger connections = new AtomicInteger();

  /** The origin answers only after its client's half-close, with all that it got. */
  private final Acceptor echo =
      new Acceptor(
          origin,
          client -> {
            connections.incrementAndGet();
            Splice.write(ByteBuffer.wrap(client.socket().getInputStream().readAllBytes()), client);
          });

  private final Acceptor filter =
      new Acceptor(
          proxy, new FilteringProxy(Reach.of("allowlist", List.of("*.shop.localhost:" + port))));

  FilteringProxyTest() throws IOException {}

  @AfterEach
  void stop() throws IOException {
    filter.close();
    echo.close();
  }

  private String exchange(String request) throws Exception {
    try (Socket socket = new Socket(PortMirror.V4, proxy.socket().getLocalPort())) {
      socket.setSoTimeout(30_000);
      socket.getOutputStream().write(request.replace("PORT", "" + port).getBytes(ISO_8859_1));
      socket.shutdownOutput();
      return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
    }
  }

  @Test
  void aTunnelCarriesEveryByteAndAHalfClose() throws Exception {
    byte[] bytes = new byte[300_000];
    new Random(1).nextBytes(bytes);
    String data = new String(bytes, ISO_8859_1);
    assertThat(exchange("CONNECT API.shop.localhost:PORT HTTP/1.1\r\n\r\n" + data))
        .isEqualTo("HTTP/1.1 200 Connection established\r\n\r\n" + data);
  }

  @Test
  void aPlainRequestLosesOnlyWhatWasMeantForTheProxy() throws Exception {
    assertThat(
            exchange(
                "POST http://a.shop.localhost:PORT/@s%2fp?q=1 HTTP/1.1\r\nHost: a\r\nProxy-Authorization: x\r\nconnection: keep-alive\r\nContent-Length: 4\r\n\r\nbody"))
        .isEqualTo(
            "POST /@s%2fp?q=1 HTTP/1.1\r\nHost: a\r\nContent-Length: 4\r\nConnection: close\r\n\r\nbody");
    assertThat(
            exchange(
                "GET http://a.shop.localhost:PORT HTTP/1.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n\r\n"))
        .isEqualTo("GET / HTTP/1.1\r\nUpgrade: websocket\r\nConnection: Upgrade, close\r\n\r\n");
  }

  @Test
  void whatIsNotAllowedOrNotUnderstoodGetsNoConnection() throws Exception {
    for (String line :
        List.of(
            "CONNECT localhost:PORT",
            "CONNECT shop.localhost:PORT",
            "CONNECT 127.0.0.1:PORT",
            "GET http://ashop.localhost:PORT/",
            "GET http://localhost:PORT/a.shop.localhost:PORT",
            "GET http://a.shop.localhost:" + proxy.socket().getLocalPort() + "/"))
      assertThat(exchange(line + " HTTP/1.1\r\nHost: a.shop.localhost:PORT\r\n\r\n"))
          .as(line)
          .startsWith("HTTP/1.1 403")
          .contains("the permissions file does not allow");
    for (String line :
        List.of(
            "",
            "GET /",
            "CONNECT a.shop.localhost",
            "CONNECT a.shop.localhost:99999",
            "GET http://a.shop.localhost:PORT@localhost:PORT/",
            "GET http://a.shop.localhost:PORT/" + "x".repeat(70_000)))
      assertThat(exchange(line + " HTTP/1.1\r\n\r\n")).startsWith("HTTP/1.1 400");
    assertThat(connections).hasValue(0);
  }

  @Test
  void anAllowedHostThatIsDownIsNotCalledForbidden() throws Exception {
    echo.close();
    assertThat(exchange("CONNECT a.shop.localhost:PORT HTTP/1.1\r\n\r\n"))
        .startsWith("HTTP/1.1 502")
        .contains("cannot be reached");
  }
}
