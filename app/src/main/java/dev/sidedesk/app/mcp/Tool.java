package dev.sidedesk.app.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.call.CloseRequest;
import dev.sidedesk.call.CommentsRequest;
import dev.sidedesk.call.FlowRequest;
import dev.sidedesk.call.InteractRequest;
import dev.sidedesk.call.OpenRequest;
import dev.sidedesk.call.Request;
import dev.sidedesk.call.Schema;
import dev.sidedesk.call.ScreenshotRequest;
import dev.sidedesk.call.ShowRequest;
import dev.sidedesk.call.UpRequest;
import dev.sidedesk.call.VerifyRequest;
import dev.sidedesk.call.operation.Fields;
import dev.sidedesk.call.operation.Operations;
import dev.sidedesk.security.permission.Gate;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One MCP tool: a name for some of an action's fields. Schemas are plain objects with no unions,
 * since some hosts drop a server's every tool over one that they cannot validate.
 */
record Tool(
    String name, String action, String description, List<Fields.Spec> fields, boolean onlyLooks) {
  static final List<Tool> ALL =
      List.of(
          new Tool(
              "open",
              "open",
              "Open a web page (url), a terminal (command, or kind terminal for a shell) or a hidden desktop that the person can watch. Returns its tab id and snapshot. Start a dev server in a shell with run and wait_for (Ctrl+C and run restart it), then open the address it printed: a failed request then comes with the server's output. Takes act's fields too.",
              some(
                  OpenRequest.class,
                  "kind",
                  "url",
                  "command",
                  "workdir",
                  "run",
                  "engine",
                  "ack_hidden_workspace",
                  "session",
                  "size",
                  "goal",
                  "values",
                  "wait_for",
                  "timeout"),
              false),
          new Tool(
              "act",
              "interact",
              "Act in a tab. The reply holds the whole effect: errors, failed requests, dialogs, toasts, and the outline or its changes, so do not look again after it. It fails if a target is covered, text did not stick, or validation blocked a submit. "
                  + Schema.TARGET
                  + " Fields run in the order navigate, pointer, type, keys, script, wait. Fill a form in one call with steps.",
              Fields.of(InteractRequest.class).stream()
                  .filter(field ->
                      !Set.of("read", "offset", "find", "log", "inspect", "styles")
                          .contains(field.name()))
                  .toList(),
              false),
          new Tool(
              "look",
              "interact",
              "Read a tab without changing it. With only tab: the page's outline with refs, or the terminal's screen. On a large page prefer find. Far cheaper than a screenshot.",
              Fields.of(InteractRequest.class).stream()
                  .filter(field ->
                      Operations.isRequired(field)
                          || (field.doc().looks()
                              && !Set.of("steps", "snapshot").contains(field.name())))
                  .toList(),
              true),
          new Tool(
              "screenshot",
              "screenshot",
              "A fresh picture of a page or a desktop, for layout and looks. For text and state use look.",
              some(
                  ScreenshotRequest.class,
                  "tab",
                  "selector",
                  "target",
                  "full",
                  "marks",
                  "name",
                  "compare"),
              true),
          new Tool(
              "tabs",
              "",
              "List your tabs (default), close some, or show one to the person. Only show raises the window; use it sparingly.",
              Stream.concat(
                      Fields.of(CloseRequest.class).stream(),
                      some(ShowRequest.class, "ask", "timeout").stream())
                  .toList(),
              false),
          new Tool(
              "comments",
              "comments",
              "The person's comments on elements and terminal text. New ones come with any reply. After making the change, answer with id, reply and resolve.",
              Fields.of(CommentsRequest.class),
              false),
          new Tool(
              "up",
              "up",
              "Start the project's dev servers, or reuse them, and open its page.",
              some(UpRequest.class, "from", "restart"),
              false),
          new Tool(
              "verify",
              "verify",
              "End your work with this. It says whether it is done: replays flows, compares every known page, and names changed lines that never ran.",
              some(VerifyRequest.class, "base", "pages", "baseline", "proof"),
              false),
          new Tool(
              "flow",
              "flow",
              "Save the steps just done in a page, replay them in one call after an edit, or export a Playwright test. No fields: list.",
              some(
                  FlowRequest.class,
                  "save",
                  "tab",
                  "tabs",
                  "last",
                  "run",
                  "url",
                  "proof",
                  "export",
                  "path"),
              false));

  private static List<Fields.Spec> some(Class<?> action, String... names) {
    return Fields.of(action).stream()
        .filter(field -> List.of(names).contains(field.name()))
        .toList();
  }

  ObjectNode listed() {
    ObjectNode tool = Json.object().put("name", name).put("description", description);
    ObjectNode schema = tool.putObject("inputSchema").put("type", "object");
    ObjectNode properties = schema.putObject("properties");
    if (action.isEmpty())
      properties
          .putObject("action")
          .put("type", "string")
          .putArray("enum")
          .add("list")
          .add("show")
          .add("close");
    for (Fields.Spec field : fields) {
      ObjectNode property = Schema.property(field);
      if (!field.doc().brief().isEmpty()) property.put("description", field.doc().brief());
      properties.set(field.name(), property);
      if (Operations.isRequired(field)) schema.withArrayProperty("required").add(field.name());
    }
    ObjectNode hints = tool.putObject("annotations").put("readOnlyHint", onlyLooks);
    if (name.equals("comments")) hints.put("destructiveHint", false).put("openWorldHint", false);
    return tool;
  }

  /**
   * The call that some arguments stand for. It is checked here, so that a wrong one starts no desk.
   */
  ObjectNode request(JsonNode arguments, Gate gate) {
    if (!arguments.isObject() && !arguments.isMissingNode() && !arguments.isNull())
      throw Failure.malformed("A tool's arguments are one object.");
    ObjectNode request = arguments instanceof ObjectNode given ? given.deepCopy() : Json.object();
    String chosen =
        action.isEmpty()
            ? request.path("action").asText(request.has("ask") ? "show" : "list")
            : action;
    if (action.isEmpty() && !Set.of("list", "show", "close").contains(chosen))
      throw Failure.malformed("\"action\" is list, show or close.");
    Request parsed = Request.parse(request.put("action", chosen));
    // A host may run a read-only tool without asking, so it must not act.
    if (onlyLooks && !parsed.onlyLooks())
      throw Failure.malformed("look only reads. Use act for that.");
    gate.check(parsed);
    return request;
  }
}
