package dev.sidedesk.workflow.flow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.base.Json;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** JavaScript for a flow's texts and targets. Whatever came from a page is written as a literal. */
final class Locators {
  private Locators() {}

  static String string(String text) {
    return literal(TextNode.valueOf(text));
  }

  static String literal(JsonNode json) {
    return Json.write(json).replace("\u2028", "\\u2028").replace("\u2029", "\\u2029");
  }

  /** A regular expression's source for a text in which * stands for {@code anything}. */
  static String pattern(String text, String anything) {
    return Stream.of(text.split("\\*+", -1))
        .map(part ->
            part.replaceAll("[\\\\^$.+?()\\[\\]{}|/]", "\\\\$0")
                .replaceAll("[\\s\\u2028\\u2029\\u00A0]+", "\\\\s*"))
        .collect(Collectors.joining(anything));
  }

  /** A part of a text: a string, or a regular expression where it has a * or a number at an end. */
  static String part(String text) {
    String before = text.matches("(?s)\\d.*") ? "(?<!\\d)" : "";
    String after = text.matches("(?s).*\\d") ? "(?!\\d)" : "";
    return text.contains("*") || !(before + after).isEmpty()
        ? "/" + before + pattern(text.replaceAll("^\\*+|\\*+$", ""), ".*") + after + "/i"
        : string(text);
  }

  /** Playwright's own match is by substring, and its exact one minds letter case and icons. */
  private static String whole(String text) {
    return "/^\\W*" + pattern(text, ".*") + "\\W*$/i";
  }

  static String of(SavedTarget target) {
    StringBuilder locator = new StringBuilder("page");
    for (String frame : target.frame())
      locator.append(".frameLocator(").append(string(frame.replace(" >>> ", " "))).append(")");
    if (target.row() instanceof String row
        && target.css() == null
        && Set.of("row", "listitem", "article").contains("" + target.rowRole()))
      locator
          .append(".getByRole(")
          .append(string("" + target.rowRole()))
          .append(").filter({ hasText: ")
          .append(part(row))
          .append(" })");
    if (target.css() instanceof String css) {
      Matcher testId = Pattern.compile("\\[data-testid=\"([^\"\\\\]*)\"]").matcher(css);
      locator
          .append(
              testId.matches()
                  ? ".getByTestId(" + string(testId.group(1))
                  : ".locator(" + string(css))
          .append(")");
    } else if (Boolean.TRUE.equals(target.placeholder()) && target.name() instanceof String name) {
      locator.append(".getByPlaceholder(").append(whole(name)).append(")");
    } else if (target.role() instanceof String role) {
      locator
          .append(".getByRole(")
          .append(string(role))
          .append(
              target.name() instanceof String name
                  ? ", { name: " + whole(name) + " })"
                  : ", { name: /^$/ })");
    } else {
      locator
          .append(".getByText(")
          .append(whole("" + target.text()))
          .append(").filter({ visible: true })");
    }
    if (target.added() instanceof String end) return locator + "." + end + "()";
    return locator + (target.nth() instanceof Integer nth ? ".nth(" + (nth - 1) + ")" : "");
  }
}
