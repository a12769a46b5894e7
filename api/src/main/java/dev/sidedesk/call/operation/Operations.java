package dev.sidedesk.call.operation;

import static java.util.Objects.requireNonNull;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every operation and every field of a step, read off the sealed types. */
public final class Operations {
  private static final Map<Class<?>, List<Class<? extends Operation>>> BY_KIND =
      Stream.of(Operation.class.getPermittedSubclasses())
          .collect(
              Collectors.toMap(
                  kind -> kind,
                  kind ->
                      Stream.of(kind.getPermittedSubclasses())
                          .<Class<? extends Operation>>map(type -> type.asSubclass(Operation.class))
                          .toList(),
                  (first, _) -> first,
                  LinkedHashMap::new));

  public static final List<Class<? extends Operation>> ALL =
      BY_KIND.values().stream().flatMap(List::stream).distinct().toList();

  /** Each field of a step once, though several operations may share it. */
  public static final List<Fields.Field> FIELDS =
      Stream.concat(ALL.stream(), Stream.of(StepSettings.class))
          .flatMap(type -> Fields.declared(type).stream())
          .filter(field -> !field.component().isAnnotationPresent(SameAs.class))
          .toList();

  private Operations() {}

  /** The operations of one kind of tab, in the order in which they run. */
  static List<Class<? extends Operation>> of(Class<? extends Operation> kind) {
    return requireNonNull(BY_KIND.get(kind));
  }

  /**
   * Whether every call of its action must have the field. An operation's fields are required only
   * where that operation is used.
   */
  public static boolean isRequired(Fields.Field field) {
    return field.required()
        && !Operation.class.isAssignableFrom(field.component().getDeclaringRecord());
  }

  /** Refuses fields that belong to another kind of tab, which would otherwise do nothing. */
  public static void checkKind(List<Fields.Field> given, Kind kind) {
    for (Fields.Field field : given) {
      if (!field.appliesTo(kind))
        throw new Failure(
            ErrorCode.WRONG_KIND,
            "\""
                + field.name()
                + "\" does not apply to a "
                + kind.noun()
                + "."
                + alternative(field.name(), kind));
    }
  }

  private static String alternative(String field, Kind kind) {
    return switch (field) {
      case "type" -> " Use \"input\" or \"run\".";
      case "input" -> kind == Kind.DESKTOP ? " Use \"type\"." : " Use \"type\" with \"into\".";
      case "run" ->
          kind == Kind.DESKTOP ? " Use \"launch\", or \"type\" in a terminal's window." : "";
      case "into" -> kind == Kind.DESKTOP ? " Use \"click\" with \"type\"." : "";
      default -> "";
    };
  }
}
