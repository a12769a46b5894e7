package dev.sidedesk.call;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Spelling;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Binder;
import dev.sidedesk.call.operation.Operations;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/**
 * A call, as one record for each action. A record's components are the action's fields, from which
 * the schema, help and the reference derive. Nothing after {@link #parse} reads a call's JSON.
 */
public sealed interface Request
    permits OpenRequest,
        InteractRequest,
        ScreenshotRequest,
        CloseRequest,
        ShowRequest,
        ListRequest,
        ResizeRequest,
        CommentsRequest,
        UpRequest,
        FlowRequest,
        VerifyRequest {
  String TAB = "A tab's id, such as w1 or t1.";

  /** Whether the call is read-only: it leaves every tab as it was. */
  boolean onlyLooks();

  /** Throws if its fields contradict each other. Most actions' fields cannot. */
  default void validate() {}

  /** Each action's record by its name in a call, in the order of {@code permits}. */
  static Map<String, Class<? extends Request>> actions() {
    Map<String, Class<? extends Request>> all = new LinkedHashMap<>();
    for (Class<?> type : Request.class.getPermittedSubclasses())
      all.put(
          type.getSimpleName().replace("Request", "").toLowerCase(Locale.ROOT),
          type.asSubclass(Request.class));
    return all;
  }

  /** Reads a call, and refuses one that could not be carried out as written. */
  static Request parse(JsonNode json) {
    if (!(json instanceof ObjectNode call))
      throw Failure.malformed(
          "A call is one JSON object with \"action\", such as {\"action\":\"list\"}.");
    Request request =
        Binder.bind(
            actionNamed(call.path("action")),
            Json.object().<ObjectNode>setAll(call).without("action"));
    request.validate();
    return request;
  }

  private static Class<? extends Request> actionNamed(JsonNode name) {
    Map<String, Class<? extends Request>> all = actions();
    Class<? extends Request> type = all.get(name.asText().strip().toLowerCase(Locale.ROOT));
    if (type != null) return type;
    String problem =
        name.isMissingNode()
            ? "The field \"action\" is missing."
            : "Unknown action " + Text.cut(name.toString(), 60) + ".";
    boolean field = Operations.FIELDS.stream().anyMatch(each -> each.name().equals(name.asText()));
    throw Failure.malformed(
        problem
            + (field
                ? " It is a field of \"interact\"."
                : Spelling.hint(name.asText(), all.keySet())));
  }
}
