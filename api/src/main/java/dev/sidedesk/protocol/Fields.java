package dev.sidedesk.protocol;

import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The fields of an action, read off its record. */
public final class Fields {
  private Fields() {}

  /** One field, under its name in a call. */
  public record Field(String name, Doc doc, RecordComponent component, Method accessor) {
    public Class<?> type() {
      return component.getType();
    }

    /** The type of a list's items. */
    public Class<?> item() {
      return (Class<?>)
          ((ParameterizedType) component.getGenericType()).getActualTypeArguments()[0];
    }

    public boolean required() {
      return (type() == String.class || type() == int.class)
          && !component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }

    /** Whether it is a text field that also takes {@code true}. */
    boolean takesTrue() {
      return name.equals("read") || name.equals("clipboard");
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

  private static final Map<Class<?>, List<Field>> DECLARED = new ConcurrentHashMap<>();

  private static final Map<Class<?>, List<Field>> OPENED = new ConcurrentHashMap<>();

  /** The record's components in order, inline ones not opened. */
  static List<Field> declared(Class<?> record) {
    return DECLARED.computeIfAbsent(
        record,
        type ->
            Arrays.stream(type.getRecordComponents())
                .map(part ->
                    new Field(
                        wireName(part.getName()),
                        part.getAnnotation(Doc.class),
                        part,
                        part.getAccessor()))
                .toList());
  }

  /** Every field that a call may hold, those of inline records included. */
  public static List<Field> of(Class<?> record) {
    if (OPENED.get(record) instanceof List<Field> known) return known;
    List<Field> all = new ArrayList<>();
    for (Field field : declared(record)) {
      if (field.doc().inline()) all.addAll(of(field.type()));
      else all.add(field);
    }
    OPENED.put(record, List.copyOf(all));
    return all;
  }

  /** The fields that a call set, those of inline records included. */
  public static List<Field> given(Record record) {
    List<Field> given = new ArrayList<>();
    for (Field field : declared(record.getClass())) {
      switch (field.valueIn(record)) {
        case null -> {}
        case Record inner -> given.addAll(given(inner));
        case Boolean on when !on && field.type() == boolean.class -> {}
        case List<?> list when list.isEmpty() -> {}
        case Map<?, ?> map when map.isEmpty() -> {}
        default -> given.add(field);
      }
    }
    return given;
  }

  private static String wireName(String component) {
    // A record cannot have a component named wait.
    return component.equals("waitSeconds")
        ? "wait"
        : component.replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
  }
}
