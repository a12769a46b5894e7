package dev.sidedesk.page.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Reply;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.handler.PageContext;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.script.FrameAnswer;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.security.permission.Sandbox;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.SequencedSet;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code check} operation: gathers faults at one size after another, and reports each once. */
public final class Checking {
  private static final int MOST_OF_A_KIND = 8;
  private static final int MOST_OF_A_RULE = 3;

  /** {@code rule} is axe-core's, and {@code element} says what the ref is. */
  private record Finding(
      String kind,
      String ref,
      String element,
      String text,
      @Nullable String rule,
      @Nullable Declaration blame) {}

  /** What a job has come to. {@code gaps} are sentences on what it left out. */
  private record Findings(boolean pending, List<Finding> findings, List<String> gaps) {}

  private record Fault(Finding finding, String blame, Size size) {}

  private final PageContext context;
  private final Frames frames;
  private final Styles styles;
  private final int sizeCount;
  private final List<Size> sizes = new ArrayList<>();
  private final List<Fault> faults = new ArrayList<>();
  private final SequencedSet<String> gaps = new LinkedHashSet<>();

  public Checking(PageContext context, Sandbox sandbox, int sizeCount) {
    this.sizeCount = sizeCount;
    this.context = context;
    frames = context.frames();
    styles = new Styles(context, sandbox);
  }

  /** Checks the page at its present size. */
  public void checkNow() {
    Size size = frames.engine().size();
    // Each of the sizes that are left gets its share of the time.
    Deadline all = context.step().deadline();
    Deadline share =
        all.inner(Math.max(0.1, all.remaining() / 1e9 / Math.max(1, sizeCount - sizes.size())));
    sizes.add(size);
    List<String> failed =
        context.page().traffic().dev().loads().stream()
            .filter(load -> load.status() >= 400 || !load.problem().isEmpty())
            .map(Exchange::url)
            .toList();
    for (PageEngine.Frame frame : frames.engine().frames()) {
      boolean top = frame.parent().isEmpty();
      if (!top && isHidden(frame)) continue;
      try {
        styles.prepare(frame.id());
        run(
            "layoutFaults",
            "layout",
            frame.id(),
            Json.object().set("failed", Json.array(failed)),
            share);
      } catch (Failure unreadable) {
        if (top || !unreadable.is(ErrorCode.STALE_REF)) throw unreadable;
        gaps.add("A frame could not be read, and was not checked.");
      }
    }
    frames.loadOnce(frames.top(), "audit");
    run("audit", "accessibility", frames.top(), Json.object(), share);
  }

  /**
   * Runs one of the scripts' jobs slice by slice, so that neither the page nor the desk is held for
   * long, and takes what it has at the deadline.
   */
  private void run(
      String job, String subject, String frame, ObjectNode arguments, Deadline deadline) {
    Size size = sizes.getLast();
    Findings found = slice(job, frame, arguments, "start");
    while (found.pending() && !deadline.passed()) {
      deadline.sleep(1);
      found = slice(job, frame, arguments, "continue");
    }
    if (found.pending()) {
      found = slice(job, frame, arguments, "stop");
      gaps.add(
          "Time ran out with only part of the "
              + subject
              + " checked at "
              + size
              + ". A longer \"timeout\" checks more.");
    }
    gaps.addAll(found.gaps());
    add(found, frame, size);
  }

  private Findings slice(String job, String frame, ObjectNode arguments, String phase) {
    return frames
        .ask(frame, job, arguments.put("phase", phase), Findings.class)
        .ifKnown()
        .orElseThrow(() -> frames.unreadable(frame));
  }

  private void add(Findings found, String frame, Size size) {
    found
        .findings()
        .forEach(finding ->
            faults.add(
                new Fault(
                    finding,
                    finding.blame() instanceof Declaration blame
                        ? styles.describe(blame, frame)
                        : "",
                    size)));
  }

  public void report() {
    Reply reply = context.step().reply();
    ArrayNode list = reply.fields().putArray("faults");
    faults.stream()
        .limit(100)
        .forEach(fault ->
            list.addObject()
                .put("kind", fault.finding().kind())
                .put("ref", fault.finding().ref())
                .put("size", fault.size().toString())
                .put("text", words(fault)));
    Collection<List<Fault>> distinct =
        faults.stream()
            .collect(
                Collectors.groupingBy(
                    fault ->
                        List.of(
                            fault.finding().kind(),
                            fault.finding().ref(),
                            "" + fault.finding().rule()),
                    LinkedHashMap::new,
                    Collectors.toList()))
            .values();
    String count = distinct.isEmpty() ? "No faults" : Text.count(distinct.size(), "fault");
    if (!gaps.isEmpty()) count += " in what was checked";
    context
        .step()
        .did(
            count + " at " + listed(sizes.stream()) + ".",
            "Checked the page: " + count.toLowerCase(Locale.ROOT));
    if (!distinct.isEmpty()) context.step().noteFault();
    gaps.forEach(reply::say);
    reply.fields().put("complete", gaps.isEmpty());
    StringJoiner text = new StringJoiner("\n");
    distinct.stream()
        .sorted(Comparator.comparing(same -> same.getFirst().finding().rule() != null))
        .collect(
            Collectors.groupingBy(
                same -> same.getFirst().finding().kind() + same.getFirst().finding().rule(),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .forEach(group -> addLines(group, text));
    reply.block(text.toString());
  }

  private void addLines(List<List<Fault>> group, StringJoiner text) {
    Finding first = group.getFirst().getFirst().finding();
    int most = first.rule() == null ? MOST_OF_A_KIND : MOST_OF_A_RULE;
    if (first.rule() != null) {
      text.add(
          "accessibility: "
              + first.text()
              + " ("
              + first.rule()
              + "): "
              + group.stream()
                  .limit(most)
                  .map(same -> same.getFirst().finding().element() + at(same))
                  .collect(Collectors.joining("; "))
              + (group.size() > most ? "; and " + (group.size() - most) + " more" : ""));
      return;
    }
    group.stream()
        .limit(most)
        .forEach(same -> text.add(first.kind() + at(same) + ": " + words(same.getFirst())));
    if (group.size() > most) text.add(first.kind() + ": " + (group.size() - most) + " more");
  }

  private String at(List<Fault> same) {
    return same.stream().map(Fault::size).distinct().count() == sizes.size()
        ? ""
        : " at " + listed(same.stream().map(Fault::size).distinct());
  }

  private static String listed(Stream<Size> some) {
    return some.map(Size::toString).collect(Collectors.joining(", "));
  }

  private String words(Fault fault) {
    Finding finding = fault.finding();
    return context
        .page()
        .network()
        .shown(
            finding.element()
                + (finding.rule() == null ? " " : ": ")
                + finding.text()
                + (fault.blame().isEmpty() ? "" : " ← " + fault.blame()));
  }

  /**
   * Whether a frame's parent says that it is hidden. One that cannot be read says no such thing.
   */
  private boolean isHidden(PageEngine.Frame frame) {
    FrameAnswer<JsonNode> seen =
        frames.ask(
            frame.parent(), "peekFrame", Json.object().put("frame", frame.id()), JsonNode.class);
    return seen.isReadable()
        && seen.ifKnown().filter(peek -> peek.path("visible").asBoolean()).isEmpty();
  }
}
