package dev.sidedesk.record.history;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Chooses the steps that led to a comment. */
public final class CommentSteps {
  /** How many of the last steps a comment names, and takes its failures from. */
  public static final int NAMED = 5;

  private static final Duration RECENT = Duration.ofMinutes(10);

  /** A load that begins this long after a step is not that step's. */
  private static final Duration CAUSED = Duration.ofSeconds(3);

  private CommentSteps() {}

  /**
   * The person's steps in a tab since its page was last loaded afresh: by them, by an agent or by a
   * dev server. Only the last few keep their failures, and none that a later request has mended.
   *
   * @param loaded when the present document began to load
   */
  public static List<StepRecord> of(StepLog log, String tab, Instant loaded) {
    List<StepRecord> steps = new ArrayList<>();
    for (StepRecord step : log.all()) {
      if (!step.tab().equals(tab)) continue;
      boolean persons = step.actor() == StepRecord.Actor.PERSON;
      boolean loads =
          step.fields().has("url") || step.fields().path("go").asText().equals("reload");
      if (loads || (!persons && navigated(step))) steps.clear();
      if (persons) steps.add(step);
    }
    if (steps.stream()
        .filter(step -> !step.fields().isEmpty())
        .reduce((_, later) -> later)
        .filter(last -> loaded.isAfter(last.time().plus(CAUSED)) && !navigated(last))
        .isPresent()) return List.of();
    Instant earliest = Instant.now().minus(RECENT);
    List<StepRecord> led = new ArrayList<>();
    Set<String> mended = new HashSet<>();
    for (StepRecord step : steps.reversed()) {
      boolean named = led.size() < NAMED && step.time().isAfter(earliest);
      led.addFirst(
          step.withEffects(
              step.effects().stream()
                  .filter(effect ->
                      !effect.isFailure() || (named && !mended.contains(requestOf(effect))))
                  .toList()));
      step.effects().stream()
          .filter(effect -> effect instanceof Effect.Requested && !effect.isFailure())
          .map(CommentSteps::requestOf)
          .forEach(mended::add);
    }
    return led.stream().anyMatch(step -> step.time().isAfter(earliest)) ? led : List.of();
  }

  private static boolean navigated(StepRecord step) {
    return step.effects().stream().anyMatch(Effect.Navigated.class::isInstance);
  }

  /**
   * What a request and its second try share. Calls to one address with other bodies are other
   * requests, so only reads count.
   */
  private static String requestOf(Effect effect) {
    return effect instanceof Effect.Requested request && request.method().equals("GET")
        ? request.address()
        : effect.toString();
  }
}
