package dev.sidedesk.call.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.base.Json;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields of an action, read off its record. */
public final class Fields {
  private Fields() {}

  /** One field, under its name in a call. */
  public record Spec(String name, Doc doc, RecordComponent component, Method accessor) {
    public Class<?> type() {
      return component.getType();
    }

    /** The type of a list's items. */
    public Class<?> item() {
      return (Class<?>)
          ((ParameterizedType) component.getGenericType()).getActualTypeArguments()[0];
    }

    public boolean required() {
      return type() != boolean.class
          && type() != List.class
          && type() != Map.class
          && type() != Interaction.class
          && !component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }

    /** Whether a call that has this value has set the field. */
    boolean isSetBy(@Nullable Object value) {
      return switch (value) {
        case null -> false;
        case Boolean on -> on || type() != boolean.class;
        case List<?> list -> !list.isEmpty();
        case Map<?, ?> map -> !map.isEmpty();
        default -> true;
      };
    }

    /** Whether this is a text field that also takes {@code true}. */
    public boolean takesTrue() {
      return List.of("read", "clipboard", "check", "wait_edit", "flows").contains(name);
    }

    public boolean appliesTo(Kind kind) {
      return doc.on().length == 0 || Arrays.asList(doc.on()).contains(kind);
    }

    @Nullable Object valueIn(Record record) {
      try {
        return accessor.invoke(record);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(e.getMessage(), e);
      }
    }
  }

  private static final Map<Class<?>, List<Spec>> DECLARED = new ConcurrentHashMap<>();

  /** The record's components, in order. */
  public static List<Spec> declared(Class<?> record) {
    return DECLARED.computeIfAbsent(
        record,
        type ->
            Arrays.stream(type.getRecordComponents())
                .map(part ->
                    new Spec(wireName(part.getName()), docOf(part), part, part.getAccessor()))
                .toList());
  }

  private static Doc docOf(RecordComponent part) {
    if (!(part.getAnnotation(SameAs.class) instanceof SameAs same))
      return part.getAnnotation(Doc.class);
    return Arrays.stream(same.value().getRecordComponents())
        .filter(other -> other.getName().equals(part.getName()))
        .findFirst()
        .orElseThrow()
        .getAnnotation(Doc.class);
  }

  /**
   * Every field that a call may hold. An {@link Interaction} stands for those of all operations.
   */
  public static List<Spec> of(Class<?> record) {
    return declared(record).stream()
        .flatMap(field ->
            field.type() == Interaction.class ? Operations.FIELDS.stream() : Stream.of(field))
        .toList();
  }

  /** The fields that a call set. */
  public static List<Spec> given(Record record) {
    List<Spec> given = new ArrayList<>();
    forEachGiven(record, (field, _) -> given.add(field));
    return given;
  }

  /** The fields that are set, as a call would spell them. */
  public static ObjectNode json(Record record) {
    ObjectNode json = Json.object();
    forEachGiven(record, (field, value) -> json.set(field.name(), node(value)));
    return json;
  }

  /** The values that are set, by field name, as {@link Binder#values} reads them from a call. */
  static Map<String, Object> values(Record record) {
    Map<String, Object> values = new LinkedHashMap<>();
    forEachGiven(record, (field, value) -> values.put(field.name(), value));
    return values;
  }

  private static void forEachGiven(Record record, BiConsumer<Spec, Object> action) {
    for (Spec field : declared(record.getClass())) {
      Object value = field.valueIn(record);
      if (value instanceof Interaction(Step own, _)) {
        own.operations().forEach(operation -> forEachGiven((Record) operation, action));
        forEachGiven(own.settings(), action);
      } else if (value != null && field.isSetBy(value)) action.accept(field, value);
    }
  }

  private static JsonNode node(Object value) {
    if (Binder.isText(value.getClass())) return TextNode.valueOf(value.toString());
    return switch (value) {
      case Boolean on -> BooleanNode.valueOf(on);
      case Integer number -> IntNode.valueOf(number);
      case Double number -> DoubleNode.valueOf(number);
      case List<?> list -> Json.array(list, Fields::node);
      case Map<?, ?> map -> {
        ObjectNode object = Json.object();
        map.forEach((name, item) -> object.set(name.toString(), node(item)));
        yield object;
      }
      case Record inner -> json(inner);
      default -> (JsonNode) value;
    };
  }

  private static String wireName(String component) {
    // A record cannot have a component named wait.
    return component.equals("waitSeconds")
        ? "wait"
        : component.replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
  }
}
