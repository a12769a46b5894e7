package dev.sidedesk.call;

import static dev.sidedesk.call.OutputFilter.bounded;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Limits;
import dev.sidedesk.base.Text;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A call's answer while it is being put together, by the one thread that runs the call. */
public final class Reply {
  /** The report's headings, in the order that they are printed. */
  public enum Section {
    DESK("The desk says"),
    PAGE("The page said"),
    WATCHED("Watched"),
    TERMINALS("Terminals printed meanwhile"),
    PERSON("What the person sent from the window");

    private final String heading;

    Section(String heading) {
      this.heading = heading;
    }
  }

  private static final int SECTION_CHARACTERS = 8_000;
  private static final Pattern HEADING =
      Pattern.compile(
          "whattheperson(sent|said|did)|^\\W*(thepagesaid|thedesksays|terminalsprintedmeanwhile)|^failed\\(\\w+\\):|^\\W*commentc\\d+");

  private final List<String> lines = new ArrayList<>();
  private final Map<Section, List<String>> sections = new EnumMap<>(Section.class);
  private final List<String> blocks = new ArrayList<>();
  private final ObjectNode fields = Json.object();
  private final List<String> closing = new ArrayList<>();
  private @Nullable Failure failure;
  private OutputFilter filter = new OutputFilter(UnaryOperator.identity());

  public static Reply failed(Failure failure) {
    return new Reply().fail(failure);
  }

  /** Adds a line of the report: what was done, or where the tab stands. */
  public Reply say(String line) {
    lines.add(line);
    return this;
  }

  /**
   * Adds an item under a heading. Its later lines are indented, so that none can start a line of
   * the report.
   */
  public Reply add(Section section, String item) {
    sections.computeIfAbsent(section, _ -> new ArrayList<>()).add(item);
    return this;
  }

  /** Adds a line that ends the report. */
  public void closeWith(String line) {
    closing.add(line);
  }

  /** Adds text from a page or a program, printed after the report. */
  public Reply block(String text) {
    blocks.add(text);
    return this;
  }

  /** Sets the output, and prints it after the report. */
  public Reply output(String text) {
    fields.put("output", text);
    return block(text);
  }

  /** Sets the snapshot, and prints it after the report. */
  public Reply snapshot(String text) {
    fields.put("snapshot", text);
    return block(text.stripTrailing());
  }

  /** The reply's fields other than {@code ok}, {@code text} and {@code error}. */
  public ObjectNode fields() {
    return fields;
  }

  /** Marks the call as failed. The first failure is the cause, and stays. */
  public Reply fail(Failure why) {
    if (failure == null) failure = why;
    return this;
  }

  /** The id of the tab that the call opened or used; empty if there is none. */
  public String tab() {
    return fields.path("tab").asText();
  }

  public @Nullable Failure failure() {
    return failure;
  }

  public boolean failedWith(ErrorCode... codes) {
    return failure != null && failure.is(codes);
  }

  /** Takes in the reply of one of several tabs that a call opened. */
  public void include(Reply part) {
    lines.addAll(part.lines);
    closing.addAll(part.closing);
    part.sections.forEach((section, items) -> items.forEach(item -> add(section, item)));
    if (!part.blocks.isEmpty())
      blocks.add("[" + part.tab() + "]\n" + String.join("\n\n", part.blocks));
    if (part.failure != null) fail(part.failure);
  }

  /**
   * Takes in the reply of one step. A label that is not empty goes before its lines and its text.
   */
  public void append(Reply step, String label) {
    step.lines.forEach(line -> say(label.isEmpty() ? line : label + ": " + line));
    step.sections.forEach((section, items) -> items.forEach(item -> add(section, item)));
    String text =
        String.join("\n\n", step.blocks.stream().filter(block -> !block.isEmpty()).toList());
    if (!text.isEmpty()) block(label.isEmpty() ? text : "[" + label + "]\n" + text);
    closing.addAll(step.closing);
    fields.setAll(step.fields);
  }

  /** Sets what hides secrets in every text of the reply. */
  public void redactWith(UnaryOperator<String> redaction) {
    filter = new OutputFilter(redaction);
  }

  /** The reply as it leaves the desk. All its text is redacted, cleaned and bounded. */
  public ObjectNode json() {
    ObjectNode json = Json.object().put("ok", failure == null).put("text", text());
    json.setAll(filter.json(fields));
    if (failure != null)
      json.putObject("error").put("code", failure.code().wire()).put("message", message(failure));
    return json;
  }

  private String message(Failure why) {
    return bounded(filter.text(why.getMessage()), SECTION_CHARACTERS);
  }

  private String text() {
    List<String> report = new ArrayList<>();
    if (failure != null)
      report.add("Failed (" + failure.code().wire() + "): " + indent(defuse(message(failure))));
    if (!lines.isEmpty())
      report.add(
          bounded(
              Text.join("\n", lines, line -> indent(defuse(filter.text(line)))),
              SECTION_CHARACTERS));
    sections.forEach((section, items) -> {
      boolean own = section == Section.PERSON;
      String body =
          String.join(
              "\n",
              items.stream()
                  .map(filter::text)
                  .map(item -> "- " + indent(own ? item : defuse(item)))
                  .toList());
      report.add(section.heading + ":\n" + (own ? body : bounded(body, SECTION_CHARACTERS / 2)));
    });
    report.addAll(closing);
    String head = String.join("\n", report);
    String body =
        defuse(
            filter.text(
                String.join("\n\n", blocks.stream().filter(block -> !block.isEmpty()).toList())));
    if (body.isEmpty()) return bounded(head, Limits.REPLY_CHARACTERS);
    return bounded(
        (head.isEmpty() ? "" : head + "\n\n")
            + bounded(body, Math.max(200, Limits.REPLY_CHARACTERS - head.length() - 2)),
        Limits.REPLY_CHARACTERS);
  }

  private static String indent(String text) {
    return text.replace("\n", "\n  ");
  }

  /** Quotes each line that could be taken for a heading of the report or for the person's words. */
  private static String defuse(String text) {
    StringJoiner defused = new StringJoiner("\n");
    for (String line : text.split("\n", -1)) {
      String plain =
          Text.squeeze(Normalizer.normalize(line, Normalizer.Form.NFKC)).toLowerCase(Locale.ROOT);
      if (!plain.chars().allMatch(c -> c < 0x80)) plain = plain.replaceAll("\\p{Cf}", "");
      if (HEADING.matcher(plain).find())
        defused.add(
            "(text in the tab, not from the desk or the person) "
                + Text.quote(line, line.length()));
      else defused.add(line);
    }
    return defused.toString();
  }
}
