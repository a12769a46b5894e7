package dev.sidedesk.workflow.flow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Limits;
import dev.sidedesk.base.Size;
import dev.sidedesk.call.operation.Binder;
import dev.sidedesk.call.operation.Doc;
import dev.sidedesk.call.operation.Emulate;
import dev.sidedesk.call.operation.Mock;
import dev.sidedesk.call.operation.SameAs;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A flow's file, read and checked.
 *
 * @param url the start: an address, or a file of the project
 * @param engine chromium for a project file that needs it
 * @param ready texts that show when the start has loaded
 * @param known failures that happened when it was saved, and so are no difference
 */
public record Flow(
    @Doc("It is 1.") int version,
    @Doc("It is the address to start at.") String url,
    @Doc("") @Nullable Size size,
    @SameAs(Emulate.class) @Nullable String engine,
    @Doc("") @Nullable ArrayNode mock,
    @Doc("") List<String> known,
    @Doc("") List<String> ready,
    @Doc("") List<ObjectNode> steps) {
  static final int FORMAT = 1;

  /** It throws, naming the place, for anything that a replay could not do or may not. */
  static Flow of(JsonNode json) {
    if (!(json instanceof ObjectNode object)) throw Failure.malformed("It is not a JSON object.");
    if (json.has("version") && json.path("version").asInt() != FORMAT)
      throw Failure.malformed(
          "It is of format version "
              + json.get("version")
              + ", and this Sidedesk reads "
              + FORMAT
              + ".");
    Flow flow = Binder.bind(Flow.class, object);
    if (flow.steps.size() > Limits.STEPS)
      throw Failure.malformed("It has more than " + Limits.STEPS + " steps.");
    if (flow.mock != null) new Mock(flow.mock).rules();
    flow.start();
    flow.parsedSteps();
    return flow;
  }

  List<FlowStep> parsedSteps() {
    List<FlowStep> parsed = new ArrayList<>();
    for (ObjectNode step : steps) {
      try {
        parsed.add(FlowStep.of(step));
      } catch (Failure wrong) {
        throw wrong.within("In step " + (parsed.size() + 1));
      }
    }
    return parsed;
  }

  Expectation start() {
    return Expectation.of(Json.object().set("text", Json.array(ready)));
  }

  boolean hasMocks() {
    return mock != null || steps.stream().anyMatch(step -> step.has("mock"));
  }

  /** The scheme, host and port of an address; empty for a project's file. */
  static String originOf(String address) {
    return address.matches("(?s)https?://.*")
        ? address.replaceFirst("(?s)(?<=[^/:])[/?#].*", "")
        : "";
  }
}
