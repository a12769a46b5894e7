package dev.sidedesk.base;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads an answer of a page script or of DevTools into a record. A component that is not {@link
 * Nullable} must be there with its type, so that a missing field never reads as an empty one.
 */
public final class Records {
  private record Component(String name, Type type, boolean nullable) {}

  private record Shape(Constructor<?> constructor, List<Component> components) {}

  private static final Map<Class<?>, Shape> SHAPES = new ConcurrentHashMap<>();

  private Records() {}

  /** {@code source} names what answered, for the failure's message. */
  public static <T> T read(JsonNode json, Class<T> type, String source) {
    return type.cast(value(json, type, source));
  }

  /** A record as JSON that {@link #read} takes back. */
  public static ObjectNode write(Record record) {
    ObjectNode json = Json.object();
    for (RecordComponent part : record.getClass().getRecordComponents()) {
      try {
        Method accessor = part.getAccessor();
        accessor.setAccessible(true);
        if (accessor.invoke(record) instanceof Object value) json.set(part.getName(), node(value));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(e.getMessage(), e);
      }
    }
    return json;
  }

  private static JsonNode node(Object value) {
    return switch (value) {
      case Record record -> write(record);
      case List<?> list -> Json.array(list, Records::node);
      case Boolean on -> BooleanNode.valueOf(on);
      case Double number -> DoubleNode.valueOf(number);
      case Number number -> LongNode.valueOf(number.longValue());
      default -> TextNode.valueOf(value.toString());
    };
  }

  private static Object value(JsonNode json, Type type, String path) {
    if (type == JsonNode.class && !json.isMissingNode()) return json;
    if (type == String.class && json.isTextual()) return json.textValue();
    if ((type == boolean.class || type == Boolean.class) && json.isBoolean())
      return json.booleanValue();
    if ((type == int.class || type == Integer.class) && json.isNumber()) return json.intValue();
    if (type == long.class && json.isNumber()) return json.longValue();
    if ((type == double.class || type == Double.class) && json.isNumber())
      return json.doubleValue();
    if (type instanceof Class<?> choices && choices.isEnum())
      for (Object choice : choices.getEnumConstants())
        if (((Enum<?>) choice).name().equals(json.textValue())) return choice;
    if (type instanceof ParameterizedType list && list.getRawType() == List.class && json.isArray())
      return json.valueStream()
          .map(item -> value(item, list.getActualTypeArguments()[0], path))
          .toList();
    if (type instanceof ParameterizedType map && map.getRawType() == Map.class && json.isObject()) {
      Map<String, Object> entries = new LinkedHashMap<>();
      json.properties()
          .forEach(entry ->
              entries.put(
                  entry.getKey(), value(entry.getValue(), map.getActualTypeArguments()[1], path)));
      return entries;
    }
    if (type instanceof Class<?> record && record.isRecord() && json.isObject())
      return record(json, record, path);
    throw new Failure(
        ErrorCode.ENGINE_ERROR,
        "The engine's answer cannot be used: "
            + path
            + (json.isMissingNode() ? " is missing" : " is " + Text.cut(Json.write(json), 60))
            + ". Look at the tab before repeating the call.");
  }

  private static Object record(JsonNode json, Class<?> type, String path) {
    Shape shape = SHAPES.computeIfAbsent(type, Records::shape);
    @Nullable Object[] arguments = new Object[shape.components().size()];
    for (int i = 0; i < arguments.length; i++) {
      Component part = shape.components().get(i);
      if (!part.nullable() || json.hasNonNull(part.name()))
        arguments[i] = value(json.path(part.name()), part.type(), path + "." + part.name());
    }
    try {
      return shape.constructor().newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static Shape shape(Class<?> type) {
    Constructor<?> constructor = type.getDeclaredConstructors()[0];
    constructor.setAccessible(true);
    return new Shape(
        constructor,
        Stream.of(type.getRecordComponents())
            .map(part ->
                new Component(
                    part.getName(),
                    part.getGenericType(),
                    part.getAnnotatedType().isAnnotationPresent(Nullable.class)))
            .toList());
  }
}
