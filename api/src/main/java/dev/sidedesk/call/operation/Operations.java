package dev.sidedesk.call.operation;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import java.util.List;
import java.util.stream.Stream;

/** Every operation and every field of a step, read off the sealed types. */
public final class Operations {

  public static final List<Class<? extends Operation>> ALL =
      Stream.of(Operation.class.getPermittedSubclasses())
          .flatMap(kind -> Stream.of(kind.getPermittedSubclasses()))
          .distinct()
          .<Class<? extends Operation>>map(type -> type.asSubclass(Operation.class))
          .toList();

  /** Each field of a step once, though several operations may share it. */
  public static final List<Fields.Spec> FIELDS =
      Stream.concat(ALL.stream(), Stream.of(StepSettings.class))
          .flatMap(type -> Fields.declared(type).stream())
          .filter(field -> !field.component().isAnnotationPresent(SameAs.class))
          .toList();

  private Operations() {}

  /**
   * Whether every call of its action must have the field. An operation's fields are required only
   * where that operation is used.
   */
  public static boolean isRequired(Fields.Spec field) {
    return field.required()
        && !Operation.class.isAssignableFrom(field.component().getDeclaringRecord());
  }

  /** Refuses fields that belong to another kind of tab, which would otherwise do nothing. */
  public static void checkKind(List<Fields.Spec> given, Kind kind) {
    for (Fields.Spec field : given) {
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
