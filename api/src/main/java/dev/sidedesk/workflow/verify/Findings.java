package dev.sidedesk.workflow.verify;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on what was found, and what to do next.
 *
 * @param notLive why the edits are not live, if they are not
 * @param allRan whether all changed code that is measured has run
 * @param failures what failed in steps that may have run changed lines, and was not seen to work
 *     since
 * @param checked whether any page or flow was
 * @param complete whether no page was left out
 * @param measured whether all changed code is
 */
record Findings(
    @Nullable Failure notLive,
    List<Verification.PageChange> pages,
    List<Verification.FlowResult> flows,
    boolean allRan,
    List<String> failures,
    boolean checked,
    boolean complete,
    boolean measured) {
  String verdict() {
    return toFix().isPresent() ? "failed" : toCheck().isPresent() ? "incomplete" : "passed";
  }

  String next() {
    return toFix()
        .or(this::toCheck)
        .orElse(
            (measured ? "The work is done" : "The work is done as far as it could be checked")
                + (pages.stream().anyMatch(Verification.PageChange::changed)
                    ? ", if the changes below are the ones that you meant."
                    : "."));
  }

  private Optional<String> toFix() {
    if (notLive != null && notLive.is(ErrorCode.BUILD_FAILED))
      return Optional.of(Verification.FIX_THE_BUILD + "\n" + notLive.getMessage());
    List<String> broken =
        Stream.concat(
                pages.stream().filter(Verification.PageChange::isBroken).map(VerifyReport::nameOf),
                flows.stream()
                    .filter(flow -> flow.state().equals("failed"))
                    .map(flow -> "the flow " + flow.name()))
            .toList();
    return broken.isEmpty()
        ? Optional.empty()
        : Optional.of("Fix " + VerifyReport.some(broken, 4) + ", and verify again.");
  }

  private Optional<String> toCheck() {
    if (notLive != null)
      return Optional.of("Get the edits live, and verify again. " + notLive.getMessage());
    if (!checked)
      return Optional.of("Nothing was checked. Call up or give \"pages\", and verify again.");
    if (flows.stream().anyMatch(flow -> flow.state().equals("unrun")))
      return Optional.of("A flow could not be replayed. Do what is said below, and verify again.");
    if (!failures.isEmpty())
      return Optional.of(
          "A step that may have run changed code failed. Fix it and do the step again, or save it in a flow if the failure is meant.\n"
              + String.join("\n", failures.subList(0, Math.min(3, failures.size()))));
    if (!allRan)
      return Optional.of(
          "Do in a page what runs the lines below, or delete them, and verify again.");
    if (pages.stream().anyMatch(page -> !page.doubts().isEmpty()))
      return Optional.of(
          "Fix the errors below. If they are older than this work, \"baseline\": true accepts them.");
    return complete
        ? Optional.empty()
        : Optional.of("Some pages were left out. Do what is said below, and verify again.");
  }
}
