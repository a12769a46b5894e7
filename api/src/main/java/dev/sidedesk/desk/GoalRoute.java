package dev.sidedesk.desk;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.goal.Goal;
import dev.sidedesk.operation.Interaction;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Tab;
import java.util.function.Predicate;

/**
 * Takes a goal's steps down the same route as any call's: validated, subject to the person's
 * control, redacted and journalled.
 */
record GoalRoute(Owner owner, Tab tab, String goal, StepRunner runner, Call call)
    implements Goal.Route {

  @Override
  public JsonNode perform(ObjectNode step, Predicate<String> acceptsDialog) {
    Call part = call.part();
    part.setDialogRule(acceptsDialog);
    part.reply().redactWith(this::redact);
    ObjectNode request = step.deepCopy().put("action", "interact").put("tab", tab.id());
    Desk.attempt(part, () -> runner.perform(Interaction.parse(step).own(), part, 0));
    ObjectNode reply = part.reply().json();
    owner.redaction().record(request, reply, part);
    return reply;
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
    return owner.redaction().secrets().apply(text);
  }
}
