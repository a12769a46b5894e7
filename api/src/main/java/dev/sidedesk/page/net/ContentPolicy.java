package dev.sidedesk.page.net;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * One Content Security Policy, as far as it governs WebSockets, which the engines do not see.
 *
 * @param enforced false for one that only reports
 */
record ContentPolicy(String text, boolean enforced) {
  private static final Pattern HOST_SOURCE =
      Pattern.compile(
          "(?:(?<scheme>[a-zA-Z][\\w+.-]*)://)?(?<host>(?:\\*\\.)?[\\w.-]+|\\*)(?::(?<port>\\*|\\d{1,5}))?(?<path>/[^?#]*)?([?#].*)?");

  /** The policies in a document's answer. */
  static List<ContentPolicy> of(Loaded document) {
    return Stream.of(true, false)
        .flatMap(enforced ->
            document
                .headers()
                .values(
                    enforced ? "Content-Security-Policy" : "Content-Security-Policy-Report-Only")
                .stream()
                .flatMap(value -> Stream.of(value.split(",", -1)))
                .map(text -> new ContentPolicy(text.strip(), enforced)))
        .toList();
  }

  /** A directive's words, with its name first. */
  private Optional<List<String>> directive(String name) {
    return Stream.of(text.split(";", -1))
        .map(each -> List.of(each.strip().split("\\s+", -1)))
        .filter(words -> words.getFirst().equalsIgnoreCase(name))
        .findFirst();
  }

  boolean upgradesRequests() {
    return enforced && directive("upgrade-insecure-requests").isPresent();
  }

  /**
   * The directive that forbids a page of this origin to open a socket, whose address is given with
   * http for ws.
   */
  Optional<String> violation(String origin, HttpUrl socket) {
    HttpUrl self = HttpUrl.parse(origin);
    return directive("connect-src")
        .or(() -> directive("default-src"))
        .filter(words -> words.stream().skip(1).noneMatch(source -> allows(source, self, socket)))
        .map(words -> String.join(" ", words));
  }

  private static boolean allows(String source, @Nullable HttpUrl self, HttpUrl socket) {
    if (source.equals("*")) return true;
    if (source.equalsIgnoreCase("'self'"))
      return self != null
          && self.host().equals(socket.host())
          && (socket.isHttps() || !self.isHttps())
          && (self.port() == socket.port() || (hasDefaultPort(self) && hasDefaultPort(socket)));
    if (source.endsWith(":")) return allowsScheme(source.substring(0, source.length() - 1), socket);
    Matcher parts = HOST_SOURCE.matcher(source);
    // A source without a scheme has the page's, which is no socket's.
    if (!parts.matches()
        || parts.group("scheme") == null
        || !allowsScheme(parts.group("scheme"), socket)) return false;
    String host = parts.group("host").toLowerCase(Locale.ROOT);
    String port = parts.group("port");
    String path = requireNonNullElse(parts.group("path"), "/");
    return (host.startsWith("*")
            ? socket.host().endsWith(host.substring(1))
            : socket.host().equals(host))
        && (port == null
            ? hasDefaultPort(socket)
            : port.equals("*")
                || Integer.parseInt(port) == socket.port()
                || (port.equals("80") && socket.port() == 443))
        && (path.endsWith("/")
            ? socket.encodedPath().startsWith(path)
            : socket.encodedPath().equals(path));
  }

  private static boolean allowsScheme(String scheme, HttpUrl socket) {
    return scheme.equalsIgnoreCase("ws") || (scheme.equalsIgnoreCase("wss") && socket.isHttps());
  }

  private static boolean hasDefaultPort(HttpUrl url) {
    return url.port() == HttpUrl.defaultPort(url.scheme());
  }
}
