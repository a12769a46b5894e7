package dev.sidedesk.record.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.base.Json;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class StepLogTest {
  private final StepLog log =
      new StepLog(
          text -> text.replace("s3cret", "(secret)"),
          text -> text.replace("s3cret", "(secret)"),
          _ -> {});
  private final DurableTarget name =
      new DurableTarget("textbox", "Name", "#name", "", Json.object());

  @Test
  void anEffectBelongsToTheLastStepOfItsOwnTab() {
    log.begin("w1");
    log.observe("w1", new Effect.Requested("POST", "/save?s3cret", 500, "", false));
    log.add(
        new StepRecord(
            Instant.EPOCH,
            "w1",
            StepRecord.Actor.AGENT,
            Json.object().put("click", "e1"),
            "Clicked Save",
            name,
            null,
            null,
            List.of()));
    log.observe("w2", new Effect.Threw("elsewhere", ""));
    log.end("w1");
    log.addPersons("w1", Json.object().put("click", "Home"), null, () -> "clicked Home");
    log.observe("w1", new Effect.Navigated("/"));
    assertThat(log.all())
        .extracting(StepRecord::effects)
        .containsExactly(
            List.of(new Effect.Requested("POST", "/save?(secret)", 500, "", false)),
            List.of(new Effect.Navigated("/")));
  }

  @Test
  void typingOnInOneFieldIsOneStepAndIsToldUntilAReplyArrives() {
    for (String text : List.of("A", "Ad", "Ada"))
      log.addPersons("w1", Json.object().put("type", text), name, () -> "typed " + text);
    StepLog.UntoldSteps untold = log.takeUntold();
    assertThat(untold.steps()).extracting(StepRecord::words).containsExactly("typed Ada");
    assertThat(log.hasUntold()).isFalse();
    untold.putBack().run();
    assertThat(log.hasUntold()).isTrue();
  }
}
