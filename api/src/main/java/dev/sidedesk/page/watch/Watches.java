package dev.sidedesk.page.watch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Records;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.operation.Watch;
import dev.sidedesk.page.code.PageLogpoints;
import dev.sidedesk.page.code.PageScripts;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.security.permission.Ceiling;
import dev.sidedesk.security.permission.Sandbox;
import dev.sidedesk.tab.StepContext;
import dev.sidedesk.tab.TabOwner;
import dev.sidedesk.terminal.probe.Logpoint;
import dev.sidedesk.terminal.probe.ServerProbes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * One tab's logpoints, in its page and in its project's probed servers, and the values that they
 * have given.
 */
public final class Watches {
  private static final double SERVER_SECONDS = 2;
  private static final int MOST_CHARACTERS = 300;
  private static final int MOST_WAITING = 400;

  private record Value(Logpoint.Hit hit, boolean onServer) {}

  private record Count(int id, int hits) {}

  private record Counts(List<Count> counts) {}

  private final TabOwner owner;
  private final ServerProbes probes;
  private final Sandbox sandbox;
  private final BlockingQueue<Value> values = new LinkedBlockingQueue<>(MOST_WAITING);
  private final Set<String> told = new HashSet<>();
  private volatile List<WatchedLine> lines = List.of();

  public Watches(TabOwner owner, ServerProbes probes, Sandbox sandbox) {
    this.owner = owner;
    this.probes = probes;
    this.sandbox = sandbox;
  }

  public ArrayNode saved() {
    return Json.array(
        lines,
        line ->
            Json.object()
                .put("at", line.point().path() + ":" + line.point().line())
                .put("log", line.point().log()));
  }

  /** Takes up those of the last desk. It throws if one can no longer be watched. */
  public void restore(JsonNode saved) {
    if (saved instanceof ArrayNode list)
      lines =
          new Watch(list)
              .points().stream()
                  .map(point ->
                      new WatchedLine(
                          Path.of(point.file()), point.line(), point.log(), owner.root()))
                  .toList();
  }

  public void heard(JsonNode hit) {
    var _ = values.offer(new Value(Records.read(hit, Logpoint.Hit.class, "a watch"), false));
  }

  /** Replaces the watches, and says where each is. If one is wrong, the earlier ones stay. */
  public void set(Watch wanted, PageScripts page, StepContext step) {
    List<WatchedLine> next =
        wanted.points().stream()
            .map(point ->
                new WatchedLine(
                    find(point.file(), step.caller()), point.line(), point.log(), owner.root()))
            .toList();
    for (WatchedLine line : next)
      if (!line.isPython()
          && page.logpoints().syntaxErrorOf(line.point().log()) instanceof String error
          && !error.isEmpty())
        throw new Failure(
            ErrorCode.SCRIPT_ERROR,
            "The watch at " + line.at() + " is no expression: " + Text.line(error, 200));
    List<WatchedLine> earlier = lines;
    lines = next;
    values.clear();
    told.clear();
    apply(page);
    List<Logpoint.State> states = probes.syncWatches(SERVER_SECONDS);
    try {
      next.forEach(line ->
          step.did(
              "Watching " + line.at() + where(line, page.logpoints(), states) + ".",
              "Watched " + line.at()));
    } catch (Failure unwatchable) {
      lines = earlier;
      keepUp(page);
      throw unwatchable;
    }
    if (next.isEmpty()) step.did("No line is watched.", "Stopped watching lines");
    owner.save();
  }

  private Path find(String given, Caller caller) {
    Path file =
        Ceiling.real(
            Files.exists(caller.resolve(given))
                ? caller.resolve(given)
                : caller.root().resolve(given));
    sandbox.checkReadable(file);
    return file;
  }

  private String where(WatchedLine line, PageLogpoints page, List<Logpoint.State> states) {
    List<Logpoint.State> own =
        states.stream().filter(state -> state.id() == line.point().id()).toList();
    boolean onServer = own.stream().anyMatch(Logpoint.State::armed);
    if (page.isArmed(line.point()))
      return onServer ? " in the page and the server" : " in the page";
    if (onServer) return " in the server";
    if (line.isPython() && !mayWatchServers())
      throw Ceiling.denied(
          "A watch in a server could start any program, and the permissions file lists the programs that may run.");
    String problem =
        own.stream()
            .map(Logpoint.State::problem)
            .filter(each -> !each.isEmpty())
            .findFirst()
            .orElse(
                page.hasFileOf(line.point()) && probes.isEmpty()
                    ? "the page has no code for that line"
                    : line.isPython() && probes.isEmpty()
                        ? "no probed server runs. Start it with up"
                        : "");
    // A dev server may yet evaluate the half of a file that the page does not get.
    if (!problem.isEmpty())
      throw new Failure(
          problem.startsWith("SyntaxError") ? ErrorCode.SCRIPT_ERROR : ErrorCode.NOT_LOADED,
          line.at() + " cannot be watched: " + problem + ".");
    return page.hasFileOf(line.point())
        ? ", for which the page has no code. A server may yet load it"
        : " once it is loaded, which it is not yet"
            + (probes.isEmpty() ? ". A server is watched only if up started it" : "");
  }

  private boolean mayWatchServers() {
    return sandbox.ceiling().programs() == null;
  }

  /** Before a step: follows the lines through edits, and gives a new engine the watches. */
  public void keepUp(PageScripts page) {
    if (lines.isEmpty()) return;
    List<Logpoint> before = points();
    lines.forEach(WatchedLine::follow);
    apply(page);
    if (!points().equals(before)) probes.syncWatches(SERVER_SECONDS);
  }

  private List<Logpoint> points() {
    return lines.stream().filter(line -> !line.isGone()).map(WatchedLine::point).toList();
  }

  private void apply(PageScripts page) {
    List<Logpoint> points = points();
    if (mayWatchServers())
      probes.watch(
          this,
          points,
          hit -> {
            var _ = values.offer(new Value(hit, true));
          });
    page.logpoints()
        .set(points.stream().filter(point -> !point.path().toString().endsWith(".py")).toList());
  }

  /** Lifts the watches from the servers, as the tab has closed. */
  public void close() {
    if (lines.isEmpty()) return;
    probes.watch(this, List.of(), _ -> {});
    Thread.startVirtualThread(() -> probes.syncWatches(SERVER_SECONDS));
  }

  /** Puts the values since the last reply into this one, in the order in which they were logged. */
  public void report(Frames frames, Reply reply) {
    if (lines.isEmpty()) return;
    Map<Integer, Integer> hits = new HashMap<>();
    probes
        .syncWatches(SERVER_SECONDS)
        .forEach(state -> hits.merge(state.id(), state.hits(), Integer::sum));
    frames
        .inAll("takeHits", Json.object(), Counts.class)
        .forEach(frame ->
            frame
                .value()
                .counts()
                .forEach(count -> hits.merge(count.id(), count.hits(), Integer::sum)));
    List<Value> taken = new ArrayList<>();
    values.drainTo(taken);
    taken.sort(Comparator.comparingDouble(value -> value.hit().time()));
    ArrayNode listed = reply.fields().putArray("watched");
    Map<Integer, Integer> shown = new HashMap<>();
    for (Value each : taken)
      lines.stream()
          .filter(line -> line.point().id() == each.hit().id())
          .findFirst()
          .ifPresent(line -> {
            shown.merge(line.point().id(), 1, Integer::sum);
            JsonNode value = bounded(line.point().log(), each.hit().value());
            ObjectNode json =
                listed
                    .addObject()
                    .put("at", line.at())
                    .put("log", line.point().log())
                    .put("side", each.onServer() ? "server" : "page")
                    .set("value", value);
            if (each.hit().threw()) json.put("threw", true);
            reply.add(
                Reply.Section.WATCHED,
                line.at()
                    + (each.onServer() ? " (server) " : " ")
                    + Text.line(line.point().log(), 60)
                    + (each.hit().threw()
                        ? " threw " + value.asText()
                        : " = " + Json.write(value)));
          });
    for (WatchedLine line : lines) {
      int count = hits.getOrDefault(line.point().id(), 0);
      if (count > shown.getOrDefault(line.point().id(), 0) && count > Logpoint.MOST_LISTED)
        reply.add(
            Reply.Section.WATCHED,
            line.at()
                + " was reached "
                + (count > Logpoint.MOST_HITS ? "over " + Logpoint.MOST_HITS : count)
                + " times; these are the first");
      if (line.isGone() && told.add(line.at()))
        reply.add(
            Reply.Section.WATCHED,
            line.at() + " is no longer watched, since an edit removed that line");
    }
  }

  /**
   * A value with its credentials masked, also where only the expression's name shows one, and cut
   * to a line.
   */
  private JsonNode bounded(String log, JsonNode value) {
    String name = log.replaceFirst("(?s)\\W*$", "").replaceFirst("(?s).*[^\\w-]", "");
    JsonNode masked =
        owner
            .fileFilter()
            .json(Json.object().set(name, value))
            .valueStream()
            .findFirst()
            .orElse(value);
    String text = masked.isTextual() ? masked.textValue() : Json.write(masked);
    return text.length() > MOST_CHARACTERS
        ? TextNode.valueOf(Text.cut(text, MOST_CHARACTERS))
        : masked;
  }
}
