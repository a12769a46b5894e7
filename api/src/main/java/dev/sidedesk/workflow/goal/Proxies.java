package dev.sidedesk.workflow.goal;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Loopback;
import java.net.InetSocketAddress;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** The proxy that the usual variables name, which the JDK does not read. */
final class Proxies {
  private Proxies() {}

  static Optional<InetSocketAddress> forAddress(HttpUrl url, Map<String, String> env) {
    String named = variable(url.scheme() + "_proxy", env);
    if (named.isEmpty() || isExempt(url.host(), variable("no_proxy", env))) return Optional.empty();
    HttpUrl proxy = HttpUrl.parse(named.contains("://") ? named : "http://" + named);
    if (proxy == null || proxy.isHttps() || !proxy.username().isEmpty())
      throw new Failure(
          ErrorCode.BAD_SETTING,
          url.scheme().toUpperCase(Locale.ROOT)
              + "_PROXY must be http://HOST:PORT, with no name or password. Or put "
              + url.host()
              + " in NO_PROXY.");
    return Optional.of(InetSocketAddress.createUnresolved(proxy.host(), proxy.port()));
  }

  private static String variable(String name, Map<String, String> env) {
    return env.getOrDefault(name, env.getOrDefault(name.toUpperCase(Locale.ROOT), "")).strip();
  }

  private static boolean isExempt(String host, String list) {
    return Loopback.isHost(host)
        || Stream.of(list.toLowerCase(Locale.ROOT).split("[,\\s]+"))
            .map(entry -> entry.replaceFirst("^\\*?\\.", "").replaceFirst(":\\d+$", ""))
            .anyMatch(
                entry -> entry.equals("*") || host.equals(entry) || host.endsWith("." + entry));
  }
}
