package dev.sidedesk.workflow.flow;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Binder;
import dev.sidedesk.call.operation.Doc;
import dev.sidedesk.call.operation.Names;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What followed a step. In each text, * stands for anything.
 *
 * @param url the address's path, with its fragment where that is a route
 * @param requests each as METHOD PATH STATUS
 * @param sent each as METHOD PATH NAME=VALUE, or METHOD PATH BODY
 * @param text texts that appear
 * @param first a message that appears where there was none
 * @param more texts that are shown more often than before the step
 * @param kept texts that are shown as often as before, though the page was loaded again
 * @param values what fields came to hold, by their labels
 * @param order texts that came to stand in this order
 * @param announced what a live region said, which may be gone again
 * @param gone texts that are shown less often than before the step
 * @param popup a name for the tab that the step opens
 * @param closes whether the tab closes itself
 */
public record Expectation(
    @Doc("") @Nullable String url,
    @Doc("") List<String> requests,
    @Doc("") List<String> sent,
    @Doc("") List<String> text,
    @Doc("") List<String> first,
    @Doc("") List<String> more,
    @Doc("") List<String> kept,
    @Doc("") List<NumberChange> numbers,
    @Doc("") Map<String, String> values,
    @Doc("") List<String> order,
    @Doc("") List<String> announced,
    @Doc("") List<String> dialogs,
    @Doc("") List<String> gone,
    @Doc("") @Nullable Boolean checked,
    @Doc("") @Nullable String popup,
    @Doc("") boolean closes) {
  static final Expectation NONE = Binder.bind(Expectation.class, Json.object());

  /** One field of a request's body. */
  record Sent(String method, String path, String field) {
    static Sent of(String text) {
      String[] parts = text.strip().split(" +", 3);
      if (parts.length < 3)
        throw Failure.malformed(
            "What was sent is METHOD PATH NAME=VALUE, such as \"POST /api/cart qty=2\", not "
                + Text.quote(text, 60)
                + ".");
      return new Sent(parts[0].toUpperCase(Locale.ROOT), parts[1], parts[2]);
    }
  }

  private static final Pattern REQUEST = Pattern.compile("([A-Za-z]+) +(\\S+) +(\\d{3})");

  record Request(String method, String path, int status) {
    static Request of(String text) {
      Matcher parts = REQUEST.matcher(text.strip());
      if (!parts.matches())
        throw Failure.malformed(
            "A request is METHOD PATH STATUS, such as \"POST /api/cart 201\", not "
                + Text.quote(text, 60)
                + ".");
      return new Request(
          parts.group(1).toUpperCase(Locale.ROOT),
          parts.group(2),
          Integer.parseInt(parts.group(3)));
    }
  }

  static Expectation of(ObjectNode json) {
    Expectation expectation = Binder.bind(Expectation.class, json);
    expectation.requests.forEach(Request::of);
    expectation.sent.forEach(Sent::of);
    expectation.numbers.forEach(NumberChange::validate);
    Names.check("popup", expectation.popup);
    if (expectation.order.size() == 1)
      throw Failure.malformed("\"order\" takes two texts or more.");
    if (Stream.of(
            expectation.text,
            expectation.first,
            expectation.more,
            expectation.kept,
            expectation.order,
            expectation.announced,
            expectation.dialogs,
            expectation.gone)
        .flatMap(List::stream)
        .anyMatch(each -> each.replace("*", "").isBlank()))
      throw Failure.malformed("An expected text is empty, and so would always be found.");
    return expectation;
  }

  int count() {
    return Stream.of(requests, sent, text, first, more, kept, numbers, announced, dialogs, gone)
            .mapToInt(List::size)
            .sum()
        + values.size()
        + (order.isEmpty() ? 0 : 1)
        + (closes ? 1 : 0)
        + (int) Stream.<@Nullable Object>of(url, checked, popup).filter(Objects::nonNull).count();
  }

  /** Whether it needs a view of the page. */
  boolean isAboutText() {
    return !values.isEmpty()
        || !Stream.of(text, first, more, kept, numbers, order, gone).allMatch(List::isEmpty);
  }

  /** Each check, as it reads once it has held. */
  List<String> inWords() {
    return Stream.of(
            Stream.ofNullable(url).map(path -> "Went to " + path),
            requests.stream(),
            sent.stream().map(field -> "Sent " + field),
            Stream.of(text, announced, dialogs)
                .flatMap(List::stream)
                .map(each -> "Showed " + Text.quote(each, 200)),
            first.stream().map(each -> "Showed no message before " + Text.quote(each, 200)),
            more.stream().map(each -> "Showed " + Text.quote(each, 200) + " once more"),
            kept.stream().map(each -> "Still showed " + Text.quote(each, 200)),
            numbers.stream().map(change -> "Changed like " + change),
            values.entrySet().stream()
                .map(field ->
                    Text.quote(field.getKey(), 60) + " held " + Text.quote(field.getValue(), 200)),
            Stream.of(order)
                .filter(texts -> !texts.isEmpty())
                .map(texts -> "Showed in order " + String.join(", ", texts)),
            gone.stream().map(each -> "No longer showed " + Text.quote(each, 200)),
            Stream.ofNullable(checked).map(on -> on ? "Was checked" : "Was not checked"),
            Stream.ofNullable(popup).map(name -> "Opened " + name),
            Stream.of("Closed itself").filter(_ -> closes))
        .flatMap(checks -> checks)
        .toList();
  }
}
