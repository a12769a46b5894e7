package dev.sidedesk.workflow.flow;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Binder;
import dev.sidedesk.call.operation.Doc;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What followed a step. In each text, * stands for anything.
 *
 * @param url the address's path, with its fragment where that is a route
 * @param requests each as METHOD PATH STATUS
 * @param more texts that are shown more often than before the step
 * @param announced what a live region said, which may be gone again
 */
public record Expectation(
    @Doc("") @Nullable String url,
    @Doc("") List<String> requests,
    @Doc("") List<String> text,
    @Doc("") List<String> more,
    @Doc("") List<String> announced,
    @Doc("") List<String> gone,
    @Doc("") @Nullable Boolean checked) {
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
    if (Stream.of(expectation.text, expectation.more, expectation.announced, expectation.gone)
        .flatMap(List::stream)
        .anyMatch(each -> each.replace("*", "").isBlank()))
      throw Failure.malformed("An expected text is empty, and so would always be found.");
    return expectation;
  }

  int count() {
    return (url == null ? 0 : 1)
        + requests.size()
        + text.size()
        + more.size()
        + announced.size()
        + gone.size()
        + (checked == null ? 0 : 1);
  }
}
