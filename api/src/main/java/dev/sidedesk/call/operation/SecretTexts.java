package dev.sidedesk.call.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The texts of a call that may be passwords. Only the operation that enters one can tell, so a
 * record of the call keeps only those that were seen to go somewhere visible.
 */
public final class SecretTexts {
  public static final String NOT_RECORDED = "(not recorded)";
  public static final String PASSWORD = "(password)";

  private static final Set<String> FIELDS =
      Operations.FIELDS.stream()
          .filter(field -> field.doc().secret())
          .map(Fields.Spec::name)
          .collect(Collectors.toSet());
  private static final Pattern PLACEHOLDER =
      Pattern.compile("(\\{\\{\\s*secret:[^{}]*}}|\\$ref:[\\w.]+)?\\s*");

  private SecretTexts() {}

  /**
   * A copy of a call, or of any JSON that holds calls, in which each such text has gone through
   * {@code change}.
   */
  public static JsonNode map(JsonNode json, UnaryOperator<String> change) {
    if (json.isArray()) return Json.array(json, item -> map(item, change));
    if (!json.isObject()) return json;
    ObjectNode copy = Json.object();
    json.properties()
        .forEach(field ->
            copy.set(
                field.getKey(),
                FIELDS.contains(field.getKey())
                    ? mapField(field.getKey(), field.getValue(), change)
                    : map(field.getValue(), change)));
    return copy;
  }

  private static JsonNode mapField(String name, JsonNode value, UnaryOperator<String> change) {
    if (value.isArray()) return Json.array(value, item -> mapField(name, item, change));
    if (value.isObject()) {
      ObjectNode copy = Json.object();
      value
          .properties()
          .forEach(entry -> copy.set(entry.getKey(), mapField(name, entry.getValue(), change)));
      return copy;
    }
    String text = value.asText();
    if (value.isNull() || value.isBoolean() || PLACEHOLDER.matcher(text).matches()) return value;
    if (name.equals("keys") && !isMask(text)) {
      Key key = Key.parse(text);
      if (!Keys.isText(key)) return value;
      text = key.name();
    }
    String changed = change.apply(text);
    return changed.equals(text) ? value : TextNode.valueOf(changed);
  }

  /** Whether a recorded text only stands for one that was left out. */
  public static boolean isMask(String text) {
    return text.strip().equals(NOT_RECORDED) || text.strip().equals(PASSWORD);
  }

  /** The texts in some JSON that may be passwords, in order. */
  public static List<String> in(JsonNode json) {
    List<String> texts = new ArrayList<>();
    map(
        json,
        text -> {
          texts.add(text);
          return text;
        });
    return texts;
  }
}
