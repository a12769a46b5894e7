package dev.sidedesk.terminal.probe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A watched line, as a page or a probe is told of it.
 *
 * @param line its number in the file as that was last read, from 1
 * @param text the line, by which it is found in a version that has been edited since
 */
public record Logpoint(int id, Path path, int line, String text, String log) {
  /** The values of one line that a reply lists. The rest are counted. */
  public static final int MOST_LISTED = 10;

  /** After so many hits a line is left alone until the next step, since each one slows its loop. */
  public static final int MOST_HITS = 1000;

  /** One value, at a time in the system's milliseconds. */
  public record Hit(int id, JsonNode value, boolean threw, double time) {}

  /**
   * How a logpoint stands in a page or a process.
   *
   * @param problem why it cannot be watched there, or empty
   * @param hits how often it was reached since that was last asked
   */
  public record State(int id, boolean armed, String problem, int hits) {}

  public ObjectNode json() {
    return Json.object()
        .put("id", id)
        .put("path", path.toString())
        .put("line", line)
        .put("text", text)
        .put("log", log);
  }

  /**
   * The line's number in some version of its file: the nearest with its text, or else the same
   * number.
   */
  public int lineIn(List<String> lines) {
    return IntStream.rangeClosed(1, lines.size())
        .filter(each -> lines.get(each - 1).strip().equals(text))
        .boxed()
        .min(Comparator.comparingInt(each -> Math.abs(each - line)))
        .orElse(line);
  }
}
