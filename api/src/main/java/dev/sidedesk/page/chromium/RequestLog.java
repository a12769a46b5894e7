package dev.sidedesk.page.chromium;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Records;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.StreamMessages;
import dev.sidedesk.page.net.Traffic;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Puts Chromium's account of one tab's requests into its {@link Traffic}. */
final class RequestLog {
  private static final int MOST_FETCHED = 1 << 20;

  /** The longest request body that Chromium hands over for the log. */
  static final int MOST_SENT = 1 << 18;

  private final Traffic traffic;
  private final Browser browser;
  private final Map<String, Exchange> open = new ConcurrentHashMap<>();

  /**
   * The session that last told of each open request. A frame's document is asked for in one, and
   * may end in another.
   */
  private final Map<String, String> sessions = new ConcurrentHashMap<>();

  private final Map<String, Exchange> sockets = new ConcurrentHashMap<>();
  private final Set<String> unread = ConcurrentHashMap.newKeySet();

  RequestLog(Traffic traffic, Browser browser) {
    this.traffic = traffic;
    this.browser = browser;
  }

  void event(String session, String method, JsonNode params, boolean topDocument) {
    String id = params.path("requestId").asText();
    switch (method) {
      case "Network.requestWillBeSent" -> {
        if (params.has("redirectResponse")) answer(id, params.get("redirectResponse"));
        end(id, "");
        JsonNode request = params.path("request");
        // A shared worker's script ends in the worker's own session, which we do not attach to.
        boolean ofWorker =
            params.path("loaderId").asText().isEmpty()
                && params.path("requestId").asText().matches("[0-9A-F]{32}");
        if (request.path("url").asText().startsWith("http") && !ofWorker)
          open.put(
              id,
              traffic.begin(
                  request.path("method").asText(),
                  request.path("url").asText(),
                  Json.textMap(request.path("headers")),
                  request
                      .path("postData")
                      .asText(
                          request.path("hasPostData").asBoolean()
                              ? "(a file, or too long to keep)"
                              : "")
                      .getBytes(UTF_8),
                  topDocument));
      }
      case "Network.responseReceived" -> {
        answer(id, params.path("response"));
        String type = params.path("type").asText();
        if (open.get(id) instanceof Exchange stream && stream.isStream()) {
          if (!type.equals("EventSource")) follow(session, id, stream);
        } else if (type.equals("Fetch")) endIfUnread(session, id, params.path("response"));
      }
      case "Network.eventSourceMessageReceived" -> {
        if (open.get(id) instanceof Exchange stream)
          stream
              .messages()
              .event(
                  params.path("eventName").asText(),
                  params.path("eventId").asText(),
                  params.path("data").asText());
      }
      case "Network.loadingFinished" ->
          finish(session, id, params.path("encodedDataLength").asLong() < MOST_FETCHED);
      case "Network.loadingFailed" -> {
        Optional<String> stopped = browser.interception().takeProblem(id);
        if (!(open.get(id) instanceof Exchange exchange)) return;
        if (stopped.isEmpty()
            && (params.path("canceled").asBoolean()
                || params.path("errorText").asText().equals("net::ERR_ABORTED"))) cancel(id);
        else
          end(
              id,
              stopped.orElse(
                  params.has("corsErrorStatus")
                      ? "blocked by CORS: " + params.at("/corsErrorStatus/corsError").asText()
                      : NetErrorText.explain(params.path("errorText").asText(), exchange.url())));
      }
      case "Network.webSocketCreated" ->
          open.put(id, traffic.begin("GET", params.path("url").asText(), Map.of(), null, false));
      case "Network.webSocketHandshakeResponseReceived" -> {
        if (open.get(id) instanceof Exchange exchange) sockets.put(id, exchange);
        answer(id, params.path("response"));
        end(id, "");
      }
      case "Network.webSocketFrameError" -> {
        if (open.get(id) instanceof Exchange exchange)
          end(id, socketProblem(exchange.url(), params.path("errorMessage").asText()));
      }
      case "Network.webSocketFrameReceived", "Network.webSocketFrameSent" -> {
        String text = params.at("/response/payloadData").asText();
        if (method.endsWith("Sent")) traffic.writes().noteMessage(text);
        else traffic.dev().heard();
        String shown =
            params.at("/response/opcode").asInt() == 2
                ? StreamMessages.binary(Base64.getDecoder().decode(text).length)
                : text;
        if (sockets.get(id) instanceof Exchange socket) {
          if (method.endsWith("Sent")) socket.messages().sent(shown);
          else socket.messages().received(shown);
        }
      }
      case "Network.webSocketClosed" -> {
        sockets.remove(id);
        cancel(id);
      }
      case "Network.dataReceived" -> streamed(open.get(id), params.path("data"));
      default -> {}
    }
    if (!open.containsKey(id)) sessions.remove(id);
    else if (!method.endsWith("ExtraInfo")) sessions.put(id, session);
  }

  private String socketProblem(String address, String error) {
    try {
      if (HttpUrl.parse(address.replaceFirst("^ws", "http")) instanceof HttpUrl url)
        traffic.network().permit(url);
      return NetErrorText.explain(error, address);
    } catch (IOException refused) {
      return String.valueOf(refused.getMessage());
    }
  }

  private void answer(String id, JsonNode response) {
    Map<String, String> headers = Json.textMap(response.path("headers"));
    headers.keySet().removeIf(name -> name.equalsIgnoreCase("Set-Cookie"));
    if (open.get(id) instanceof Exchange exchange)
      exchange.answered(
          response.path("status").asInt(), response.path("mimeType").asText(), headers);
  }

  /**
   * Chromium does not split the events of a stream that a script reads itself. One that has ended
   * already is a body.
   */
  private void follow(String session, String id, Exchange stream) {
    var _ =
        browser
            .pipe()
            .ask(session, "Network.streamResourceContent", Json.object().put("requestId", id))
            .thenAccept(sofar -> streamed(stream, sofar.path("bufferedData")))
            .exceptionallyCompose(
                _ -> body(session, id).thenAccept(whole -> stream.received(whole, whole.length)));
  }

  private static void streamed(@Nullable Exchange stream, JsonNode base64) {
    if (stream == null || !base64.isTextual()) return;
    byte[] bytes = Base64.getDecoder().decode(base64.textValue());
    stream.received(bytes, bytes.length);
  }

  /** Chromium never finishes a no-store answer that the page does not read. */
  private void endIfUnread(String session, String id, JsonNode response) {
    if (!response.path("headers").toString().toLowerCase(Locale.ROOT).contains("no-store")) return;
    unread.add(id);
    CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS)
        .execute(() -> {
          if (unread.remove(id)) finish(session, id, true);
        });
  }

  /** The page has begun to read an answer, which will therefore finish by itself. */
  void pageReads(String url) {
    unread.removeIf(id -> open.get(id) instanceof Exchange exchange && exchange.url().equals(url));
  }

  private void finish(String session, String id, boolean small) {
    sessions.remove(id);
    if (!(open.remove(id) instanceof Exchange exchange)) return;
    exchange.setContent(
        () -> body(session, id).handle((body, _) -> Optional.ofNullable(body)).join());
    // Chromium drops a body with its document.
    if (!small
        || exchange.isStream()
        || !(exchange.keepsBody() || traffic.dev().isCompared(exchange))) {
      traffic.end(exchange, "");
      return;
    }
    var _ =
        body(session, id)
            .whenComplete((body, notKept) -> {
              byte[] shown =
                  notKept == null ? body : "(Chromium did not keep the body)".getBytes(UTF_8);
              if (notKept != null) exchange.dropContent();
              if (notKept == null || exchange.status() != 204)
                exchange.received(shown, shown.length);
              traffic.end(exchange, "");
            });
  }

  private CompletableFuture<byte[]> body(String session, String id) {
    return browser
        .pipe()
        .ask(session, "Network.getResponseBody", Json.object().put("requestId", id))
        .orTimeout(1, TimeUnit.SECONDS)
        .thenApply(answer ->
            Records.read(answer, Answers.ResponseBody.class, "Network.getResponseBody").bytes());
  }

  private void cancel(String id) {
    Optional.ofNullable(open.get(id)).ifPresent(Exchange::cancel);
    end(id, "");
  }

  private void end(String id, String problem) {
    sessions.remove(id);
    if (open.remove(id) instanceof Exchange exchange) traffic.end(exchange, problem);
  }

  /** The requests of a document that has been replaced get no last word. */
  void cancelAllBut(String id) {
    sockets.clear();
    List.copyOf(open.keySet()).stream().filter(each -> !each.equals(id)).forEach(this::cancel);
  }

  /** The same for the requests of one frame's or worker's session. */
  void cancelAllOf(String session, String except) {
    Map.copyOf(sessions)
        .forEach((id, its) -> {
          if (its.equals(session) && !id.equals(except)) cancel(id);
        });
  }
}
