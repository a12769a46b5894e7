package dev.sidedesk.page.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.DeflaterOutputStream;
import okhttp3.HttpUrl;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TransportTest {
  private final List<String> received = new CopyOnWriteArrayList<>();
  private final List<Socket> connections = new CopyOnWriteArrayList<>();
  private ServerSocket server;

  /** What the server writes for each request. For an empty text it hangs up. */
  private volatile String answer = "";

  @BeforeEach
  void listen() throws IOException {
    server = new ServerSocket(0, 9, InetAddress.getLoopbackAddress());
    Thread.startVirtualThread(() -> {
      try {
        while (true) {
          Socket socket = server.accept();
          connections.add(socket);
          Thread.startVirtualThread(() -> serve(socket));
        }
      } catch (IOException closed) {
        // The test is over.
      }
    });
  }

  private void serve(Socket socket) {
    try (socket) {
      BufferedReader in =
          new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        if (line.endsWith("HTTP/1.1")) received.add(line.split(" ", 2)[0]);
        if (!line.isEmpty()) continue;
        if (answer.isEmpty()) return;
        socket.getOutputStream().write(answer.getBytes(ISO_8859_1));
      }
    } catch (IOException closed) {
      // The test hung up.
    }
  }

  @AfterEach
  void close() throws IOException {
    server.close();
    hangUp();
  }

  private void hangUp() throws IOException {
    for (Socket socket : connections) socket.close();
  }

  private void answer(int status, String header, String body) {
    answer =
        "HTTP/1.1 "
            + status
            + " X\r\n"
            + header
            + "\r\nContent-Length: "
            + body.length()
            + "\r\n\r\n"
            + body;
  }

  private String send(String method) throws IOException {
    HttpUrl url = HttpUrl.get("http://127.0.0.1:" + server.getLocalPort());
    try (Response response =
        Transport.clientFor(url)
            .newCall(
                new Request.Builder()
                    .url(url)
                    .method(method, method.equals("POST") ? RequestBody.EMPTY : null)
                    .build())
            .execute()) {
      return response.code() + " " + response.body().string();
    }
  }

  @Test
  void noStatusMakesARequestGoTwice() throws IOException {
    for (int status : List.of(401, 407, 408, 421, 503))
      for (String method : List.of("POST", "DELETE", "GET"))
        for (String wait : List.of("0", "99999999999")) {
          received.clear();
          answer(status, "Retry-After: " + wait, "busy");
          assertThat(send(method)).isEqualTo(status + " busy");
          assertThat(received).containsExactly(method);
        }
  }

  @Test
  void aWriteThatGotNoAnswerIsNotRepeated() throws IOException {
    for (String method : List.of("POST", "DELETE")) {
      received.clear();
      answer(200, "A: b", "");
      send("GET");
      answer = "";
      assertThatThrownBy(() -> send(method)).hasMessageContaining("before an answer");
      assertThat(received).containsExactly("GET", method);
    }
  }

  @Test
  void aWriteAvoidsAConnectionThatTheServerClosed() throws IOException {
    answer(200, "A: b", "ok");
    send("GET");
    for (Socket socket : connections) socket.shutdownOutput();
    assertThat(send("POST")).isEqualTo("200 ok");
    assertThat(received).containsExactly("GET", "POST");
  }

  @Test
  void decodesDeflateAndEmptyBodies() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(packed)) {
      out.write("plain".getBytes(ISO_8859_1));
    }
    answer(200, "Content-Encoding: deflate", packed.toString(ISO_8859_1));
    assertThat(send("GET")).isEqualTo("200 plain");
    for (String encoding : List.of("gzip", "br", "deflate")) {
      answer(200, "Content-Encoding: " + encoding, "");
      assertThat(send("GET")).isEqualTo("200 ");
    }
  }
}
