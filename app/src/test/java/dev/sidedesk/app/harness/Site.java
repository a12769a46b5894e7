package dev.sidedesk.app.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A loopback web server of a test's own. */
public final class Site implements AutoCloseable {
  private static final Set<Integer> USED_PORTS = ConcurrentHashMap.newKeySet();

  private final HttpServer server;

  /**
   * Listens on a port that no earlier site had, so that a browser has stored nothing for its
   * origin.
   */
  public Site() {
    this(listenOnNewPort());
  }

  public Site(int port) {
    this(listen(port));
  }

  private Site(HttpServer server) {
    this.server = server;
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server.start();
  }

  private static HttpServer listen(int port) {
    try {
      return HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static HttpServer listenOnNewPort() {
    while (true) {
      HttpServer server = listen(0);
      if (USED_PORTS.add(server.getAddress().getPort())) return server;
      new Site(server).close();
    }
  }

  /** A site over https, with a certificate that it signs itself. */
  public static Site secure(TestDesk desk) throws IOException, GeneralSecurityException {
    Path store = desk.scratch.resolve("keys.p12");
    if (!Files.exists(store))
      assertThat(
              desk.exec(
                      "",
                      List.of(
                          System.getProperty("java.home") + "/bin/keytool",
                          "-genkeypair",
                          "-keyalg",
                          "EC",
                          "-dname",
                          "CN=test",
                          "-storepass",
                          "secret",
                          "-keystore",
                          store.toString()))
                  .exit())
          .isZero();
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(KeyStore.getInstance(store.toFile(), "secret".toCharArray()), "secret".toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);
    HttpsServer server =
        HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    return new Site(server);
  }

  public int port() {
    return server.getAddress().getPort();
  }

  public String url(String path) {
    return (server instanceof HttpsServer ? "https" : "http") + "://localhost:" + port() + path;
  }

  /** The same server as another site. */
  public String otherSite(String path) {
    return "http://127.0.0.1:" + port() + path;
  }

  public String on(String path, HttpHandler handler) {
    server.createContext(
        path,
        exchange -> {
          try (exchange) {
            handler.handle(exchange);
          }
        });
    return url(path);
  }

  public String html(String path, String html, String... headers) {
    return on(
        path,
        exchange ->
            send(
                exchange,
                200,
                "text/html; charset=utf-8",
                ("<!doctype html>" + html).getBytes(UTF_8),
                headers));
  }

  public static void send(
      HttpExchange exchange, int status, String type, byte[] body, String... headers)
      throws IOException {
    exchange.getResponseHeaders().add("Content-Type", type);
    for (int i = 0; i < headers.length; i += 2)
      exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
    exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
    exchange.getResponseBody().write(body);
  }

  public static void text(HttpExchange exchange, int status, String body, String... headers)
      throws IOException {
    send(exchange, status, "text/plain", body.getBytes(UTF_8), headers);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
