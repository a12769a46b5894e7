package dev.sidedesk.app.intent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Programs;
import dev.sidedesk.base.os.Subprocess;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.record.journal.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Whether a plan worked, by what is really on the screen and never by a model's word. */
record PlanVerdict(String answer, String evidence) {

  /**
   * Looks for the text in a tab. {@code typed} are the lines that the plan typed, whose echo proves
   * nothing.
   */
  static PlanVerdict of(
      String expected,
      String tab,
      List<String> typed,
      UnaryOperator<JsonNode> desk,
      Map<String, String> env) {
    if (expected.isBlank() || tab.isEmpty())
      return new PlanVerdict(
          Report.NOT_CHECKED,
          expected.isBlank()
              ? "The plan names no text to look for."
              : "There is no tab to look in.");
    String quoted = Text.quote(expected, 200);
    boolean terminal = tab.startsWith(Kind.TERMINAL.prefix());
    ObjectNode look =
        Json.object().put("action", "interact").put("tab", tab).put("snapshot", "none");
    if (tab.startsWith(Kind.BROWSER.prefix())
        && typed.stream().anyMatch(input -> Text.contains(input, expected)))
      return outsideFields(expected, tab, desk.apply(look.put("find", expected)));
    JsonNode seen =
        desk.apply(
            terminal ? look.put("read", true) : look.put("wait_for", expected).put("timeout", 1));
    if (!seen.path("ok").asBoolean() && !seen.at("/error/code").asText().equals("timeout"))
      return new PlanVerdict(
          Report.NOT_CHECKED, tab + " could not be read: " + seen.at("/error/message").asText());
    String printed =
        seen.path("output")
            .asText()
            .lines()
            .filter(line -> typed.stream().noneMatch(input -> Text.contains(line, input)))
            .collect(Collectors.joining("\n"));
    if (terminal ? Text.contains(printed, expected) : seen.path("ok").asBoolean())
      return new PlanVerdict(
          "yes",
          tab.startsWith(Kind.DESKTOP.prefix())
              ? "OCR reads " + quoted + " in " + tab + "."
              : tab + " shows " + quoted + ".");
    if (tab.startsWith(Kind.DESKTOP.prefix()))
      return new PlanVerdict("no", "OCR does not find " + quoted + " in " + tab + ".");
    Optional<Path> tesseract = Programs.findFirst(env, "tesseract");
    if (terminal || tesseract.isEmpty())
      return new PlanVerdict(
          "no",
          tab
              + " does not show "
              + quoted
              + (terminal ? "." : " as text. Pixels were not read; install Tesseract for that."));
    try {
      String picture =
          desk.apply(Json.object().put("action", "screenshot").put("tab", tab))
              .path("path")
              .asText();
      List<String> line = List.of(tesseract.get().toString(), picture, "stdout");
      String read = new Subprocess(line, env, new byte[0]).await(Deadline.in(60)).output();
      boolean pictured =
          Text.contains(read.toLowerCase(Locale.ROOT), expected.toLowerCase(Locale.ROOT));
      return new PlanVerdict(
          pictured ? "yes" : "no",
          pictured
              ? "OCR reads " + quoted + " in " + tab + "."
              : tab + " does not show " + quoted + ", as text or by OCR.");
    } catch (Failure e) {
      return new PlanVerdict(
          "no", tab + " does not show " + quoted + " as text, and OCR failed: " + e.getMessage());
    }
  }

  /**
   * The verdict on text that the plan typed itself, which proves nothing while it only stands in a
   * field.
   */
  private static PlanVerdict outsideFields(String expected, String tab, JsonNode found) {
    if (!found.path("ok").asBoolean())
      return new PlanVerdict(
          Report.NOT_CHECKED, tab + " could not be read: " + found.at("/error/message").asText());
    String outside =
        found
            .path("snapshot")
            .asText()
            .replaceAll(" = \"(\\\\.|[^\"\\\\])*+\"", "")
            .replaceAll("\\\\(.)", "$1");
    return Text.contains(outside, expected)
        ? new PlanVerdict(
            "yes", tab + " shows " + Text.quote(expected, 200) + " outside its fields.")
        : new PlanVerdict(
            "no",
            tab
                + " does not show "
                + Text.quote(expected, 200)
                + " outside the field that the plan typed it into.");
  }

  /**
   * This verdict with the requests that failed on the way. A page may show typed text before the
   * server has refused it.
   */
  PlanVerdict withFailedRequests(List<JsonNode> replies, boolean expectsTypedText) {
    List<JsonNode> requests =
        replies.stream().flatMap(reply -> reply.path("failed_requests").valueStream()).toList();
    List<String> failed =
        requests.stream().map(each -> Text.cut(each.path("text").asText(), 160)).toList();
    if (failed.isEmpty()) return this;
    boolean refused =
        expectsTypedText && requests.stream().anyMatch(each -> each.path("write").asBoolean());
    return new PlanVerdict(
        refused ? "no" : answer,
        evidence
            + " Failed requests: "
            + String.join("; ", failed.subList(0, Math.min(5, failed.size()))));
  }
}
