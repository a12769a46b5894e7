package dev.sidedesk.operation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.Fields;
import dev.sidedesk.protocol.Size;
import java.util.List;

/** A call, parsed and validated. Nothing after this reads its JSON. */
public sealed interface Request {
  /** {@code listed} says that the call used {@code tabs}, and so gets a list back. */
  record Open(List<NewTab> tabs, boolean listed) implements Request {}

  record Interact(String tab, Interaction interaction) implements Request {}

  record Screenshot(Action.Screenshot options) implements Request {}

  record Close(List<String> tabs) implements Request {}

  record Show(Action.Show options) implements Request {}

  record ListTabs() implements Request {}

  record Resize(Size size) implements Request {}

  record Comments(Action.Comments options) implements Request {}

  /** Reads a call, and refuses one that could not be carried out as written. */
  static Request parse(JsonNode json) {
    return RequestParser.parse(json);
  }

  /** The same from the released form. */
  static Request of(Action action) {
    String name =
        Action.all().entrySet().stream()
            .filter(entry -> entry.getValue().isInstance(action))
            .findFirst()
            .orElseThrow()
            .getKey();
    return parse(Fields.json((Record) action).put("action", name));
  }

  /** Whether it leaves every tab as it was. */
  default boolean onlyLooks() {
    return switch (this) {
      case Interact interact -> interact.interaction().onlyLooks();
      case Screenshot _, ListTabs _ -> true;
      case Comments comments -> comments.options().id() == null;
      case Open _, Close _, Show _, Resize _ -> false;
    };
  }
}
