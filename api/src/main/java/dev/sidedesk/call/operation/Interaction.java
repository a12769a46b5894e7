package dev.sidedesk.call.operation;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** All that a call does in one tab: its own fields, then its {@code steps}. */
public record Interaction(Step own, List<Step> steps) {
  public static final Interaction LOOK = of(StepSettings.DEFAULT);

  public static Interaction parse(ObjectNode fields) {
    return of(Binder.values(Operations.FIELDS, fields));
  }

  /**
   * An interaction of one step, for calls from inside the desk. It is validated like a parsed one.
   */
  public static Interaction of(StepSettings settings, Operation... operations) {
    Map<String, Object> values = Fields.values(settings);
    for (Operation operation : operations) values.putAll(Fields.values((Record) operation));
    return of(values);
  }

  static Interaction of(Map<String, Object> values) {
    Step own = Step.of(0, values, null);
    List<ObjectNode> listed = own.settings().steps();
    if (listed.size() > Limits.STEPS)
      throw Failure.limit(
          "A call takes at most " + Limits.STEPS + " steps, not " + listed.size() + ". Split it.");
    List<Step> steps = new ArrayList<>();
    for (ObjectNode fields : listed) {
      int number = steps.size() + 1;
      try {
        steps.add(Step.of(number, Binder.values(Operations.FIELDS, fields), own.settings()));
      } catch (Failure wrong) {
        throw wrong.within("In item " + number + " of \"steps\"");
      }
      Step.require(steps.getLast().settings().steps().isEmpty(), "\"steps\" cannot be nested.");
    }
    return new Interaction(own, List.copyOf(steps));
  }

  /** The steps to run, in order. There is always one. */
  public List<Step> toRun() {
    return own.operations().isEmpty() && !steps.isEmpty() ? steps : all().toList();
  }

  private Stream<Step> all() {
    return Stream.concat(Stream.of(own), steps.stream());
  }

  public Stream<Operation> operations() {
    return all().flatMap(step -> step.operations().stream());
  }

  public boolean onlyLooks() {
    return all().allMatch(Step::onlyLooks);
  }

  /** What {@code snapshot} asks for; empty for the default. */
  public String snapshot() {
    return requireNonNullElse(own.settings().snapshot(), "");
  }

  public void checkKind(Kind kind) {
    all().forEach(step -> Operations.checkKind(step.given(), kind));
  }

  /**
   * The call's queue priority: in order if any operation is, and otherwise the first operation's.
   */
  public QueuePriority priority(Kind kind) {
    List<QueuePriority> each = operations().map(operation -> operation.priority(kind)).toList();
    if (each.contains(QueuePriority.IN_ORDER)) return QueuePriority.IN_ORDER;
    return each.isEmpty() ? QueuePriority.PASSING : each.getFirst();
  }
}
