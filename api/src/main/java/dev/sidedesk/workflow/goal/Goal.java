package dev.sidedesk.workflow.goal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Operation;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Tab;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Works one tab towards a goal. The model only chooses among moves; what is typed, and what is off
 * limits, is decided here.
 */
public final class Goal {
  private static final int MOST_STEPS = 60;

  /** Fits the model's 32,000 tokens even where a token is two bytes. */
  private static final int MOST_BYTES = 56_000;

  /** What the goal needs of the desk. */
  public interface Runner {

    /** Carries out a step as any call's, accepting the dialogs that pass, and gives its failure. */
    Optional<Failure> perform(List<Operation> step, Predicate<String> acceptsDialog);

    /** Tells subscribers of a step. */
    void announce(int number, String words);

    String redact(String text);
  }

  private final String goal;
  private final Map<String, String> values;
  private final Tab tab;
  private final Runner runner;
  private final Call call;
  private final Decider decider;
  private final Set<Risk> allowed;
  private final List<String> steps = new CopyOnWriteArrayList<>();
  private final Set<String> withheld = new CopyOnWriteArraySet<>();
  private final List<String> consequences = new CopyOnWriteArrayList<>();
  private final Set<String> tried = new HashSet<>();
  private int decisions;
  private int budget = MOST_BYTES;

  public Goal(String goal, Map<String, String> values, Tab tab, Runner runner, Call call) {
    this.goal = goal;
    this.values = values;
    this.tab = tab;
    this.runner = runner;
    this.call = call;
    decider = new Decider(call.caller().env());
    allowed = Risk.askedFor(goal);
  }

  /**
   * Returns once the goal is met, and throws why it stopped otherwise. Either way the reply gets
   * the steps and the cost.
   */
  public void pursue(Deadline deadline) {
    long started = System.nanoTime();
    boolean met = false;
    try {
      work(deadline);
      met = true;
      tab.did(call, "The model judges the goal met.", "Goal met: " + Text.line(goal, 80));
    } finally {
      for (int i = 0; i < steps.size(); i++) call.reply().say((i + 1) + ". " + steps.get(i));
      if (!withheld.isEmpty())
        call.reply()
            .say(
                "Withheld, as the goal does not ask for it or its one payment is used: "
                    + String.join("; ", withheld.stream().limit(8).toList())
                    + (withheld.size() > 8 ? "; …" : ""));
      consequences.forEach(call.reply()::say);
      double seconds = (System.nanoTime() - started) / 1e9;
      String cost =
          decider.cost().isPresent()
              ? String.format(Locale.ROOT, "$%.4f", decider.cost().getAsDouble())
              : "cost not reported";
      call.reply()
          .closeWith(
              String.format(
                  Locale.ROOT,
                  "Model: %s, %s, %.1f s",
                  Text.count(decisions, "decision"),
                  cost,
                  seconds));
      ObjectNode summary =
          call.reply()
              .fields()
              .putObject("goal")
              .put("met", met)
              .put("decisions", decisions)
              .put("seconds", seconds)
              .set("steps", Json.array(steps));
      decider.cost().ifPresent(dollars -> summary.put("cost", dollars));
    }
  }

  private void work(Deadline deadline) {
    Scene scene = Scene.of(tab, values, call.caller());
    for (int idle = 0; idle < 3; ) {
      if (deadline.passed() || steps.size() >= MOST_STEPS)
        throw new Failure(
            ErrorCode.TIMEOUT,
            "The goal was not met within "
                + (deadline.passed() ? deadline : Text.count(MOST_STEPS, "step"))
                + ". Give a smaller goal, or go on by hand.");
      String state = Text.digest(scene.place() + scene.content());
      Scene shown = scene;
      Decider.Decision decision = call.whileWaiting(() -> decide(shown, state, deadline));
      if (decision.met() >= (decision.move().equals("done") ? 0.5 : 0.9)) return;
      if (decision.move().equals("stuck"))
        throw new Failure(
            ErrorCode.GOAL_STUCK,
            "The goal is not met, and the model sees no way on. Go on by hand, or give it the \"values\" that it lacks.");
      // A move is offered once for each state of the page, so no question is ever asked twice.
      tried.add(state + decision.move());
      // The page may have changed while the model thought, so the move is judged again as it is
      // now.
      Scene now = Scene.of(tab, values, call.caller());
      Set<String> seen =
          all(scene).map(move -> move.id() + move.words()).collect(Collectors.toSet());
      all(now)
          .filter(move ->
              move.id().equals(decision.move())
                  && seen.contains(move.id() + move.words())
                  && allowed.containsAll(move.risks()))
          .findFirst()
          .ifPresent(this::make);
      scene = Scene.of(tab, values, call.caller());
      idle = state.equals(Text.digest(scene.place() + scene.content())) ? idle + 1 : 0;
    }
    throw new Failure(
        ErrorCode.GOAL_STUCK,
        "The goal is not met, and three moves running had no effect. Go on by hand.");
  }

  private static Stream<Move> all(Scene scene) {
    return Stream.concat(scene.moves().stream(), scene.general().stream());
  }

  private Decider.Decision decide(Scene scene, String state, Deadline deadline) {
    scene.moves().stream()
        .filter(move -> !allowed.containsAll(move.risks()))
        .forEach(move -> withheld.add(move.words()));
    Predicate<Move> open =
        move -> allowed.containsAll(move.risks()) && !tried.contains(state + move.id());
    Set<String> words =
        Set.copyOf(List.of(goal.toLowerCase(Locale.ROOT).split("[^\\p{L}\\p{N}]+")));
    ToLongFunction<Move> shared =
        move ->
            Stream.of(move.words().toLowerCase(Locale.ROOT).split("[^\\p{L}\\p{N}]+"))
                .skip(1)
                .distinct()
                .filter(word -> word.length() > 2 && words.contains(word))
                .count();
    while (true) {
      Map<String, String> options = new LinkedHashMap<>();
      if (!tried.contains(state + "done")) options.put("done", "The goal is already met");
      options.put("stuck", "No move helps");
      scene.general().stream()
          .filter(open)
          .limit(Math.max(1, decider.mostOptions() / 4))
          .forEach(move -> options.put(move.id(), move.words()));
      // Where not all fit, those that share most words with the goal stay, in the page's order.
      int room = budget / 2;
      Set<String> fitting = new HashSet<>();
      for (Move move :
          scene.moves().stream()
              .filter(open)
              .map(move -> Map.entry(move, -shared.applyAsLong(move)))
              .sorted(Map.Entry.comparingByValue())
              .map(Map.Entry::getKey)
              .toList()) {
        room -= (move.id() + move.words()).getBytes(UTF_8).length + 12;
        if (room < 0 || options.size() + fitting.size() >= decider.mostOptions()) break;
        fitting.add(move.id());
      }
      scene.moves().stream()
          .filter(move -> fitting.contains(move.id()))
          .forEach(move -> options.put(move.id(), safe(move.words())));
      String content = safe(scene.content());
      while (content.getBytes(UTF_8).length > budget / 3)
        content = Text.cut(content, content.length() * 3 / 4);
      ObjectNode shown =
          Json.object()
              .put("place", Text.cut(safe(scene.place()), 300))
              .put("page", content)
              .set(
                  "moves_so_far",
                  Json.array(
                      steps.subList(Math.max(0, steps.size() - 10), steps.size()).stream()
                          .map(step -> Text.cut(safe(step), 160))
                          .toList()));
      try {
        Decider.Decision decision = decider.decide(safe(goal), shown, options, deadline, call);
        decisions++;
        return decision;
      } catch (Failure failure) {
        if (!failure.is(ErrorCode.TOO_LARGE) || budget < 4000) throw failure;
        budget /= 2;
      }
    }
  }

  private String safe(String text) {
    return Shapes.mask(runner.redact(Text.clean(text)));
  }

  private void make(Move move) {
    int number = steps.size() + 1;
    Set<Risk> taken = Collections.synchronizedSet(new HashSet<>(move.risks()));
    if (move.operations().isEmpty()) call.deadline().sleep(1000);
    Optional<Failure> failure =
        runner.perform(
            move.operations(),
            message -> {
              Set<Risk> risks = Risk.in(message);
              boolean fine = allowed.containsAll(risks);
              if (fine) taken.addAll(risks);
              else withheld.add("the dialog " + Text.quote(message, 80));
              return fine;
            });
    // A submit that validation blocked had its input, but sent nothing.
    boolean happened =
        failure.filter(why -> !why.inputSent() || why.is(ErrorCode.BLOCKED)).isEmpty();
    if (happened && taken.contains(Risk.SPEND)) allowed.remove(Risk.SPEND);
    if (happened && (!taken.isEmpty() || move.sends()))
      consequences.add(
          "Step "
              + number
              + " may have "
              + (taken.isEmpty()
                  ? "sent something"
                  : taken.stream().map(Risk::deed).collect(Collectors.joining(" and ")))
              + ".");
    steps.add(
        move.words()
            + failure
                .map(why -> " (failed: " + Text.line(runner.redact(why.getMessage()), 160) + ")")
                .orElse(""));
    runner.announce(number, steps.getLast());
    call.deadline().check();
  }
}
