package dev.sidedesk.record.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.base.Json;
import dev.sidedesk.security.secret.FileFilter;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class CommentStepsTest {
  private final StepLog log =
      new StepLog(text -> text, text -> text, new FileFilter(text -> text), _ -> {});

  private void person(String field, String value, Effect... effects) {
    log.addPersons("w1", Json.object().put(field, value), null, () -> value);
    for (Effect effect : effects) log.observe("w1", effect);
  }

  private void agent(String field, String value) {
    log.add(
        new StepRecord(
            Instant.now(),
            "w1",
            StepRecord.Actor.AGENT,
            Json.object().put(field, value),
            value,
            null,
            null,
            null,
            List.of()));
  }

  private static Effect answer(int status) {
    return new Effect.Requested("GET", "/pay", status, "", false);
  }

  private List<StepRecord> steps() {
    return CommentSteps.of(log, "w1", Instant.EPOCH);
  }

  private boolean hasFailure() {
    return steps().stream().flatMap(step -> step.effects().stream()).anyMatch(Effect::isFailure);
  }

  @Test
  void anAgentsStepsAreLeftOutAndAnyReloadEndsWhatCameBefore() {
    person("click", "Pay", answer(500));
    agent("click", "Help");
    assertThat(steps()).extracting(StepRecord::words).containsExactly("Pay");
    assertThat(hasFailure()).isTrue();
    assertThat(CommentSteps.of(log, "w1", Instant.now().plusSeconds(60))).isEmpty();
    agent("go", "reload");
    assertThat(steps()).isEmpty();
    person("click", "Pay", answer(500));
    person("go", "reload");
    assertThat(steps()).extracting(StepRecord::words).containsExactly("reload");
    assertThat(hasFailure()).isFalse();
  }

  @Test
  void aFailureThatWasMendedOrLiesFarBackIsNotTheComments() {
    person("click", "Pay", answer(500));
    person("click", "Pay", answer(200));
    assertThat(hasFailure()).isFalse();
    person("click", "Pay", answer(500));
    for (int i = 0; i < CommentSteps.NAMED; i++) person("click", "Next");
    assertThat(hasFailure()).isFalse();
  }
}
