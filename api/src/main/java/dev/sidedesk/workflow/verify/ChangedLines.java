package dev.sidedesk.workflow.verify;

import dev.sidedesk.base.SourceText;
import dev.sidedesk.base.Text;
import dev.sidedesk.page.code.Coverage;
import dev.sidedesk.page.code.StyleRules;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Sorts the changed lines that are code into those that ran, those that did not, and files that
 * cannot be measured.
 */
final class ChangedLines {
  /** Tests, notes, types, data, pictures and the tools' own files. */
  private static final Pattern NO_CODE =
      Pattern.compile(
          "(?i)(.*/)?((__)?(tests?|e2e|specs?|docs?)(__)?/.*|\\..*|[^/]*[._](test|spec|stories)\\.\\w+|test_\\w+\\.py|conftest\\.py|licen[cs]e|procfile.*|.*\\.(d\\.[cm]?ts|pyi|md|txt|rst|lock|jsonc?|ya?ml|toml|csv|svg|snap))");

  private static final Pattern SCRIPT = Pattern.compile("(?i).*\\.([cm]?[jt]sx?|vue|svelte|astro)");
  private static final Pattern MARKUP = Pattern.compile("(?i).*\\.(vue|svelte|astro|html?)");

  final List<Verification.Unrun> unrun = new ArrayList<>();
  final List<Verification.Ran> ran = new ArrayList<>();
  final List<String> unmeasured = new ArrayList<>();

  /** The lines that ran and hold a new body that did not, each as its place and that body. */
  final List<String> partly = new ArrayList<>();

  /** The steps in which changed code first ran. */
  private final Set<Coverage.Step> steps = new HashSet<>();

  /** The earliest of the last edits of the files that are not measured. */
  private long unmeasuredSince = Long.MAX_VALUE;

  private final Coverage coverage;
  private final Set<String> held;
  private final Predicate<Path> wouldBeSeen;

  /**
   * @param held the files of which a server has code
   * @param wouldBeSeen whether every place where a file could run is measured
   */
  ChangedLines(Coverage coverage, Set<String> held, Predicate<Path> wouldBeSeen) {
    this.coverage = coverage;
    this.held = held;
    this.wouldBeSeen = wouldBeSeen;
  }

  static boolean isCode(String name) {
    return !NO_CODE.matcher(name).matches();
  }

  void add(Changes.ChangedFile file) {
    String text = SourceText.read(file.path()).orElse("");
    List<String> lines = text.lines().toList();
    List<Integer> changed = isCode(file.name()) ? LinesToRun.of(file, lines) : List.of();
    if (changed.isEmpty()) return;
    Coverage.Lines known = coverage.linesOf(file.path(), lines);
    boolean measured = coverage.hasMeasured(file.path(), SourceText.version(text));
    boolean script =
        SCRIPT.matcher(file.name()).matches() && !file.name().matches(".*\\bconfig\\.\\w+");
    boolean neverLoaded =
        !measured
            && (script || file.name().endsWith(".py"))
            && !held.contains(file.path().toString())
            && !(script && coverage.mayHaveRunUnseen(file.path()))
            && wouldBeSeen.test(file.path());
    Map<Coverage.Step, List<Integer>> bySteps = new LinkedHashMap<>();
    List<Integer> never = new ArrayList<>();
    boolean unknown = false;
    String removed =
        file.lines().stream()
            .filter(line -> line.mark() == Changes.Mark.REMOVED)
            .map(Changes.Line::text)
            .collect(Collectors.joining("\n"));
    for (int line : changed) {
      int code =
          known.code().get(line) || known.ran().containsKey(line)
              ? line
              : continued(file.name(), lines, known.code(), line);
      if (known.ran().get(code) instanceof Coverage.Step step)
        bySteps.computeIfAbsent(step, _ -> new ArrayList<>()).add(line);
      else if (neverLoaded || (code > 0 && (measured || wouldBeSeen.test(file.path()))))
        never.add(line);
      else unknown = true;
      Map<Integer, Optional<Coverage.Step>> bodies = known.bodies().getOrDefault(line, Map.of());
      bodies.values().forEach(step -> step.ifPresent(steps::add));
      if (known.ran().containsKey(line))
        UnrunBodies.firstIn(lines.get(line - 1), bodies, removed)
            .ifPresent(
                body -> partly.add(file.name() + ":" + line + " without " + Text.quote(body, 50)));
    }
    steps.addAll(bySteps.keySet());
    bySteps.forEach((step, its) ->
        ran.add(new Verification.Ran(file.name(), its, step.words(), step.tab(), step.time())));
    if (!never.isEmpty()) unrun.add(new Verification.Unrun(file.name(), never));
    if (!unknown) return;
    unmeasured.add(file.name());
    unmeasuredSince = Math.min(unmeasuredSince, file.path().toFile().lastModified());
  }

  /**
   * Whether the step of a moment first ran changed code, or followed an edit that is not measured.
   */
  boolean mayHaveRunAt(long time) {
    return time > unmeasuredSince || steps.stream().anyMatch(step -> step.time() == time);
  }

  /**
   * The measured line that a line with no code of its own goes on from, as in a long text or a
   * list; else 0.
   */
  private static int continued(String name, List<String> lines, BitSet code, int line) {
    int previous = code.previousSetBit(line);
    return previous > 0
            && !MARKUP.matcher(name).matches()
            && !StyleRules.isSheet(Path.of(name))
            && lines.subList(previous, line).stream()
                .noneMatch(each -> each.isBlank() || each.matches(".*([;(=]|\\breturn\\b).*"))
        ? previous
        : 0;
  }
}
