package dev.sidedesk.page.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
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

  /** One mapping: a generated line and column, both from 0, and where they came from. */
  public record Mapping(int line, int column, Place place, int originalColumn) {}

  /** Where a generated line and column, both from 0, came from. */
  public static Optional<Place> find(JsonNode map, int line, int column) {
    List<Mapping> row = new ArrayList<>();
    decode(map, 0, 0, line, line, row);
    return row.stream()
        .filter(each -> each.column() <= column)
        .reduce((_, later) -> later)
        .or(() -> row.stream().findFirst())
        .map(Mapping::place);
  }

  /**
   * All of a map's mappings, in the order of the generated code. A damaged map has those before the
   * damage.
   */
  public static List<Mapping> mappings(JsonNode map) {
    List<Mapping> all = new ArrayList<>();
    decode(map, 0, 0, 0, Integer.MAX_VALUE, all);
    return all;
  }

  /** Adds the mappings of some generated lines, of a map that starts at a line and a column. */
  private static void decode(
      JsonNode map, int top, int left, int first, int last, List<Mapping> found) {
    for (JsonNode section : map.path("sections"))
      decode(
          section.path("map"),
          top + section.at("/offset/line").asInt(),
          section.at("/offset/column").asInt(),
          first,
          last,
          found);
    Set<Integer> ignored =
        Stream.of("ignoreList", "x_google_ignoreList")
            .flatMap(name -> map.path(name).valueStream())
            .map(JsonNode::asInt)
            .collect(Collectors.toSet());
    Map<Integer, String> names = new HashMap<>();
    String mappings = map.path("mappings").asText() + ";";
    int[] fields = new int[5];
    for (int at = 0, row = top, field = 0, value = 0, shift = 0;
        at < mappings.length() && row <= last;
        at++) {
      char c = mappings.charAt(at);
      if (c == ',' || c == ';') {
        if (row >= first
            && field >= 4
            && fields[2] >= 0
            && fields[2] < Integer.MAX_VALUE
            && map.path("sources").path(fields[1]).isTextual())
          found.add(
              new Mapping(
                  row,
                  fields[0] + (row == top ? left : 0),
                  new Place(
                      names.computeIfAbsent(fields[1], source -> nameOf(map, source)),
                      fields[2] + 1,
                      ignored.contains(fields[1])),
                  fields[3]));
        field = 0;
        if (c == ';') {
          row++;
          fields[0] = 0;
        }
        continue;
      }
      int digit = DIGITS.indexOf(c);
      if (digit < 0 || field > 4 || shift > 30) return;
      value |= (digit & 31) << shift;
      shift += 5;
      if (digit < 32) {
        fields[field++] += (value & 1) == 0 ? value >>> 1 : -(value >>> 1);
        value = 0;
        shift = 0;
      }
    }
  }

  /** The text that a map holds of one of its sources, by the name that {@link #find} gave. */
  public static Optional<String> contentOf(JsonNode map, String file) {
    return map.findParents("sourcesContent").stream()
        .flatMap(part ->
            IntStream.range(0, part.path("sources").size())
                .filter(i -> file.equals(nameOf(part, i)))
                .mapToObj(part.path("sourcesContent")::path))
        .filter(JsonNode::isTextual)
        .map(JsonNode::asText)
        .findFirst();
  }

  /** The name of a source, as {@link #find} gives it. */
  public static String nameOf(JsonNode map, int source) {
    String root = map.path("sourceRoot").asText("");
    return (root.isEmpty() || root.endsWith("/") ? root : root + "/")
        + map.path("sources").path(source).asText();
  }
}
