package dev.sidedesk.record.history;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.security.secret.FileFilter;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An owner's latest steps, in memory and redacted. An effect belongs to the last step begun in its
 * tab.
 */
public final class StepLog {
  /** How many steps are kept for each open tab, and for all closed tabs together. */
  public static final int KEPT = 400;

  private static final int EFFECTS_KEPT = 30;

  /** How long after a step's end an effect still counts as that step's. */
  private static final long LINGER_NANOS = 3_000_000_000L;

  /**
   * How long a failure still counts as the effect of the person's step. It may come much later and
   * be commented on.
   */
  private static final long FAILURE_LINGER_NANOS = 30_000_000_000L;

  private static final class Effects {
    boolean persons;
    final List<Effect> list = new ArrayList<>();
    @Nullable Long ended;

    /** The agent's last step that has these effects. */
    @Nullable StepRecord step;

    boolean isOpen(boolean forFailure) {
      return ended == null
          || System.nanoTime() - ended
              < (forFailure && persons ? FAILURE_LINGER_NANOS : LINGER_NANOS);
    }
  }

  private static final class LoggedStep {
    final StepRecord step;
    final Supplier<String> words;
    final Effects effects;
    boolean untold;

    LoggedStep(StepRecord step, Supplier<String> words, Effects effects) {
      this.step = step;
      this.words = words;
      this.effects = effects;
      untold = step.actor() == StepRecord.Actor.PERSON;
    }
  }

  /**
   * The person's steps taken for a reply, and the action that returns them if it is not delivered.
   */
  public record UntoldSteps(List<StepRecord> steps, Runnable putBack) {}

  private final UnaryOperator<String> secrets;
  private final UnaryOperator<String> secretsAndPasswords;
  private final FileFilter files;
  private final Set<String> closed = new HashSet<>();
  private final Set<String> incomplete = new HashSet<>();
  private final Consumer<StepRecord> onAgentStep;
  private final Deque<LoggedStep> entries = new ArrayDeque<>();
  private final Map<String, Effects> current = new HashMap<>();
  private String lastView = "";
  private volatile Consumer<Activity.Row> onOutcome = _ -> {};

  /**
   * Descriptions are masked with {@code secrets} alone, since a password such as "admin" is often a
   * label too.
   */
  public StepLog(
      UnaryOperator<String> secrets,
      UnaryOperator<String> secretsAndPasswords,
      FileFilter files,
      Consumer<StepRecord> onAgentStep) {
    this.secrets = secrets;
    this.files = files;
    this.secretsAndPasswords = secretsAndPasswords;
    this.onAgentStep = onAgentStep;
  }

  /** Starts to collect the effects of an agent's step in a tab. {@link #end} must follow. */
  public synchronized void begin(String tab) {
    current.values().removeIf(effects -> !effects.isOpen(true));
    current.put(tab, new Effects());
  }

  public synchronized void end(String tab) {
    if (current.get(tab) instanceof Effects effects && effects.ended == null)
      effects.ended = System.nanoTime();
  }

  public synchronized void observe(String tab, Effect effect) {
    if (current.get(tab) instanceof Effects effects && effects.isOpen(effect.isFailure()))
      addTo(effects, effect);
  }

  /** Adds an effect to the tab's last step, however long ago that ended. */
  public synchronized void observeLate(String tab, Effect effect) {
    entries.reversed().stream()
        .filter(entry ->
            entry.step.tab().equals(tab)
                && !entry.step.fields().isEmpty()
                && entry.effects.list.stream().anyMatch(Effect.Began.class::isInstance))
        .findFirst()
        .ifPresent(entry -> addTo(entry.effects, effect));
  }

  private void addTo(Effects effects, Effect effect) {
    // Of a step with several parts, the first view shows how it began, and the last how it ended.
    if (effect instanceof Effect.Seen seen) {
      Predicate<Effect> alike =
          each -> each instanceof Effect.Seen other && other.moment() == seen.moment();
      if (seen.moment() == Effect.Moment.BEFORE && effects.list.stream().anyMatch(alike)) return;
      effects.list.removeIf(alike);
      // A step mostly begins on the view that the last one left, so one text serves both.
      if (!lastView.equals(seen.view().marked())) lastView = seen.view().marked();
      effects.list.add(
          new Effect.Seen(
              seen.moment(), new View(redact(seen.view().address()), lastView), seen.time()));
      return;
    }
    if (effects.list.stream()
            .filter(each ->
                each.getClass() == effect.getClass() && each.isFailure() == effect.isFailure())
            .count()
        < EFFECTS_KEPT)
      effects.list.add(effect.map(text -> Text.line(redact(Text.cut(text, 2000)), 300)));
    if (effect.isFailure() && effects.step != null) tellOutcome(effects.step, effects);
  }

  /** Adds an agent's step, which gets the effects observed since {@link #begin}. */
  public void add(StepRecord raw) {
    StepRecord step = redacted(raw);
    synchronized (this) {
      Effects effects =
          current.get(step.tab()) instanceof Effects open && open.ended == null
              ? open
              : new Effects();
      append(new LoggedStep(step, step::words, effects));
      // A step can fail after it has been recorded as done, and is then one row.
      if (step.problem() instanceof String problem
          && effects.step instanceof StepRecord done
          && done.fields().equals(step.fields())) noteFault(done, problem);
      else {
        effects.step = step;
        tellOutcome(step, effects);
      }
    }
    onAgentStep.accept(step);
  }

  /**
   * Has {@code listener} told how each of an agent's steps went, and again when a failure follows
   * it. It must not wait.
   */
  public void watchOutcomes(Consumer<Activity.Row> listener) {
    onOutcome = listener;
  }

  private void tellOutcome(StepRecord step, Effects effects) {
    String why =
        step.problem() instanceof String problem
            ? problem
            : effects.list.stream()
                .filter(Effect::isFailure)
                .findFirst()
                .map(StepLog::describe)
                .orElse("");
    onOutcome.accept(new Activity.Row(step.time(), step.tab(), step.words(), !why.isEmpty(), why));
  }

  private static String describe(Effect failure) {
    if (!(failure instanceof Effect.Requested request))
      return failure instanceof Effect.Threw threw ? "Error in the page: " + threw.message() : "";
    return request.method()
        + " "
        + Text.cut(
            request.address().replaceFirst("^\\w+://[^/]*", "").replaceFirst("[?#].*", ""), 60)
        + (request.status() == 0 ? " got no answer" : " got " + request.status())
        + (request.mocked() ? " (mocked)" : "");
  }

  /**
   * Notes that a step which was added had a bad result. {@code why} is empty where its words say
   * so.
   */
  public void noteFault(StepRecord step, String why) {
    onOutcome.accept(
        new Activity.Row(
            step.time(), step.tab(), secrets.apply(step.words()), true, secrets.apply(why)));
  }

  /**
   * Adds a step of the person's. Its words are asked for when it is read, since a terminal's line
   * shows only after its echo. Typing on in one field replaces the step that typed there.
   */
  public synchronized void addPersons(
      String tab, ObjectNode fields, @Nullable DurableTarget target, Supplier<String> words) {
    StepRecord step =
        redacted(
            new StepRecord(
                Instant.now(),
                tab,
                StepRecord.Actor.PERSON,
                fields,
                "",
                target,
                null,
                null,
                List.of()));
    if (entries.peekLast() instanceof LoggedStep last && continuesTyping(last.step, step))
      entries.removeLast();
    begin(tab);
    end(tab);
    requireNonNull(current.get(tab)).persons = true;
    append(
        new LoggedStep(step, () -> secrets.apply(words.get()), requireNonNull(current.get(tab))));
  }

  private static boolean continuesTyping(StepRecord last, StepRecord next) {
    return last.actor() == next.actor()
        && last.tab().equals(next.tab())
        && last.fields().has("type")
        && next.fields().has("type")
        && Objects.equals(last.target(), next.target());
  }

  private void append(LoggedStep entry) {
    // The person's typing is whole only when another step follows.
    if (entries.peekLast() instanceof LoggedStep last) rememberCredential(last.step);
    if (entry.step.actor() == StepRecord.Actor.AGENT) rememberCredential(entry.step);
    entries.add(entry);
    trim(entry.step.tab()::equals);
  }

  private void rememberCredential(StepRecord step) {
    step.credentialsLabel()
        .ifPresent(label -> files.remember(step.fields().get("type").asText(), label));
  }

  /** Drops the oldest steps of some tabs, down to {@link #KEPT}. */
  private void trim(Predicate<String> tabs) {
    List<LoggedStep> some =
        new ArrayList<>(entries.stream().filter(each -> tabs.test(each.step.tab())).toList());
    while (some.size() > KEPT) {
      // An agent's many steps must not push out one of the person's that it has not heard of.
      LoggedStep oldest =
          some.stream()
              .limit(KEPT / 2)
              .filter(each -> !each.untold)
              .findFirst()
              .orElse(some.getFirst());
      some.remove(oldest);
      entries.remove(oldest);
      if (!closed.contains(oldest.step.tab())) incomplete.add(oldest.step.tab());
    }
  }

  /** Lets a tab's steps give way to those of tabs that close later. */
  public synchronized void tabClosed(String tab) {
    closed.add(tab);
    trim(closed::contains);
    closed.retainAll(entries.stream().map(each -> each.step.tab()).collect(Collectors.toSet()));
    incomplete.remove(tab);
  }

  /** Whether a tab's first steps are no longer on record. */
  public synchronized boolean hasDropped(String tab) {
    return incomplete.contains(tab);
  }

  private StepRecord redacted(StepRecord step) {
    return new StepRecord(
        step.time(),
        step.tab(),
        step.actor(),
        Json.mapValues(step.fields(), text -> secretsAndPasswords.apply(Text.cut(text, 2000))),
        secrets.apply(step.words()),
        step.target() instanceof DurableTarget target ? target.map(secrets) : null,
        step.where(),
        step.problem() instanceof String problem ? secrets.apply(problem) : null,
        List.of());
  }

  private static StepRecord read(LoggedStep entry) {
    StepRecord step = entry.step;
    return new StepRecord(
        step.time(),
        step.tab(),
        step.actor(),
        step.fields(),
        entry.words.get(),
        step.target(),
        step.where(),
        step.problem(),
        List.copyOf(entry.effects.list));
  }

  /** The steps, oldest first. */
  public synchronized List<StepRecord> all() {
    return entries.stream().map(StepLog::read).toList();
  }

  /** The last step in a tab. */
  public synchronized Optional<StepRecord> lastIn(String tab) {
    return entries.reversed().stream()
        .filter(entry -> entry.step.tab().equals(tab))
        .findFirst()
        .map(StepLog::read);
  }

  public synchronized boolean hasUntold() {
    return entries.stream().anyMatch(entry -> entry.untold);
  }

  public synchronized UntoldSteps takeUntold() {
    List<LoggedStep> taken = entries.stream().filter(entry -> entry.untold).toList();
    setUntold(taken, false);
    return new UntoldSteps(
        taken.stream().map(StepLog::read).toList(), () -> setUntold(taken, true));
  }

  private synchronized void setUntold(List<LoggedStep> some, boolean untold) {
    some.forEach(entry -> entry.untold = untold);
  }

  /** The text without secrets, or passwords that were typed in the owner's tabs. */
  public String redact(String text) {
    return secretsAndPasswords.apply(text);
  }

  public String redactSecrets(String text) {
    return secrets.apply(text);
  }
}
