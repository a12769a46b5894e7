package dev.sidedesk.page.state;

import dev.sidedesk.base.Text;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.Traffic;
import dev.sidedesk.record.history.BodyFields;
import dev.sidedesk.record.history.Effect;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a page said: kept for {@code log}, and given to the next report once. */
public final class PageLog implements Traffic.Listener {
  private static final int CONSOLE_KEPT = 300;
  private static final int UNTOLD_KEPT = 200;

  public enum Topic {
    REMARK,
    ANNOUNCEMENT,
    LOGGED,
    ERROR,
    FAILED_READ,
    FAILED_WRITE
  }

  /** One line of the log. {@code label} stands before its text, as in "console error: ". */
  public record Item(Topic topic, String label, String text, String stack) {
    public boolean trouble() {
      return topic == Topic.ERROR || isFailedRequest();
    }

    public boolean isFailedRequest() {
      return topic == Topic.FAILED_READ || topic == Topic.FAILED_WRITE;
    }
  }

  /**
   * The items that no report has had, each with how often it came, and how many more there was no
   * room for.
   */
  public record Untold(Map<Item, Integer> items, int dropped) {}

  private final Runnable onChange;
  private final Consumer<Effect> onEffect;
  private final SequencedMap<Item, Integer> untold = new LinkedHashMap<>();
  private final Deque<Item> console = new ArrayDeque<>();
  private final ConsoleHistory history = new ConsoleHistory();
  private final EngineNeeds needs = new EngineNeeds();
  private final AtomicBoolean shadowRootDeclared = new AtomicBoolean();

  /** What the present document has added to the two lists. */
  private final Set<Item> ofDocument = Collections.newSetFromMap(new IdentityHashMap<>());

  private final AtomicReference<@Nullable Path> download = new AtomicReference<>();
  private int dropped;
  private int errors;

  public PageLog(Runnable onChange, Consumer<Effect> onEffect) {
    this.onChange = onChange;
    this.onEffect = onEffect;
  }

  public synchronized int errors() {
    return errors;
  }

  public synchronized void newDocument() {
    errors = 0;
    ofDocument.clear();
    needs.newDocument();
  }

  /**
   * Drops what the present document said, since it will say what is true of it again on the other
   * engine.
   */
  public synchronized void forgetDocument() {
    untold.keySet().removeIf(ofDocument::contains);
    console.removeIf(ofDocument::contains);
    history.forgetDocument();
    newDocument();
  }

  EngineNeeds needs() {
    return needs;
  }

  @Override
  public void needs(String feature) {
    needs.add(feature);
  }

  @Override
  public void declaredShadowRoot() {
    shadowRootDeclared.set(true);
  }

  /** Whether the page has declared a shadow root since this was last asked. */
  public boolean takeShadowRootDeclared() {
    return shadowRootDeclared.getAndSet(false);
  }

  private void add(Item item) {
    synchronized (this) {
      if (item.trouble()) errors++;
      if (ofDocument.size() < 1000 && item.topic() != Topic.REMARK) ofDocument.add(item);
      if (untold.size() < UNTOLD_KEPT || untold.containsKey(item))
        untold.merge(item, 1, Integer::sum);
      else dropped++;
    }
    if (item.trouble()) onChange.run();
  }

  @Override
  public void said(String sentence) {
    add(new Item(Topic.REMARK, "", sentence, ""));
  }

  public void announced(String text) {
    add(new Item(Topic.ANNOUNCEMENT, "announced: ", Text.quote(text, 300), ""));
  }

  @Override
  public void ended(Exchange exchange, boolean failed) {
    if (failed)
      add(
          new Item(
              exchange.method().equals("GET") ? Topic.FAILED_READ : Topic.FAILED_WRITE,
              "request failed: ",
              exchange.summary(),
              ""));
    if (exchange.status() > 0 && !exchange.sentText().isEmpty())
      onEffect.accept(
          new Effect.Sent(exchange.method(), exchange.url(), BodyFields.of(exchange.sentText())));
    // Scripts, styles and pictures that loaded say nothing of a step.
    if (failed
        || (exchange.status() > 0
            && exchange.status() < 400
            && (!exchange.method().equals("GET") || exchange.keepsBody())))
      onEffect.accept(
          new Effect.Requested(
              exchange.method(),
              exchange.url(),
              exchange.status(),
              failed ? exchange.why() : "",
              exchange.isMocked()));
  }

  public void console(String level, String logged, String stack) {
    // Dev servers pass their compilers' messages on in colour.
    String text = logged.replaceAll("\u001b\\[[\\d;]*m", "");
    boolean error = level.equals("error") || level.equals("exception");
    synchronized (this) {
      console.add(
          new Item(error ? Topic.ERROR : Topic.LOGGED, level + ": ", Text.line(text, 1000), stack));
      if (ofDocument.size() < 1000) ofDocument.add(console.getLast());
      if (console.size() > CONSOLE_KEPT) console.removeFirst();
    }
    history.add(
        error ? ConsoleHistory.Kind.ERROR : ConsoleHistory.Kind.LOGGED,
        (level.equals("log") ? "" : level + ": ") + Text.cut(text, 4000),
        stack);
    if (!error) return;
    add(
        new Item(
            Topic.ERROR,
            level.equals("error") ? "console error: " : "",
            Text.line(text, 600),
            stack));
    needs.error(text);
    onEffect.accept(new Effect.Threw(text, Text.cut(stack, 4000)));
  }

  /** Takes back the failure of a request that the desk itself made, and is about to make again. */
  public synchronized void withdraw(Exchange attempt) {
    if (untold
        .keySet()
        .removeIf(item -> item.isFailedRequest() && item.text().startsWith(attempt.id() + " ")))
      errors--;
    untold
        .keySet()
        .removeIf(
            item -> item.topic() == Topic.REMARK && item.text().startsWith(attempt.id() + " "));
  }

  public synchronized List<Item> console() {
    return List.copyOf(console);
  }

  public synchronized Untold peek() {
    return new Untold(new LinkedHashMap<>(untold), dropped);
  }

  public synchronized Untold take() {
    Untold taken = peek();
    untold.clear();
    dropped = 0;
    return taken;
  }

  @Override
  public void downloaded(Path file) {
    download.set(file);
    onChange.run();
  }

  /** The latest download, once. */
  public Optional<Path> takeDownload() {
    return Optional.ofNullable(download.getAndSet(null));
  }

  public ConsoleHistory history() {
    return history;
  }
}
