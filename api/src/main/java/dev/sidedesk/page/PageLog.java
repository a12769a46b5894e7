package dev.sidedesk.page;

import dev.sidedesk.net.Exchange;
import dev.sidedesk.net.Traffic;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Reply;
import dev.sidedesk.protocol.Text;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** What a page said: kept for {@code log}, and given to the next report once. */
final class PageLog implements Traffic.Listener {
  private static final int CONSOLE_KEPT = 300;
  private static final int MOST_TOLD = 20;

  private record Item(String text, String stack, boolean trouble) {}

  private final Runnable onChange;
  private final SequencedMap<Item, Integer> untold = new LinkedHashMap<>();
  private final Deque<Item> console = new ArrayDeque<>();
  private final Set<String> lacked = new HashSet<>();
  private int dropped;
  private int errors;

  PageLog(Runnable onChange) {
    this.onChange = onChange;
  }

  synchronized int errors() {
    return errors;
  }

  synchronized void newDocument() {
    errors = 0;
    lacked.clear();
  }

  private void add(Item item) {
    synchronized (this) {
      if (item.trouble()) errors++;
      if (untold.size() < 200 || untold.containsKey(item)) untold.merge(item, 1, Integer::sum);
      else dropped++;
    }
    if (item.trouble()) onChange.run();
  }

  @Override
  public void said(String sentence) {
    add(new Item(sentence, "", false));
  }

  @Override
  public void ended(Exchange exchange, boolean failed) {
    if (failed) add(new Item("request failed: " + exchange.summary(), "", true));
  }

  void console(String level, String text, String stack) {
    synchronized (this) {
      console.add(new Item(level + ": " + Text.line(text, 1000), stack, false));
      if (console.size() > CONSOLE_KEPT) console.removeFirst();
    }
    if (level.equals("error")) add(new Item("console error: " + Text.line(text, 600), stack, true));
    if (level.equals("exception")) add(new Item(Text.line(text, 600), stack, true));
  }

  synchronized void lacks(String feature) {
    if (lacked.add(feature))
      said(
          "the page reached for "
              + Text.line(feature, 40)
              + ", which the WebView engine lacks. That is no fault of the app; \"engine\": \"chromium\" has it.");
  }

  /** Puts what is untold in the report, and says whether any of it was trouble. */
  boolean report(Reply reply, Stacks stacks, UnaryOperator<String> shown) {
    Map<Item, Integer> items;
    int more;
    synchronized (this) {
      items = new LinkedHashMap<>(untold);
      more = dropped + Math.max(0, items.size() - MOST_TOLD);
      untold.clear();
      dropped = 0;
    }
    // Where there are too many, trouble comes before chatter.
    Set<Item> chosen =
        items.keySet().stream()
            .sorted(Comparator.comparing(item -> item.text().startsWith("announced")))
            .limit(MOST_TOLD)
            .collect(Collectors.toSet());
    items.forEach((item, times) -> {
      if (chosen.contains(item))
        reply.add(
            Reply.Section.PAGE,
            shown.apply(placed(item, stacks)) + (times > 1 ? " (" + times + " times)" : ""));
    });
    if (more > 0)
      reply.add(
          Reply.Section.PAGE, "and " + more + " more; see \"log\": \"console\" or \"network\"");
    return items.keySet().stream().anyMatch(Item::trouble);
  }

  private static String placed(Item item, Stacks stacks) {
    List<String> places = stacks.places(item.stack(), 3);
    return item.text() + (places.isEmpty() ? "" : " at " + String.join(" < ", places));
  }

  /** The answer to {@code log}. */
  String list(String which, Traffic traffic, Stacks stacks) {
    List<Exchange> requests = traffic.log();
    if (which.equalsIgnoreCase("network"))
      return last(requests.stream().map(Exchange::line).toList(), "No requests.");
    if (which.equalsIgnoreCase("console")) {
      List<Item> entries;
      synchronized (this) {
        entries = List.copyOf(console);
      }
      return last(
          entries.stream().map(item -> placed(item, stacks)).toList(), "The console is empty.");
    }
    return requests.stream()
        .filter(each -> each.id().equals(which))
        .findFirst()
        .map(Exchange::details)
        .orElseThrow(() ->
            new Failure(
                ErrorCode.NOT_FOUND,
                "\"log\" takes console, network, or the id of a recent request, such as r3; not "
                    + Text.quote(which, 40)
                    + "."));
  }

  private static String last(List<String> lines, String none) {
    int from = Math.max(0, lines.size() - 60);
    return lines.isEmpty()
        ? none
        : (from > 0 ? "(" + from + " earlier ones left out)\n" : "")
            + String.join("\n", lines.subList(from, lines.size()));
  }
}
