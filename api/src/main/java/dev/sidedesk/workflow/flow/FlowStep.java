package dev.sidedesk.workflow.flow;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Spelling;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Names;
import dev.sidedesk.call.operation.Step;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One step of a flow.
 *
 * @param session names another user, for a step that opens a tab; empty for the first tab's
 * @param fields those of a call, but for saved targets, which are objects; none where the step only
 *     expects what other tabs' steps have done to its own
 */
record FlowStep(String tab, String session, ObjectNode fields, Expectation expect) {
  static final List<String> TARGETS = List.of("click", "hover", "drag", "to", "scroll", "into");

  /** A flow may be a stranger's, so it gets no script, goal, header or terminal. */
  static final List<String> FIELDS =
      List.of(
          "url",
          "go",
          "click",
          "button",
          "count",
          "modifiers",
          "at",
          "hover",
          "drag",
          "to",
          "scroll",
          "into",
          "type",
          "append",
          "select",
          "upload",
          "keys",
          "size",
          "color_scheme",
          "mobile",
          "mock",
          "offline",
          "reset",
          "dialog",
          "dialog_text");

  static FlowStep of(ObjectNode json) {
    ObjectNode fields = json.deepCopy().without(List.of("expect", "tab", "session"));
    for (String name : List.of("tab", "session"))
      if (json.has(name)) Names.check(name, json.get(name).asText());
    fields
        .fieldNames()
        .forEachRemaining(name -> {
          if (!FIELDS.contains(name))
            throw Failure.malformed(
                "A flow's step cannot have "
                    + Text.quote(name, 40)
                    + "."
                    + Spelling.hint(
                        name,
                        Stream.concat(FIELDS.stream(), Stream.of("expect", "tab", "session"))
                            .toList()));
        });
    if (json.has("expect") && !json.get("expect").isObject())
      throw Failure.malformed("\"expect\" takes an object.");
    FlowStep step =
        new FlowStep(
            json.path("tab").asText(Flow.MAIN),
            json.path("session").asText(),
            fields,
            Expectation.of(
                json.get("expect") instanceof ObjectNode expect ? expect : Json.object()));
    if (step.parsed().operations().isEmpty() && !(fields.isEmpty() && step.expect.count() > 0))
      throw Failure.malformed("It does nothing.");
    for (String name : TARGETS)
      if (fields.path(name).isTextual()
          && Point.read(fields.get(name).asText()).isEmpty()
          && !(name.equals("scroll") && fields.get(name).asText().matches("up|down|top|bottom")))
        throw Failure.malformed(
            "\""
                + name
                + "\" takes a target such as {\"role\": \"button\", \"name\": \"Save\"}, or x,y.");
    return step;
  }

  Optional<SavedTarget> target(String field) {
    return fields.get(field) instanceof ObjectNode json
        ? Optional.of(SavedTarget.of(json))
        : Optional.empty();
  }

  /** The step as the desk runs it, with each saved target as a TARGET. */
  Step parsed() {
    ObjectNode call = fields.deepCopy();
    TARGETS.forEach(name -> target(name).ifPresent(target -> call.put(name, target.target())));
    return Interaction.parse(call).own();
  }

  String nameOf(String field) {
    return target(field).map(SavedTarget::toString).orElse(fields.path(field).asText());
  }

  /** What it does, in a few words. */
  @Override
  public String toString() {
    return (fields.isEmpty() ? "look" : action()) + (tab.equals(Flow.MAIN) ? "" : " in " + tab);
  }

  private String action() {
    String into = fields.has("into") ? nameOf("into") : "the focused field";
    if (fields.has("type"))
      return "type " + Text.quote(fields.get("type").asText(), 40) + " into " + into;
    if (fields.has("select"))
      return "choose "
          + Text.line(Json.write(fields.get("select")).replaceAll("^\\[|]$", ""), 60)
          + " in "
          + into;
    if (fields.has("drag")) return "drag " + nameOf("drag") + " to " + nameOf("to");
    if (fields.has("keys"))
      return "press " + Text.line(Json.write(fields.get("keys")).replaceAll("[\\[\\]\"]", ""), 60);
    return Stream.of("click", "hover", "scroll")
        .filter(fields::has)
        .findFirst()
        .map(name -> name + " " + nameOf(name))
        .orElseGet(() -> parsed().operations().getFirst().describe());
  }
}
