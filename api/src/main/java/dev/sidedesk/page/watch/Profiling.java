package dev.sidedesk.page.watch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.page.engine.DevTools;
import dev.sidedesk.page.handler.PageContext;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.report.Stacks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@code profile} operation: measures a step from its start, and names what took its time. */
public final class Profiling {
  private static final int MOST_FUNCTIONS = 5;
  private static final int MOST_REQUESTS = 3;
  private static final double LEAST_MILLIS = 5;

  /** {@code count} instances of a component rendered again, for one cause. */
  private record Render(String component, int count, String cause) {}

  private record Measured(
      List<Render> renders,
      @Nullable Double lcp,
      String lcpElement,
      @Nullable Double cls,
      String shifted) {}

  private final DevTools tools;
  private final long started = System.currentTimeMillis();
  private final int documents;
  private final Map<String, Double> metrics;

  public Profiling(PageContext context, DevTools tools) {
    this.tools = tools;
    documents = context.page().document().count.get();
    context.frames().loadOnce(context.frames().top(), "check");
    context.frames().run(context.frames().top(), "beginProfile", Json.object());
    if (tools.isV8()) {
      tools.ask("Performance.enable", Json.object());
      tools.ask("Profiler.enable", Json.object());
      tools.ask("Profiler.setSamplingInterval", Json.object().put("interval", 500));
      tools.ask("Profiler.start", Json.object());
    }
    metrics = metrics();
  }

  private Map<String, Double> metrics() {
    return !tools.isV8()
        ? Map.of()
        : tools
            .ask("Performance.getMetrics", Json.object())
            .path("metrics")
            .valueStream()
            .collect(
                Collectors.toMap(
                    metric -> metric.path("name").asText(),
                    metric -> metric.path("value").asDouble()));
  }

  /**
   * Adds the profile to the step's reply, also where the step failed. {@code now} are the tab's
   * present tools.
   */
  public void report(PageContext context, DevTools now) {
    List<String> lines =
        new ArrayList<>(List.of("Profile of " + (System.currentTimeMillis() - started) + " ms:"));
    boolean loaded = context.page().document().count.get() != documents;
    try {
      if (!now.equals(tools))
        lines.add(
            "The tab changed its engine, so scripts and layout were not measured. Profile the step again.");
      else if (tools.isV8()) addScriptsAndLayout(lines, context, loaded);
      else lines.add("WebView cannot time functions or layout. \"engine\": \"chromium\" can.");
      addRequests(lines, context);
      context.frames().loadOnce(context.frames().top(), "check");
      addRendering(
          lines, context.frames().inTop("endProfile", Json.object(), Measured.class), loaded);
    } catch (Failure failure) {
      lines.add("The rest could not be measured: " + failure.getMessage());
    }
    String text = context.page().network().shown(String.join("\n", lines));
    context.step().reply().block(text).fields().put("profile", text);
  }

  private void addScriptsAndLayout(List<String> lines, PageContext context, boolean loaded) {
    Map<String, Double> after = metrics();
    JsonNode profile = tools.ask("Profiler.stop", Json.object()).path("profile");
    tools.ask("Performance.disable", Json.object());
    CpuProfile cpu =
        new CpuProfile(
            profile, new Stacks(context.page().traffic(), context.step().caller().root()));
    lines.add(
        "Scripts took "
            + Math.round(cpu.millis())
            + " ms"
            + (cpu.inLibraries() >= LEAST_MILLIS
                ? ", of which " + Math.round(cpu.inLibraries()) + " in libraries alone."
                : "."));
    cpu.functions().stream()
        .filter(function -> function.millis() >= LEAST_MILLIS)
        .limit(MOST_FUNCTIONS)
        .forEach(function ->
            lines.add(
                "  "
                    + Math.round(function.millis())
                    + " ms "
                    + function.name()
                    + (function.caller().isEmpty() ? "" : " < " + function.caller())));
    // A new document counts from nothing.
    ToDoubleFunction<String> spent =
        name ->
            Math.max(
                0, after.getOrDefault(name, 0.0) - (loaded ? 0 : metrics.getOrDefault(name, 0.0)));
    lines.add(
        "Layout took %.0f ms in %s, and styles %.0f ms."
            .formatted(
                1000 * spent.applyAsDouble("LayoutDuration"),
                Text.count(Math.round(spent.applyAsDouble("LayoutCount")), "run"),
                1000 * spent.applyAsDouble("RecalcStyleDuration")));
  }

  private void addRequests(List<String> lines, PageContext context) {
    List<Exchange> requests =
        context.page().traffic().log().stream()
            .filter(request -> request.time() >= started && !request.isStream())
            .sorted(Comparator.comparingLong(request -> request.time() - request.endTime()))
            .toList();
    if (requests.isEmpty()) return;
    lines.add(
        Text.count(requests.size(), "request")
            + (requests.size() > MOST_REQUESTS ? ", the slowest:" : ":"));
    requests.stream()
        .limit(MOST_REQUESTS)
        .forEach(request ->
            lines.add("  " + (request.endTime() - request.time()) + " ms " + request.line()));
  }

  private static void addRendering(List<String> lines, Measured measured, boolean loaded) {
    if (!measured.renders().isEmpty()) lines.add("React rendered again:");
    measured
        .renders()
        .forEach(render ->
            lines.add(
                "  "
                    + (render.count() > 1 ? render.count() + " × " : "")
                    + render.component()
                    + ": "
                    + render.cause()));
    if (!loaded) return;
    lines.add(
        (measured.lcp() instanceof Double lcp
                ? "LCP %.0f ms%s."
                    .formatted(
                        lcp, measured.lcpElement().isEmpty() ? "" : ", " + measured.lcpElement())
                : "LCP was not measured.")
            + (measured.cls() instanceof Double cls
                ? String.format(
                    Locale.ROOT,
                    " CLS %.2f%s.",
                    cls,
                    measured.shifted().isEmpty() ? "" : ", as " + measured.shifted() + " moved")
                : " This engine cannot measure CLS."));
  }
}
