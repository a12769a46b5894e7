package dev.sidedesk.call.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Key;
import dev.sidedesk.base.Limits;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.Spelling;
import dev.sidedesk.base.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Binds a call's JSON to its record. It accepts quoted numbers and booleans, and names any other
 * error.
 */
public final class Binder {
  /** The types that a call writes as text. */
  private static final Map<Class<?>, Function<String, Object>> TEXTS =
      Map.of(
          String.class,
          text -> text,
          Size.class,
          Size::parse,
          Point.class,
          Point::parse,
          Key.class,
          Key::parse,
          Pattern.class,
          Text::pattern);

  private Binder() {}

  public static boolean isText(Class<?> type) {
    return TEXTS.containsKey(type);
  }

  public static <T> T bind(Class<T> record, ObjectNode json) {
    return construct(record, values(Fields.of(record), json));
  }

  /** The values that the JSON sets, by field name. Any other field is refused. */
  static Map<String, Object> values(List<Fields.Spec> fields, ObjectNode json) {
    List<String> known = fields.stream().map(Fields.Spec::name).toList();
    json.fieldNames()
        .forEachRemaining(name -> {
          if (!known.contains(name))
            throw Failure.malformed(
                "Unknown field " + Text.quote(name, 60) + "." + Spelling.hint(name, known));
        });
    Map<String, Object> values = new LinkedHashMap<>();
    for (Fields.Spec field : fields) {
      if (!json.hasNonNull(field.name())) continue;
      Object value = value(field, json.get(field.name()));
      if (field.isSetBy(value)) values.put(field.name(), value);
    }
    return values;
  }

  /** Constructs a record from the values that match its components, and ignores the rest. */
  static <T> T construct(Class<T> record, Map<String, Object> values) {
    List<Fields.Spec> fields = Fields.declared(record);
    @Nullable Object[] arguments = new Object[fields.size()];
    for (int i = 0; i < arguments.length; i++) {
      Fields.Spec field = fields.get(i);
      arguments[i] =
          field.type() == Interaction.class
              ? Interaction.of(values)
              : values.containsKey(field.name()) ? values.get(field.name()) : unset(field);
    }
    try {
      return record.cast(record.getDeclaredConstructors()[0].newInstance(arguments));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static @Nullable Object unset(Fields.Spec field) {
    if (field.required())
      throw Failure.malformed(
          "The field \"" + field.name() + "\" is missing. " + field.doc().value());
    if (field.type() == boolean.class) return false;
    if (field.type() == Map.class) return Map.of();
    return field.type() == List.class ? List.of() : null;
  }

  private static Object value(Fields.Spec field, JsonNode node) {
    Class<?> type = field.type();
    if (type == Map.class) {
      if (!node.isObject()) throw wrongType(field, "an object of names and texts", node);
      Map<String, Object> entries = new LinkedHashMap<>();
      node.properties()
          .forEach(
              entry -> entries.put(entry.getKey(), single(field, String.class, entry.getValue())));
      return entries;
    }
    if (type == JsonNode.class) return node;
    if (type == ArrayNode.class) return node.isArray() ? node : Json.array().add(node);
    if (type != List.class) return single(field, type, node);
    if (!node.isArray()) return List.of(single(field, field.item(), node));
    if (node.size() > Limits.LIST_ITEMS)
      throw Failure.limit(
          "\""
              + field.name()
              + "\" has more than "
              + Limits.LIST_ITEMS
              + " items. Split the call.");
    return items(field.name(), node, item -> single(field, field.item(), item));
  }

  /** Reads each item of a list field. A failure names the item. */
  public static <T, R> List<R> items(String field, Iterable<T> given, Function<T, R> read) {
    List<R> items = new ArrayList<>();
    try {
      given.forEach(item -> items.add(read.apply(item)));
    } catch (Failure wrong) {
      throw wrong.within("In item " + (items.size() + 1) + " of \"" + field + "\"");
    }
    return List.copyOf(items);
  }

  private static Object single(Fields.Spec field, Class<?> type, JsonNode node) {
    if (type == ObjectNode.class || (type.isRecord() && !isText(type))) {
      if (node instanceof ObjectNode object) return type.isRecord() ? bind(type, object) : object;
      throw wrongType(field, "objects", node);
    }
    String text = node.isValueNode() && !node.isNull() ? node.asText() : null;
    if (TEXTS.get(type) instanceof Function<String, Object> parser) {
      if (text == null || (node.isBoolean() && !field.takesTrue()))
        throw wrongType(field, "text", node);
      return field.doc().choices().length == 0 ? parser.apply(text) : choice(field, text);
    }
    text = text == null ? "" : text.strip();
    if (type == boolean.class || type == Boolean.class) {
      if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))
        return Boolean.parseBoolean(text);
      throw wrongType(field, "true or false", node);
    }
    if (!text.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?"))
      throw wrongType(field, "a number", node);
    double number = Double.parseDouble(text);
    if (number < 0 || Double.isInfinite(number)) throw wrongType(field, "a number from 0 up", node);
    if (type == Double.class) return number;
    if (number != (int) number) throw wrongType(field, "a whole number", node);
    return (int) number;
  }

  private static String choice(Fields.Spec field, String text) {
    List<String> choices = List.of(field.doc().choices());
    String lower = text.strip().toLowerCase(Locale.ROOT);
    if (choices.contains(lower)) return lower;
    throw Failure.malformed(
        "\""
            + field.name()
            + "\" cannot be "
            + Text.quote(text, 60)
            + "."
            + Spelling.hint(lower, choices));
  }

  private static Failure wrongType(Fields.Spec field, String wanted, JsonNode got) {
    return Failure.malformed(
        "\"" + field.name() + "\" takes " + wanted + ", not " + Text.cut(got.toString(), 60) + ".");
  }
}
