package dev.sidedesk.workflow.flow;

import dev.sidedesk.record.history.Effect;
import dev.sidedesk.record.history.View;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The views around a flow's recorded steps, in all its tabs, from which it follows what each step
 * changed.
 */
final class Timeline {
  /**
   * What one step changed in one tab.
   *
   * @param change empty where the page was too large to record, or has closed
   * @param settled the tab's next view, which lacks what was only passing
   * @param disturbed whether the change may hold what another tab or a replay has written
   */
  record Observed(
      Optional<ViewChange> change, View settled, List<Effect.Awaited> awaited, boolean disturbed) {}

  private final List<RecordedStep> steps;
  private final Map<String, View> present;
  private final UnaryOperator<String> redaction;
  private final Map<String, ViewChange.History> histories = new HashMap<>();
  private final Set<String> restless = new HashSet<>();
  private final List<Instant> foreignWrites;

  /** When a step last had each page's data fetched, by path. */
  private final Map<String, Instant> fetched = new HashMap<>();

  private final Map<View, View> redacted = new HashMap<>();

  /**
   * @param present the view of each tab that is still open
   * @param foreignWrites when tabs that are not the flow's wrote, since its first page was loaded
   */
  Timeline(
      List<RecordedStep> steps,
      Map<String, View> present,
      List<Instant> foreignWrites,
      UnaryOperator<String> redaction) {
    this.foreignWrites = foreignWrites;
    this.steps = steps;
    this.present = present;
    this.redaction = redaction;
    for (int i = 0; i < steps.size(); i++)
      if (isAlone(i)
          && end(i).orElse(null) instanceof View end
          && next(i).orElse(null) instanceof View next
          && ViewChange.samePage(end, next))
        end.beyond(next).stream()
            .filter(line -> !line.inItem())
            .forEach(line -> restless.add(NumberChange.shapeOf(line.text())));
  }

  /**
   * Whether a line of this shape changed between two steps, as a clock, a toast or a connection's
   * state does.
   */
  boolean isRestless(String line) {
    return restless.contains(NumberChange.shapeOf(line));
  }

  /**
   * Whether no message can be left when this step is replayed: none has come or gone so far, and no
   * other write may store one in its place.
   */
  boolean beginsWithNoMessage(RecordedStep step) {
    int at = steps.indexOf(step);
    Predicate<RecordedStep> stores =
        each -> each.writes().stream().anyMatch(request -> request.status() < 400);
    List<RecordedStep> earlier = steps.subList(0, at);
    return !step.isLoad()
        && !(stores.test(step) && steps.stream().skip(at + 1L).anyMatch(stores))
        && earlier.stream()
            .allMatch(each -> each.all(Effect.Announced.class).isEmpty() && !stores.test(each))
        && Stream.concat(
                    earlier.stream().flatMap(each -> each.seen(Effect.Moment.AFTER).stream()),
                    step.seen(Effect.Moment.BEFORE).stream())
                .map(seen -> seen.view().lines().stream().filter(View.Line::prominent).toList())
                .distinct()
                .count()
            == 1;
  }

  /** What a step changed in its own tab. Steps must be asked for in order. */
  Observed of(int i) {
    RecordedStep step = steps.get(i);
    ViewChange.History history =
        histories.computeIfAbsent(step.tab(), _ -> new ViewChange.History());
    Optional<View> before =
        step.seen(Effect.Moment.BEFORE)
            .map(this::viewOf)
            .or(() -> Optional.of(history.last()).filter(_ -> step.isLoad()));
    before.ifPresent(history::add);
    Optional<View> end = end(i);
    Optional<ViewChange> change = before.flatMap(view -> end.map(now -> history.change(view, now)));
    end.ifPresent(history::add);
    View now = end.orElse(View.BLANK);
    Instant time = step.record().time();
    Instant known = fetched.getOrDefault(Varying.pathOf(now.address()), Instant.MIN);
    if (step.arrives() || !step.writes().isEmpty())
      fetched.put(Varying.pathOf(now.address()), time);
    return new Observed(
        change,
        next(i).filter(next -> isAlone(i) && ViewChange.samePage(next, now)).orElse(now),
        step.all(Effect.Awaited.class).stream()
            .filter(wait -> wait.time().isBefore(handover(i)))
            .toList(),
        change.filter(ViewChange::isComparable).isPresent()
            && foreignWrites.stream()
                .anyMatch(write -> write.isAfter(known) && write.isBefore(time)));
  }

  /**
   * For each other tab that is next to act, or that acts no more, what has come to it since its own
   * last step.
   */
  SequencedMap<String, Observed> elsewhereAfter(int i) {
    SequencedMap<String, Observed> found = new LinkedHashMap<>();
    for (int own = 0; own < i; own++) {
      RecordedStep step = steps.get(own);
      int until = nextInTab(own);
      if (until != i + 1) continue;
      Instant handover = handover(own);
      Optional<View> now =
          step.seen(Effect.Moment.AWAITED)
              .filter(seen -> seen.time().isAfter(handover))
              .map(this::viewOf);
      Optional<View> next = next(own);
      ViewChange.History history =
          histories.computeIfAbsent(step.tab(), _ -> new ViewChange.History());
      Optional<ViewChange> change =
          end(own).flatMap(end -> next.or(() -> now).map(view -> history.change(end, view)));
      found.put(
          step.tab(),
          new Observed(
              change,
              next.or(() -> now).orElse(View.BLANK),
              step.all(Effect.Awaited.class).stream()
                  .filter(wait -> wait.time().isAfter(handover))
                  .toList(),
              false));
    }
    return found;
  }

  /** The index of the next step in the same tab, or the number of steps. */
  private int nextInTab(int i) {
    return IntStream.range(i + 1, steps.size())
        .filter(j -> steps.get(j).tab().equals(steps.get(i).tab()))
        .findFirst()
        .orElse(steps.size());
  }

  /** Whether no other tab acts before this step's tab acts again, or the flow ends. */
  private boolean isAlone(int i) {
    return nextInTab(i) == i + 1;
  }

  /** When another tab began to act after a step; what comes later is that tab's doing. */
  private Instant handover(int i) {
    return isAlone(i) ? Instant.MAX : steps.get(i + 1).began().time();
  }

  /** The view that a step ended on, or that a wait after it did. */
  private Optional<View> end(int i) {
    RecordedStep step = steps.get(i);
    return step.seen(Effect.Moment.AWAITED)
        .filter(seen -> seen.time().isBefore(handover(i)))
        .or(() -> step.seen(Effect.Moment.AFTER))
        .map(this::viewOf);
  }

  private Optional<View> next(int i) {
    return nextInTab(i) == steps.size()
        ? Optional.ofNullable(present.get(steps.get(i).tab())).map(this::redact)
        : steps.get(nextInTab(i)).seen(Effect.Moment.BEFORE).map(this::viewOf);
  }

  private View viewOf(Effect.Seen seen) {
    return redact(seen.view());
  }

  private View redact(View view) {
    return redacted.computeIfAbsent(
        view, _ -> new View(view.address(), redaction.apply(view.marked())));
  }
}
