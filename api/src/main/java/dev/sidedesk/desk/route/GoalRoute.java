package dev.sidedesk.desk.route;

import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.call.InteractRequest;
import dev.sidedesk.call.operation.Fields;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Operation;
import dev.sidedesk.call.operation.StepSettings;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.workflow.goal.Goal;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Takes a goal's steps down the same route as any call's: validated, subject to the person's
 * control, redacted and journalled.
 */
record GoalRoute(Owner owner, Tab tab, String goal, StepRunner runner, Call call)
    implements Goal.Runner {

  @Override
  public Optional<Failure> perform(List<Operation> operations, Predicate<String> acceptsDialog) {
    Call part = call.part();
    part.setDialogRule(acceptsDialog);
    part.reply().redactWith(this::redact);
    InteractRequest request =
        new InteractRequest(
            tab.id(), Interaction.of(StepSettings.DEFAULT, operations.toArray(Operation[]::new)));
    part.attempt(() -> runner.perform(request.interaction().own(), part, 0));
    owner
        .redaction()
        .record(Fields.json(request).put("action", "interact"), part.reply().json(), part);
    return Optional.ofNullable(part.reply().failure());
  }

  @Override
  public void announce(int number, String words) {
    owner.publish(
        "goal/step",
        Json.object()
            .put("tab", tab.id())
            .put("goal", goal)
            .put("step", number)
            .put("text", words));
  }

  @Override
  public String redact(String text) {
    return owner.steps().redactSecrets(text);
  }
}
