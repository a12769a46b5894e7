package dev.sidedesk.ui.webview;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.page.net.Loaded;
import dev.sidedesk.page.net.Origins;
import dev.sidedesk.page.net.Requester;
import dev.sidedesk.page.net.Requester.Credentials;
import dev.sidedesk.page.net.Requester.Mode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * One request of a load, as a browser would make it, from what WebKit hands its loader.
 *
 * @param scripted whether fetching.js gave its terms, which an element's load lacks
 * @param keepalive whether it outlives its document
 */
record LoadTerms(
    String method,
    String url,
    Map<String, String> headers,
    long frame,
    Requester requester,
    boolean scripted,
    boolean keepalive) {
  private static final Pattern TERMS =
      Pattern.compile("(?:, )?x-sidedesk\\.(omit|same-origin|include)\\.([a-z-]+)(\\.keepalive)?");
  private static final String WITH_CREDENTIALS = "#x-sidedesk.include";

  /**
   * Takes what fetching.js added out of a request, and corrects its headers in place.
   *
   * @param asker who asks; its mode and credentials hold where the request does not say
   * @param earlier what the redirect that led here has made of the load
   */
  static LoadTerms of(
      String method,
      String address,
      Map<String, String> headers,
      long frame,
      Requester asker,
      @Nullable LoadTerms earlier) {
    Matcher given = TERMS.matcher(headers.getOrDefault("Accept-Language", ""));
    boolean scripted = given.find();
    boolean keepalive = scripted && given.group(3) != null;
    boolean preflight = headers.containsKey("Access-Control-Request-Method");
    Requester requester = asker;
    if (scripted) {
      requester =
          asker.with(
              given.group(2).equals("no-cors") ? Mode.NO_CORS : Mode.CORS,
              Credentials.valueOf(given.group(1).toUpperCase(Locale.ROOT).replace('-', '_')));
      headers.put("Accept-Language", given.replaceAll(""));
      headers.remove("Accept-Language", "");
    } else if (address.endsWith(WITH_CREDENTIALS)) {
      requester = asker.with(Mode.CORS, Credentials.INCLUDE);
    } else if (asker.mode() != Mode.NAVIGATE
        && !preflight
        && (earlier == null || asker.mode() == Mode.NO_CORS)) {
      // Without Sec-Fetch headers, a same-origin hop does not show that the load uses CORS.
      if (isFont(headers))
        headers.putAll(
            Map.of(
                "Sec-Fetch-Mode",
                "cors",
                "Origin",
                requireNonNullElse(asker.origin(), Origins.OPAQUE)));
      boolean cors =
          headers.get("Sec-Fetch-Mode") instanceof String mode
              ? !mode.equals("no-cors")
              : headers.containsKey("Origin") && method.equals("GET");
      requester =
          cors
              ? asker.with(Mode.CORS, Credentials.SAME_ORIGIN)
              : asker.with(Mode.NO_CORS, Credentials.INCLUDE);
    }
    // WebKit builds each hop from the first, and so would send a POST again that a redirect has
    // made a GET.
    LoadTerms terms =
        new LoadTerms(
            earlier != null && earlier.method().equals("GET") && !preflight ? "GET" : method,
            address.replace(WITH_CREDENTIALS, ""),
            headers,
            frame,
            requester,
            scripted,
            keepalive);
    if (HttpUrl.parse(address) instanceof HttpUrl url)
      terms.correctHeaders(url, earlier == null ? Map.of() : earlier.headers());
    return terms;
  }

  boolean isPreflight() {
    return headers.containsKey("Access-Control-Request-Method");
  }

  private static boolean isFont(Map<String, String> headers) {
    return "font".equals(headers.get("Sec-Fetch-Dest"));
  }

  /** Whether CORS refuses an answer that WebKit would take. It loads fonts without CORS. */
  boolean isRefusedFont(Loaded answer) {
    return isFont(headers)
        && answer.status() == 200
        && !requester.staysInOrigin(HttpUrl.get(url))
        && !List.of("*", headers.getOrDefault("Origin", "*"))
            .contains(answer.header("Access-Control-Allow-Origin"));
  }

  /**
   * WebKit holds an element's load that began in the page's origin to the CORS rules for
   * credentials, though its later hops have none.
   */
  void allowWithoutCredentials(Map<String, String> answer) {
    if (scripted
        || isPreflight()
        || requester.credentials() != Credentials.SAME_ORIGIN
        || requester.redirects().isEmpty()
        || !(headers.get("Origin") instanceof String origin)) return;
    if (List.of("*", origin).contains(answer.getOrDefault("Access-Control-Allow-Origin", "")))
      answer.putAll(
          Map.of(
              "Access-Control-Allow-Origin", origin, "Access-Control-Allow-Credentials", "true"));
  }

  boolean isNavigation() {
    return requester.mode() == Mode.NAVIGATE;
  }

  private void correctHeaders(HttpUrl target, Map<String, String> earlier) {
    boolean read = Set.of("GET", "HEAD").contains(method);
    if (read && !requester.redirects().isEmpty())
      headers
          .keySet()
          .removeIf(name -> name.matches("(?i)content-(type|encoding|language|location)"));
    if (requester.mode() == Mode.CORS
        && !requester.staysInOrigin(target)
        && earlier.get("Origin") instanceof String origin) headers.putIfAbsent("Origin", origin);
    if (read && (requester.mode() != Mode.CORS || (scripted && requester.staysInOrigin(target))))
      headers.remove("Origin");
    if (requester.mode() != Mode.CORS
        && !read
        && requester.redirects().stream()
            .anyMatch(hop -> !Origins.of(hop).equals(Origins.of(target))))
      headers.put("Origin", Origins.OPAQUE);
    if (requester.mode() == Mode.NO_CORS && scripted && !read && requester.redirects().isEmpty())
      headers.put("Origin", requireNonNullElse(requester.origin(), Origins.OPAQUE));
    if (Origins.OPAQUE.equals(requester.origin())) headers.remove("Referer");
    if (!Origins.isTrustworthy(target)) {
      headers.keySet().removeIf(name -> name.startsWith("Sec-Fetch-"));
      return;
    }
    // WebKit knows no public suffixes, and drops these headers from a CORS request's later hops.
    headers.put(
        "Sec-Fetch-Site",
        (isPreflight() ? Requester.of(requester.frames(), Mode.CORS, Credentials.OMIT) : requester)
            .fetchSite(target));
    if (isPreflight()) headers.put("Sec-Fetch-Mode", "cors");
    headers.putIfAbsent(
        "Sec-Fetch-Mode",
        earlier.getOrDefault(
            "Sec-Fetch-Mode", requester.mode() == Mode.NO_CORS ? "no-cors" : "cors"));
    headers.putIfAbsent("Sec-Fetch-Dest", earlier.getOrDefault("Sec-Fetch-Dest", "empty"));
  }

  /** The load once a redirect has been followed. The headers are still this request's. */
  LoadTerms redirected(int status, HttpUrl next) {
    boolean becomesGet =
        (status == 303 && !method.equals("HEAD")) || (status < 303 && method.equals("POST"));
    return new LoadTerms(
        becomesGet ? "GET" : method,
        next.toString(),
        headers,
        frame,
        requester.redirectedFrom(HttpUrl.get(url)),
        scripted,
        keepalive);
  }

  LoadTerms withCredentials() {
    return new LoadTerms(
        method,
        url,
        headers,
        frame,
        requester.with(Mode.CORS, Credentials.INCLUDE),
        scripted,
        keepalive);
  }
}
