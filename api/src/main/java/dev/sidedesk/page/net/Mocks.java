package dev.sidedesk.page.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Signal;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Fields;
import dev.sidedesk.call.operation.Mock;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * One tab's mock rules, added headers and whether it is offline, which both engines' requests pass
 * once the ceiling has let them.
 */
public final class Mocks {
  private static final int HITS_KEPT = 100;

  private static final class Active {
    final Mock.Rule rule;
    final Glob glob;
    int left;

    Active(Mock.Rule rule) {
      this.rule = rule;
      left = requireNonNullElse(rule.times(), Integer.MAX_VALUE);
      glob = new Glob(rule.url());
    }

    boolean matches(String method, HttpUrl url) {
      if (left == 0
          || (rule.method() instanceof String only && !only.strip().equalsIgnoreCase(method)))
        return false;
      String whole = url.toString();
      if (!rule.url().contains("*")) return whole.contains(rule.url());
      return Stream.of(
              whole, whole.replaceFirst("^\\w+://", ""), whole.replaceFirst("^\\w+://[^/]*", ""))
          .flatMap(form -> Stream.of(form, form.replaceFirst("\\?.*", "")))
          .anyMatch(glob::matches);
    }
  }

  private record Hit(long nanos, String request, String outcome) {}

  private volatile @Nullable Mocks opener;
  private volatile Runnable onChange = () -> {};
  private volatile List<Active> rules = List.of();
  private JsonNode json = Json.array();
  private final Deque<Hit> hits = new ArrayDeque<>();
  private final List<String> unlogged = new ArrayList<>();
  private volatile Map<String, String> headers = Map.of();
  private volatile @Nullable HttpUrl origin;
  private volatile boolean offline;
  private volatile boolean confined;

  public void set(List<Mock.Rule> newRules) {
    synchronized (this) {
      rules = newRules.stream().map(Active::new).toList();
      json = Json.array().addAll(newRules.stream().map(Fields::json).toList());
    }
    onChange.run();
  }

  /**
   * Has a popup's requests pass its opener's rules and headers after its own, as long as the opener
   * has them.
   */
  public void follow(Mocks openers) {
    opener = openers;
  }

  /**
   * Keeps the rules from what a worker does for other tabs, as they must be in a tab that nobody
   * asked for.
   */
  public void confine() {
    confined = true;
  }

  public boolean isConfined() {
    return confined;
  }

  /** Sets what runs after the rules or the headers were set. */
  public void onChange(Runnable listener) {
    onChange = listener;
  }

  /** Globs that cover every address whose request could be changed. */
  public Stream<String> addresses() {
    return Stream.of(
            rules.stream().map(active -> "*" + active.rule.url() + "*"),
            hasHeaders() ? Stream.of(origin + "*") : Stream.<String>empty(),
            offline ? Stream.of("*") : Stream.<String>empty(),
            opener instanceof Mocks inherited ? inherited.addresses() : Stream.<String>empty())
        .flatMap(globs -> globs);
  }

  /** The rules as a call gives them. It is a new object only when they were set again. */
  public synchronized JsonNode json() {
    return json;
  }

  public synchronized List<Mock.Rule> rules() {
    return rules.stream().map(active -> active.rule).toList();
  }

  public void setHeaders(HttpUrl page, Map<String, String> added) {
    origin = page.resolve("/");
    headers = added;
    onChange.run();
  }

  boolean isOffline() {
    return offline || (opener instanceof Mocks inherited && inherited.isOffline());
  }

  void setOffline(boolean cutOff) {
    offline = cutOff;
    onChange.run();
  }

  /**
   * All that applies to the tab, its opener's included, for the next desk. The headers are one
   * text, under a name by which the list of tabs knows to keep it out.
   */
  public ObjectNode saved() {
    ObjectNode saved = opener instanceof Mocks inherited ? inherited.saved() : Json.object();
    synchronized (this) {
      ArrayNode all =
          Json.array(
              rules.stream().filter(active -> active.left > 0).toList(),
              active -> Fields.json(active.rule));
      if (!all.isEmpty())
        saved.set("rules", all.addAll(saved.path("rules").valueStream().toList()));
    }
    if (offline) saved.put("offline", true);
    if (hasHeaders())
      saved
          .put("origin", String.valueOf(origin))
          .put("credentials", URLEncoder.encode(Json.write(Json.of(headers)), UTF_8));
    return saved;
  }

  /**
   * Takes up what {@link #saved} gave. It throws where that cannot be read, and is then offline.
   */
  public void restore(JsonNode saved) {
    offline = true;
    if (saved.get("rules") instanceof ArrayNode all) set(new Mock(all).rules());
    if (HttpUrl.parse(saved.path("origin").asText()) instanceof HttpUrl url)
      setHeaders(
          url,
          Json.textMap(Json.read(URLDecoder.decode(saved.path("credentials").asText(), UTF_8))));
    offline = saved.path("offline").asBoolean();
  }

  public boolean hasHeaders() {
    return !headers.isEmpty();
  }

  /** A request's headers with those that are added for its origin. */
  public Map<String, String> withHeaders(HttpUrl url, Map<String, String> own) {
    Map<String, String> given =
        opener instanceof Mocks inherited ? inherited.withHeaders(url, own) : own;
    if (headers.isEmpty() || !Objects.equals(origin, url.resolve("/"))) return given;
    Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    all.putAll(given);
    all.putAll(headers);
    return all;
  }

  /** A rule's work on one request. */
  public interface Answer {
    /**
     * Waits out the rule's delay, and throws for a rule that fails. Empty lets the server answer.
     *
     * @param abandoned ends the delay early, as a failure
     */
    Optional<Loaded> await(BooleanSupplier abandoned) throws IOException;
  }

  /** What the first rule that matches does with a request; empty where none does. */
  public synchronized Optional<Answer> take(String method, HttpUrl url, Map<String, String> asked) {
    String intended = asked.getOrDefault("Access-Control-Request-Method", method);
    if (!(match(intended, url, !asked.containsKey("Access-Control-Request-Method"))
        instanceof Mock.Rule rule)) return Optional.empty();
    // The server knows nothing of a mocked address, so its preflight is answered too.
    if (asked.containsKey("Access-Control-Request-Method"))
      return !rule.answers()
          ? Optional.empty()
          : Optional.of(_ ->
              Optional.of(
                  new Loaded(
                      204,
                      cors(asked)
                          .add("Access-Control-Allow-Methods", intended)
                          .add(
                              "Access-Control-Allow-Headers",
                              asked.getOrDefault("Access-Control-Request-Headers", ""))
                          .add("Access-Control-Max-Age", "0")
                          .build(),
                      InputStream.nullInputStream())));
    if (Objects.equals(rule.delay(), 0.0) && !rule.answers() && !rule.fail())
      return Optional.empty();
    hits.add(
        new Hit(
            System.nanoTime(),
            method + " " + url,
            rule.fail()
                ? "failed"
                : rule.answers() ? "" + requireNonNullElse(rule.status(), 200) : "delayed"));
    unlogged.add(method + " " + url);
    if (hits.size() > HITS_KEPT) hits.removeFirst();
    if (unlogged.size() > HITS_KEPT) unlogged.removeFirst();
    return Optional.of(abandoned -> answer(rule, asked, abandoned));
  }

  /** The first rule for a request, which {@code counts} against its {@code times}. */
  private synchronized Mock.@Nullable Rule match(String method, HttpUrl url, boolean counts) {
    for (Active active : rules) {
      if (!active.matches(method, url)) continue;
      if (counts) active.left--;
      return active.rule;
    }
    return opener instanceof Mocks inherited ? inherited.match(method, url, counts) : null;
  }

  /** Whether a rule keeps a WebSocket from its server, which then counts as a hit. */
  public synchronized boolean stopsSocket(HttpUrl url) {
    return match("GET", url, false) instanceof Mock.Rule rule
        && (rule.answers() || rule.fail())
        && take("GET", url, Map.of()).isPresent();
  }

  private static Headers.Builder cors(Map<String, String> asked) {
    Headers.Builder headers = new Headers.Builder();
    return asked.get("Origin") instanceof String from
        ? headers
            .add("Access-Control-Allow-Origin", from)
            .add("Access-Control-Allow-Credentials", "true")
        : headers;
  }

  private static Optional<Loaded> answer(
      Mock.Rule rule, Map<String, String> asked, BooleanSupplier abandoned) throws IOException {
    if (rule.delay() instanceof Double delay
        && delay > 0
        && new Signal().await(Deadline.in(delay), abandoned))
      throw new IOException(
          "a mock's delay was broken off, since it held the page beyond its step");
    if (rule.fail()) throw new IOException("a mock failed it");
    if (!rule.answers()) return Optional.empty();
    JsonNode body = requireNonNullElse(rule.body(), TextNode.valueOf(""));
    String text = body.isTextual() ? body.asText() : Json.write(body);

    Headers.Builder headers = cors(asked).add("Content-Type", typeOf(body));
    rule.headers().forEach(headers::set);
    return Optional.of(
        new Loaded(
            requireNonNullElse(rule.status(), 200),
            headers.removeAll("Set-Cookie").build(),
            new ByteArrayInputStream(text.getBytes(UTF_8))));
  }

  public static String typeOf(JsonNode body) {
    String start = body.asText().stripLeading();
    return !body.isTextual() || start.matches("(?s)[\\[{].*")
        ? "application/json"
        : start.startsWith("<") ? "text/html; charset=utf-8" : "text/plain; charset=utf-8";
  }

  /** Whether a rule touched a request that has ended, once. */
  synchronized boolean touched(Exchange exchange) {
    return !unlogged.isEmpty()
        && unlogged.remove(
            exchange.method() + " " + HttpUrl.parse(exchange.url().replaceFirst("#.*", "")));
  }

  /** What the rules have done since a moment, each once. */
  public synchronized List<String> since(long nanos) {
    return hits.stream()
        .filter(hit -> hit.nanos() - nanos >= 0)
        .map(hit -> Text.cut(hit.request(), 120) + " → " + hit.outcome())
        .distinct()
        .toList();
  }
}
