package dev.sidedesk.record.history;

import dev.sidedesk.base.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a page showed at one moment, in all its frames.
 *
 * @param marked its lines as read-view.js marks them
 */
public record View(String address, String marked) {
  public static final View BLANK = new View("about:blank", "");

  /** One frame's lines; null where it is too large to keep. */
  public record Frame(@Nullable String view) {}

  /**
   * A line of text, which may be in a message or a main heading, or in a list's item or a table's
   * row.
   */
  public record Line(String text, boolean prominent, boolean inItem) {}

  /** The view of these frames, the top one first; empty if there are none, or one is too large. */
  public static Optional<View> of(String address, List<Frame> frames) {
    return frames.isEmpty() || frames.stream().anyMatch(frame -> frame.view() == null)
        ? Optional.empty()
        : Optional.of(
            new View(address, Text.join("", frames, frame -> String.valueOf(frame.view()))));
  }

  public List<Line> lines() {
    return marked
        .lines()
        .filter(line -> line.length() > 1 && line.charAt(0) != '=')
        .map(line -> new Line(line.substring(1), line.charAt(0) == '!', line.charAt(0) == '+'))
        .toList();
  }

  public String text() {
    return Text.join("\n", lines(), Line::text);
  }

  /** Each field's label and value. */
  public List<Map.Entry<String, String>> fields() {
    return marked
        .lines()
        .filter(line -> line.startsWith("=") && line.contains("\t"))
        .map(line ->
            Map.entry(
                line.substring(1, line.indexOf('\t')), line.substring(line.indexOf('\t') + 1)))
        .toList();
  }

  /** The text, and after it each field as LABEL: VALUE. */
  public String textWithFields() {
    return text()
        + "\n"
        + Text.join("\n", fields(), field -> field.getKey() + ": " + field.getValue());
  }

  /** The lines that this view has more often than another, each as many times. */
  public List<Line> beyond(View other) {
    Map<String, Integer> left = new HashMap<>();
    other.lines().forEach(line -> left.merge(line.text(), 1, Integer::sum));
    return lines().stream().filter(line -> left.merge(line.text(), -1, Integer::sum) < 0).toList();
  }
}
