package dev.sidedesk.page.net;

import dev.sidedesk.base.Loopback;
import java.util.Set;
import okhttp3.HttpUrl;

/**
 * Origins and sites, as the web's security rules compare them. An origin is text, and "null" is an
 * opaque one.
 */
public final class Origins {
  public static final String OPAQUE = "null";

  private Origins() {}

  public static String of(HttpUrl url) {
    String root =
        new HttpUrl.Builder().scheme(url.scheme()).host(url.host()).port(url.port()).toString();
    return root.substring(0, root.length() - 1);
  }

  /** The origin of an address, which is opaque unless that is http, https or a blob of one. */
  public static String of(String address) {
    return HttpUrl.parse(address.replaceFirst("^blob:", "")) instanceof HttpUrl url
        ? of(url)
        : OPAQUE;
  }

  /**
   * The host's public suffix and one more label; the host itself where it has none, as an IP
   * address or {@code localhost}.
   */
  static String registrableDomain(HttpUrl url) {
    return url.host().contains(".") && url.topPrivateDomain() instanceof String domain
        ? domain
        : url.host();
  }

  /** The scheme and the registrable domain. */
  static String site(HttpUrl url) {
    return of(new HttpUrl.Builder().scheme(url.scheme()).host(registrableDomain(url)).build());
  }

  static boolean isSameSite(String origin, HttpUrl url) {
    return HttpUrl.parse(origin) instanceof HttpUrl from
        && from.scheme().equals(url.scheme())
        && isSameDomain(from, url);
  }

  static boolean isSameDomain(HttpUrl one, HttpUrl other) {
    return one.host().equals(other.host())
        || registrableDomain(one).equals(registrableDomain(other));
  }

  /**
   * Whether browsers treat an address as secure: https, or loopback but for the unspecified
   * addresses.
   */
  public static boolean isTrustworthy(HttpUrl url) {
    return url.isHttps()
        || (Loopback.isHost(url.host()) && !Set.of("0.0.0.0", "::").contains(url.host()));
  }
}
