package dev.sidedesk.page.code;

import dev.sidedesk.page.report.SourceMap;
import dev.sidedesk.terminal.probe.RanLines;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which lines of its files a script was made from, and which of them have run. */
final class ScriptLines {
  private static final Pattern WORD = Pattern.compile("\\w+");

  /** A part of a script's code, and whether it ran. One inside another overrules it. */
  record Range(int start, int end, boolean ran) {}

  /** An offset in the script's code that stands for a place in a file. */
  private record Point(int offset, int line, int column) {}

  private final Map<Original, List<Point>> points = new HashMap<>();
  private final Map<Original, List<Point>> bodies = new HashMap<>();
  private final Map<Original, RanLines> reported = new HashMap<>();

  /** The offsets in the code that have run. */
  private final BitSet ran = new BitSet();

  private @Nullable BitSet ranWhenAsked;

  /** V8 names a function once, and afterwards leaves it out unless it has something new. */
  private final Set<Range> functions = new HashSet<>();

  ScriptLines(ScriptSource source) {
    String code = source.code();
    int[] starts =
        IntStream.concat(
                IntStream.of(0),
                IntStream.range(0, code.length())
                    .filter(at -> code.charAt(at) == '\n')
                    .map(at -> at + 1))
            .toArray();
    Map<String, Original> byName = new HashMap<>();
    source.originals().forEach(original -> byName.put(original.source(), original));
    for (SourceMap.Mapping mapping : SourceMap.mappings(source.map().map()))
      if (byName.get(mapping.place().file()) instanceof Original original
          && mapping.line() >= 0
          && mapping.line() < starts.length
          && mapping.column() >= 0)
        points
            .computeIfAbsent(original, _ -> new ArrayList<>())
            .add(
                new Point(
                    starts[mapping.line()] + mapping.column(),
                    mapping.place().line(),
                    mapping.originalColumn()));
    source
        .itself()
        .ifPresent(itself ->
            points.put(
                itself,
                WORD.matcher(code)
                    .results()
                    .map(word -> {
                      int found = Arrays.binarySearch(starts, word.start());
                      int row = found < 0 ? -found - 2 : found;
                      return new Point(
                          word.start(),
                          source.script().line() + row + 1,
                          word.start() - starts[row] + (row == 0 ? source.script().column() : 0));
                    })
                    .toList()));
    points.forEach((original, its) ->
        bodies.put(
            original,
            its.stream().filter(point -> RanLines.startsBody(code, point.offset())).toList()));
  }

  /** Adds what an engine reports: the ranges of functions, and then those of blocks. */
  synchronized void add(List<Range> named, List<Range> blocks) {
    named.forEach(function -> functions.add(new Range(function.start(), function.end(), false)));
    BitSet executed = new BitSet();
    Stream.of(functions, named, blocks)
        .flatMap(Collection::stream)
        .filter(range -> range.start() >= 0 && range.end() >= range.start())
        .sorted(Comparator.comparingInt(Range::start).thenComparingInt(range -> -range.end()))
        .forEachOrdered(range -> executed.set(range.start(), range.end(), range.ran()));
    ran.or(executed);
  }

  private boolean hasRun(Point point) {
    return ran.get(point.offset());
  }

  synchronized boolean hasRun(Predicate<Original> wanted) {
    return points.entrySet().stream()
        .anyMatch(
            its -> wanted.test(its.getKey()) && its.getValue().stream().anyMatch(this::hasRun));
  }

  /**
   * The files of which more lines have run since this was last asked, or that it has not named yet.
   */
  synchronized List<RanLines> takeNew() {
    List<RanLines> found = new ArrayList<>();
    if (ran.equals(ranWhenAsked)) return found;
    ranWhenAsked = (BitSet) ran.clone();
    points.forEach((original, its) -> {
      RanLines now =
          new RanLines(
              original.tail(),
              original.version(),
              its.stream().map(Point::line).distinct().toList(),
              its.stream().filter(this::hasRun).map(Point::line).distinct().toList(),
              bodies.getOrDefault(original, List.of()).stream()
                  .map(point -> new RanLines.Body(point.line(), point.column(), hasRun(point)))
                  .toList());
      if (!now.equals(reported.put(original, now))) found.add(now);
    });
    return found;
  }
}
