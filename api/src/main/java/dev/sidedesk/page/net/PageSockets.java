package dev.sidedesk.page.net;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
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
  private final Map<String, StreamMessages> messages = new ConcurrentHashMap<>();

  public PageSockets(Traffic traffic, Consumer<ObjectNode> toPage) {
    this.traffic = traffic;
    this.toPage = toPage;
  }

  /**
   * Carries out what a page of the given origin asks: open, send, abort or close. It does not wait.
   */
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
        traffic.writes().noteMessage(order.path("text").asText());
        if (messages.get(id) instanceof StreamMessages log)
          log.sent(
              order.has("binary")
                  ? StreamMessages.binary(
                      Base64.getDecoder().decode(order.get("binary").asText()).length)
                  : order.path("text").asText());

        if (socket != null && order.has("binary"))
          socket.send(ByteString.of(Base64.getDecoder().decode(order.get("binary").asText())));
        else if (socket != null) socket.send(order.path("text").asText());
      }
      case "abort" -> {
        if (socket != null) socket.cancel();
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
    messages.clear();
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
    List<ContentPolicy> policies =
        Stream.concat(
                traffic.policies().of(order.path("document").asText()).stream(),
                Json.texts(order.path("policies")).stream()
                    .map(text -> new ContentPolicy(text, true)))
            .toList();
    String address = upgraded(order.path("url").asText(), policies);
    Exchange exchange = traffic.begin("GET", address, headers, null, false);
    HttpUrl url = HttpUrl.parse(address.replaceFirst("^ws", "http"));
    try {
      if (url == null) throw new IOException("its address is not valid.");
      enforce(policies, id, origin, url);
      if (origin.startsWith("https:") && !Origins.isTrustworthy(url))
        throw new IOException("blocked as mixed content: an https page needs wss.");
      if (Network.isProject(url)) throw new IOException("project files have no WebSocket server.");
      traffic.checkOnline();
      traffic.network().permit(url);
      if (traffic.mocks().stopsSocket(url))
        throw new IOException("a mock matches it, and cannot answer a WebSocket.");
    } catch (IOException refused) {
      traffic.end(exchange, String.valueOf(refused.getMessage()));
      closed(id, 1006, "");
      return;
    }
    List<String> frames =
        Stream.concat(Stream.of(origin), Json.texts(order.path("ancestors")).stream()).toList();
    Cookies.Access access =
        Requester.of(frames, Requester.Mode.CORS, Requester.Credentials.INCLUDE)
            .embedded(url, false);
    messages.put(id, exchange.messages());
    open.put(
        id,
        Transport.clientFor(url)
            .newWebSocket(
                traffic
                    .network()
                    .request(url, traffic.mocks().withHeaders(url, headers), access)
                    .build(),
                new Relay(id, exchange, url, protocols, access)));
  }

  private static String upgraded(String address, List<ContentPolicy> policies) {
    return policies.stream().anyMatch(ContentPolicy::upgradesRequests)
            && HttpUrl.parse(address.replaceFirst("^ws", "http")) instanceof HttpUrl url
            && !Origins.isTrustworthy(url)
        ? address.replaceFirst("^ws:", "wss:")
        : address;
  }

  /**
   * Tells the page of each policy that a socket violates, and throws if one of them is enforced.
   */
  private void enforce(List<ContentPolicy> policies, String id, String origin, HttpUrl url)
      throws IOException {
    String refusal = "";
    for (ContentPolicy policy : policies) {
      if (!(policy.violation(origin, url).orElse(null) instanceof String directive)) continue;
      toPage.accept(
          event(id, "violation").put("policy", policy.text()).put("enforced", policy.enforced()));
      if (policy.enforced())
        refusal = "blocked by the Content Security Policy " + Text.quote(directive, 120);
    }
    if (!refusal.isEmpty()) throw new IOException(refusal);
  }

  /** Passes one connection's events to its page. */
  private final class Relay extends WebSocketListener {
    private final String id;
    private final Exchange exchange;
    private final HttpUrl url;
    private final List<String> offered;
    private final Cookies.Access access;
    private volatile boolean answered;
    private volatile boolean opened;

    Relay(String id, Exchange exchange, HttpUrl url, List<String> offered, Cookies.Access access) {
      this.id = id;
      this.exchange = exchange;
      this.url = url;
      this.offered = offered;
      this.access = access;
    }

    @Override
    public void onOpen(WebSocket socket, Response response) {
      answered = true;
      exchange.answered(
          new Loaded(
              response.code(),
              response.headers().newBuilder().removeAll("Set-Cookie").build(),
              InputStream.nullInputStream()));
      String chosen = response.header("Sec-WebSocket-Protocol");
      opened = chosen == null ? offered.isEmpty() : offered.contains(chosen);
      if (opened) {
        traffic.network().keepCookies(response, access);
        toPage.accept(event(id, "open").put("protocol", requireNonNullElse(chosen, "")));
      } else {
        socket.cancel();
        closed(id, 1006, "");
      }
      traffic.end(
          exchange,
          opened
              ? ""
              : "the server chose "
                  + (chosen == null
                      ? "none of the subprotocols"
                      : "a subprotocol that was not offered"));
    }

    @Override
    public void onMessage(WebSocket socket, String text) {
      traffic.dev().heard();
      exchange.messages().received(text);
      toPage.accept(event(id, "message").put("text", text));
    }

    @Override
    public void onMessage(WebSocket socket, ByteString bytes) {
      exchange.messages().received(StreamMessages.binary(bytes.size()));
      toPage.accept(event(id, "message").put("binary", bytes.base64()));
    }

    @Override
    public void onClosing(WebSocket socket, int code, String reason) {
      socket.close(code == 1005 ? 1000 : code, null);
    }

    @Override
    public void onClosed(WebSocket socket, int code, String reason) {
      if (opened) closed(id, code, reason);
    }

    @Override
    public void onFailure(WebSocket socket, Throwable problem, @Nullable Response response) {
      if (answered && !opened) return;

      if (!answered)
        traffic.end(
            exchange,
            problem instanceof IOException e ? Transport.explain(e, url) : problem.toString());
      closed(id, 1006, "");
    }
  }

  private void closed(String id, int code, String reason) {
    open.remove(id);
    messages.remove(id);
    toPage.accept(event(id, "close").put("code", code).put("reason", reason));
  }

  private static ObjectNode event(String id, String type) {
    return Json.object().put("id", id).put("type", type);
  }
}
