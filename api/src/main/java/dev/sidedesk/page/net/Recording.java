package dev.sidedesk.page.net;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * The answers that a document got while it loaded. Another engine is given them in place of the
 * server's, so that a move repeats no request.
 */
public final class Recording {
  private static final long MOST_BYTES = 128 << 20;

  private final class Entry {
    final Exchange exchange;
    final Loaded answer;
    final ByteArrayOutputStream body = new ByteArrayOutputStream();
    boolean whole;
    boolean overflowed;

    Entry(Exchange exchange, Loaded answer) {
      this.exchange = exchange;
      this.answer = answer;
    }

    void add(byte[] bytes, int from, int count) {
      synchronized (Recording.this) {
        whole = count < 0;
        overflowed |= size + count > MOST_BYTES;
        if (whole || overflowed || !recording) return;
        body.write(bytes, from, count);
        size += count;
      }
    }
  }

  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, Deque<Entry>> replay = new HashMap<>();
  private @Nullable Entry document;
  private final Set<Exchange> sent = ConcurrentHashMap.newKeySet();
  private long size;
  private boolean recording;
  private volatile CompletableFuture<Boolean> gate = CompletableFuture.completedFuture(true);

  public synchronized void start() {
    recording = true;
  }

  public synchronized void stop() {
    recording = false;
    document = null;
    entries.clear();
    replay.clear();
  }

  /** The same answer, whose body is kept as it is read. */
  synchronized Loaded keep(Exchange exchange, Loaded answer, boolean isDocument) {
    if (!recording || (!isDocument && document == null) || (isDocument && answer.isRedirect()))
      return answer;
    Entry entry = new Entry(exchange, answer);
    entry.whole = answer.isRedirect();
    if (isDocument) {
      entries.clear();
      size = 0;
      document = entry;
    }
    entries.add(entry);
    return new Loaded(
        answer.status(),
        answer.headers(),
        new FilterInputStream(answer.body()) {
          @Override
          public int read(byte[] into, int from, int most) throws IOException {
            int count = super.read(into, from, most);
            entry.add(into, from, count);
            return count;
          }
        });
  }

  /** Holds back the old engine's further requests, until {@link #release}. */
  public void hold() {
    gate = new CompletableFuture<>();
  }

  /** Lets the held requests go, or drops them if their engine is gone. */
  public void release(boolean send) {
    gate.complete(send);
    gate = CompletableFuture.completedFuture(true);
  }

  /**
   * Waits until a request may be sent. A synchronous one cannot, since it runs on the engine's own
   * thread.
   */
  void awaitGate(Exchange exchange) throws IOException {
    if (!(Thread.currentThread().isVirtual() ? gate.join() : gate.getNow(false)))
      throw new IOException("the tab is moving to the other engine");
    sent.add(exchange);
  }

  void ended(Exchange exchange) {
    sent.remove(exchange);
  }

  /** Whether all that was sent has been answered, streams and long polls aside. */
  public boolean isIdle() {
    return sent.stream()
        .noneMatch(each ->
            each.isAwaited()
                && (!each.method().equals("GET")
                    || System.nanoTime() - each.started() < 3_000_000_000L));
  }

  /**
   * Whether the document is all here, and so is every answer that the server must not be asked for
   * again.
   */
  public synchronized boolean isReplayable() {
    return sent.stream().allMatch(each -> each.method().equals("GET"))
        && document != null
        && document.whole
        && !document.overflowed
        && entries.stream()
            .allMatch(entry ->
                entry.exchange.method().equals("GET") || (entry.whole && !entry.overflowed));
  }

  /**
   * Stops recording, and has {@link #take} give each answer once. The document's is given to a GET,
   * whatever asked for it.
   */
  public synchronized void beginReplay() {
    recording = false;
    entries.stream()
        .filter(entry -> entry.whole && !entry.overflowed)
        .forEach(entry ->
            replay
                .computeIfAbsent(
                    key(
                        entry.equals(document) ? "GET" : entry.exchange.method(),
                        entry.exchange.url()),
                    _ -> new ArrayDeque<>())
                .add(entry));
  }

  public synchronized Optional<Loaded> take(String method, String url) {
    return replay.isEmpty()
        ? Optional.empty()
        : Optional.ofNullable(replay.get(key(method, url)))
            .map(Deque::poll)
            .map(entry ->
                new Loaded(
                    entry.answer.status(),
                    entry.answer.headers(),
                    new ByteArrayInputStream(entry.body.toByteArray())));
  }

  private static String key(String method, String url) {
    return method + " " + HttpUrl.parse(url.replaceFirst("#.*", ""));
  }
}
