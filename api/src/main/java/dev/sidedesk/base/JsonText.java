package dev.sidedesk.base;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A JSON file as a person wrote it, perhaps with comments and trailing commas. An edit changes only
 * the text that it must.
 */
public record JsonText(String text) {
  private static final JsonFactory LENIENT =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();
  private static final String GAP = "(?:\\s|//[^\\n]*|/\\*(?s:.*?)\\*/)*+";
  private static final Pattern COMMA = Pattern.compile(GAP + ",");
  private static final Pattern REST_OF_LINE = Pattern.compile("[ \\t]*(//[^\\r\\n]*)?");

  /** Offsets: of a member's name, and of its value's start and end. The root has no name. */
  private record Span(int name, int start, int end, SequencedMap<String, Span> members) {}

  /** A file with nothing but comments in it counts as an empty object. */
  public JsonText {
    if (Text.withoutByteOrderMark(text).matches(GAP))
      text =
          text + (text.isBlank() || text.endsWith("\n") || text.length() == 1 ? "" : "\n") + "{}\n";
  }

  /** The text with a space in place of a byte-order mark, so that offsets stay the same. */
  private String plain() {
    String body = Text.withoutByteOrderMark(text);
    return " ".repeat(text.length() - body.length()) + body;
  }

  /** The parsed value. It throws, naming the line, for text that is no JSON. */
  public JsonNode value() {
    return Json.read(LENIENT, text);
  }

  private Span root() {
    var _ = value();
    try (JsonParser parser = LENIENT.createParser(plain().toCharArray())) {
      parser.nextToken();
      return span(parser, 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Span span(JsonParser parser, int name) throws IOException {
    int start = (int) parser.currentTokenLocation().getCharOffset();
    SequencedMap<String, Span> members = new LinkedHashMap<>();
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String key = parser.currentName();
        int at = (int) parser.currentTokenLocation().getCharOffset();
        parser.nextToken();
        members.put(key, span(parser, at));
      }
    } else parser.skipChildren().finishToken();
    int end =
        parser.currentToken() == JsonToken.VALUE_STRING || parser.currentToken().isStructEnd()
            ? (int) parser.currentLocation().getCharOffset()
            : start + parser.getTextLength();
    return new Span(name, start, end, members);
  }

  /**
   * The text with this value in place of its own. It throws rather than give text that reads back
   * as anything else.
   */
  public JsonText with(JsonNode wanted) {
    JsonText edited = this;
    for (JsonNode now = value(); !now.equals(wanted); ) {
      edited = new JsonText(edited.editOnce(edited.root(), now, wanted, ""));
      JsonNode next = edited.value();
      if (next.equals(now)) throw Failure.malformed("It cannot be edited safely.");
      now = next;
    }
    return edited;
  }

  private String editOnce(Span span, JsonNode now, JsonNode wanted, String indent) {
    if (!now.isObject()
        || !wanted.isObject()
        || (wanted.isEmpty()
            && !text.substring(span.start(), span.end()).matches("(?s).*\\s/[/*].*")))
      return splice(span.start(), span.end(), written(wanted, indent));
    String inner = indent + indentUnit();
    for (Map.Entry<String, Span> member : span.members().entrySet()) {
      String key = member.getKey();
      if (!wanted.has(key)) return remove(span, member.getValue());
      if (!now.get(key).equals(wanted.get(key)))
        return editOnce(member.getValue(), now.get(key), wanted.get(key), inner);
    }
    Map.Entry<String, JsonNode> added =
        wanted.properties().stream()
            .filter(each -> !now.has(each.getKey()))
            .findFirst()
            .orElseThrow();
    String member =
        lineBreak()
            + inner
            + Json.write(TextNode.valueOf(added.getKey()))
            + ": "
            + written(added.getValue(), inner);
    if (span.members().isEmpty())
      return splice(
          span.start() + 1,
          span.start() + 1,
          member
              + (text.substring(span.start(), span.end()).contains("\n")
                  ? ""
                  : lineBreak() + indent));
    int last = span.members().lastEntry().getValue().end();
    int afterComma = end(COMMA, last);
    int at = end(REST_OF_LINE, afterComma);
    return text.substring(0, last)
        + (afterComma == last ? "," : "")
        + text.substring(last, at)
        + member
        + text.substring(at);
  }

  private String remove(Span parent, Span member) {
    int from = text.substring(0, member.name()).stripTrailing().length();
    int to = end(COMMA, member.end());
    // The line break after a comment must stay.
    boolean keepsBreak =
        text.substring(text.lastIndexOf('\n', from - 1) + 1, from).contains("//")
            && !text.startsWith(lineBreak(), to);
    String rest = (keepsBreak ? lineBreak() : "") + text.substring(to);
    Optional<Span> before =
        parent.members().values().stream()
            .filter(each -> each.end() < member.name())
            .reduce((_, later) -> later);
    if (to > member.end() || before.isEmpty()) return text.substring(0, from) + rest;
    int comma = end(COMMA, before.get().end());
    return text.substring(0, comma - 1) + text.substring(comma, from) + rest;
  }

  /** Where a match that starts at an offset ends; the offset itself if there is none. */
  private int end(Pattern pattern, int from) {
    Matcher match = pattern.matcher(text).region(from, text.length());
    return match.lookingAt() ? match.end() : from;
  }

  private String splice(int from, int to, String middle) {
    return text.substring(0, from) + middle + text.substring(to);
  }

  private String lineBreak() {
    return text.contains("\r\n") ? "\r\n" : "\n";
  }

  private String indentUnit() {
    Matcher first = Pattern.compile("\n([ \t]+)\"").matcher(text);
    return first.find() ? first.group(1) : "  ";
  }

  private String written(JsonNode value, String indent) {
    return Pattern.compile("\n( *)")
        .matcher(Json.indented(value))
        .replaceAll(line -> lineBreak() + indent + indentUnit().repeat(line.group(1).length() / 2));
  }
}
