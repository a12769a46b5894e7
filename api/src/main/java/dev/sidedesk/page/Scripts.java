package dev.sidedesk.page;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Limits;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Deadline;
import java.util.regex.Pattern;

/**
 * Runs an agent's script as a console would: with top-level await, repeatable declarations, and the
 * last statement's value.
 */
final class Scripts {
  private Scripts() {}

  private static final Pattern DECLARATION =
      Pattern.compile("\\b(const|let)(?=\\s+[\\w$]|\\s*[\\[{])");

  static void run(String source, Frames frames, Deadline deadline, Call call) {
    PageEngine engine = frames.engine();
    String prepared = prepare(source, engine);
    JsonNode outcome = frames.afterScript(prepared, "outcome");
    for (long pause = 1; outcome.isTextual(); pause = Math.min(25, pause * 2)) {
      if (deadline.passed())
        throw new Failure(
            ErrorCode.TIMEOUT, "The script's promise did not settle within " + deadline + ".");
      call.sleep(pause);
      outcome = frames.inTop("outcome", Json.object());
    }
    if (!outcome.isObject())
      throw new Failure(
          ErrorCode.SCRIPT_ERROR,
          "The page went to another document before the script gave its value.");
    if (outcome.has("error"))
      throw new Failure(
          ErrorCode.SCRIPT_ERROR,
          "The script threw " + Text.line(outcome.get("error").asText(), 1000));
    JsonNode value = outcome.path("value");
    String text = Json.write(value);
    if (text.length() > Limits.READ_CHARACTERS * 2)
      value =
          TextNode.valueOf(
              Text.cutMiddle(
                  value.isTextual() ? value.asText() : text,
                  Limits.READ_CHARACTERS * 2,
                  "Return less."));
    call.reply().fields().set("value", value);
    if (outcome.path("none").asBoolean()) call.reply().say("The script ran.");
    else if (text.length() <= 500) call.reply().say("Value: " + text);
    else call.reply().say("The script's value follows.").block(Json.write(value));
  }

  private static String prepare(String source, PageEngine engine) {
    String text = source.strip();
    if (text.startsWith("{") && text.endsWith("}") && engine.parses("(" + text + ")"))
      return "(" + text + ")";
    if (engine.parses(text) && !text.matches("(?s).*\\bawait\\s*[(\\[`].*")) {
      // What comes before a top-level declaration is a whole script. As var, it can be declared
      // again in the next call.
      return text.length() > 20_000
          ? text
          : DECLARATION
              .matcher(text)
              .replaceAll(word ->
                  engine.parses(text.substring(0, word.start()) + " var _") ? "var" : word.group());
    }
    if (!engine.parses(asynchronous(text))) return text;
    String body = text.replaceFirst("[;\\s]+$", "");
    for (int at = 0, tries = 0; at < body.length() && tries < 2000; at++) {
      if (at > 0 && ";\n}".indexOf(body.charAt(at - 1)) < 0) continue;
      tries++;
      String returning =
          asynchronous(body.substring(0, at) + "\n;return (" + body.substring(at) + "\n)");
      if (engine.parses(returning)) return returning;
    }
    return asynchronous(text);
  }

  private static String asynchronous(String body) {
    return "(async () => {" + body + "\n})()";
  }
}
