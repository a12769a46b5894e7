package dev.sidedesk.page.net;

import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.Text;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * What shows which version of a file a page has: the answers that it got, now and before, and its
 * exceptions.
 */
public final class DevTraffic {
  private static final int THROWN_KEPT = 120;
  private static final int WRITES_ANSWER_BYTES = 128 << 10;
  private static final int LOADS_KEPT = 5000;
  private static final int EARLIER_KEPT = 400;
  private static final int FEW_LOADS = 20;
  private static final long MOST_KEPT_BYTES = 16 << 20;

  /** An exception of the page, with when it first and last came. */
  public record Thrown(String text, String stack, long first, long last) {}

  private final SequencedMap<String, Thrown> thrown = new LinkedHashMap<>();
  private final SequencedMap<String, Exchange> loads = new LinkedHashMap<>();
  private final Deque<Exchange> earlier = new ArrayDeque<>();
  private final FormAnswers formAnswers = new FormAnswers();
  private final AtomicLong room = new AtomicLong(MOST_KEPT_BYTES);
  private @Nullable HttpUrl origin;
  private long originTime;
  private long documentTime;
  private long arrivalTime;
  private volatile long messageTime;
  private volatile long channelTime;

  /** Notes that a socket got a message, which may announce an update. */
  public void heard() {
    messageTime = System.currentTimeMillis();
  }

  /** When a socket last got a message, in the system's milliseconds. */
  public long messageTime() {
    return messageTime;
  }

  /**
   * Whether the tab's pages at this origin have opened a socket or an event stream, by which a
   * server can update them.
   */
  public synchronized boolean hasChannel() {
    return channelTime >= originTime && channelTime > 0;
  }

  public synchronized void threw(String text, String stack) {
    long now = System.currentTimeMillis();
    String head = Text.line(text, 200);
    long first = thrown.get(head) instanceof Thrown before ? before.first() : now;
    thrown.putLast(head, new Thrown(head, Text.cut(text + "\n" + stack, 4000), first, now));
    if (thrown.size() > THROWN_KEPT) thrown.pollFirstEntry();
  }

  public synchronized List<Thrown> thrown() {
    return List.copyOf(thrown.values());
  }

  /** When the tab came to its present origin. */
  public synchronized long originTime() {
    return originTime;
  }

  /** An address without its fragment and the parameters that only get past caches. */
  public static String keyOf(Exchange load) {
    return load.url()
        .replaceAll("(?<=[?&])(t|ts|v|_rsc|livereload)=[^&]*&?|#.*", "")
        .replaceFirst("[?&]$", "");
  }

  /**
   * Whether an answer is a style sheet or one of a page's few scripts, which wait_edit holds
   * against its later versions.
   */
  public synchronized boolean isCompared(Exchange load) {
    return (load.type().startsWith("text/css") || (load.isScript() && loads.size() <= FEW_LOADS))
        && !load.url().contains("node_modules")
        && HttpUrl.parse(load.url()) instanceof HttpUrl url
        && Loopback.isHost(url.host());
  }

  synchronized void began(Exchange exchange) {
    // A comment's replay answers a write from this.
    if (!exchange.method().equals("GET")) exchange.keepContent(new AtomicLong(WRITES_ANSWER_BYTES));
    if (exchange.url().startsWith("ws") || exchange.asksForEvents()) channelTime = exchange.time();
    if (!exchange.method().equals("GET") || !exchange.url().startsWith("http")) return;
    if (loads.putLast(keyOf(exchange), exchange) instanceof Exchange replaced) retire(replaced);
    if (loads.size() > LOADS_KEPT) room.addAndGet(loads.pollFirstEntry().getValue().dropContent());
    if (!exchange.url().contains("node_modules")
        && HttpUrl.parse(exchange.url()) instanceof HttpUrl url
        && Loopback.isHost(url.host())) exchange.keepContent(room);
  }

  private void retire(Exchange load) {

    if (load.url().contains("node_modules")) return;
    earlier.add(load);
    while (!earlier.isEmpty()
        && (earlier.size() > EARLIER_KEPT || room.get() < MOST_KEPT_BYTES / 2))
      room.addAndGet(earlier.removeFirst().dropContent());
  }

  /** Retires what belonged to the documents before this one. */
  synchronized void newDocument(Exchange document) {
    List<Exchange> gone =
        loads.values().stream().filter(each -> each.started() - document.started() < 0).toList();
    loads.values().removeAll(Set.copyOf(gone));
    // Scripts are many, so they are the first to be forgotten.
    gone.stream().sorted(Comparator.comparing(each -> !each.isScript())).forEach(this::retire);
    HttpUrl site = HttpUrl.parse(document.url()) instanceof HttpUrl url ? url.resolve("/") : null;
    if (!Objects.equals(site, origin)) originTime = document.time();
    origin = site;
    documentTime = document.time();
    arrivalTime = System.currentTimeMillis();
    formAnswers.arrived(document);
  }

  /** Which documents were answers to forms. */
  public FormAnswers formAnswers() {
    return formAnswers;
  }

  /** When the present document was asked for. */
  public synchronized long documentTime() {
    return documentTime;
  }

  /** When the present document took the place of the last. */
  public synchronized long arrivalTime() {
    return arrivalTime;
  }

  /** The present document's latest request for each {@link #keyOf key}, the oldest first. */
  public synchronized List<Exchange> loads() {
    return List.copyOf(loads.values());
  }

  /** The latest answer for each key that the tab had asked for before a moment, in any document. */
  public synchronized List<Exchange> loadsBefore(long time) {
    Map<String, Exchange> latest = new LinkedHashMap<>();
    Stream.concat(earlier.stream(), loads.values().stream())
        .filter(load -> load.time() < time && load.status() > 0 && load.status() < 400)
        .sorted(Comparator.comparingLong(Exchange::time))
        .forEach(load -> latest.put(keyOf(load), load));
    return List.copyOf(latest.values());
  }

  /** Whether a request for such an address was under way at a moment. */
  public synchronized boolean wasLoading(long time, Predicate<String> address) {
    return Stream.concat(earlier.stream(), loads.values().stream())
        .anyMatch(load -> load.time() <= time && load.endTime() > time && address.test(load.url()));
  }
}
