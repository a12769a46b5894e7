package dev.sidedesk.page.watch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.page.report.Stacks;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * V8's samples by the app's own functions. A library's time counts for the function that called it.
 */
final class CpuProfile {
  /**
   * {@code name} has its place, and {@code caller} is the app's function that most of its time came
   * under, or empty.
   */
  record Hotspot(String name, String caller, double millis) {}

  private final Map<Integer, JsonNode> frames = new HashMap<>();
  private final Map<Integer, Integer> parents = new HashMap<>();
  private final Map<JsonNode, Optional<String>> names = new HashMap<>();
  private final Map<String, Map<String, Double>> byCaller = new HashMap<>();
  private final Stacks stacks;
  private double millis;
  private double inLibraries;

  CpuProfile(JsonNode profile, Stacks stacks) {
    this.stacks = stacks;
    for (JsonNode node : profile.path("nodes")) {
      frames.put(node.path("id").asInt(), node.path("callFrame"));
      node.path("children").forEach(child -> parents.put(child.asInt(), node.path("id").asInt()));
    }
    Map<Integer, Double> spent = new HashMap<>();
    for (int i = 0; i + 1 < profile.path("samples").size(); i++)
      spent.merge(
          profile.path("samples").get(i).asInt(),
          profile.path("timeDeltas").path(i + 1).asDouble() / 1000,
          Double::sum);
    // The slowest first, since only so many scripts' maps are fetched.
    spent.entrySet().stream()
        .sorted(Map.Entry.<Integer, Double>comparingByValue().reversed())
        .forEach(node -> add(node.getKey(), node.getValue()));
  }

  private void add(int node, double time) {
    // The engine's own work and Sidedesk's scripts have no address.
    List<JsonNode> stack =
        Stream.iterate(node, Objects::nonNull, parents::get)
            .map(id -> frames.getOrDefault(id, Json.object()))
            .filter(frame -> !frame.path("url").asText().isEmpty())
            .toList();
    if (stack.isEmpty()) return;
    millis += time;
    List<String> own =
        stack.stream()
            .flatMap(frame -> names.computeIfAbsent(frame, this::nameOf).stream())
            .distinct()
            .limit(2)
            .toList();
    if (own.isEmpty()) inLibraries += time;
    else
      byCaller
          .computeIfAbsent(own.getFirst(), _ -> new HashMap<>())
          .merge(own.size() > 1 ? own.getLast() : "", time, Double::sum);
  }

  private Optional<String> nameOf(JsonNode frame) {
    String name = frame.path("functionName").asText();
    return stacks
        .places(
            frame.path("url").asText()
                + ":"
                + (frame.path("lineNumber").asInt() + 1)
                + ":"
                + (frame.path("columnNumber").asInt() + 1),
            1)
        .stream()
        .findFirst()
        .map(place -> (name.isEmpty() ? "" : Text.line(name, 40) + " ") + place);
  }

  double millis() {
    return millis;
  }

  double inLibraries() {
    return inLibraries;
  }

  /** The slowest first. */
  List<Hotspot> functions() {
    return byCaller.entrySet().stream()
        .map(each ->
            new Hotspot(
                each.getKey(),
                Collections.max(each.getValue().entrySet(), Map.Entry.comparingByValue()).getKey(),
                each.getValue().values().stream().mapToDouble(Double::doubleValue).sum()))
        .sorted(Comparator.comparingDouble(Hotspot::millis).reversed())
        .toList();
  }
}
