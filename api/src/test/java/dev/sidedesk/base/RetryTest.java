package dev.sidedesk.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RetryTest {
  private final AtomicInteger attempts = new AtomicInteger();

  private String failingTwice(Deadline deadline, Failure failure) {
    return Retry.until(
        deadline,
        () -> {
          if (attempts.incrementAndGet() <= 2) throw failure;
          return "done";
        });
  }

  @Test
  void aTransientFailureIsTriedAgain() {
    assertThat(failingTwice(Deadline.never(), new Failure(ErrorCode.COVERED, "Covered.")))
        .isEqualTo("done");
    assertThat(attempts).hasValue(3);
  }

  @Test
  void nothingIsRepeatedAfterInputOrForALastingReasonOrPastTheDeadline() {
    Failure covered = new Failure(ErrorCode.COVERED, "Covered.");
    Map.of(
            covered.afterInput().within("Step 2"),
            Deadline.never(),
            Failure.malformed("Wrong."),
            Deadline.never(),
            covered,
            Deadline.in(0))
        .forEach((failure, deadline) -> {
          attempts.set(0);
          assertThatThrownBy(() -> failingTwice(deadline, failure)).isSameAs(failure);
          assertThat(attempts).hasValue(1);
        });
  }
}
