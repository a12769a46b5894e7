package dev.sidedesk.ui.webview;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.Traffic;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import okhttp3.HttpUrl;

/**
 * The loads that all WebViews have open. JavaFX's WebKit has a fixed limit for each host name,
 * whatever the port and the tab, and tells nobody of the requests that it keeps waiting.
 */
final class OpenLoads {
  private static final int MOST = 4;
  private static final Map<PageLoad, String> HOSTS = new ConcurrentHashMap<>();

  private OpenLoads() {}

  static void add(PageLoad load, String address) {
    HOSTS.put(load, hostOf(address));
  }

  static void remove(PageLoad load) {
    HOSTS.remove(load);
  }

  private static String hostOf(String address) {
    return HttpUrl.parse(address) instanceof HttpUrl url ? url.host() : "";
  }

  /** Says which host is at its limit, among those that a tab has used or is about to. */
  static Optional<String> congestion(Traffic traffic, String destination) {
    return HOSTS.values().stream().collect(groupingBy(host -> host, counting())).entrySet().stream()
        .filter(open -> open.getValue() >= MOST)
        .map(Map.Entry::getKey)
        .filter(host ->
            host.equals(hostOf(destination))
                || traffic.log().stream()
                    .map(Exchange::url)
                    .anyMatch(url -> host.equals(hostOf(url))))
        .findFirst()
        .map(host ->
            "WebView's tabs have "
                + MOST
                + " requests open to "
                + host
                + ", which is their limit, so any further one has not been sent. Close tabs that hold streams or long polls, or use \"engine\": \"chromium\".");
  }
}
