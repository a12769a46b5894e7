package dev.sidedesk.page.net;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import okhttp3.HttpUrl;
import okhttp3.Response;
import okhttp3.WebSocket;
import okhttp3.WebSocketListener;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** The connections behind one tab's {@code WebSocket} objects. */
public final class PageSockets {
  private final Traffic traffic;
  private final Consumer<ObjectNode> toPage;
  private final Map<String, WebSocket> open = new ConcurrentHashMap<>();

  public PageSockets(Traffic traffic, Consumer<ObjectNode> toPage) {
    this.traffic = traffic;
    this.toPage = toPage;
  }

  /** Carries out what a page of the given origin asks: open, send or close. It does not wait. */
  public void handle(String origin, String userAgent, JsonNode order) {
    String id = order.path("id").asText();
    WebSocket socket = open.get(id);
    switch (order.path("do").asText()) {
      case "open" -> connect(id, origin, userAgent, order);
      case "send" -> {
        try {
          traffic.writes().admit();
        } catch (IOException moving) {
          return;
        }
        traffic.dev().heard(order.path("text").asText());
        if (socket != null && order.has("binary"))
          socket.send(ByteString.of(Base64.getDecoder().decode(order.get("binary").asText())));
        else if (socket != null) socket.send(order.path("text").asText());
      }
      default -> {
        if (socket != null)
          socket.close(order.path("code").asInt(1000), order.path("reason").asText());
      }
    }
  }

  /** Drops every connection, as the document that made them is gone. */
  public void closeAll() {
    open.values().forEach(socket -> socket.close(1001, null));
    open.clear();
  }

  /** Breaks every connection, as a lost network would. */
  public void breakAll() {
    open.values().forEach(WebSocket::cancel);
  }

  private void connect(String id, String origin, String userAgent, JsonNode order) {
    Map<String, String> headers =
        new LinkedHashMap<>(Map.of("Origin", origin, "User-Agent", userAgent));
    List<String> protocols = Json.texts(order.path("protocols"));
    if (!protocols.isEmpty()) headers.put("Sec-WebSocket-Protocol", String.join(", ", protocols));
    String address = order.path("url").asText();
    Exchange exchange = traffic.begin("GET", address, headers, null, false);
    HttpUrl url = HttpUrl.parse(address.replaceFirst("^ws", "http"));
    try {
      if (url == null || Network.isProject(url))
        throw new IOException("project files have no WebSocket server.");
      traffic.checkOnline();
      traffic.network().permit(url);
    } catch (IOException refused) {
      traffic.end(exchange, String.valueOf(refused.getMessage()));
      closed(id, 1006, "");
      return;
    }
    open.put(
        id,
        Transport.clientFor(url)
            .newWebSocket(
                traffic.network().request(url, headers, traffic.context(url)).build(),
                new WebSocketListener() {
                  private volatile boolean opened;

                  @Override
                  public void onOpen(WebSocket socket, Response response) {
                    opened = true;
                    traffic.network().keepCookies(response, traffic.context(url));
                    exchange.answered(
                        new Loaded(
                            response.code(),
                            response.headers().newBuilder().removeAll("Set-Cookie").build(),
                            InputStream.nullInputStream()));
                    toPage.accept(
                        event(id, "open")
                            .put(
                                "protocol",
                                requireNonNullElse(response.header("Sec-WebSocket-Protocol"), "")));
                    traffic.end(exchange, "");
                  }

                  @Override
                  public void onMessage(WebSocket socket, String text) {
                    traffic.dev().heard(text);
                    toPage.accept(event(id, "message").put("text", text));
                  }

                  @Override
                  public void onMessage(WebSocket socket, ByteString bytes) {
                    toPage.accept(event(id, "message").put("binary", bytes.base64()));
                  }

                  @Override
                  public void onClosing(WebSocket socket, int code, String reason) {
                    socket.close(code == 1005 ? 1000 : code, null);
                  }

                  @Override
                  public void onClosed(WebSocket socket, int code, String reason) {
                    closed(id, code, reason);
                  }

                  @Override
                  public void onFailure(
                      WebSocket socket, Throwable problem, @Nullable Response response) {
                    if (!opened)
                      traffic.end(
                          exchange,
                          problem instanceof IOException e
                              ? Transport.explain(e, url)
                              : problem.toString());
                    closed(id, 1006, "");
                  }
                }));
  }

  private void closed(String id, int code, String reason) {
    open.remove(id);
    toPage.accept(event(id, "close").put("code", code).put("reason", reason));
  }

  private static ObjectNode event(String id, String type) {
    return Json.object().put("id", id).put("type", type);
  }
}
