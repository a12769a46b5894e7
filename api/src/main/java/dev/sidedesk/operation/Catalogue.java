package dev.sidedesk.operation;

import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.Fields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Every action, and the records that declare its fields. {@link Action} is frozen, so later actions
 * and fields are declared beside it.
 */
public final class Catalogue {
  private Catalogue() {}

  /** Each action by its name in a call, in the order that help lists them. */
  public static Map<String, Class<?>> actions() {
    Map<String, Class<?>> all = new LinkedHashMap<>(Action.all());
    all.put("up", Request.Up.class);
    all.put("flow", FlowRequest.class);
    return all;
  }

  /** The fields that an action has gained since its record was released. */
  static List<Fields.Field> laterFields(Class<?> action) {
    return action == Action.Open.class
        ? Fields.declared(OpenOptions.class)
        : action == Action.Screenshot.class ? Fields.declared(PictureOptions.class) : List.of();
  }
}
