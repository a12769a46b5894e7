package dev.sidedesk.app.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.FinishedReply;
import dev.sidedesk.call.Schema;
import dev.sidedesk.desk.Desk;
import dev.sidedesk.tab.PendingCall;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a call's command line asks for, and how its reply is printed. The desk runs this on the thin
 * client's behalf.
 */
public final class Calls {
  private Calls() {}

  /** The meaning of a command line. */
  sealed interface Asked {}

  record Print(String text) implements Asked {}

  record Submit(JsonNode json) implements Asked {}

  record End() implements Asked {}

  record Said() implements Asked {}

  static Asked read(CommandLine line, @Nullable String stdin) {
    if (line.has("--help")) return new Print(Help.usage());
    if (line.command() != Subcommand.WINDOW) return new Submit(ShortForm.request(line));
    if (line.operands().size() + (line.has("--end") ? 1 : 0) + (line.has("--said") ? 1 : 0) > 1) {
      throw Failure.malformed(
          "`sidedesk window` takes one call, or --end, or --said. Put the JSON in single quotes, or pass - and send it on standard input.");
    }
    if (line.has("--end")) return new End();
    if (line.has("--said")) return new Said();
    if (line.operands().isEmpty())
      return new Print(line.has("--json") ? Json.write(Schema.calls()) : Help.window());
    return new Submit(
        Json.readRequest(
            line.operands().getFirst().equals("-")
                ? requireNonNullElse(stdin, "")
                : line.operands().getFirst()));
  }

  /**
   * Carries out a command line in the desk. The answer has {@code stdout}, {@code stderr} and
   * {@code exit}.
   */
  public static PendingCall run(
      Desk desk,
      Path cwd,
      Map<String, String> env,
      List<String> arguments,
      @Nullable String stdin) {
    PendingCall pending;
    String note = "";
    try {
      CommandLine line = CommandLine.parse(arguments);
      Caller caller =
          Caller.of(cwd, line.options().get("--as"), line.options().get("--agent"), env);
      switch (read(line, stdin)) {
        case Print print -> {
          return PendingCall.answered(
              caller, FinishedReply.of(printed(print.text(), "", Console.OK)));
        }
        case Submit submit -> {
          pending = desk.submit(caller, submit.json());
          note = ShortForm.takenOptions(line);
        }
        case End _ -> pending = desk.end(caller);
        case Said _ -> pending = desk.unreadComments(caller);
      }
    } catch (Failure failure) {
      pending = desk.refuse(Caller.of(cwd, null, null, env), failure);
    }
    boolean json = CommandLine.asksForJson(arguments);
    String first = note;
    return pending.map(answer -> {
      ObjectNode reply = answer.json();
      reply.put("text", desk.outputFilter().text(first) + reply.path("text").asText());
      return new FinishedReply(printed(reply, json), answer.arrived());
    });
  }

  static ObjectNode printed(ObjectNode reply, boolean json) {
    boolean malformed =
        reply.path("error").path("code").asText().equals(ErrorCode.MALFORMED.wire());
    int exit =
        reply.path("ok").asBoolean() ? Console.OK : malformed ? Console.UNUSABLE : Console.FAILED;
    if (json) return printed(Json.write(reply), "", exit);
    return malformed
        ? printed("", "sidedesk: " + reply.path("error").path("message").asText() + "\n", exit)
        : printed(reply.path("text").asText(), "", exit);
  }

  private static ObjectNode printed(String stdout, String stderr, int exit) {
    return Json.object().put("stdout", stdout).put("stderr", stderr).put("exit", exit);
  }
}
