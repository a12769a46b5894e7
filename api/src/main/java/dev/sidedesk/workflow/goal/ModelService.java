package dev.sidedesk.workflow.goal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Signal;
import dev.sidedesk.base.Text;
import dev.sidedesk.security.secret.Secrets;
import dev.sidedesk.tab.Call;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * One model endpoint: its key, its retries, and its errors in words. It adds up what it was
 * charged.
 */
public final class ModelService {
  private static final String OPENROUTER = "https://openrouter.ai";
  private static final int RETRIES = 2;

  private static final int MOST_TOKENS = 4096;
  private static final Map<Optional<InetSocketAddress>, HttpClient> CLIENTS =
      new ConcurrentHashMap<>();

  private final URI address;
  private final String key;
  private final HttpClient client;
  private double cost;
  private boolean costKnown = true;

  private ModelService(Map<String, String> env, String variable, String path) {
    String given = env.getOrDefault(variable, "");
    HttpUrl url = HttpUrl.parse(given.isEmpty() ? OPENROUTER + path : given);
    if (url == null)
      throw new Failure(ErrorCode.BAD_URL, variable + " is not an http or https address.");
    address = url.uri();
    client = CLIENTS.computeIfAbsent(Proxies.forAddress(url, env), ModelService::client);
    boolean openRouter = url.toString().startsWith(OPENROUTER + "/");
    String own = env.getOrDefault("OPENROUTER_API_KEY", "").strip();
    key = own.isEmpty() && openRouter ? Secrets.of(env).key().orElse("") : own;
    if (key.isEmpty() && openRouter)
      throw new Failure(
          ErrorCode.NO_KEY,
          "This needs an OpenRouter key. The person can save one with `sidedesk key`, or set OPENROUTER_API_KEY. Until then, act step by step.");
    if (!key.matches("[!-~]*"))
      throw new Failure(
          ErrorCode.BAD_KEY,
          "The OpenRouter key has characters that no key has. Save it again with `sidedesk key`.");
  }

  private static HttpClient client(Optional<InetSocketAddress> proxy) {
    return HttpClient.newBuilder()
        .version(HttpClient.Version.HTTP_1_1)
        .connectTimeout(Duration.ofSeconds(10))
        .proxy(proxy.map(ProxySelector::of).orElse(HttpClient.Builder.NO_PROXY))
        .build();
  }

  static ModelService decisions(Map<String, String> env) {
    return new ModelService(env, "DESK_DECISION_URL", "/api/alpha/decisions");
  }

  public static ModelService chat(Map<String, String> env) {
    return new ModelService(env, "DESK_CHAT_URL", "/api/v1/chat/completions");
  }

  /** What the requests cost in dollars; empty if the service left any out. */
  public OptionalDouble cost() {
    return costKnown ? OptionalDouble.of(cost) : OptionalDouble.empty();
  }

  /**
   * Asks a chat model for JSON. A schema is sent where there is one, and the answer is still the
   * caller's to check.
   */
  public JsonNode complete(
      String model, ArrayNode messages, @Nullable ObjectNode schema, Deadline deadline, Call call) {
    // Without a limit a large default is reserved, and small balances are refused.
    ObjectNode body =
        Json.object().put("model", model).put("max_tokens", MOST_TOKENS).set("messages", messages);
    ObjectNode format =
        body.putObject("response_format")
            .put("type", schema == null ? "json_object" : "json_schema");
    if (schema != null)
      format
          .putObject("json_schema")
          .put("name", "answer")
          .put("strict", true)
          .set("schema", schema);
    body.putObject("provider").put("require_parameters", true);
    String content = post(body, deadline, call).at("/choices/0/message/content").asText("");
    try {
      return Json.read(content.replaceAll("(?s)^\\s*```\\w*|```\\s*$", ""));
    } catch (Failure notJson) {
      throw new Failure(
          ErrorCode.BAD_ANSWER, "The model did not answer with JSON: " + Text.quote(content, 200));
    }
  }

  JsonNode post(ObjectNode body, Deadline deadline, Call call) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address)
            .timeout(Duration.ofSeconds(body.has("messages") ? 90 : 20))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(Json.write(body)));
    if (!key.isEmpty()) request.header("Authorization", "Bearer " + key);
    for (int attempt = 0; ; attempt++) {
      double pause = 0.5 * Math.pow(1.5, attempt);
      Failure failure;
      try {
        HttpResponse<String> response = send(request.build(), deadline);
        JsonNode answer = parse(response.body());
        if (answer.at("/usage/cost").isNumber()) cost += answer.at("/usage/cost").asDouble();
        JsonNode error =
            answer.hasNonNull("error") ? answer.get("error") : answer.at("/choices/0/error");
        boolean broken =
            error.isObject()
                || error.isTextual()
                || answer.at("/choices/0/finish_reason").asText().equals("error")
                || answer.has("detail");
        int status =
            response.statusCode() != 200
                ? response.statusCode()
                : broken ? error.path("code").asInt(502) : 200;
        if (status == 200) {
          costKnown &= answer.at("/usage/cost").isNumber();
          return answer;
        }
        failure = explain(status, Text.line(error.path("message").asText(response.body()), 300));
        boolean passing =
            status == 402
                && (response.headers().firstValue("Retry-After").isPresent()
                    || error
                        .at("/metadata/limit_source")
                        .asText()
                        .equals("openrouter_in_flight_budget"));
        if (passing) failure = new Failure(ErrorCode.MODEL_ERROR, failure.getMessage());
        else if (status != 429 && status != 408 && status < 500) throw failure;
        pause =
            response
                .headers()
                .firstValue("Retry-After")
                .filter(seconds -> seconds.matches("\\d{1,6}"))
                .map(Double::parseDouble)
                .orElse(pause);
      } catch (CompletionException e) {
        failure =
            new Failure(
                ErrorCode.MODEL_ERROR,
                "The model's service at "
                    + address.getHost()
                    + " did not answer ("
                    + e.getCause()
                    + ").");
      }
      if (attempt == RETRIES || pause * 1e9 > deadline.remaining()) throw failure;
      call.deadline().sleep((long) (pause * 1000));
    }
  }

  private static JsonNode parse(String body) {
    try {
      return Json.read(body);
    } catch (Failure notJson) {
      return Json.object().put("detail", body);
    }
  }

  private HttpResponse<String> send(HttpRequest request, Deadline deadline) {
    CompletableFuture<HttpResponse<String>> response =
        client.sendAsync(request, HttpResponse.BodyHandlers.ofString());
    Signal signal = new Signal();
    var _ = response.whenComplete((_, _) -> signal.fire());
    try {
      if (!signal.await(deadline, response::isDone))
        throw new Failure(
            ErrorCode.TIMEOUT, "The model had not answered when the " + deadline + " were up.");
      return response.join();
    } finally {
      response.cancel(true);
    }
  }

  private static Failure explain(int status, String words) {
    if (status == 413 || words.contains("max_tokens_exceeded"))
      return new Failure(ErrorCode.TOO_LARGE, "The request was too large for the model: " + words);
    return switch (status) {
      case 401 ->
          new Failure(
              ErrorCode.BAD_KEY,
              "The model's service refused the key. Check OPENROUTER_API_KEY, or save another with `sidedesk key`.");
      case 402 ->
          new Failure(
              ErrorCode.NO_CREDIT,
              "The model's service refused for credit or a spending limit: "
                  + words
                  + " See to that at OpenRouter, or act step by step.");
      default ->
          new Failure(
              ErrorCode.MODEL_ERROR, "The model's service answered " + status + ": " + words);
    };
  }
}
