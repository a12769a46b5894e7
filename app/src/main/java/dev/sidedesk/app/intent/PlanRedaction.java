package dev.sidedesk.app.intent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.call.operation.SecretTexts;
import dev.sidedesk.security.secret.Redactor;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A plan as a report may keep it: with only the texts that the desk saw go somewhere visible. */
final class PlanRedaction {
  private final Redactor hidden = new Redactor();
  private final Plan masked;

  /**
   * {@code replies} are those of the steps that were sent, each with the {@code request} that the
   * desk recorded.
   */
  PlanRedaction(Plan plan, List<JsonNode> replies) {
    List<ObjectNode> actions = new ArrayList<>();
    for (Plan.Planned step : plan.steps()) {
      JsonNode recorded =
          actions.size() < replies.size()
              ? replies.get(actions.size()).path("request")
              : Json.object();
      actions.add(mask(step.action(), recorded));
    }
    masked =
        new Plan(
            IntStream.range(0, actions.size())
                .mapToObj(i -> new Plan.Planned(actions.get(i), words(plan.steps().get(i).why())))
                .toList(),
            plan.expect());
  }

  private ObjectNode mask(ObjectNode action, JsonNode recorded) {
    action
        .findValuesAsText("password")
        .forEach(password -> hidden.hide(password, SecretTexts.PASSWORD));
    List<String> kept = SecretTexts.in(recorded);
    boolean allKept = !recorded.isEmpty() && kept.stream().noneMatch(SecretTexts::isMask);
    ObjectNode copy =
        (ObjectNode)
            SecretTexts.map(
                action,
                text -> {
                  // A reference differs from what it stood for.
                  if (kept.contains(text) || (allKept && text.contains("$ref:"))) return text;
                  String mask =
                      kept.contains(SecretTexts.PASSWORD)
                          ? SecretTexts.PASSWORD
                          : SecretTexts.NOT_RECORDED;
                  if (text.length() > 1) hidden.hide(text, mask);
                  return mask;
                });
    copy.findParents("password").stream()
        .filter(holder -> !holder.path("password").asText().startsWith("{{"))
        .forEach(holder -> ((ObjectNode) holder).put("password", SecretTexts.PASSWORD));
    return copy;
  }

  Plan plan() {
    return masked;
  }

  /** Words about the plan, without the texts that it leaves out. */
  String words(String text) {
    return hidden.apply(text);
  }
}
