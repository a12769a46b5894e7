package dev.sidedesk.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.operation.Interaction;
import dev.sidedesk.operation.Operations;
import dev.sidedesk.operation.Request;
import dev.sidedesk.operation.RequestParser;

/**
 * Reads a call into the records that were first released. A field that they lack is refused.
 *
 * @deprecated The desk no longer uses these forms. Send the call's JSON to it instead.
 */
@Deprecated
@Released("It delegates to the parser of operations.")
public final class Actions {
  private Actions() {}

  public static Action parse(JsonNode request) {
    Request.parse(request);
    if (Binder.bind(RequestParser.actionOf(request), RequestParser.fieldsOf(request))
        instanceof Action action) return action;
    throw Failure.malformed("This action has no released record. Send its JSON to the desk.");
  }

  /** Reads the fields of one step. */
  public static Step step(ObjectNode fields) {
    Interaction.parse(fields);
    return Binder.bind(Step.class, fields);
  }

  /** Whether the action leaves every tab as it was. */
  public static boolean onlyLooks(Action action) {
    return Request.of(action).onlyLooks();
  }

  /** Refuses fields that belong to another kind of tab, which would otherwise do nothing. */
  public static void checkKind(Step step, Kind kind) {
    Operations.checkKind(Fields.given(step), kind);
    step.steps().forEach(inner -> checkKind(inner, kind));
  }
}
