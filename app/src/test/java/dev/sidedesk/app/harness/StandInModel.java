package dev.sidedesk.app.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import dev.sidedesk.base.Json;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The model's service on loopback. It refuses what the real one documents as refused, and answers
 * from the request alone.
 */
public final class StandInModel implements AutoCloseable {
  /** A question as either endpoint puts it. */
  public record Asked(String page, Map<String, String> moves) {
    /** The first move whose words match the first pattern that any matches. */
    public String move(String... patterns) {
      return Stream.of(patterns)
          .flatMap(
              pattern -> moves.entrySet().stream().filter(move -> move.getValue().matches(pattern)))
          .map(Map.Entry::getKey)
          .findFirst()
          .orElse("stuck");
    }
  }

  @SuppressWarnings("ArrayRecordComponent")
  public record Trouble(int status, String body, String... headers) {}

  public static final String KEY = "sk-or-v1-0123456789abcdef";
  public final List<String> requests = new CopyOnWriteArrayList<>();
  public final Queue<Trouble> troubles = new ConcurrentLinkedQueue<>();
  public final Queue<String> plans = new ConcurrentLinkedQueue<>();
  public volatile Function<Asked, String> mind = _ -> "stuck";
  private final Site site = new Site();

  /** The variables that point a desk here. */
  public String[] variables() {
    return new String[] {
      "OPENROUTER_API_KEY",
      KEY,
      "DESK_DECISION_URL",
      site.on("/decisions", exchange -> serve(exchange, this::decide)),
      "DESK_CHAT_URL",
      site.on("/chat", exchange -> serve(exchange, this::chat))
    };
  }

  private void serve(HttpExchange exchange, Function<JsonNode, String> answer) throws IOException {
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    requests.add(body);
    Trouble sent = troubles.poll();
    if (!("Bearer " + KEY).equals(exchange.getRequestHeaders().getFirst("Authorization")))
      sent = new Trouble(401, "{}");
    if (body.length() > 64_000) sent = new Trouble(413, "{}");
    try {
      if (sent == null) sent = new Trouble(200, answer.apply(Json.read(body)));
    } catch (AssertionError wrongShape) {
      sent = new Trouble(400, String.valueOf(wrongShape.getMessage()));
    }
    Site.send(
        exchange, sent.status(), "application/json", sent.body().getBytes(UTF_8), sent.headers());
  }

  private String think(JsonNode page, JsonNode moves) {
    Map<String, String> offered = new LinkedHashMap<>();
    moves.properties().forEach(move -> offered.put(move.getKey(), move.getValue().asText()));
    return mind.apply(new Asked(page.asText(), offered));
  }

  private String decide(JsonNode request) {
    assertThat(request.fieldNames())
        .toIterable()
        .containsExactlyInAnyOrder("model", "state", "questions");
    assertThat(request.at("/questions/next/type").asText()).isEqualTo("choice");
    assertThat(request.at("/questions/done/type").asText()).isEqualTo("noul");
    assertThat(request.at("/questions/next/criteria").size()).isBetween(2, 255);
    String move = think(request.at("/state/page"), request.at("/questions/next/criteria"));
    return Agent.json(
        "{`answers`:{`next`:{`choice`:%s},`done`:{`noul`:"
            + (move.equals("done") ? 1 : 0)
            + "}},`usage`:{`cost`:0.0001}}",
        move);
  }

  private String chat(JsonNode request) {
    assertThat(request.path("max_tokens").asInt()).isPositive();
    String content = plans.poll();
    if (content == null) {
      assertThat(request.at("/response_format/json_schema/strict").asBoolean()).isTrue();
      JsonNode state = Json.read(request.at("/messages/1/content").asText());
      String move = think(state.path("page"), state.path("moves"));
      content = Agent.json("{`next`:%s,`done`:" + move.equals("done") + "}", move);
    }
    return Agent.json("{`choices`:[{`message`:{`content`:%s}}]}", content);
  }

  @Override
  public void close() {
    site.close();
  }
}
