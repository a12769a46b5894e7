package dev.sidedesk.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class DeadlineTest {
  private final Failure cancelled = new Failure(ErrorCode.CANCELLED, "Cancelled.");

  @Test
  void derivedDeadlinesShareTheCancellation() {
    Deadline call = Deadline.never();
    Deadline inner = call.renewed(10).inner(5).atMost(1).guardedBy(() -> {});
    call.cancel(cancelled);
    assertThatThrownBy(() -> inner.sleep(60_000)).isSameAs(cancelled);
  }

  @Test
  void aGuardHoldsOnlyForWhatIsDerivedAfterIt() {
    Deadline call = Deadline.never();
    Deadline guarded =
        call.guardedBy(
                () -> {
                  throw cancelled;
                })
            .renewed(5);
    call.check();
    assertThatThrownBy(guarded::check).isSameAs(cancelled);
  }

  @Test
  void anInnerWaitEndsWithItsStepButGetsOneAttempt() {
    assertThat(Deadline.in(600).inner(8).seconds()).isEqualTo(8);
    assertThat(Deadline.in(600).inner(6000).seconds()).isBetween(500.0, 600.0);
    assertThat(Deadline.in(0).inner(8).seconds()).isEqualTo(2);
  }
}
