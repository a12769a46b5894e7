package dev.sidedesk.page.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A source map of version 3, plain or in sections. */
public final class SourceMap {
  private static final String DIGITS =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

  /**
   * A place in an original file, its line counted from 1. {@code ignored} marks what the map calls
   * library code.
   */
  public record Place(String file, int line, boolean ignored) {}

  private SourceMap() {}

  /** Where a generated line and column, both from 0, came from. */
  public static Optional<Place> find(JsonNode map, int line, int column) {
    JsonNode section = null;
    for (JsonNode each : map.path("sections")) {
      int first = each.path("offset").path("line").asInt();
      if (first < line || (first == line && each.path("offset").path("column").asInt() <= column))
        section = each;
    }
    if (section != null) {
      int first = section.path("offset").path("line").asInt();
      return find(
          section.path("map"),
          line - first,
          first == line ? column - section.path("offset").path("column").asInt() : column);
    }
    String mappings = map.path("mappings").asText() + ";";
    int[] fields = new int[5];
    int[] best = null;
    for (int at = 0, row = 0, field = 0, value = 0, shift = 0;
        at < mappings.length() && row <= line;
        at++) {
      char c = mappings.charAt(at);
      if (c == ',' || c == ';') {
        if (row == line && field >= 4 && (best == null || fields[0] <= column))
          best = fields.clone();
        field = 0;
        if (c == ';') {
          row++;
          fields[0] = 0;
        }
        continue;
      }
      int digit = DIGITS.indexOf(c);
      if (digit < 0 || field > 4 || shift > 30) return Optional.empty();
      value |= (digit & 31) << shift;
      shift += 5;
      if (digit < 32) {
        fields[field++] += (value & 1) == 0 ? value >>> 1 : -(value >>> 1);
        value = 0;
        shift = 0;
      }
    }
    if (best == null || best[2] + 1 < 1 || !map.path("sources").path(best[1]).isTextual())
      return Optional.empty();
    int source = best[1];
    boolean ignored =
        Stream.of("ignoreList", "x_google_ignoreList")
            .flatMap(name -> map.path(name).valueStream())
            .anyMatch(index -> index.asInt() == source);
    return Optional.of(new Place(nameOf(map, source), best[2] + 1, ignored));
  }

  /** The text that a map holds of one of its sources, by the name that {@link #find} gave. */
  static Optional<String> contentOf(JsonNode map, String file) {
    return map.findParents("sourcesContent").stream()
        .flatMap(part ->
            IntStream.range(0, part.path("sources").size())
                .filter(i -> file.equals(nameOf(part, i)))
                .mapToObj(part.path("sourcesContent")::path))
        .filter(JsonNode::isTextual)
        .map(JsonNode::asText)
        .findFirst();
  }

  private static String nameOf(JsonNode map, int source) {
    String root = map.path("sourceRoot").asText("");
    return (root.isEmpty() || root.endsWith("/") ? root : root + "/")
        + map.path("sources").path(source).asText();
  }
}
