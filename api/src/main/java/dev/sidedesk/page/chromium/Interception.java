package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Loopback;
import dev.sidedesk.page.net.Loaded;
import dev.sidedesk.page.net.Mocks;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.net.Origins;
import dev.sidedesk.page.net.Traffic;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import okhttp3.HttpUrl;

/**
 * Sees a browser's requests before they are sent, workers' too. It applies the ceiling and the
 * tabs' rules, serves project files, and keeps their host name from other sites.
 *
 * <p>A request that it does not see and that is challenged for a password opens a dialog that locks
 * its tab, so it sees them all. But Chromium copies a request's whole body to show it, so while a
 * page sends a large one it sees only those that a rule needs.
 */
final class Interception {
  private static final int MOST_BYTES = 64 << 20;
  private static final List<String> ALL = List.of("*");
  private static final long LARGE_BODY_SECONDS = 3;
  private final Pipe pipe;
  private final Network network;
  private final Set<String> challenged = ConcurrentHashMap.newKeySet();
  private final Map<String, String> problems = new ConcurrentHashMap<>();

  /** The project origins that were sent as "null", by request. */
  private final Map<String, String> origins = new ConcurrentHashMap<>();

  private final boolean hasCeiling;
  private final Senders senders;

  /** The large bodies that are about to be sent. */
  private int largeBodies;

  private List<String> seen = ALL;

  Interception(Pipe pipe, Network network, boolean hasCeiling, Senders senders) {
    this.pipe = pipe;
    this.network = network;
    this.hasCeiling = hasCeiling;
    this.senders = senders;
  }

  /** Throws if Chromium refuses, since the ceiling depends on it. */
  void enable() {
    pipe.call("Fetch.enable", patterns(), JsonNode.class, Browser.START_SECONDS);
  }

  private synchronized ObjectNode patterns() {
    ObjectNode params = Json.object().put("handleAuthRequests", true);
    ArrayNode patterns = params.putArray("patterns");
    patterns.addObject().put("resourceType", "Document");
    patterns.addObject().put("urlPattern", "*://p" + "?".repeat(24) + ".localhost/*");
    seen.forEach(glob -> patterns.addObject().put("urlPattern", glob.replaceAll("[?\\\\]", "?")));
    return params;
  }

  /** Lets the request that a page is about to send pass unseen, unless a rule needs it. */
  synchronized void expectLargeBody() {
    largeBodies++;
    update();
    CompletableFuture.delayedExecutor(LARGE_BODY_SECONDS, TimeUnit.SECONDS)
        .execute(() -> {
          synchronized (this) {
            largeBodies--;
            update();
          }
        });
  }

  /**
   * Follows a change in the tabs' rules. It does not wait: Chromium applies it before any later
   * command.
   */
  synchronized void update() {
    List<String> wanted = hasCeiling || largeBodies == 0 ? ALL : senders.addressesWithRules();
    if (wanted.equals(seen)) return;
    seen = wanted;
    pipe.tell(
        "",
        "Fetch.enable",
        patterns(),
        error ->
            network.notice("Mocks and added headers may not apply: " + error.getMessage() + "."));
  }

  /** A request that Chromium will not let go on would otherwise hang for good. */
  private void resume(JsonNode event, String method, ObjectNode params) {
    pipe.tell("", method, params, error -> fail(event, error.getMessage()));
  }

  /** Why a request was stopped here, once. */
  Optional<String> takeProblem(String request) {
    return Optional.ofNullable(problems.remove(request));
  }

  void paused(JsonNode event) {
    HttpUrl url = HttpUrl.parse(event.at("/request/url").asText());
    if (event.has("responseErrorReason") || event.has("responseStatusCode")) answered(event);
    else if (url == null) fail(event, "pages load only over http and https");
    else {
      var _ =
          senders
              .ofRequest(event)
              .thenAccept(sender -> route(event, url, sender))
              .whenComplete((_, fault) -> {
                if (fault != null) fail(event, fault.toString());
              });
    }
  }

  /** Answers a server's challenge with what its origin was given, once for each request. */
  void authenticate(JsonNode event) {
    ObjectNode order = about(event);
    ObjectNode answer = order.putObject("authChallengeResponse").put("response", "CancelAuth");
    if (challenged.size() > 1000) challenged.clear();
    if (challenged.add(order.get("requestId").asText())
        && !event.at("/authChallenge/source").asText().equals("Proxy")
        && HttpUrl.parse(event.at("/request/url").asText()) instanceof HttpUrl url)
      networkOf(event)
          .signIn(url)
          .ifPresent(given ->
              answer
                  .put("response", "ProvideCredentials")
                  .put("username", given.name())
                  .put("password", given.password()));
    resume(event, "Fetch.continueWithAuth", order);
  }

  private Senders.Sender senderOf(JsonNode event) {
    return senders.of(event.path("frameId").asText());
  }

  /** The sender's session has its own sign-ins and project folders. */
  private Network networkOf(JsonNode event) {
    return senderOf(event).context() instanceof BrowserContext context
        ? context.network()
        : network;
  }

  /**
   * A headless Chromium shows a PDF in a viewer that no script can read, so it is saved instead.
   */
  private static boolean isPdf(JsonNode event, String type) {
    return isDocument(event) && type.toLowerCase(Locale.ROOT).startsWith("application/pdf");
  }

  private void route(JsonNode event, HttpUrl url, Senders.Sender sender) {
    if (sender.context() instanceof BrowserContext context
        && (Network.isProject(url) || context.network().signIn(url).isPresent())) {
      context.interceptsAll = true;
      update();
    }
    try {
      for (Traffic tab : sender.tabs()) tab.checkOnline();
      network.permit(url);
    } catch (IOException refused) {
      fail(event, String.valueOf(refused.getMessage()));
      return;
    }
    Optional<Mocks.Answer> mock =
        sender.tabs().stream()
            .flatMap(each ->
                each
                    .mocks()
                    .take(
                        event.at("/request/method").asText(),
                        url,
                        Json.textMap(event.at("/request/headers")))
                    .stream())
            .findFirst();
    if (mock.isEmpty()) answer(event, url, Optional.empty());
    else
      Thread.startVirtualThread(() -> {
        try {
          answer(event, url, mock.get().await(() -> false));
        } catch (IOException failed) {
          fail(event, String.valueOf(failed.getMessage()));
        }
      });
  }

  private void answer(JsonNode event, HttpUrl url, Optional<Loaded> given) {
    if (given.isPresent() || Network.isProject(url))
      Thread.startVirtualThread(() -> serve(event, url, given));
    else send(event, url);
  }

  private static ObjectNode about(JsonNode event) {
    return Json.object().put("requestId", event.path("requestId").asText());
  }

  private static ArrayNode entries(Map<String, String> headers) {
    ArrayNode list = Json.array();
    headers.forEach((name, value) -> list.addObject().put("name", name).put("value", value));
    return list;
  }

  private static boolean isDocument(JsonNode event) {
    return event.path("resourceType").asText().equals("Document");
  }

  private void send(JsonNode event, HttpUrl url) {
    ObjectNode order = about(event);
    Map<String, String> own = Json.textMap(event.at("/request/headers"));
    Map<String, String> headers = new LinkedHashMap<>(own);
    Senders.Sender sender = senderOf(event);
    if (sender.context() != null)
      for (Traffic tab : sender.tabs())
        headers = new LinkedHashMap<>(tab.mocks().withHeaders(url, headers));
    String origin = headers.getOrDefault("Origin", "");
    boolean fromProject = Network.isProject(HttpUrl.parse(origin));
    if (fromProject) {
      headers.put("Origin", "null");
      origins.put(order.get("requestId").asText(), origin);
    }
    // Interception makes a redirect that leaves the page's origin lose its Origin header, and so
    // fail
    // CORS. Naming the address starts the hop afresh.
    if (event.has("redirectedRequestId")
        && !isDocument(event)
        && origin.startsWith("http")
        && !origin.equals(Origins.of(url))) order.put("url", event.at("/request/url").asText());
    boolean refers = Network.isProject(HttpUrl.parse(headers.getOrDefault("Referer", "")));
    if (refers) headers.put("Referer", "");
    if (!headers.equals(own)) order.set("headers", entries(headers));
    resume(
        event,
        "Fetch.continueRequest",
        order.put("interceptResponse", fromProject || isDocument(event)));
  }

  private void answered(JsonNode event) {
    ObjectNode order = about(event);
    String origin = origins.remove(order.get("requestId").asText());
    if (event.has("responseErrorReason") && isDocument(event)) {
      fail(
          event,
          NetErrorText.explain(
              event.get("responseErrorReason").asText(), event.at("/request/url").asText()));
      return;
    }
    if (event.path("responseHeaders") instanceof ArrayNode headers
        && headers
            .valueStream()
            .anyMatch(header ->
                header.path("name").asText().equalsIgnoreCase("Content-Type")
                    && isPdf(event, header.path("value").asText()))) {
      List<JsonNode> disposition =
          headers
              .valueStream()
              .filter(
                  header -> header.path("name").asText().equalsIgnoreCase("Content-Disposition"))
              .toList();
      disposition.forEach(header ->
          ((ObjectNode) header)
              .put(
                  "value",
                  header.path("value").asText().replaceFirst("(?i)^inline", "attachment")));
      if (disposition.isEmpty())
        headers.addObject().put("name", "Content-Disposition").put("value", "attachment");
      order
          .put("responseCode", event.path("responseStatusCode").asInt())
          .set("responseHeaders", headers);
    }
    for (JsonNode header : event.path("responseHeaders")) {
      // A server that allows "null" has allowed the page.
      if (origin != null
          && header.path("name").asText().equalsIgnoreCase("Access-Control-Allow-Origin")
          && header.path("value").asText().equals("null")) {
        ((ObjectNode) header).put("value", origin);
        order
            .put("responseCode", event.path("responseStatusCode").asInt())
            .set("responseHeaders", event.get("responseHeaders"));
      }
    }
    resume(
        event,
        order.has("responseCode") ? "Fetch.continueResponse" : "Fetch.continueRequest",
        order);
  }

  private void serve(JsonNode event, HttpUrl url, Optional<Loaded> recorded) {
    try (Loaded file =
        recorded.isPresent()
            ? recorded.get()
            : networkOf(event).serve(event.at("/request/method").asText(), url)) {
      byte[] body = file.body().readNBytes(MOST_BYTES + 1);
      if (Loopback.isHost(url.host())
          && isDocument(event)
          && senderOf(event).context() instanceof BrowserContext context)
        allowLocalNetwork(context, url);
      if (body.length > MOST_BYTES)
        throw new IOException(
            "Chromium gets project files of up to 64 MB. Run a server for this one.");
      Map<String, String> headers = file.headerMap();
      if (isPdf(event, file.header("Content-Type")))
        headers.put("Content-Disposition", "attachment");
      resume(
          event,
          "Fetch.fulfillRequest",
          about(event)
              .put("responseCode", file.status())
              .put("body", Base64.getEncoder().encodeToString(body))
              .set("responseHeaders", entries(headers)));
    } catch (IOException | InvalidPathException e) {
      fail(event, String.valueOf(e.getMessage()));
    }
  }

  /**
   * A document that the desk answers comes from no IP address, so Chromium would take even a
   * loopback one for public.
   */
  private void allowLocalNetwork(BrowserContext context, HttpUrl document) {
    // Each version of Chromium refuses the names that it does not have.
    for (String name : List.of("local-network-access", "local-network", "loopback-network")) {
      ObjectNode grant =
          Json.object()
              .put("origin", String.valueOf(document.resolve("/")))
              .put("setting", "granted");
      grant.putObject("permission").put("name", name);
      var _ = pipe.ask("", "Browser.setPermission", context.in(grant));
    }
  }

  private void fail(JsonNode event, String why) {
    if (problems.size() > 1000) problems.clear();
    problems.put(event.path("networkId").asText(), why);
    // An aborted navigation leaves the page as it is, with no error page.
    pipe.tell(
        "",
        "Fetch.failRequest",
        about(event).put("errorReason", isDocument(event) ? "Aborted" : "BlockedByClient"),
        error ->
            network.notice(
                "A request that had to be stopped may hang: " + error.getMessage() + "."));
  }
}
