package dev.sidedesk.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.Binder;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Fields;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Size;
import dev.sidedesk.protocol.Spelling;
import dev.sidedesk.protocol.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Turns a call's JSON into a {@link Request}. */
public final class RequestParser {
  private RequestParser() {}

  static Request parse(JsonNode json) {
    Class<?> type = actionOf(json);
    ObjectNode fields = fieldsOf(json);
    if (type == Action.Open.class) return open(fields);
    Map<String, Object> values = Binder.values(Operations.fieldsOf(type), fields);
    if (type == FlowRequest.class) return Binder.construct(FlowRequest.class, values).validated();
    if (type == Request.Up.class) return Binder.construct(Request.Up.class, values);
    return switch ((Action) ownFields(type, values)) {
      case Action.Interact interact ->
          new Request.Interact(interact.tab(), Interaction.of(values, fields));
      case Action.Screenshot shot -> {
        ParsedStep.require(
            (shot.selector() == null ? 0 : 1)
                    + (shot.target() == null ? 0 : 1)
                    + (shot.full() ? 1 : 0)
                <= 1,
            "Give only one of \"selector\", \"target\" and \"full\".");
        yield new Request.Screenshot(
            shot, Binder.construct(PictureOptions.class, values).validated());
      }
      case Action.Close close -> {
        ParsedStep.require(!close.ids().isEmpty(), "close needs \"tab\" or \"tabs\".");
        yield new Request.Close(close.ids());
      }
      case Action.Comments comments -> {
        ParsedStep.require(
            (comments.id() != null) == (comments.reply() != null || comments.resolve()),
            "To answer a comment, give its \"id\" with \"reply\", \"resolve\": true, or both.");
        yield new Request.Comments(comments);
      }
      case Action.Show show -> new Request.Show(show);
      case Action.ListTabs _ -> new Request.ListTabs();
      case Action.Resize resize -> new Request.Resize(new Size(resize.width(), resize.height()));
      case Action.Open _ -> throw new IllegalStateException("open is parsed above");
    };
  }

  /** The record that declares the call's action. */
  public static Class<?> actionOf(JsonNode json) {
    ParsedStep.require(
        json.isObject(),
        "A call is one JSON object with \"action\", such as {\"action\":\"list\"}.");
    Map<String, Class<?>> all = Catalogue.actions();
    JsonNode name = json.path("action");
    Class<?> type = all.get(name.asText().strip().toLowerCase(Locale.ROOT));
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

  /** The call without its {@code action}. */
  public static ObjectNode fieldsOf(JsonNode json) {
    return Json.object().<ObjectNode>setAll((ObjectNode) json).without("action");
  }

  /** The action's record with an empty step, since the step's fields become operations. */
  private static <T> T ownFields(Class<T> type, Map<String, Object> values) {
    Map<String, Object> own = new HashMap<>(values);
    own.keySet().retainAll(Fields.declared(type).stream().map(Fields.Field::name).toList());
    return Binder.construct(type, own);
  }

  private static Request open(ObjectNode fields) {
    List<JsonNode> listed = listed(fields);
    Map<String, Object> values = openValues(fields);
    if (listed.isEmpty()) return new Request.Open(List.of(newTab(values, fields)), false);
    ParsedStep.require(
        values.isEmpty(), "With \"tabs\", put the other fields inside each of its items.");
    List<NewTab> tabs = new ArrayList<>();
    for (JsonNode item : listed) {
      try {
        if (!(item instanceof ObjectNode one))
          throw Failure.malformed(
              "\"tabs\" takes objects, not " + Text.cut(item.toString(), 60) + ".");
        ParsedStep.require(listed(one).isEmpty(), "\"tabs\" cannot be nested.");
        tabs.add(newTab(openValues(one), one));
      } catch (Failure wrong) {
        throw wrong.within("In item " + (tabs.size() + 1) + " of \"tabs\"");
      }
    }
    return new Request.Open(List.copyOf(tabs), true);
  }

  private static List<JsonNode> listed(ObjectNode fields) {
    JsonNode tabs = fields.path("tabs");
    return tabs.isArray()
        ? tabs.valueStream().toList()
        : fields.hasNonNull("tabs") ? List.of(tabs) : List.of();
  }

  private static Map<String, Object> openValues(ObjectNode fields) {
    return Binder.values(
        Operations.fieldsOf(Action.Open.class),
        Json.object().<ObjectNode>setAll(fields).without("tabs"));
  }

  private static NewTab newTab(Map<String, Object> values, ObjectNode fields) {
    return NewTab.of(
        ownFields(Action.Open.class, values),
        Binder.construct(OpenOptions.class, values),
        Interaction.of(values, fields));
  }
}
