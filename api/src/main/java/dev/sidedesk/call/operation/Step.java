package dev.sidedesk.call.operation;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One step of a call.
 *
 * @param number its place in {@code steps}, from 1; 0 for the call's own fields
 * @param given the fields that the call set
 */
public record Step(
    int number, List<Operation> operations, StepSettings settings, List<Fields.Spec> given) {
  static Step of(int number, Map<String, Object> values, @Nullable StepSettings inherited) {
    List<Operation> operations =
        Operations.ALL.stream()
            .filter(type ->
                Fields.declared(type).stream()
                    .anyMatch(field -> !field.doc().option() && values.containsKey(field.name())))
            .<Operation>map(type -> Binder.construct(type, values))
            .filter(Operation::isRequested)
            .toList();
    StepSettings own = Binder.construct(StepSettings.class, values);
    Step step =
        new Step(
            number,
            operations,
            inherited == null ? own : own.inheriting(inherited),
            Operations.FIELDS.stream().filter(field -> values.containsKey(field.name())).toList());
    step.given.stream().filter(field -> field.doc().option()).forEach(step::checkUsed);
    operations.forEach(operation -> operation.validate(step));
    return step;
  }

  /** Refuses an option that no operation of the step takes, since it would silently do nothing. */
  private void checkUsed(Fields.Spec option) {
    List<Class<? extends Operation>> takers =
        Operations.ALL.stream()
            .filter(type ->
                Fields.declared(type).stream()
                    .anyMatch(field -> field.name().equals(option.name())))
            .toList();
    require(
        takers.stream().anyMatch(this::has),
        "\""
            + option.name()
            + "\" needs "
            + Text.join(
                " or ", takers, type -> "\"" + Fields.declared(type).getFirst().name() + "\"")
            + ".");
  }

  public static void require(boolean holds, String otherwise) {
    if (!holds) throw Failure.malformed(otherwise);
  }

  public <T extends Operation> Optional<T> find(Class<T> type) {
    return operations.stream().filter(type::isInstance).map(type::cast).findFirst();
  }

  public boolean has(Class<? extends Operation> type) {
    return find(type).isPresent();
  }

  /** The step's operations in the order in which a kind of tab runs them. */
  public <T extends Operation> List<T> inOrderOf(Class<T> kind) {
    List<Class<?>> order = List.of(kind.getPermittedSubclasses());
    return operations.stream()
        .map(kind::cast)
        .sorted(Comparator.comparingInt(operation -> order.indexOf(operation.getClass())))
        .toList();
  }

  public boolean onlyLooks() {
    return given.stream().allMatch(field -> field.doc().looks());
  }

  /** The wait that follows the step's actions directly, with no goal in between. */
  public Optional<Wait> waitAfterActions() {
    return has(PursueGoal.class) ? Optional.empty() : find(Wait.class);
  }

  /** The step's time limit in seconds. */
  public double timeout() {
    return requireNonNullElse(
        settings.timeout(),
        operations.stream()
            .mapToDouble(Operation::defaultTimeout)
            .max()
            .orElse(StepSettings.DEFAULT_SECONDS));
  }
}
