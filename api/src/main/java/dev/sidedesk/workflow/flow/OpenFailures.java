package dev.sidedesk.workflow.flow;

import dev.sidedesk.base.Text;
import dev.sidedesk.record.history.Effect;
import dev.sidedesk.record.history.StepRecord;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The exceptions and server errors that followed clicks and keys, and were not seen to be mended
 * since. An engine counts the lines after a throw as run, so their counts prove nothing.
 *
 * @param accepted the failures that the project's flows let pass
 */
public record OpenFailures(List<StepRecord> steps, Set<String> accepted) {
  /** Those of some steps, in words. */
  public List<String> of(Predicate<StepRecord> wanted) {
    return IntStream.range(0, steps.size())
        .filter(i ->
            wanted.test(steps.get(i))
                && Stream.of("click", "type", "keys", "select", "upload", "drag")
                    .anyMatch(steps.get(i).fields()::has))
        .boxed()
        .flatMap(i ->
            failuresOf(steps.get(i))
                .filter(failure ->
                    !accepted.contains(Varying.signatureOf(failure))
                        && steps.stream()
                            .skip(i + 1L)
                            .noneMatch(later -> mends(later, steps.get(i), failure)))
                .map(failure ->
                    steps.get(i).words()
                        + ": "
                        + Text.line(
                            failure instanceof Effect.Threw thrown
                                ? thrown.message()
                                : Varying.signatureOf(failure),
                            160)))
        .distinct()
        .toList();
  }

  private static Stream<Effect> failuresOf(StepRecord step) {
    String page =
        step.effectsOf(Effect.Began.class).map(Effect.Began::address).findFirst().orElse("");
    return step.effects().stream()
        .filter(effect ->
            Comparison.isSerious(effect, page)
                && !(effect instanceof Effect.Requested request && request.mocked()));
  }

  private static boolean mends(StepRecord later, StepRecord failed, Effect failure) {
    return failuresOf(later).findAny().isEmpty()
        && later.problem() == null
        && (later.words().equals(failed.words())
            || later
                .effectsOf(Effect.Requested.class)
                .anyMatch(again ->
                    again.status() > 0
                        && again.status() < 400
                        && !again.mocked()
                        && repeats(again, failed.effects(), failure)));
  }

  /** An exception often follows from a request that failed in its step. */
  private static boolean repeats(Effect.Requested again, List<Effect> effects, Effect failure) {
    return (failure instanceof Effect.Requested
            ? Stream.of(failure)
            : effects.stream().filter(Effect::isFailure))
        .anyMatch(each ->
            each instanceof Effect.Requested request
                && request.method().equals(again.method())
                && Varying.inPath(request.address()).equals(Varying.inPath(again.address())));
  }
}
