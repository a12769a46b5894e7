package dev.sidedesk.page.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Reads a Set-Cookie header by RFC 6265bis, as Chromium does. OkHttp's parser follows the older
 * RFC, and drops cookies that have no name or are not ASCII.
 */
final class SetCookie {
  private static final int LONGEST_PAIR = 4096;
  private static final int LONGEST_ATTRIBUTE = 1024;
  private static final Duration LONGEST_LIFE = Duration.ofDays(400);
  private static final Pattern CONTROL = Pattern.compile("[\\x00-\\x08\\x0a-\\x1f\\x7f]");
  private static final Pattern PREFIXED = Pattern.compile("(?i)__(secure|host|http)-");
  private static final Pattern DATE_DELIMITERS =
      Pattern.compile("[\\t\\x20-\\x2f\\x3b-\\x40\\x5b-\\x60\\x7b-\\x7e]+");
  private static final Pattern TIME = Pattern.compile("(\\d{1,2}):(\\d{1,2}):(\\d{1,2})(\\D.*)?");
  private static final List<String> MONTHS =
      List.of("jan feb mar apr may jun jul aug sep oct nov dec".split(" ", -1));

  private SetCookie() {}

  /**
   * The cookie that an address may set with this header, or null. {@code partition} is used if the
   * cookie asks for one.
   */
  static @Nullable Cookie parse(
      HttpUrl url, String header, Cookie.@Nullable Partition partition, long now) {
    if (CONTROL.matcher(header).find()) return null;
    String[] parts = header.replaceAll("\\p{Cs}", "\uFFFD").split(";", -1);
    int equals = parts[0].indexOf('=');
    String name = equals < 0 ? "" : parts[0].substring(0, equals).trim();
    String value = parts[0].substring(equals + 1).trim();
    if ((name + value).isEmpty()
        || (name + value).contains("\t")
        || bytes(name + value) > LONGEST_PAIR) return null;
    Map<String, String> attributes = new HashMap<>();
    for (int i = 1; i < parts.length; i++) {
      String[] pair = parts[i].split("=", 2);
      String given = pair.length < 2 ? "" : pair[1].trim();
      if (given.contains("\t")) return null;
      if (bytes(given) <= LONGEST_ATTRIBUTE)
        attributes.put(pair[0].trim().toLowerCase(Locale.ROOT), given);
    }
    String domain = domain(url, attributes.getOrDefault("domain", ""));
    boolean partitioned = attributes.containsKey("partitioned");
    if (domain == null || (partitioned && partition == null)) return null;
    String path = attributes.getOrDefault("path", "");
    String sameSite =
        Stream.of("Strict", "Lax", "None")
            .filter(each -> each.equalsIgnoreCase(attributes.get("samesite")))
            .findFirst()
            .orElse("");
    Cookie cookie =
        new Cookie(
            name,
            value,
            domain.isEmpty() ? url.host() : domain,
            domain.isEmpty(),
            path.startsWith("/") ? encoded(path) : defaultPath(url),
            attributes.containsKey("secure"),
            attributes.containsKey("httponly"),
            sameSite,
            expiry(attributes, now),
            partitioned ? partition : null);
    boolean needsSecure =
        partitioned || sameSite.equals("None") || PREFIXED.matcher(name).lookingAt();
    return (cookie.secure() ? Origins.isTrustworthy(url) : !needsSecure)
            && meetsPrefix(cookie, path)
        ? cookie
        : null;
  }

  private static int bytes(String text) {
    return text.getBytes(UTF_8).length;
  }

  private static boolean meetsPrefix(Cookie cookie, String pathAttribute) {
    String name = cookie.name().toLowerCase(Locale.ROOT);
    // A server would read such a value as a name.
    if (name.isEmpty())
      return !cookie.value().contains("=") && !PREFIXED.matcher(cookie.value()).lookingAt();
    if (name.startsWith("__host-") && !(cookie.hostOnly() && pathAttribute.equals("/")))
      return false;
    return cookie.httpOnly() || !(name.startsWith("__http-") || name.startsWith("__host-http-"));
  }

  /**
   * The domain that a Domain attribute widens the cookie to; empty for the host alone, and null if
   * it is not allowed.
   */
  private static @Nullable String domain(HttpUrl url, String attribute) {
    if (attribute.isEmpty()) return "";
    String domain = attribute.toLowerCase(Locale.ROOT).replaceFirst("^\\.", "");
    if (!url.host().contains(".") || !(url.topPrivateDomain() instanceof String widest))
      return domain.replaceAll("^\\[|]$", "").equals(url.host()) ? "" : null;
    return Cookie.isWithin(url.host(), domain) && Cookie.isWithin(domain, widest) ? domain : null;
  }

  private static String defaultPath(HttpUrl url) {
    int slash = url.encodedPath().lastIndexOf('/');
    return slash < 1 ? "/" : url.encodedPath().substring(0, slash);
  }

  /** A Path attribute in the form of an address's path. */
  private static String encoded(String path) {
    return new HttpUrl.Builder()
        .scheme("http")
        .host("host")
        .encodedPath(path)
        .build()
        .encodedPath();
  }

  private static long expiry(Map<String, String> attributes, long now) {
    String age = attributes.getOrDefault("max-age", "");
    if (age.matches("[+-]?\\d+"))
      return now
          + 1000
              * new BigInteger(age)
                  .max(BigInteger.ZERO)
                  .min(BigInteger.valueOf(LONGEST_LIFE.toSeconds()))
                  .longValue();
    return date(attributes.getOrDefault("expires", "")) instanceof Instant end
        ? Math.min(end.toEpochMilli(), now + LONGEST_LIFE.toMillis())
        : Cookie.SESSION;
  }

  /** A date in any of the forms that servers write; null if it is none. */
  static @Nullable Instant date(String text) {
    Matcher time = null;
    int day = -1;
    int month = -1;
    int year = -1;
    for (String token : DATE_DELIMITERS.split(text.toLowerCase(Locale.ROOT), -1)) {
      String digits = token.replaceFirst("(?s)\\D.*", "");
      if (digits.isEmpty()) {
        if (month < 0 && token.length() >= 3) month = MONTHS.indexOf(token.substring(0, 3));
      } else if (token.contains(":")) {
        Matcher match = TIME.matcher(token);
        if (time == null && match.matches()) time = match;
      } else if (day < 0 && token.length() <= 2) day = Integer.parseInt(digits);
      else if (year < 0 && token.length() <= 5) year = Integer.parseInt(digits);
    }
    if (time == null || year < 0) return null;
    try {
      return LocalDateTime.of(
              year + (year < 70 ? 2000 : year < 100 ? 1900 : 0),
              month + 1,
              day,
              Integer.parseInt(time.group(1)),
              Integer.parseInt(time.group(2)),
              Integer.parseInt(time.group(3)))
          .toInstant(ZoneOffset.UTC);
    } catch (DateTimeException impossible) {
      return null;
    }
  }
}
