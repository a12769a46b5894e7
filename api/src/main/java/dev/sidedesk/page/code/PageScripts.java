package dev.sidedesk.page.code;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.page.engine.DevTools;
import dev.sidedesk.page.net.Traffic;
import dev.sidedesk.terminal.probe.RanLines;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The app's own scripts in one engine's present document. The debugger starts when they are first
 * asked for.
 */
public final class PageScripts {
  private static final Pattern LIBRARY =
      Pattern.compile(
          "node_modules|/@vite/|/@react-refresh|/\\.vite/|/vite/deps/|^(chrome|extensions|about:(?!//))");
  private static final int MOST_SCRIPTS = 10_000;

  /** JavaScriptCore is asked about each script by itself. */
  private static final int MOST_POLLED = 200;

  private final DevTools tools;
  private final Traffic traffic;
  private final SequencedMap<String, CompiledScript> scripts = new LinkedHashMap<>();
  private final Map<CompiledScript, ScriptSource> sources = new ConcurrentHashMap<>();
  private final AtomicBoolean started = new AtomicBoolean();
  private final AtomicBoolean measuring = new AtomicBoolean();
  private final ReentrantLock taking = new ReentrantLock();
  private final PageLogpoints logpoints;
  private volatile boolean listening;
  private volatile long newest;
  private volatile Consumer<Runnable> leaving = Runnable::run;

  /** The measured scripts of the last document, of which JavaScriptCore still knows what ran. */
  private final List<ScriptSource> left = new CopyOnWriteArrayList<>();

  /** {@code entry} names the constant through which the injected scripts are reached. */
  public PageScripts(DevTools tools, Traffic traffic, String entry) {
    logpoints = new PageLogpoints(this, tools, entry);
    this.tools = tools;
    this.traffic = traffic;
    tools.listen(this::event);
  }

  private void event(String method, JsonNode params) {
    switch (method) {
      case "Debugger.scriptParsed" -> parsed(params).ifPresent(logpoints::parsed);
      // V8 forgets what a document ran as that goes, so the injected scripts pause just before.
      case "Debugger.paused" -> {
        if (params.at("/callFrames/0/functionName").asText().equals("beforeLeaving"))
          leaving.accept(logpoints::paused);
        else logpoints.paused();
      }
      case "Debugger.globalObjectCleared", "Runtime.executionContextsCleared" -> clear();
      default -> {}
    }
  }

  private synchronized void clear() {
    logpoints.cleared();
    if (left.size() < MOST_POLLED)
      left.addAll(sources.values().stream().filter(ScriptSource::isMeasured).toList());
    scripts.clear();
    sources.clear();
  }

  private synchronized Optional<CompiledScript> parsed(JsonNode params) {
    String id = params.path("scriptId").asText();
    String url = params.path("sourceURL").asText(params.path("url").asText());
    String link = params.path("sourceMapURL").asText();
    if ((url.isEmpty() && link.isEmpty()) || LIBRARY.matcher(url).find()) return Optional.empty();
    scripts.putIfAbsent(
        id,
        new CompiledScript(
            id,
            url,
            link,
            params.path("startLine").asInt(),
            params.path("startColumn").asInt(),
            listening ? System.currentTimeMillis() : 0));
    newest = System.currentTimeMillis();
    if (scripts.size() > MOST_SCRIPTS) sources.remove(scripts.pollFirstEntry().getValue());
    return Optional.ofNullable(scripts.get(id));
  }

  /** The scripts, the newest first. */
  public List<CompiledScript> all() {
    if (!started.getAndSet(true)) {
      try {
        tools.ask("Debugger.enable", Json.object());
        listening = true;
      } finally {
        started.set(listening);
      }
    }
    synchronized (this) {
      return scripts.values().stream()
          .sorted(Comparator.comparingLong((CompiledScript script) -> -Long.parseLong(script.id())))
          .toList();
    }
  }

  public ScriptSource sourceOf(CompiledScript script) {
    return sources.computeIfAbsent(script, _ -> new ScriptSource(script, tools, traffic));
  }

  public PageLogpoints logpoints() {
    return logpoints;
  }

  public DevTools tools() {
    return tools;
  }

  /** Has the engine count what runs of the code that it compiles from now on. It does not wait. */
  public void measure() {
    if (measuring.getAndSet(true)) return;
    if (!tools.isV8()) {
      tools.tell("Runtime.enableControlFlowProfiler", Json.object());
      return;
    }
    tools.tell("Profiler.enable", Json.object());
    startCounting();
  }

  private void startCounting() {
    // Counting calls would turn the optimizing compiler off.
    tools.tell(
        "Profiler.startPreciseCoverage",
        Json.object().put("callCount", false).put("detailed", true));
  }

  /**
   * V8's profiler does not know a loop that was optimized before it started, and gives its time to
   * the caller. Starting to count anew drops such code, and any counts that were not taken.
   */
  public void dropOptimizedCode() {
    if (tools.isV8() && measuring.get()) startCounting();
  }

  public boolean isV8() {
    return tools.isV8();
  }

  public boolean isMeasuring() {
    return measuring.get();
  }

  /**
   * Brings the lines of some scripts up to date with what has run, and of those that were wanted
   * before.
   */
  public void takeCoverage(Predicate<ScriptSource> wanted) {
    if (!measuring.get()) return;
    List<CompiledScript> known = all();
    taking.lock();
    try {
      if (tools.isV8()) takeFromV8(source -> source.isMeasured() || wanted.test(source));
      else
        Stream.concat(
                left.stream(),
                known.stream()
                    .map(this::sourceOf)
                    .filter(source -> source.isMeasured() || wanted.test(source)))
            .limit(MOST_POLLED)
            .forEach(this::takeFromJavaScriptCore);
    } finally {
      taking.unlock();
    }
  }

  private void takeFromV8(Predicate<ScriptSource> wanted) {
    JsonNode taken = tools.ask("Profiler.takePreciseCoverage", Json.object()).path("result");
    Map<String, CompiledScript> byId =
        all().stream().collect(Collectors.toMap(CompiledScript::id, script -> script));
    for (JsonNode each : taken) {
      if (!(byId.get(each.path("scriptId").asText()) instanceof CompiledScript script)
          || !wanted.test(sourceOf(script))) continue;
      // Of a script that was compiled before measuring began, V8 knows only which functions were
      // called.
      if (!sourceOf(script).isMeasured() && !each.at("/functions/0/isBlockCoverage").asBoolean())
        continue;
      List<List<ScriptLines.Range>> functions =
          each.path("functions")
              .valueStream()
              .map(function ->
                  function
                      .path("ranges")
                      .valueStream()
                      .map(range ->
                          new ScriptLines.Range(
                              range.path("startOffset").asInt(),
                              range.path("endOffset").asInt(),
                              range.path("count").asInt() > 0))
                      .toList())
              .toList();
      sourceOf(script)
          .lines()
          .add(
              functions.stream().map(List::getFirst).toList(),
              functions.stream().flatMap(ranges -> ranges.stream().skip(1)).toList());
    }
  }

  private void takeFromJavaScriptCore(ScriptSource source) {
    List<ScriptLines.Range> blocks =
        tools
            .ask("Runtime.getBasicBlocks", Json.object().put("sourceID", source.script().id()))
            .path("basicBlocks")
            .valueStream()
            .map(block ->
                new ScriptLines.Range(
                    block.path("startOffset").asInt(),
                    block.path("endOffset").asInt() + 1,
                    block.path("hasExecuted").asBoolean()))
            .toList();
    if (!blocks.isEmpty()) source.lines().add(List.of(), blocks);
  }

  /** The lines that have run since this was last asked. */
  public List<RanLines> takeLines(Predicate<ScriptSource> wanted) {
    takeCoverage(wanted);
    List<ScriptSource> earlier = List.copyOf(left);
    left.removeAll(earlier);
    return Stream.concat(
            earlier.stream(), sources.values().stream().filter(ScriptSource::isMeasured))
        .flatMap(source -> source.lines().takeNew().stream())
        .toList();
  }

  /** When the newest script came, in the system's milliseconds. */
  public long newest() {
    return newest;
  }

  /**
   * Sets what runs as the page is about to be left, which waits until that has run what it is
   * given.
   */
  public void beforeLeaving(Consumer<Runnable> work) {
    leaving = work;
  }
}
