package dev.sidedesk.app.intent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Limits;
import dev.sidedesk.call.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Calls with their reasons, and what the screen should show after them.
 *
 * @param expect text that proves success, or empty
 */
record Plan(List<Planned> steps, String expect) {
  private static final Pattern REFERENCE =
      Pattern.compile("\\$ref:(\\d{1,3})\\.([a-z_]+(?:\\.\\w+)*)");
  private static final List<String> RESULTS =
      List.of(
          "tab", "tabs", "url", "urls", "value", "output", "exit_code", "path", "snapshot", "text");

  record Planned(ObjectNode action, String why) {
    /** What a pattern of --allow is matched against: the action's name, then its fields. */
    String summary() {
      return action.path("action").asText()
          + action.properties().stream()
              .filter(field -> !field.getKey().equals("action"))
              .map(field -> " " + field.getKey() + "=" + plain(field.getValue()))
              .collect(Collectors.joining());
    }

    Request parsed() {
      return Request.parse(Json.mapText(action, text -> REFERENCE.matcher(text).replaceAll("1")));
    }
  }

  /** Reads and checks a plan whose first step is number {@code done} + 1. */
  static Plan of(JsonNode json, int done) {
    JsonNode list = json.isArray() ? json : json.path("steps");
    if (!list.isArray() || list.size() > Limits.STEPS)
      throw Failure.malformed(
          "A plan is {\"steps\": [{\"action\": {…}, \"why\": \"…\"}]}, with at most "
              + Limits.STEPS
              + " steps.");
    List<Planned> steps = new ArrayList<>();
    for (JsonNode step : list) {
      int number = done + steps.size() + 1;
      try {
        if (!(step.path("action") instanceof ObjectNode action))
          throw Failure.malformed(
              "Its \"action\" must be a whole call, such as {\"action\":\"list\"}.");
        String written = Json.write(action);
        for (MatchResult reference : REFERENCE.matcher(written).results().toList()) {
          if (Integer.parseInt(reference.group(1)) < 1
              || Integer.parseInt(reference.group(1)) >= number
              || !RESULTS.contains(reference.group(2).replaceFirst("\\..*", ""))) {
            throw Failure.malformed(
                reference.group()
                    + " must name an earlier step, counted from 1, and one of: "
                    + String.join(", ", RESULTS)
                    + ".");
          }
        }
        if (REFERENCE.matcher(written).replaceAll("").contains("$ref:"))
          throw Failure.malformed("A reference is $ref:STEP.FIELD, such as $ref:1.tab.");
        steps.add(new Planned(action, step.path("why").asText()));
        steps.getLast().parsed();
      } catch (Failure wrong) {
        throw Failure.malformed("Step " + number + " of the plan: " + wrong.getMessage());
      }
    }
    return new Plan(steps, json.path("expect").asText(""));
  }

  /** A step with its references filled in from the replies so far. */
  static Planned resolved(Planned step, List<JsonNode> replies) {
    UnaryOperator<String> fill =
        text -> REFERENCE.matcher(text).replaceAll(found -> valueOf(found, replies));
    return new Planned((ObjectNode) Json.mapText(step.action(), fill), step.why());
  }

  private static String valueOf(MatchResult reference, List<JsonNode> replies) {
    JsonNode reply = replies.get(Integer.parseInt(reference.group(1)) - 1);
    JsonNode value = reply.at("/" + reference.group(2).replace('.', '/'));
    if (value.isMissingNode())
      throw new Failure(
          ErrorCode.NO_RESULT,
          "Step " + reference.group(1) + " gave no " + reference.group(2) + ".");
    return Matcher.quoteReplacement(plain(value));
  }

  private static String plain(JsonNode value) {
    return value.isValueNode() ? value.asText() : value.toString();
  }

  ObjectNode json() {
    ObjectNode json = Json.object().put("version", 1).put("expect", expect);
    ArrayNode list = json.putArray("steps");
    steps.forEach(
        step -> list.addObject().<ObjectNode>set("action", step.action()).put("why", step.why()));
    return json;
  }
}
