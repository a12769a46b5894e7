package dev.sidedesk.app.cli;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Request;
import dev.sidedesk.call.Schema;
import dev.sidedesk.call.operation.Doc;
import dev.sidedesk.call.operation.Fields;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.call.operation.Operations;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The help and the reference, made from the declarations of the actions, operations and commands.
 */
public final class Help {
  private Help() {}

  static String usage() {
    String rows =
        Stream.of(Subcommand.values())
            .flatMap(command -> command.helpRows().stream())
            .collect(Collectors.joining("\n"));
    return """
    Sidedesk: web pages and terminals that an agent drives in plain sight of you.

    Usage: sidedesk [COMMAND] [--as OWNER] [--agent ID] [--json]

      [FOLDER]                   Open the window, on this folder's or checkout's project.
    %s
      --version, --help

    Short forms that open or act also take --wait-for TEXT, --timeout SECONDS and --dialog accept.
    For run and term, options go before the command or at its very end; -- ends them.
    %s
    Exit codes: 0 done; 1 the call failed; 3 the desk is unreachable or the call is malformed.\
    """
        .formatted(rows, Schema.TARGET);
  }

  static String window() {
    StringBuilder text =
        new StringBuilder(
            """
            sidedesk window JSON makes one call and prints a report, then a snapshot: a page's outline with
            refs, or a terminal's screen. The reply holds the action's whole effect, so no second look is
            needed. Pages are w1, w2…, terminals t1…, desktops d1…; there is no current tab.
            """);
    for (Map.Entry<String, Class<? extends Request>> action : Request.actions().entrySet()) {
      Doc doc = action.getValue().getAnnotation(Doc.class);
      text.append("\n" + action.getKey() + ": " + doc.value() + "\n  " + doc.example());
    }
    return text.append("\n\nJSON Schema:\n").append(Json.write(Schema.calls())).toString();
  }

  /** The text of docs/reference.md. */
  public static String reference() {
    StringBuilder text =
        new StringBuilder(
            "# Reference\n\nGenerated from the code by `./dev docs`.\n\n## Commands\n\n```text\n"
                + usage()
                + "\n```\n");
    Request.actions().forEach((name, type) -> text.append(section(name, type)));
    text.append("\n## Error codes\n\n| `error.code` | Meaning |\n|---|---|\n");
    for (ErrorCode code : ErrorCode.values())
      text.append("| `%s` | %s |\n".formatted(code.wire(), code.meaning()));
    return text.toString();
  }

  private static String section(String action, Class<?> type) {
    Doc doc = type.getAnnotation(Doc.class);
    List<Fields.Spec> fields = new ArrayList<>(Fields.of(type));
    if (action.equals("open")) fields.removeAll(Operations.FIELDS);
    return "\n## %s\n\n%s\n\n```json\n%s\n```\n".formatted(action, doc.value(), doc.example())
        + (fields.isEmpty() ? "" : "\n| Field | Type | Tabs | Meaning |\n|---|---|---|---|\n")
        + Text.join("", fields, Help::row);
  }

  private static String row(Fields.Spec field) {
    String[] choices = field.doc().choices();
    String type = Schema.property(field).path("type").asText();
    return "| `%s`%s | %s | %s | %s |\n"
        .formatted(
            field.name(),
            Operations.isRequired(field) ? " (required)" : "",
            choices.length > 0 ? "`" + String.join("`, `", choices) + "`" : type,
            Text.join(", ", List.of(field.doc().on()), Kind::noun),
            field.doc().value().replace("\\", "\\\\"));
  }
}
