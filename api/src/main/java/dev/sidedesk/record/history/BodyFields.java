package dev.sidedesk.record.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import java.net.URLDecoder;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes a request's body apart, as playwright-support.js does. */
public final class BodyFields {
  private static final int MOST = 200;
  private static final Pattern PART =
      Pattern.compile("(?s); name=\"([^\"\\r\\n]*)\"\\r\\n\\r\\n(.*?)\\r\\n--");
  private static final Pattern PAIR = Pattern.compile("[^\\s=&]+=[^\\s&]*");

  private BodyFields() {}

  /**
   * NAME=VALUE for each field of a form or of JSON, whose names are paths such as items[].qty. Any
   * other body is one text.
   */
  public static List<String> of(String body) {
    return fields(body).limit(MOST).map(field -> Text.line(field, 300)).toList();
  }

  private static Stream<String> fields(String body) {
    if (body.startsWith("--"))
      return PART.matcher(body).results().map(part -> part.group(1) + "=" + part.group(2));
    try {
      if (body.matches("(?s)\\s*[\\[{].*")) return leaves("", Json.read(body));
      List<String> pairs = List.of(body.split("&", -1));
      if (pairs.stream().allMatch(PAIR.asMatchPredicate()))
        return pairs.stream().map(pair -> URLDecoder.decode(pair, UTF_8)).toList().stream();
    } catch (Failure | IllegalArgumentException otherSyntax) {
      // It only looked like JSON or a form.
    }
    return Stream.of(body);
  }

  private static Stream<String> leaves(String path, JsonNode json) {
    if (json.isArray()) return json.valueStream().flatMap(item -> leaves(path + "[]", item));
    if (json.isObject())
      return json.propertyStream()
          .flatMap(field ->
              leaves((path.isEmpty() ? "" : path + ".") + field.getKey(), field.getValue()));
    return Stream.of(path + "=" + json.asText());
  }
}
