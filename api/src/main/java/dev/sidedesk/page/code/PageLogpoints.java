package dev.sidedesk.page.code;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.SourceText;
import dev.sidedesk.page.engine.DevTools;
import dev.sidedesk.page.report.SourceMap;
import dev.sidedesk.terminal.probe.Logpoint;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps logpoints set in a page's scripts, as breakpoints whose condition logs and is false. */
public final class PageLogpoints {
  /** A line's first function with code on that line, in which the names to log may exist. */
  private static final Pattern INNER_FUNCTION =
      Pattern.compile("(=>|function\\b[^{]*\\{)\\s*[({]?\\s*(?=[^\\s({])");

  /** A breakpoint, with the lines of the file by which it was placed. */
  private record Breakpoint(String id, Logpoint point, CompiledScript script, List<String> lines) {

    /** Whether it holds for an address, at which a file is served that has changed since. */
    boolean isOutdated() {
      return script.mapLink().isEmpty()
          && !lines.equals(SourceText.read(point.path()).orElse("").lines().toList());
    }
  }

  private final PageScripts scripts;
  private final DevTools tools;
  private final String entry;
  private final List<Breakpoint> breakpoints = new CopyOnWriteArrayList<>();
  private final Set<CompiledScript> done = ConcurrentHashMap.newKeySet();
  private final Set<Integer> loaded = ConcurrentHashMap.newKeySet();
  private final Queue<CompiledScript> arrived = new ConcurrentLinkedQueue<>();
  private final ReentrantLock arming = new ReentrantLock();
  private volatile List<Logpoint> points = List.of();
  private volatile boolean flooded;
  private String pause = "";

  PageLogpoints(PageScripts scripts, DevTools tools, String entry) {
    this.scripts = scripts;
    this.tools = tools;
    this.entry = entry;
  }

  /** Why an expression cannot be compiled, or empty. */
  public String syntaxErrorOf(String expression) {
    String source = "() => (" + expression + "\n)";
    return tools.isV8()
        ? tools
            .ask(
                "Runtime.compileScript",
                Json.object()
                    .put("expression", source)
                    .put("sourceURL", "")
                    .put("persistScript", false))
            .at("/exceptionDetails/exception/description")
            .asText()
        : tools.ask("Runtime.parse", Json.object().put("source", source)).path("message").asText();
  }

  /** Sets these in place of the earlier ones, in the present scripts and in later ones. */
  public void set(List<Logpoint> wanted) {
    if (wanted.equals(points) && !flooded) return;
    List<CompiledScript> present = scripts.all();
    arming.lock();
    try {
      remove(_ -> true);
      done.clear();
      loaded.clear();
      flooded = false;
      points = wanted;
      if (!tools.isV8())
        tools.ask("Debugger.setBreakpointsActive", Json.object().put("active", !wanted.isEmpty()));
      // V8 waits before each new script that has a map, so that its first lines are watched too.
      else if (pause.isEmpty())
        pause =
            tools
                .ask(
                    "Debugger.setInstrumentationBreakpoint",
                    Json.object().put("instrumentation", "beforeScriptWithSourceMapExecution"))
                .path("breakpointId")
                .asText();
      if (wanted.isEmpty() && !pause.isEmpty()) {
        tools.ask("Debugger.removeBreakpoint", Json.object().put("breakpointId", pause));
        pause = "";
      }
      if (!wanted.isEmpty()) present.reversed().forEach(this::arm);
    } finally {
      arming.unlock();
    }
  }

  private void remove(Predicate<Breakpoint> unwanted) {
    for (Breakpoint each : List.copyOf(breakpoints))
      if (unwanted.test(each) && breakpoints.remove(each))
        tools.tell("Debugger.removeBreakpoint", Json.object().put("breakpointId", each.id()));
  }

  /** Leaves a hot line alone until the next {@link #set}. It does not wait. */
  public void flooded(int logpoint) {
    flooded = true;
    remove(each -> each.point().id() == logpoint);
  }

  void cleared() {
    List<CompiledScript> edited =
        breakpoints.stream()
            .filter(Breakpoint::isOutdated)
            .map(Breakpoint::script)
            .distinct()
            .toList();
    remove(each -> !each.script().mapLink().isEmpty() || edited.contains(each.script()));
    done.clear();
    arrived.clear();
    // V8 does not wait before such a script, so its breakpoints are set while it is on its way.
    if (tools.isV8()) edited.forEach(script -> Thread.startVirtualThread(() -> arm(script)));
  }

  /**
   * On the engine's thread. JavaScriptCore runs the script as soon as this returns, and answers on
   * this thread.
   */
  void parsed(CompiledScript script) {
    if (points.isEmpty()) return;
    if (tools.isV8() && !script.mapLink().isEmpty()) arrived.add(script);
    else if (!tools.isV8() && (script.mapLink().isEmpty() || script.mapLink().startsWith("data:")))
      arm(script);
    else Thread.startVirtualThread(() -> arm(script));
  }

  /** On the engine's thread. */
  void paused() {
    if (arrived.isEmpty()) {
      tools.tell("Debugger.resume", Json.object());
      return;
    }
    Thread.startVirtualThread(() -> {
      arming.lock();
      try {
        while (arrived.poll() instanceof CompiledScript script) arm(script);
      } finally {
        arming.unlock();
        tools.tell("Debugger.resume", Json.object());
      }
    });
  }

  private void arm(CompiledScript script) {
    if (!done.add(script)) return;
    try {
      Predicate<Breakpoint> same =
          each -> each.script().url().equals(script.url()) && each.script().line() == script.line();
      // A file that is served as it is has its breakpoints already. JavaScriptCore's others are of
      // the address's last code.
      if (script.mapLink().isEmpty() && breakpoints.stream().anyMatch(same)) return;
      if (!tools.isV8()) remove(same);
      for (Logpoint point : points) arm(script, point);
    } catch (Failure gone) {
      // Its document is being left, or the tab has closed.
      done.remove(script);
    }
  }

  private void arm(CompiledScript script, Logpoint point) {
    ScriptSource source = scripts.sourceOf(script);
    Optional<Original> original =
        source.originals().stream()
            .filter(each -> Original.fits(each.tail(), point.path()))
            .findFirst();
    String tail = Original.tailOf(script.url());
    if (original.isEmpty()
        && !(script.mapLink().isEmpty()
            && Original.fits(
                tail.isEmpty() || tail.endsWith("/") ? tail + "index.html" : tail, point.path())))
      return;
    loaded.add(point.id());
    List<String> lines =
        original
            .flatMap(each -> SourceMap.contentOf(source.map().map(), each.source()))
            .or(() -> SourceText.read(point.path()))
            .orElse("")
            .lines()
            .toList();
    int line = point.lineIn(lines);
    Matcher inner = INNER_FUNCTION.matcher(line <= lines.size() ? lines.get(line - 1) : "");
    boolean nested = inner.find();
    List<SourceMap.Mapping> onLine =
        original.stream()
            .flatMap(each ->
                SourceMap.mappings(source.map().map()).stream()
                    .filter(mapping ->
                        mapping.place().line() == line
                            && mapping.place().file().equals(each.source())))
            .toList();
    Set<String> taken = new HashSet<>();
    for (int column : nested ? List.of(inner.end(), 0) : List.of(0)) {
      Optional<SourceMap.Mapping> mapped =
          onLine.stream()
              .filter(each -> each.originalColumn() >= column)
              .min(Comparator.comparingInt(SourceMap.Mapping::originalColumn));
      if (original.isPresent() ? mapped.isEmpty() : line <= script.line()) continue;
      int row = mapped.map(each -> script.line() + each.line()).orElse(line - 1);
      int at =
          mapped
              .map(SourceMap.Mapping::column)
              .orElse(row == script.line() ? Math.max(column, script.column()) : column);
      String condition =
          "(%s.watch(%d, () => (%s\n), %b), false)"
              .formatted(entry, point.id(), point.log(), nested && column == 0);
      place(script, row, at, condition)
          .ifPresent(set -> {
            Breakpoint made =
                new Breakpoint(set.path("breakpointId").asText(), point, script, lines);
            breakpoints.add(made);
            // An engine moves a breakpoint to the next place where it can stop. One for a script
            // that has yet to run has no place so far.
            JsonNode actual =
                set.has("actualLocation") ? set.get("actualLocation") : set.at("/locations/0");
            int landed = actual.path("lineNumber").asInt(row);
            boolean near =
                landed == row
                    || onLine.stream().anyMatch(each -> script.line() + each.line() == landed);
            if ((!near && original.isPresent())
                || (actual.isObject() && !taken.add(actual.toString()))) remove(made::equals);
          });
    }
  }

  /** Empty where the engine finds no place to stop. */
  private Optional<JsonNode> place(CompiledScript script, int line, int column, String condition) {
    ObjectNode location = Json.object().put("lineNumber", line).put("columnNumber", column);
    try {
      if (!tools.isV8()) location.putObject("options").put("condition", condition);
      else if (script.mapLink().isEmpty()) location.put("condition", condition);
      else
        return Optional.of(
            tools.ask(
                "Debugger.setBreakpoint",
                Json.object()
                    .put("condition", condition)
                    .set("location", location.put("scriptId", script.id()))));
      // V8 moves a breakpoint for an exact address to where it finds the earlier code again.
      return Optional.of(
          tools.ask(
              "Debugger.setBreakpointByUrl",
              tools.isV8()
                  ? location.put("urlRegex", "^" + script.url().replaceAll("\\W", "\\\\$0") + "$")
                  : location.put("url", script.url())));
    } catch (Failure refused) {
      if (refused.is(ErrorCode.ENGINE_ERROR)) return Optional.empty();
      throw refused;
    }
  }

  /** Whether the page has code of a logpoint's file. */
  public boolean hasFileOf(Logpoint point) {
    return loaded.contains(point.id());
  }

  public boolean isArmed(Logpoint point) {
    return flooded || breakpoints.stream().anyMatch(each -> each.point().id() == point.id());
  }
}
