package dev.sidedesk.desk.route;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Limits;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Step;
import java.util.ArrayList;
import java.util.List;

/** Joins the replies of a call's steps, so that no result can be taken for another step's. */
final class StepResults {
  private record StepReply(Step step, Reply reply) {}

  private final Interaction interaction;
  private final List<StepReply> results = new ArrayList<>();

  StepResults(Interaction interaction) {
    this.interaction = interaction;
  }

  void add(Step step, Reply reply) {
    results.add(new StepReply(step, reply));
  }

  void addTo(Reply whole) {
    long withFields = results.stream().filter(result -> !result.reply().fields().isEmpty()).count();
    for (StepReply result : results) {
      Step step = result.step();
      step.operations().forEach(operation -> whole.fields().remove(operation.resultFields()));
      // What an earlier step found is no snapshot of the tab once this one has acted.
      if (!step.onlyLooks()) whole.fields().remove("snapshot");
      boolean hasResult = !result.reply().fields().isEmpty();
      whole.append(
          result.reply(),
          withFields > 1 && hasResult && step.number() > 0 ? "Step " + step.number() : "");
      if (hasResult && !interaction.steps().isEmpty())
        whole
            .fields()
            .withArrayProperty("steps")
            .addObject()
            .put("step", step.number())
            .setAll(share(result.reply().fields(), withFields));
    }
  }

  /** A step's fields, cut so that all steps together stay within a reply's limit. */
  private static ObjectNode share(ObjectNode fields, long sharing) {
    return (ObjectNode)
        Json.mapValues(
            fields,
            text ->
                Text.cutMiddle(
                    text, (int) (Limits.REPLY_CHARACTERS / sharing), "Use fewer steps."));
  }
}
