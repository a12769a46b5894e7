package dev.sidedesk.page.net;

import dev.sidedesk.base.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One tab's requests: it logs them, and knows which are still under way. */
public final class Traffic {
  private static final int KEPT = 300;

  /** Hears, on any thread, of what the report should say. */
  public interface Listener {
    void ended(Exchange exchange, boolean failed);

    void said(String sentence);

    /** An answer holds something that the engine cannot show. */
    void needs(String feature);

    /** An answer declares a shadow root, which may be closed to scripts. */
    void declaredShadowRoot();

    void downloaded(Path file);
  }

  private final Network network;
  private final Listener listener;
  private final Downloads downloads;
  private final Loader loader;
  private final Deque<Exchange> log = new ArrayDeque<>();
  private final Set<Exchange> underWay = ConcurrentHashMap.newKeySet();

  private final DocumentPolicies policies = new DocumentPolicies();
  private final Writes writes = new Writes();
  private final Mocks mocks = new Mocks();
  private final DevTraffic dev = new DevTraffic();
  private volatile long documentBegan = System.nanoTime();
  private final List<Exchange> redirects = new ArrayList<>();
  private int count;

  private volatile @Nullable Exchange navigation;

  public Traffic(Network network, Listener listener) {
    this.network = network;
    this.listener = listener;
    downloads = new Downloads(this, listener);
    loader = new Loader(this, listener);
  }

  public Network network() {
    return network;
  }

  /** Adds a sentence to the tab's next report. */
  public void say(String sentence) {
    listener.said(sentence);
  }

  public DocumentPolicies policies() {
    return policies;
  }

  public Writes writes() {
    return writes;
  }

  public Loader loader() {
    return loader;
  }

  public Downloads downloads() {
    return downloads;
  }

  public Mocks mocks() {
    return mocks;
  }

  public DevTraffic dev() {
    return dev;
  }

  /** The latest request for a top document has become the page. */
  public void documentArrived() {
    if (!(navigation instanceof Exchange document)) return;
    dev.newDocument(document);
    loader.documentArrived();
    // Chromium may pause a request a moment before it tells of it.
    long paused = document.started() - 50_000_000;
    String request =
        Text.cut(document.method() + " " + document.url().replaceFirst("#.*", ""), 120) + " → ";
    documentBegan =
        mocks.since(paused).stream().anyMatch(hit -> hit.startsWith(request))
            ? paused
            : document.started();
  }

  /** What mocks have done to the present document, and since a moment that may be earlier. */
  public List<String> mocked(long since) {
    return mocks.since(since - documentBegan < 0 ? since : documentBegan);
  }

  /** Whether the next request for a top document continues the last one. */
  public boolean isRedirecting() {
    return navigation instanceof Exchange last && last.isRedirect() && redirectLoop().isEmpty();
  }

  /** The addresses that the latest navigation went round, if it was given up for that. */
  public synchronized List<String> redirectLoop() {
    boolean endless =
        redirects.size() >= 16
            && navigation instanceof Exchange last
            && (last.isRedirect() || last.status() == 0);
    return endless
        ? redirects.stream()
            .skip(redirects.size() - 8)
            .map(Exchange::url)
            .distinct()
            .sorted()
            .toList()
        : List.of();
  }

  /** A new load is no hop of the last one. */
  public synchronized void forgetRedirects() {
    redirects.clear();
  }

  /**
   * Takes the present document's requests out of the log, where another engine is about to list
   * them again.
   */
  public synchronized void forgetDocument() {
    if (navigation instanceof Exchange first)
      log.removeIf(each -> each.started() - first.started() >= 0);
  }

  public boolean isOffline() {
    return mocks.isOffline();
  }

  /** While it is set, no request of this tab is sent. */
  public void setOffline(boolean cutOff) {
    mocks.setOffline(cutOff);
  }

  public void checkOnline() throws IOException {
    if (isOffline())
      throw new IOException("the tab is offline. \"offline\": false connects it again.");
  }

  /** The latest request for a top document. */
  public @Nullable Exchange navigation() {
    return navigation;
  }

  /** Logs a request. {@link #end} must follow. */
  public synchronized Exchange begin(
      String method,
      String url,
      Map<String, String> headers,
      byte @Nullable [] body,
      boolean topDocument) {
    Exchange exchange = new Exchange("r" + ++count, method, url, headers, body);
    log.add(exchange);
    if (log.size() > KEPT)
      log.remove(
          log.stream()
              .limit(KEPT / 2)
              .filter(Exchange::isRoutine)
              .findFirst()
              .orElse(log.getFirst()));
    dev.began(exchange);
    underWay.add(exchange);
    if (topDocument) {
      if (navigation instanceof Exchange last && last.isRedirect()) redirects.add(last);
      else redirects.clear();
      navigation = exchange;
    }
    return exchange;
  }

  public void end(Exchange exchange, String problem) {
    if (mocks.touched(exchange)) exchange.markMocked();
    exchange.ended(problem);

    if (exchange.isScript()) network.noteScript(exchange.url());
    if (exchange.declaresShadowRoot()) listener.declaredShadowRoot();
    listener.ended(exchange, exchange.hasFailed() && !exchange.url().endsWith("/favicon.ico"));
    underWay.remove(exchange);
  }

  /**
   * Notes how the page's oldest open socket to an address has ended, and says so if that was
   * abnormal.
   */
  public void socketClosed(String url, int code, String reason) {
    log().stream()
        .filter(each ->
            each.url().equals(url)
                && each.status() == 101
                && !each.messages().isClosed()
                && each.time() >= dev.documentTime())
        .findFirst()
        .ifPresent(socket -> {
          boolean normal = code == 1000 || code == 1001 || code == 1005;
          String how =
              "closed "
                  + (normal ? "" : "abnormally ")
                  + "with "
                  + code
                  + (reason.isEmpty() ? "" : " " + Text.quote(reason, 120));
          socket.messages().closed(how);
          if (!normal)
            say(
                socket.id()
                    + " WebSocket "
                    + Text.cut(url.replaceFirst("\\?.*", ""), 120)
                    + " "
                    + how);
        });
  }

  public synchronized List<Exchange> log() {
    return List.copyOf(log);
  }

  /**
   * The requests begun since a moment that can be expected to end, until the listener has heard
   * that they have.
   */
  public List<Exchange> awaited(long sinceNanos) {
    return underWay.stream()
        .filter(each -> each.endsByItself() && each.started() - sinceNanos >= 0)
        .toList();
  }

  public synchronized int count() {
    return count;
  }

  public void cancelAll() {
    underWay.forEach(Exchange::cancel);
  }
}
