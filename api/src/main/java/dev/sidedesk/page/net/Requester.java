package dev.sidedesk.page.net;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Who makes a request and on what terms, and what the Fetch standard derives from that.
 *
 * @param origin the origin that asks; null for an address that the agent or the person entered
 * @param frames the origins of the asking document and of those around it, the top one last. A
 *     frame's navigation has those around the frame, and so the top frame's has none.
 * @param redirects the addresses that the request has been redirected from
 */
public record Requester(
    @Nullable String origin,
    List<String> frames,
    Mode mode,
    Credentials credentials,
    List<HttpUrl> redirects) {
  /** Fetch's request mode, with {@code same-origin} counted as CORS. */
  public enum Mode {
    NAVIGATE,
    CORS,
    NO_CORS
  }

  /** Fetch's credentials mode. */
  public enum Credentials {
    OMIT,
    SAME_ORIGIN,
    INCLUDE
  }

  /** A request that nothing but the desk makes. */
  static final Requester DESK =
      new Requester(null, List.of(), Mode.NAVIGATE, Credentials.INCLUDE, List.of());

  /** A request of a document, given as its origin and those of the documents around it. */
  public static Requester of(List<String> frames, Mode mode, Credentials credentials) {
    return new Requester(frames.getFirst(), frames, mode, credentials, List.of());
  }

  public Requester with(Mode newMode, Credentials newCredentials) {
    return new Requester(origin, frames, newMode, newCredentials, redirects);
  }

  public Requester redirectedFrom(HttpUrl url) {
    return new Requester(origin, frames, mode, credentials, chainTo(url).toList());
  }

  private Stream<HttpUrl> chainTo(HttpUrl url) {
    return Stream.concat(redirects.stream(), Stream.of(url));
  }

  /** Whether a request to an address, and every hop before it, has the asker's origin. */
  public boolean staysInOrigin(HttpUrl url) {
    return chainTo(url).allMatch(hop -> Origins.of(hop).equals(origin));
  }

  /** Which cookies a request sends and may set; null if it has no credentials. */
  Cookies.@Nullable Access cookies(HttpUrl url, String method) {
    if (credentials == Credentials.OMIT
        || (credentials == Credentials.SAME_ORIGIN && !staysInOrigin(url))) return null;
    if (!frames.isEmpty()) return embedded(url, false);
    Cookies.Context context =
        origin == null || Origins.isSameSite(origin, url)
            ? Cookies.Context.SAME_SITE
            : Set.of("GET", "HEAD").contains(method) ? Cookies.Context.LINK : Cookies.Context.FORM;
    return new Cookies.Access(context, new Cookie.Partition(Origins.site(url), false), false);
  }

  /** The cookies of a request from inside a page, or of its {@code document.cookie}. */
  Cookies.Access embedded(HttpUrl url, boolean byScript) {
    boolean firstParty = frames.stream().allMatch(frame -> Origins.isSameSite(frame, url));
    return new Cookies.Access(
        firstParty && (origin == null || Origins.isSameSite(origin, url))
            ? Cookies.Context.SAME_SITE
            : Cookies.Context.CROSS_SITE,
        HttpUrl.parse(frames.getLast()) instanceof HttpUrl top
            ? new Cookie.Partition(Origins.site(top), !firstParty)
            : null,
        byScript);
  }

  /** The value of Sec-Fetch-Site. */
  public String fetchSite(HttpUrl url) {
    if (!(origin instanceof String from)) return "none";
    return staysInOrigin(url)
        ? "same-origin"
        : chainTo(url).allMatch(hop -> Origins.isSameSite(from, hop)) ? "same-site" : "cross-site";
  }

  /** Whether an answer's Cross-Origin-Resource-Policy keeps it from the asker. */
  boolean isRefusedBy(String policy, HttpUrl url) {
    if (mode != Mode.NO_CORS || origin == null) return false;
    return switch (policy) {
      case "same-origin" -> !Origins.of(url).equals(origin);
      case "same-site" ->
          !(HttpUrl.parse(origin) instanceof HttpUrl from
              && Origins.isSameDomain(from, url)
              && (from.isHttps() || !url.isHttps()));
      default -> false;
    };
  }
}
