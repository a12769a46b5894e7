package dev.sidedesk.app.page.differential;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes random cases for runner.js: who asks, by what means and on what terms, through which
 * redirects, and what the answers allow.
 */
final class Cases {
  static final List<String> HOSTS =
      List.of("app.shop.localhost", "api.shop.localhost", "other.localhost");

  private static final List<String> SAME_SITE =
      List.of(
          "",
          "; SameSite=Strict",
          "; SameSite=Lax",
          "; SameSite=None; Secure",
          "; SameSite=None; Secure; Partitioned");
  private static final Map<String, List<String>> CONTENT =
      Map.of(
          "events",
          List.of("text/event-stream", "data: x\n\n"),
          "image",
          List.of("image/svg+xml", "<svg xmlns='http://www.w3.org/2000/svg'/>"),
          "script",
          List.of("text/javascript", "0"),
          "module",
          List.of("text/javascript", "0"),
          "import",
          List.of("text/javascript", "0"),
          "style",
          List.of("text/css", "a{}"));

  private final Random random;
  private final EchoServer server;
  private int count;

  Cases(long seed, EchoServer server) {
    random = new Random(seed);
    this.server = server;
  }

  /** The page's own origin, its other port, its site's other host, and another site. */
  private List<String> origins() {
    return List.of(
        server.origin(HOSTS.get(0), 0),
        server.origin(HOSTS.get(0), 1),
        server.origin(HOSTS.get(1), 0),
        server.origin(HOSTS.get(2), 0));
  }

  /** The address that gives a host one cookie of each kind. */
  static String signIn(String origin) {
    return EchoServer.url(
        origin,
        IntStream.range(0, SAME_SITE.size())
            .boxed()
            .flatMap(i ->
                Stream.of(
                    "h",
                    "Set-Cookie: "
                        + List.of("plain", "strict", "lax", "none", "partitioned").get(i)
                        + "=1"
                        + SAME_SITE.get(i)))
            .toArray(String[]::new));
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String any(String... choices) {
    return any(List.of(choices));
  }

  private boolean oneIn(int n) {
    return random.nextInt(n) == 0;
  }

  private ObjectNode start(String kind, String method) {
    ObjectNode made =
        Json.object()
            .put("id", "c" + ++count)
            .put("kind", kind)
            .put("method", method)
            .put("credentials", any("omit", "same-origin", "include", "include"))
            .put("mode", any("cors", "cors", "no-cors"))
            .put("referrerPolicy", any("", "", "no-referrer", "origin", "unsafe-url"));
    made.putObject("headers");
    made.putArray("from");
    return made;
  }

  /** A case that runs inside a page. */
  ObjectNode inPage() {
    String kind =
        any(
            "fetch", "fetch", "fetch", "xhr", "syncXhr", "events", "beacon", "image", "script",
            "module", "import", "style", "frame", "form", "socket", "socket", "cookie");
    boolean scripted = Set.of("fetch", "xhr", "syncXhr").contains(kind);
    ObjectNode made =
        start(
            kind,
            scripted ? any("GET", "GET", "POST", "PUT") : kind.equals("form") ? "POST" : "GET");
    String id = made.get("id").asText();
    ArrayNode from = made.withArrayProperty("from");
    for (int depth = any(List.of(0, 0, 1, 1, 2)); depth > 0; depth--)
      from.add(any(origins()) + "/runner");
    if (kind.equals("socket") && !oneIn(3)) from.add(withPolicy(any(origins()) + "/runner"));
    if (oneIn(6)) from.add(kind.equals("form") ? "srcdoc" : any("srcdoc", "srcdoc", "sandbox"));
    else if ((scripted || kind.equals("events")) && oneIn(3))
      for (int depth = any(List.of(1, 1, 2)); depth > 0; depth--) from.add("worker");
    if (scripted && oneIn(4))
      made.withObjectProperty("headers")
          .put(any("x-custom", "authorization", "accept-language"), "de");
    if (kind.equals("cookie")) return made.put("cookie", id + "=1; Path=/jar" + any(SAME_SITE));
    if (kind.equals("socket")) return socket(made, id);
    List<String> content =
        CONTENT.getOrDefault(kind, List.of(scripted ? "text/plain" : "text/html", "x"));
    // A beacon's end is known only by its arrival, so nothing may stop it.
    boolean certain = kind.equals("beacon");
    return made.put(
        "url",
        redirected(
            hop(id, "/end", certain, "type", content.get(0), "body", content.get(1)),
            id,
            certain,
            scripted && !made.get("method").asText().equals("GET")));
  }

  /**
   * A case that leads the top frame to an address, whose page goes on to {@code next}. Returns the
   * address that starts it.
   */
  String leaving(String next, Map<String, JsonNode> all) {
    ObjectNode made = start("leave", any("GET", "POST"));
    String id = made.get("id").asText();
    all.put(id, made);
    server.bodies.put("/end-" + id, "<script>location.replace('" + next + "')</script>");
    made.put("url", redirected(hop(id, "/end-" + id, true), id, true, false));
    server.bodies.put(
        "/start-" + id,
        "<script src=/runner.js></script><script>onload = () => run(" + made + ")</script>");
    return any(origins()) + "/start-" + id;
  }

  /**
   * A script's write keeps its method. Chromium, while it is intercepted, leaves the Origin header
   * off a GET that such a write becomes between two other origins, and is no control there.
   */
  private String redirected(String last, String id, boolean certain, boolean keepsMethod) {
    String url = last;
    for (int hops = any(List.of(0, 0, 0, 1, 1, 2)); hops > 0; hops--)
      url =
          hop(
              id,
              "/hop" + hops,
              certain,
              "status",
              keepsMethod ? any("307", "308") : any("301", "302", "303", "307", "308"),
              "h",
              "Location: " + url);
    return url;
  }

  private String hop(String id, String path, boolean certain, String... answer) {
    String url =
        EchoServer.url(
            any(origins()) + path,
            "id",
            id,
            "cors",
            any("credentials", "credentials", "credentials", "credentials", "*", ""));
    if (oneIn(3))
      url =
          EchoServer.url(
              url,
              "h",
              "Set-Cookie: " + id + path.replaceAll("\\W", "") + "=1; Path=/jar" + any(SAME_SITE));
    if (!certain && oneIn(6))
      url =
          EchoServer.url(
              url,
              "h",
              "Cross-Origin-Resource-Policy: " + any("same-origin", "same-site", "cross-origin"));
    return EchoServer.url(url, answer);
  }

  private ObjectNode socket(ObjectNode made, String id) {
    String url = hop(id, any("/end", "/live/a"), true);
    boolean offers = oneIn(3);
    made.set("protocols", Json.array(offers ? List.of("one", "two") : List.of()));
    if (oneIn(offers ? 2 : 8))
      url = EchoServer.url(url, "h", "Sec-WebSocket-Protocol: " + any("two", "two", "three"));
    if (oneIn(2)) made.put("closeCode", 4000);
    return made.put("url", url.replaceFirst("^http", "ws"));
  }

  private String withPolicy(String runner) {
    String port = any(origins()).replaceFirst(".*:", "");
    String policy =
        any("connect-src ", "connect-src ", "script-src *; default-src ")
            + Stream.generate(() ->
                    any(
                        "'self'",
                        "'none'",
                        "*",
                        "ws:",
                        "wss:",
                        "http:",
                        any(origins()),
                        any(origins()).replace("http", "ws"),
                        any(origins()).replace("http://", ""),
                        "ws://*.shop.localhost:*",
                        "*.localhost:" + port,
                        "ws://*:" + port + "/live/",
                        "ws://app.shop.localhost"))
                .limit(1 + random.nextInt(2))
                .collect(Collectors.joining(" "));
    return oneIn(3)
        ? EchoServer.url(
            runner, "body", "<meta http-equiv=Content-Security-Policy content=\"" + policy + "\">")
        : EchoServer.url(
            runner,
            "h",
            "Content-Security-Policy" + any("", "", "", "-Report-Only") + ": " + policy);
  }
}
