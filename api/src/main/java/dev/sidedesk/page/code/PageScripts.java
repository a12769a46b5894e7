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
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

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
      case "Debugger.paused" -> logpoints.paused();
      case "Debugger.globalObjectCleared", "Runtime.executionContextsCleared" -> clear();
      default -> {}
    }
  }

  private synchronized void clear() {
    logpoints.cleared();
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
    // Counting calls would turn the optimizing compiler off.
    tools.tell(
        "Profiler.startPreciseCoverage",
        Json.object().put("callCount", false).put("detailed", true));
  }

  public boolean isV8() {
    return tools.isV8();
  }

  public boolean isMeasuring() {
    return measuring.get();
  }

  /** Brings each script's lines up to date with what has run. */
  public void takeCoverage() {
    if (!measuring.get()) return;
    List<CompiledScript> known = all();
    taking.lock();
    try {
      if (tools.isV8()) takeFromV8();
      else known.stream().limit(MOST_POLLED).forEach(this::takeFromJavaScriptCore);
    } finally {
      taking.unlock();
    }
  }

  private void takeFromV8() {
    JsonNode taken = tools.ask("Profiler.takePreciseCoverage", Json.object()).path("result");
    Map<String, CompiledScript> byId =
        all().stream().collect(Collectors.toMap(CompiledScript::id, script -> script));
    for (JsonNode each : taken) {
      if (!(byId.get(each.path("scriptId").asText()) instanceof CompiledScript script)) continue;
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

  private void takeFromJavaScriptCore(CompiledScript script) {
    List<ScriptLines.Range> blocks =
        tools
            .ask("Runtime.getBasicBlocks", Json.object().put("sourceID", script.id()))
            .path("basicBlocks")
            .valueStream()
            .map(block ->
                new ScriptLines.Range(
                    block.path("startOffset").asInt(),
                    block.path("endOffset").asInt() + 1,
                    block.path("hasExecuted").asBoolean()))
            .toList();
    if (!blocks.isEmpty()) sourceOf(script).lines().add(List.of(), blocks);
  }

  /** The lines that have run since this was last asked. */
  public List<RanLines> takeLines() {
    takeCoverage();
    return sources.values().stream()
        .filter(ScriptSource::isMeasured)
        .flatMap(source -> source.lines().takeNew().stream())
        .toList();
  }
}
