package dev.sidedesk.page.report;

import dev.sidedesk.base.Text;
import dev.sidedesk.record.history.CommentSteps;
import dev.sidedesk.record.history.Effect;
import dev.sidedesk.record.history.StepRecord;
import dev.sidedesk.tab.Tab;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What led to a comment: the person's last steps in a tab, the failures that followed, and what the
 * servers printed then.
 */
public record Cause(Tab tab, List<StepRecord> led, Stacks stacks) {
  private static final int MOST_CHARACTERS = 600;

  private static final int MOST_FAILURES = 3;

  /** Empty where the person has done nothing here lately. */
  public String text() {
    List<StepRecord> steps = led.subList(Math.max(0, led.size() - CommentSteps.NAMED), led.size());
    List<StepRecord> failed =
        steps.stream().filter(step -> step.effects().stream().anyMatch(Effect::isFailure)).toList();
    List<String> lines = new ArrayList<>();
    String done =
        redact(
            steps.stream()
                .map(StepRecord::words)
                .filter(words -> !words.isEmpty())
                .collect(Collectors.joining("; ")));
    if (!done.isEmpty())
      lines.add(
          "Steps: "
              + (done.length() > 200
                  ? "…" + done.substring(Text.boundary(done, done.length() - 200))
                  : done));
    List<String> failures =
        failed.reversed().stream()
            .flatMap(step -> step.effects().stream())
            .filter(Effect::isFailure)
            .map(this::describe)
            .distinct()
            .limit(MOST_FAILURES)
            .toList();
    failures.forEach(
        failure -> lines.add(Text.line(redact(failure), Math.min(200, 260 / failures.size()))));
    String server =
        failed.isEmpty() ? "" : redact(ServerLines.since(tab.owner(), failed.getLast().time()));
    if (!server.isEmpty()) lines.add("Server: " + server);
    return Text.cut(String.join("\n", lines), MOST_CHARACTERS);
  }

  private String redact(String text) {
    return tab.owner().steps().redact(text);
  }

  private String describe(Effect failure) {
    return switch (failure) {
      case Effect.Requested(String method, String address, int status, String why, _) ->
          method
              + " "
              + Text.cut(address.replaceFirst("^https?://[^/]*", ""), 60)
              + " → "
              + (status == 0 ? "" : status + " ")
              + why;
      case Effect.Threw(String message, String stack) ->
          stacks.places(stack, 1).stream().map(place -> place + ": ").collect(Collectors.joining())
              + message;
      default -> throw new IllegalArgumentException(failure + " is no failure");
    };
  }
}
