package dev.sidedesk.workflow.flow;

import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import java.util.List;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * How one replay went.
 *
 * @param origin where it started; empty for a project's file, or where it did not start
 * @param done its steps so far in words, the start first, each with its picture if those were asked
 *     for
 * @param visited the addresses on which its steps ended, in order
 * @param checks how many expectations held
 * @param unproven the expectations that held before their steps, in words
 * @param failedStep from 1; 0 for the start, or with no failure
 * @param failure null where it passed
 * @param tab the tab that stays open, or empty
 */
record Outcome(
    String name,
    String origin,
    int steps,
    List<Outcome.Step> done,
    List<String> visited,
    int checks,
    List<String> unproven,
    int failedStep,
    @Nullable Failure failure,
    String tab,
    double seconds) {
  record Step(String words, Expectation expect, @Nullable ByteString picture) {}

  static Outcome unusable(String name, Failure why) {
    return new Outcome(name, "", 0, List.of(), List.of(), 0, List.of(), 0, why, "", 0);
  }

  /** This replay as one whose result was found after its last step. */
  Outcome judged(int held, @Nullable Failure why) {
    return new Outcome(
        name,
        origin,
        steps,
        done,
        visited,
        held,
        unproven,
        why == null ? 0 : steps,
        why,
        tab,
        seconds);
  }

  /** Whether it ran to its end and checked nothing, which is no pass. */
  boolean isSkipped() {
    return failure == null && checks == 0;
  }

  String status() {
    return failure != null ? "failed" : isSkipped() ? "skipped" : "passed";
  }

  /** The words that name its origin. */
  String place() {
    return origin.isEmpty() ? "" : " on " + origin;
  }

  String summary() {
    if (failure != null)
      return name
          + ": "
          + failure.getMessage()
          + (origin.isEmpty() ? "" : "\nIt ran" + place() + ".");
    return name
        + (isSkipped()
            ? " ran "
                + Text.count(steps, "step")
                + place()
                + ", but has no expectations"
                + (unproven.isEmpty() ? "" : " of a change")
                + ", so nothing was checked."
            : " passed: "
                + Text.count(steps, "step")
                + ", "
                + Text.count(checks, "check")
                + (origin.isEmpty() ? "" : ",")
                + place()
                + ".")
        + (unproven.isEmpty()
            ? ""
            : Flows.NO_CHECK + Text.line(String.join("; ", unproven), 300) + ".");
  }
}
