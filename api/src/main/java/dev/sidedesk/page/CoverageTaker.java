package dev.sidedesk.page;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.Records;
import dev.sidedesk.base.SourceText;
import dev.sidedesk.page.code.CompiledScript;
import dev.sidedesk.page.code.Coverage;
import dev.sidedesk.page.code.Original;
import dev.sidedesk.page.code.PageScripts;
import dev.sidedesk.page.code.ScriptSource;
import dev.sidedesk.page.code.StyleRules;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.terminal.probe.RanLines;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/**
 * Takes what has run in one tab's page and in its servers into the project's {@link Coverage},
 * after each step.
 */
final class CoverageTaker {
  private static final double SERVER_SECONDS = 2;

  /** For each selector, whether it styles something now; null where the engine cannot read it. */
  private record Matches(List<JsonNode> matches) {}

  private final PageTab tab;
  private final ProjectPages project;
  private final ReentrantLock taking = new ReentrantLock();
  private final AtomicInteger asked = new AtomicInteger();

  CoverageTaker(PageTab tab, ProjectPages project) {
    this.tab = tab;
    this.project = project;
  }

  /** It does not wait, so that a reply never does. */
  void takeSoon(Runnable afterwards) {
    Coverage.Step step = lastStep();
    if (asked.incrementAndGet() > 4) {
      asked.decrementAndGet();
      afterwards.run();
      return;
    }
    Thread.startVirtualThread(() -> {
      try {
        take(step);
      } finally {
        asked.decrementAndGet();
        afterwards.run();
      }
    });
  }

  /** Lets the last step's counts be taken before the next step adds to them. */
  void awaitTaken(Deadline deadline) {
    deadline.atMost(SERVER_SECONDS).poll(1, () -> asked.get() == 0);
  }

  void takeNow() {
    take(lastStep());
  }

  private Coverage.Step lastStep() {
    return tab.owner()
        .steps()
        .lastIn(tab.id())
        .map(step -> new Coverage.Step(tab.id(), step.words(), step.time().toEpochMilli()))
        .orElseGet(
            () -> new Coverage.Step("", "Loaded " + tab.detail(), System.currentTimeMillis()));
  }

  private void take(Coverage.Step step) {
    if (!(tab.host().live().orElse(null) instanceof Frames frames)
        || !tab.host().scripts().isMeasuring()) return;
    taking.lock();
    try {
      List<Path> changed = project.tree().uncommitted(tab.host().scripts().newest());
      if (changed.isEmpty()) return;
      try {
        fromScripts(tab.host().scripts(), changed, step);
        fromStyles(frames, changed, step);
      } finally {
        project.takeFromServers(step, SERVER_SECONDS);
      }
    } catch (Failure gone) {
      // The page is being left or closed. What it ran since the last count is not known to have
      // run.
    } finally {
      taking.unlock();
    }
  }

  private void fromScripts(PageScripts scripts, List<Path> changed, Coverage.Step step) {
    Map<String, List<Path>> byName =
        changed.stream().collect(Collectors.groupingBy(file -> String.valueOf(file.getFileName())));
    Function<String, Stream<Path>> filesAt =
        tail ->
            byName.getOrDefault(tail.substring(tail.lastIndexOf('/') + 1), List.of()).stream()
                .filter(file -> Original.fits(tail, file));
    for (RanLines lines :
        scripts.takeLines(source -> source.tails().flatMap(filesAt).findAny().isPresent()))
      filesAt.apply(lines.path()).forEach(file -> project.coverage().add(file, lines, step));
    for (CompiledScript script : scripts.all()) {
      ScriptSource source = scripts.sourceOf(script);
      String tail = Original.tailOf(script.url());
      if (!source.isMeasured()
          || source.originals().stream()
              .allMatch(original -> SourceText.isLoose(original.version())))
        source.tails().flatMap(filesAt).forEach(project.coverage()::cannotMeasure);
      source.originals().stream()
          .flatMap(original -> filesAt.apply(original.tail()))
          .distinct()
          .filter(
              file -> script.time() > file.toFile().lastModified() && hasOtherText(source, file))
          .forEach(project.coverage()::cannotMeasure);
      if (source.originals().isEmpty()
          && script.line() == 0
          && script.column() == 0
          && tail.matches("[^@]*\\.m?js")
          && script.mapLink().isEmpty()
          && HttpUrl.parse(script.url()) instanceof HttpUrl url
          && Loopback.isHost(url.host())
          && !Network.isProject(url)
          && (project.tree().filesAt(tail).isEmpty()
              || tail.matches(".*\\b(dist|build|bundle)\\b.*"))) project.coverage().sawOpaqueCode();
    }
  }

  /** A bundler may keep a component's old text in the map of its new code. */
  private static boolean hasOtherText(ScriptSource source, Path file) {
    String text = SourceText.read(file).orElse("");
    return source.originals().stream()
        .noneMatch(original ->
            Original.fits(original.tail(), file)
                && SourceText.isVersionOf(original.version(), text));
  }

  private void fromStyles(Frames frames, List<Path> changed, Coverage.Step step) {
    for (Path file : changed) {
      if (!StyleRules.mayBeIn(file) || !(SourceText.read(file).orElse(null) instanceof String text))
        continue;
      String version = SourceText.version(text);
      Coverage.Lines known = project.coverage().linesOf(file, text.lines().toList());
      List<StyleRules.Rule> open =
          StyleRules.in(file, text).stream()
              .filter(rule -> !known.ran().keySet().containsAll(rule.lines()))
              .toList();
      // An older document may still have the sheet's older text.
      if (open.isEmpty() || !tab.hasLoadedSince(file.toFile().lastModified())) continue;
      List<JsonNode> matches =
          frames
              .inTop(
                  "matchRules",
                  Json.object()
                      .put("modules", file.toString().contains(".module."))
                      .set("rules", Json.array(open, Records::write)),
                  Matches.class)
              .matches();
      Function<Predicate<JsonNode>, List<Integer>> linesOf =
          wanted ->
              IntStream.range(0, open.size())
                  .filter(i -> wanted.test(matches.get(i)))
                  .boxed()
                  .flatMap(i -> open.get(i).lines().stream())
                  .toList();
      project
          .coverage()
          .add(
              file,
              new RanLines(
                  file.toString(),
                  version,
                  linesOf.apply(JsonNode::isBoolean),
                  linesOf.apply(JsonNode::asBoolean),
                  List.of()),
              step);
    }
  }
}
