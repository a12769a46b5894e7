package dev.sidedesk.record.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.base.Json;
import dev.sidedesk.security.secret.FileFilter;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class StepLogTest {
  private final StepLog log =
      new StepLog(
          text -> text.replace("s3cret", "(secret)"),
          text -> text.replace("s3cret", "(secret)"),
          new FileFilter(text -> text),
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

  @Test
  void aTabKeepsItsStepsHoweverManyOthersTake() {
    log.add(StepRecord.note("w1", "first"));
    for (int tab = 2; tab < 60; tab++) {
      for (int i = 0; i < 20; i++) log.add(StepRecord.note("w" + tab, "replayed"));
      log.tabClosed("w" + tab);
    }
    assertThat(log.all())
        .hasSize(StepLog.KEPT + 1)
        .first()
        .extracting(StepRecord::words)
        .isEqualTo("first");
    assertThat(log.hasDropped("w1")).isFalse();
    for (int i = 0; i < StepLog.KEPT; i++) log.add(StepRecord.note("w1", "more"));
    assertThat(log.hasDropped("w1")).isTrue();
  }
}
