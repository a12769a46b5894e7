package dev.sidedesk.workflow.flow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Limits;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Binder;
import dev.sidedesk.call.operation.Doc;
import dev.sidedesk.call.operation.Emulate;
import dev.sidedesk.call.operation.Mock;
import dev.sidedesk.call.operation.SameAs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A flow's file, read and checked.
 *
 * @param url the start: an address, or a file of the project
 * @param servers the origins that the checkout itself served, each with its server's folder
 * @param engine chromium for a project file that needs it
 * @param ready texts that show when the start has loaded
 * @param known failures that happened when it was saved, and so are no difference
 */
public record Flow(
    @Doc("It is 1 or 2.") int version,
    @Doc("It is the address to start at.") String url,
    @Doc("") Map<String, String> servers,
    @Doc("") @Nullable Size size,
    @SameAs(Emulate.class) @Nullable String engine,
    @Doc("") @Nullable ArrayNode mock,
    @Doc("") List<String> known,
    @Doc("") List<String> ready,
    @Doc("") List<ObjectNode> steps) {
  static final int FORMAT = 2;

  /** The name of the tab in which a flow starts. */
  static final String MAIN = "main";

  /** It throws, naming the place, for anything that a replay could not do or may not. */
  static Flow of(JsonNode json) {
    if (!(json instanceof ObjectNode object)) throw Failure.malformed("It is not a JSON object.");
    if (json.has("version")
        && (json.path("version").asInt() < 1 || json.path("version").asInt() > FORMAT))
      throw Failure.malformed(
          "It is of format version "
              + json.get("version")
              + ", and this Sidedesk reads up to "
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
    Set<String> tabs = new HashSet<>(Set.of(MAIN));
    for (ObjectNode step : steps) {
      try {
        FlowStep next = FlowStep.of(step);
        boolean opens = tabs.add(next.tab());
        if (opens && !next.fields().has("url"))
          throw Failure.malformed(
              "No earlier step opened the tab "
                  + Text.quote(next.tab(), 40)
                  + ". A tab's first step has \"url\"; a popup is named in \"expect\".");
        if (!opens && !next.session().isEmpty())
          throw Failure.malformed("Only a tab's first step takes \"session\".");
        if (next.expect().popup() instanceof String popup && !tabs.add(popup))
          throw Failure.malformed("A tab is named " + Text.quote(popup, 40) + " already.");
        parsed.add(next);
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
