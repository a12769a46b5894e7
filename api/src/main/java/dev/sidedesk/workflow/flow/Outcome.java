package dev.sidedesk.workflow.flow;

import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import java.util.List;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * How one replay went.
 *
 * @param done its steps so far in words, the start first, each with its picture if those were asked
 *     for
 * @param checks how many expectations held
 * @param failedStep from 1; 0 for the start, or with no failure
 * @param failure null where it passed
 * @param tab the tab that stays open, or empty
 */
record Outcome(
    String name,
    int steps,
    List<Outcome.Step> done,
    int checks,
    int failedStep,
    @Nullable Failure failure,
    String tab,
    double seconds) {
  record Step(String words, Expectation expect, @Nullable ByteString picture) {}

  static Outcome unusable(String name, Failure why) {
    return new Outcome(name, 0, List.of(), 0, 0, why, "", 0);
  }

  String summary() {
    if (failure != null) return name + ": " + failure.getMessage();
    return name
        + (checks == 0
            ? " ran "
                + Text.count(steps, "step")
                + ", but has no expectations, so nothing was checked."
            : " passed: " + Text.count(steps, "step") + ", " + Text.count(checks, "check") + ".");
  }
}
