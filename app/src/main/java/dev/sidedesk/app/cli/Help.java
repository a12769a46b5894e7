package dev.sidedesk.app.cli;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Json;
import dev.sidedesk.call.Request;
import dev.sidedesk.call.Schema;
import dev.sidedesk.call.operation.Doc;
import dev.sidedesk.call.operation.Fields;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.call.operation.Operations;
import java.util.List;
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
    Request.actions()
        .forEach((name, type) ->
            text.append("\n")
                .append(name)
                .append(": ")
                .append(type.getAnnotation(Doc.class).value())
                .append("\n  ")
                .append(type.getAnnotation(Doc.class).example()));
    return text.append("\n\nJSON Schema:\n").append(Json.write(Schema.calls())).toString();
  }

  /** The text of docs/reference.md. */
  public static String reference() {
    StringBuilder text =
        new StringBuilder(
            "# Reference\n\nGenerated from the code by `./dev docs`.\n\n## Commands\n\n```text\n"
                + usage()
                + "\n```\n");
    Request.actions()
        .forEach((name, type) -> {
          Doc doc = type.getAnnotation(Doc.class);
          text.append("\n## ")
              .append(name)
              .append("\n\n")
              .append(doc.value())
              .append("\n\n```json\n")
              .append(doc.example())
              .append("\n```\n");
          List<Fields.Spec> fields =
              Fields.of(type).stream()
                  .filter(field -> !name.equals("open") || !Operations.FIELDS.contains(field))
                  .toList();
          if (!fields.isEmpty())
            text.append("\n| Field | Type | Tabs | Meaning |\n|---|---|---|---|\n");
          for (Fields.Spec field : fields) {
            String kind =
                field.doc().choices().length > 0
                    ? "`" + String.join("`, `", field.doc().choices()) + "`"
                    : Schema.property(field).path("type").asText();
            text.append(
                "| `%s`%s | %s | %s | %s |\n"
                    .formatted(
                        field.name(),
                        Operations.isRequired(field) ? " (required)" : "",
                        kind,
                        Stream.of(field.doc().on())
                            .map(Kind::noun)
                            .collect(Collectors.joining(", ")),
                        field.doc().value().replace("\\", "\\\\")));
          }
        });
    text.append("\n## Error codes\n\n| `error.code` | Meaning |\n|---|---|\n");
    for (ErrorCode code : ErrorCode.values())
      text.append("| `%s` | %s |\n".formatted(code.wire(), code.meaning()));
    return text.toString();
  }
}
