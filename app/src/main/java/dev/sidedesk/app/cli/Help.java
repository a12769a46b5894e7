package dev.sidedesk.app.cli;

import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.Doc;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Fields;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Kind;
import dev.sidedesk.protocol.Schema;
import dev.sidedesk.protocol.Step;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The help and the reference, made from the declarations of the actions and the short forms. */
public final class Help {
  private Help() {}

  static String usage() {
    String forms =
        ShortForm.ALL.stream()
            .map(form -> "  %-26s %s".formatted(form.name() + " " + form.usage(), form.summary()))
            .collect(Collectors.joining("\n"));
    return """
    Sidedesk: web pages and terminals that an agent drives in plain sight of you.

    Usage: sidedesk [COMMAND] [--as OWNER] [--agent ID] [--json]

      (no command)               Start the desk if needed and bring its window forward.
    %s
      window JSON | -            Make any call. With no JSON, describe them all.
      window --end | --said      Close your tabs; print the person's unread comments.
      serve [--no-window]        Run the desk. Calls start it by themselves.
      serve --permissions FILE   Run it under a ceiling that stays until replaced, or lift that with none.
      serve status | stop        Say what is open; end the desk and all it started.
      mcp [--permissions FILE]   Serve MCP on standard input and output.
      setup HOST [--undo]        Register with claude, codex or cursor.
      key                        Save an OpenRouter key from standard input.
      secret [NAME]              List secrets, or save one; --site HOST, --forget.
      do INTENT                  Plan, run and report; --allow PATTERN, --dry-run, --stepwise, --plan FILE.
      report                     Write the owner's journal as Markdown and JSON.
      doctor                     Check what works here, and how to fix the rest.
      --version, --help

    Short forms that open or act also take --wait-for TEXT, --timeout SECONDS and --dialog accept.
    %s
    Exit codes: 0 done; 1 the call failed; 3 the desk is unreachable or the call is malformed.\
    """
        .formatted(forms, Schema.TARGET);
  }

  static String window() {
    StringBuilder text =
        new StringBuilder(
            """
            sidedesk window JSON makes one call and prints a report, then a snapshot: a page's outline with
            refs, or a terminal's screen. The reply holds the action's whole effect, so no second look is
            needed. Pages are w1, w2…, terminals t1…, desktops d1…; there is no current tab.
            """);
    Action.all()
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
            "# Reference\n\nGenerated from the action records by `./dev docs`.\n\n## Commands\n\n```text\n"
                + usage()
                + "\n```\n");
    Action.all()
        .forEach((name, type) -> {
          Doc doc = type.getAnnotation(Doc.class);
          text.append("\n## ")
              .append(name)
              .append("\n\n")
              .append(doc.value())
              .append("\n\n```json\n")
              .append(doc.example())
              .append("\n```\n");
          List<Fields.Field> fields =
              Fields.of(type).stream()
                  .filter(field -> !name.equals("open") || !Fields.of(Step.class).contains(field))
                  .toList();
          if (!fields.isEmpty())
            text.append("\n| Field | Type | Tabs | Meaning |\n|---|---|---|---|\n");
          for (Fields.Field field : fields) {
            String kind =
                field.doc().choices().length > 0
                    ? "`" + String.join("`, `", field.doc().choices()) + "`"
                    : Schema.property(field).path("type").asText();
            text.append(
                "| `%s`%s | %s | %s | %s |\n"
                    .formatted(
                        field.name(),
                        field.required() ? " (required)" : "",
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
