package dev.sidedesk.page.net;

import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.Text;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * What shows which version of a file a page has: the answers that its document got, and what its
 * dev server told it.
 */
public final class DevTraffic {
  private static final int MESSAGES_KEPT = 120;
  private static final int WRITES_ANSWER_BYTES = 128 << 10;
  private static final int LOADS_KEPT = 5000;
  private static final long MOST_KEPT_BYTES = 16 << 20;
  private static final Pattern KNOWN =
      Pattern.compile(
          "\\{\"(type|action|event)\":\"(connected|update|full-reload|error|custom\",\"event\":\"vite:invalidate|hot|liveReload|invalid|hash|ok|still-ok|warnings|errors|building|built|sync|turbopack-message|serverComponentChanges|serverOnlyChanges|reloadPage)\"|\\[(vite|HMR)] |Uncaught SyntaxError(?!.*JSON)");

  /** A socket's message or a console line, at a time in the system's milliseconds. */
  public record Message(long time, String text) {}

  /** An exception of the page, with when it first and last came. */
  public record Thrown(String text, String stack, long first, long last) {}

  private final SequencedMap<String, Thrown> thrown = new LinkedHashMap<>();
  private long originTime;
  private final Deque<Message> messages = new ArrayDeque<>();
  private final SequencedMap<String, Exchange> loads = new LinkedHashMap<>();
  private @Nullable HttpUrl origin;
  private long documentTime;
  private final FormAnswers formAnswers = new FormAnswers();
  private final AtomicLong room = new AtomicLong(MOST_KEPT_BYTES);

  /** Keeps it if it is one of a hot-update protocol's. */
  public synchronized void heard(String text) {
    if (text.length() > 4 << 20 || !KNOWN.matcher(text).lookingAt()) return;
    if (messages.size() >= MESSAGES_KEPT) messages.removeFirst();
    messages.add(new Message(System.currentTimeMillis(), text));
  }

  public synchronized void threw(String text, String stack) {
    long now = System.currentTimeMillis();
    String head = Text.line(text, 200);
    long first = thrown.get(head) instanceof Thrown earlier ? earlier.first() : now;
    thrown.putLast(head, new Thrown(head, Text.cut(text + "\n" + stack, 4000), first, now));
    if (thrown.size() > MESSAGES_KEPT) thrown.pollFirstEntry();
  }

  public synchronized List<Thrown> thrown() {
    return List.copyOf(thrown.values());
  }

  /** When the tab came to its present origin. */
  public synchronized long originTime() {
    return originTime;
  }

  synchronized void began(Exchange exchange) {
    // A comment's replay answers a write from this.
    if (!exchange.method().equals("GET")) exchange.keepContent(new AtomicLong(WRITES_ANSWER_BYTES));
    if (!exchange.method().equals("GET") || !exchange.url().startsWith("http")) return;
    if (loads.putLast(
            exchange
                .url()
                .replaceAll("(?<=[?&])(t|ts|v|_rsc)=[^&]*&?|#.*", "")
                .replaceFirst("[?&]$", ""),
            exchange)
        instanceof Exchange earlier) room.addAndGet(earlier.dropContent());
    if (loads.size() > LOADS_KEPT) room.addAndGet(loads.pollFirstEntry().getValue().dropContent());
    if (!exchange.url().contains("node_modules")
        && HttpUrl.parse(exchange.url()) instanceof HttpUrl url
        && Loopback.isHost(url.host())) exchange.keepContent(room);
  }

  /** Forgets what belonged to the documents before this one. */
  synchronized void newDocument(Exchange document) {
    loads
        .values()
        .removeIf(each -> {
          boolean earlier = each.started() - document.started() < 0;
          if (earlier) room.addAndGet(each.dropContent());
          return earlier;
        });
    HttpUrl site = HttpUrl.parse(document.url()) instanceof HttpUrl url ? url.resolve("/") : null;
    // A reload is often the answer to one of them.
    if (!Objects.equals(site, origin)) {
      messages.removeIf(message -> message.time() <= document.time());
      originTime = document.time();
    }
    origin = site;
    documentTime = document.time();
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

  public synchronized List<Message> messages() {
    return List.copyOf(messages);
  }

  /** The latest request for each address, cache-busting parameters aside, the oldest first. */
  public synchronized List<Exchange> loads() {
    return List.copyOf(loads.values());
  }
}
