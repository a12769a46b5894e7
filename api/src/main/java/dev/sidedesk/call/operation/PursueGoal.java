package dev.sidedesk.call.operation;

import dev.sidedesk.base.Text;
import java.util.List;
import java.util.Map;

/**
 * Hands the tab to a small model. It runs after a step's actions and before its waits, so that a
 * wait can verify the model's claim.
 */
public record PursueGoal(
    @Doc(
            value =
                "Hands routine steps to a small model, in words that say when it is done. It pays or deletes only if the words ask for that.",
            brief = "Routine steps for a small model; say when it is done",
            on = {Kind.BROWSER, Kind.TERMINAL})
        String goal,
    @Doc(
            value = "The only texts that a goal may type, by name. The model sees the names alone.",
            brief = "Texts that goal may type, by name",
            option = true,
            secret = true)
        Map<String, String> values)
    implements PageOperation, TerminalOperation {
  @Override
  public String describe() {
    return "reach the goal " + Text.quote(goal, 60);
  }

  @Override
  public void validate(Step step) {
    Step.require(
        !goal.isBlank() && goal.length() <= 2000, "\"goal\" takes from 1 to 2,000 characters.");
  }

  @Override
  public List<String> resultFields() {
    return List.of("goal");
  }

  @Override
  public double defaultTimeout() {
    return StepSettings.LONG_SECONDS;
  }
}
