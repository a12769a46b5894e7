package dev.sidedesk.app.page.differential;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.page.net.Origins;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/**
 * A server on two ports whose answers are spelt out in the address, and which records what it
 * receives. It speaks HTTP itself, since the JDK's server has no WebSockets and tidies headers.
 *
 * <table><caption>The query</caption>
 * <tr><td>id<td>The case under which the request is recorded
 * <tr><td>status, type, body<td>The answer
 * <tr><td>h<td>A header, in UTF-8; latin1 is the same in Latin-1
 * <tr><td>cors<td>"credentials" allows the asking origin, and "*" any
 * </table>
 */
final class EchoServer implements AutoCloseable {
  /**
   * Of a Referer only the origin counts: WebKit names the document where a script imports, and
   * shortens an unsafe-url one on a navigation's redirect.
   */
  private static final List<String> RECORDED =
      List.of(
          "cookie",
          "origin",
          "referer",
          "sec-fetch-site",
          "sec-fetch-mode",
          "content-type",
          "authorization",
          "x-custom",
          "accept-language",
          "sec-websocket-protocol");

  private final List<ServerSocket> ports = new ArrayList<>();
  private final Map<String, List<String>> received = new ConcurrentHashMap<>();
  private final Set<String> finished = ConcurrentHashMap.newKeySet();

  /** Answers by path, which take the place of the query's {@code body}. */
  final Map<String, String> bodies = new ConcurrentHashMap<>();

  EchoServer() throws IOException {
    String runner =
        Files.readString(TestDesk.ROOT.resolve("app/src/test/apps/differential/runner.js"));
    bodies.put("/runner.js", runner);
    for (int i = 0; i < 2; i++) {
      ServerSocket port = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
      ports.add(port);
      Thread.startVirtualThread(() -> {
        try {
          while (true) {
            Socket socket = port.accept();
            Thread.startVirtualThread(() -> serve(socket));
          }
        } catch (IOException closed) {
          // The test is over.
        }
      });
    }
  }

  String origin(String host, int port) {
    return "http://" + host + ":" + ports.get(port).getLocalPort();
  }

  /** An address with these names and values as its query. */
  static String url(String base, String... query) {
    HttpUrl.Builder url = HttpUrl.get(base).newBuilder();
    for (int i = 0; i < query.length; i += 2) url.addQueryParameter(query[i], query[i + 1]);
    return url.toString();
  }

  /** The requests of each case since the last call. */
  Map<String, List<String>> take() {
    Map<String, List<String>> taken = new TreeMap<>(received);
    received.clear();
    finished.clear();
    return taken;
  }

  boolean hasAnswered(String id) {
    return finished.contains(id);
  }

  private void serve(Socket socket) {
    try (socket) {
      InputStream in = new BufferedInputStream(socket.getInputStream());
      for (String first = line(in); !first.isEmpty(); first = line(in)) {
        Map<String, String> headers = new HashMap<>();
        for (String line = line(in); !line.isEmpty(); line = line(in))
          headers.put(
              line.substring(0, line.indexOf(':')).toLowerCase(Locale.ROOT),
              line.substring(line.indexOf(':') + 1).strip());
        String body =
            new String(
                in.readNBytes(Integer.parseInt(headers.getOrDefault("content-length", "0"))),
                ISO_8859_1);
        String[] words = first.split(" ", -1);
        HttpUrl url = HttpUrl.get("http://" + headers.get("host") + words[1]);
        if (url.queryParameter("id") instanceof String id) {
          received
              .computeIfAbsent(id, _ -> new CopyOnWriteArrayList<>())
              .add(
                  words[0]
                      + " "
                      + url.host()
                      + url.encodedPath()
                      + " "
                      + body
                      + RECORDED.stream()
                          .filter(headers::containsKey)
                          .map(name ->
                              " | "
                                  + name
                                  + ": "
                                  + (name.equals("referer")
                                      ? Origins.of(headers.get(name))
                                      : headers.get(name)))
                          .collect(Collectors.joining()));
          if (url.queryParameter("status") == null) finished.add(id);
        }
        if (url.queryParameter("case") instanceof String id)
          TestDesk.until(() -> finished.contains(id));
        if (headers.containsKey("sec-websocket-key")) {
          converse(url, headers, in, socket.getOutputStream());
          return;
        }
        socket.getOutputStream().write(answer(words[0], url, headers).getBytes(ISO_8859_1));
      }
    } catch (IOException | NoSuchAlgorithmException gone) {
      // The browser hung up.
    }
  }

  private static String line(InputStream in) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int c = in.read(); c >= 0 && c != '\n'; c = in.read())
      if (c != '\r') line.append((char) c);
    return line.toString();
  }

  private static String bytes(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  private static String givenHeaders(HttpUrl url) {
    return Stream.concat(
            url.queryParameterValues("h").stream().map(EchoServer::bytes),
            url.queryParameterValues("latin1").stream())
        .map(header -> header + "\r\n")
        .collect(Collectors.joining());
  }

  private String answer(String method, HttpUrl url, Map<String, String> headers) {
    String path = url.encodedPath();
    String cors =
        switch (requireNonNullElse(url.queryParameter("cors"), "")) {
          case "credentials" ->
              "Access-Control-Allow-Origin: "
                  + headers.getOrDefault("origin", "*")
                  + "\r\nAccess-Control-Allow-Credentials: true\r\n";
          case "*" -> "Access-Control-Allow-Origin: *\r\n";
          default -> "";
        };
    if (method.equals("OPTIONS"))
      return "HTTP/1.1 204 X\r\n"
          + cors
          + "Access-Control-Allow-Methods: PUT\r\nAccess-Control-Allow-Headers: x-custom, authorization\r\nAccess-Control-Max-Age: 0\r\n\r\n";
    String body =
        bytes(
            bodies.getOrDefault(path, requireNonNullElse(url.queryParameter("body"), ""))
                + (path.equals("/runner") ? "<script src=/runner.js></script>" : ""));
    String type =
        requireNonNullElse(
            url.queryParameter("type"),
            path.endsWith(".js")
                ? "text/javascript"
                : path.endsWith(".css") ? "text/css" : "text/html; charset=utf-8");
    return "HTTP/1.1 "
        + requireNonNullElse(url.queryParameter("status"), "200")
        + " X\r\nCache-Control: no-cache\r\nContent-Type: "
        + type
        + "\r\nContent-Length: "
        + body.length()
        + "\r\n"
        + cors
        + givenHeaders(url)
        + "\r\n"
        + body;
  }

  /** Accepts a WebSocket, sends one message, and answers the close frame with its own code. */
  private static void converse(
      HttpUrl url, Map<String, String> headers, InputStream in, OutputStream out)
      throws IOException, NoSuchAlgorithmException {
    byte[] accept =
        MessageDigest.getInstance("SHA-1")
            .digest(
                (headers.get("sec-websocket-key") + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11")
                    .getBytes(UTF_8));
    out.write(
        ("HTTP/1.1 101 X\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: "
                + Base64.getEncoder().encodeToString(accept)
                + "\r\n"
                + givenHeaders(url)
                + "\r\n")
            .getBytes(ISO_8859_1));
    out.write(new byte[] {(byte) 0x81, 1, 'x'});
    byte[] head = in.readNBytes(6);
    if (head.length < 6) return;
    byte[] payload = in.readNBytes(head[1] & 0x7f);
    for (int i = 0; i < payload.length; i++) payload[i] ^= head[2 + i % 4];
    out.write(new byte[] {(byte) 0x88, (byte) payload.length});
    out.write(payload);
  }

  @Override
  public void close() throws IOException {
    for (ServerSocket port : ports) port.close();
  }

  /** Drops the answers that a test has given. */
  void forgetBodies() {
    bodies.keySet().retainAll(Set.of("/runner.js"));
  }
}
