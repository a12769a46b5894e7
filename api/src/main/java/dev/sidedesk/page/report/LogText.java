package dev.sidedesk.page.report;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.operation.ReadLog;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.state.PageLog;
import dev.sidedesk.page.state.PageState;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A page's log in words: what is new, for the report, and the listings of {@code log}. */
public record LogText(PageState page, Stacks stacks) {
  private static final int MOST_TOLD = 20;
  private static final int MOST_LISTED = 60;
  private static final int MOST_UNFOLDED = 5;

  /** Puts items in the report, and says whether any was trouble. */
  boolean report(PageLog.Untold untold, Reply reply) {
    Map<PageLog.Item, Integer> items = withRepeatsJoined(untold.items());
    // Where there are too many, trouble comes before chatter.
    Set<PageLog.Item> chosen =
        items.keySet().stream()
            .sorted(Comparator.comparing(item -> item.topic() == PageLog.Topic.ANNOUNCEMENT))
            .limit(MOST_TOLD)
            .collect(Collectors.toCollection(LinkedHashSet::new));
    // Stacks that differ only in library frames read the same.
    Map<String, Integer> lines = new LinkedHashMap<>();
    items.forEach((item, times) -> {
      if (chosen.contains(item))
        lines.merge(page.network().shown(placed(item)), times, Integer::sum);
    });
    lines.forEach((line, times) ->
        reply.add(Reply.Section.PAGE, line + (times > 1 ? " (" + times + " times)" : "")));
    chosen.stream()
        .filter(PageLog.Item::isFailedRequest)
        .forEach(item ->
            reply
                .fields()
                .withArrayProperty("failed_requests")
                .addObject()
                .put("text", page.network().shown(item.text()))
                .put("write", item.topic() == PageLog.Topic.FAILED_WRITE));
    int more = untold.dropped() + items.size() - chosen.size();
    if (more > 0)
      reply.add(
          Reply.Section.PAGE, "and " + more + " more; see \"log\": \"console\" or \"network\"");
    return items.keySet().stream().anyMatch(PageLog.Item::trouble);
  }

  /** Requests that failed alike differ only in their ids, and count as the first of them. */
  private static Map<PageLog.Item, Integer> withRepeatsJoined(Map<PageLog.Item, Integer> items) {
    Map<String, PageLog.Item> firsts = new HashMap<>();
    Map<PageLog.Item, Integer> joined = new LinkedHashMap<>();
    items.forEach((item, times) ->
        joined.merge(
            item.isFailedRequest()
                ? firsts.computeIfAbsent(item.text().replaceFirst("^r\\d+", ""), _ -> item)
                : item,
            times,
            Integer::sum));
    return joined;
  }

  private String placed(PageLog.Item item) {
    List<String> places = stacks.places(item.stack(), 3);
    return item.label()
        + item.text()
        + (places.isEmpty() ? "" : " at " + String.join(" < ", places));
  }

  /** {@code wanted} is the text that a line must hold; empty for all. */
  public String list(ReadLog read, String wanted) {
    return page.network().shown(listing(read.log().strip(), wanted));
  }

  private List<String> matching(Stream<String> lines, String wanted) {
    return lines
        .filter(line ->
            Text.contains(
                page.network().shown(line).toLowerCase(Locale.ROOT),
                wanted.toLowerCase(Locale.ROOT)))
        .toList();
  }

  private String listing(String which, String wanted) {
    List<Exchange> requests = page.traffic().log();
    String noMatch = "No entry has " + Text.quote(wanted, 60) + ".";
    long routine = requests.stream().filter(Exchange::isRoutine).count();
    boolean folds = wanted.isEmpty() && routine > MOST_UNFOLDED;
    if (which.equalsIgnoreCase("network"))
      return last(
              matching(
                  requests.stream()
                      .filter(each -> !folds || !each.isRoutine())
                      .map(Exchange::timedLine),
                  wanted),
              wanted.isEmpty() ? "No requests." : noMatch)
          + (folds
              ? "\n("
                  + routine
                  + " scripts, styles and fonts that loaded are folded; \"find\" lists them)"
              : "");
    if (which.equalsIgnoreCase("console"))
      return last(
          matching(page.log().console().stream().map(this::placed), wanted),
          wanted.isEmpty() ? "The console is empty." : noMatch);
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
    int from = Math.max(0, lines.size() - MOST_LISTED);
    return lines.isEmpty()
        ? none
        : (from > 0 ? "(" + from + " earlier ones left out)\n" : "")
            + String.join("\n", lines.subList(from, lines.size()));
  }
}
