package dev.sidedesk.page.code;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import dev.sidedesk.base.SourceText;
import dev.sidedesk.terminal.probe.RanLines;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * Which lines of a project's files have run, in its pages and its probed servers, and in which
 * step.
 */
public final class Coverage {
  private static final int VERSIONS_KEPT = 4;

  /** The step in which a line first ran. Its time is in the system's milliseconds. */
  public record Step(String tab, String words, long time) {}

  /**
   * What is known of a file's present text, by line numbers from 1.
   *
   * @param code the lines that measured code was made from; empty if no version has been measured
   * @param bodies for a line, the columns at which a body may start, and the step in which that
   *     first ran
   */
  public record Lines(
      BitSet code, Map<Integer, Step> ran, Map<Integer, Map<Integer, Optional<Step>>> bodies) {
    private void addBody(int line, int column, Optional<Step> step) {
      bodies
          .computeIfAbsent(line, _ -> new TreeMap<>())
          .merge(column, step, (first, later) -> first.or(() -> later));
    }
  }

  private record Version(List<String> text, Lines lines) {}

  private final Map<Path, SequencedMap<String, Version>> files = new HashMap<>();
  private final Set<Path> unmeasurable = new HashSet<>();
  private volatile boolean opaque;

  /** Takes a measurement of a file, if it is of the version on disk or of a recent one. */
  public synchronized void add(Path file, RanLines measured, Step step) {
    SequencedMap<String, Version> versions =
        files.computeIfAbsent(file, _ -> new LinkedHashMap<>());
    String key = measured.version();
    if (!versions.containsKey(key)
        && SourceText.read(file).orElse(null) instanceof String text
        && SourceText.isVersionOf(key, text)) {
      key = SourceText.version(text);
      if (!versions.containsKey(key))
        versions.put(
            key, new Version(text.lines().toList(), linesOf(file, text.lines().toList(), false)));
    }
    if (versions.size() > VERSIONS_KEPT) versions.pollFirstEntry();
    if (!(versions.get(key) instanceof Version version)) return;
    measured.code().stream()
        .filter(line -> line > 0 && line <= version.text().size())
        .forEach(version.lines().code()::set);
    measured.ran().forEach(line -> version.lines().ran().putIfAbsent(line, step));
    measured
        .bodies()
        .forEach(body ->
            version
                .lines()
                .addBody(body.line(), body.column(), Optional.of(step).filter(_ -> body.ran())));
  }

  /** A line that an edit has left as it was keeps what is known of it. */
  public synchronized Lines linesOf(Path file, List<String> text) {
    return linesOf(file, text, true);
  }

  private Lines linesOf(Path file, List<String> text, boolean withCode) {
    Lines known = new Lines(new BitSet(), new HashMap<>(), new HashMap<>());
    for (Version version : files.getOrDefault(file, new LinkedHashMap<>()).values())
      for (AbstractDelta<String> delta : DiffUtils.diff(version.text(), text, true).getDeltas())
        for (int i = 1; delta.getType() == DeltaType.EQUAL && i <= delta.getSource().size(); i++) {
          int from = delta.getSource().getPosition() + i;
          int to = delta.getTarget().getPosition() + i;
          if (withCode && version.lines().code().get(from)) known.code().set(to);
          if (version.lines().ran().get(from) instanceof Step step)
            known.ran().putIfAbsent(to, step);
          version
              .lines()
              .bodies()
              .getOrDefault(from, Map.of())
              .forEach((column, ran) -> known.addBody(to, column, ran));
        }
    return known;
  }

  /** Whether this very text of a file has been measured. */
  public synchronized boolean hasMeasured(Path file, String version) {
    return files.getOrDefault(file, new LinkedHashMap<>()).containsKey(version);
  }

  /** Notes that a page runs code of a file whose lines cannot be told. */
  public synchronized void cannotMeasure(Path file) {
    unmeasurable.add(file);
  }

  /** Notes that a page runs code of which it is not known what files it was made from. */
  public void sawOpaqueCode() {
    opaque = true;
  }

  /** Whether a file that has not been measured may have run in a page all the same. */
  public synchronized boolean mayHaveRunUnseen(Path file) {
    return opaque || unmeasurable.contains(file);
  }
}
