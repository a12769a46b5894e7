package dev.sidedesk.operation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.Doc;
import dev.sidedesk.protocol.Fields;
import dev.sidedesk.protocol.SameAs;
import dev.sidedesk.protocol.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call, parsed and validated. Nothing after this reads its JSON. */
public sealed interface Request
    permits Request.Open,
        Request.Interact,
        Request.Screenshot,
        Request.Close,
        Request.Show,
        Request.ListTabs,
        Request.Resize,
        Request.Comments,
        Request.Up,
        FlowRequest {
  /** {@code listed} says that the call used {@code tabs}, and so gets a list back. */
  record Open(List<NewTab> tabs, boolean listed) implements Request {}

  record Interact(String tab, Interaction interaction) implements Request {}

  record Screenshot(Action.Screenshot options, PictureOptions picture) implements Request {}

  record Close(List<String> tabs) implements Request {}

  record Show(Action.Show options) implements Request {}

  record ListTabs() implements Request {}

  record Resize(Size size) implements Request {}

  record Comments(Action.Comments options) implements Request {}

  @Doc(
      value =
          "Starts the project's servers, each in a terminal, waits until they listen, and opens the page. They are those of .claude/launch.json, else a Procfile, else package.json's dev or start script. What already runs from this checkout is reused.",
      example = "{\"action\":\"up\"}")
  record Up(
      @Doc(
              "The folder to look in. Default: the caller's, or the nearest above it in the project that names a server.")
          @Nullable String workdir,
      @SameAs(Emulate.class) @Nullable String engine,
      @Doc("Seconds to wait for the servers, and for the page. Default 120.")
          @Nullable Double timeout)
      implements Request {}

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
      case Screenshot screenshot -> screenshot.picture().out() == null;
      case ListTabs _ -> true;
      case FlowRequest flow -> flow.onlyLists();
      case Comments comments -> comments.options().id() == null;
      case Open _, Close _, Show _, Resize _, Up _ -> false;
    };
  }
}
