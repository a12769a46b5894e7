package dev.sidedesk.page.net;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * A stored cookie.
 *
 * @param name empty for a cookie that is only a value
 * @param hostOnly whether it is kept from the subdomains of {@code domain}
 * @param sameSite Strict, Lax, None, or empty where the cookie does not say
 * @param expires in the system's milliseconds, or {@link #SESSION}
 * @param partition null for a cookie that is not partitioned
 */
public record Cookie(
    String name,
    String value,
    String domain,
    boolean hostOnly,
    String path,
    boolean secure,
    boolean httpOnly,
    String sameSite,
    long expires,
    @Nullable Partition partition) {
  public static final long SESSION = Long.MAX_VALUE;

  /**
   * Where a partitioned cookie was set: under which top site, and whether in a frame or request of
   * another site.
   */
  public record Partition(String topSite, boolean crossSite) {}

  /** What two versions of one cookie share. */
  public String key() {
    return name + ";" + domain + ";" + hostOnly + ";" + path + ";" + partition;
  }

  /** Its part of a Cookie header. */
  String pair() {
    return name.isEmpty() ? value : name + "=" + value;
  }

  boolean isFor(HttpUrl url) {
    return (hostOnly ? url.host().equals(domain) : isWithin(url.host(), domain))
        && isUnder(url.encodedPath(), path)
        && (!secure || Origins.isTrustworthy(url));
  }

  static boolean isWithin(String host, String domain) {
    return host.equals(domain) || host.endsWith("." + domain);
  }

  static boolean isUnder(String path, String prefix) {
    return path.equals(prefix) || path.startsWith(prefix.endsWith("/") ? prefix : prefix + "/");
  }

  /** An address whose answer could set it with {@link #header}. */
  HttpUrl source() {
    return new HttpUrl.Builder().scheme("https").host(domain).build();
  }

  /**
   * The Set-Cookie header that sets it, but for its path, which may hold characters that a header
   * cannot.
   */
  String header() {
    return name
        + "="
        + value
        + (hostOnly ? "" : "; domain=" + domain)
        + "; path=/"
        + (secure ? "; secure" : "")
        + (httpOnly ? "; httponly" : "")
        + (sameSite.isEmpty() ? "" : "; samesite=" + sameSite)
        + (partition == null ? "" : "; partitioned")
        + (expires == SESSION
            ? ""
            : "; expires="
                + DateTimeFormatter.RFC_1123_DATE_TIME.format(
                    Instant.ofEpochMilli(expires).atOffset(ZoneOffset.UTC)));
  }

  Cookie withPath(String newPath) {
    return new Cookie(
        name, value, domain, hostOnly, newPath, secure, httpOnly, sameSite, expires, partition);
  }
}
