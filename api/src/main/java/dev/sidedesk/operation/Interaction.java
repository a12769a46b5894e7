package dev.sidedesk.operation;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.protocol.Binder;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Fields;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Kind;
import dev.sidedesk.protocol.Limits;
import dev.sidedesk.protocol.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * All that a call does in one tab: its own fields, then its {@code steps}.
 *
 * @param source the fields as they were written
 */
public record Interaction(ParsedStep own, List<ParsedStep> steps, ObjectNode source) {
  public static final Interaction LOOK = parse(Json.object());

  public static Interaction parse(ObjectNode fields) {
    return of(Binder.values(Operations.FIELDS, fields), fields);
  }

  /** The same from the released form. */
  public static Interaction of(Step step) {
    return parse(Fields.json(step));
  }

  static Interaction of(Map<String, Object> values, ObjectNode source) {
    ParsedStep own = ParsedStep.of(0, values, null);
    List<ObjectNode> listed = own.settings().steps();
    if (listed.size() > Limits.STEPS)
      throw Failure.limit(
          "A call takes at most " + Limits.STEPS + " steps, not " + listed.size() + ". Split it.");
    List<ParsedStep> steps = new ArrayList<>();
    for (ObjectNode fields : listed) {
      int number = steps.size() + 1;
      try {
        steps.add(ParsedStep.of(number, Binder.values(Operations.FIELDS, fields), own.settings()));
      } catch (Failure wrong) {
        throw wrong.within("In item " + number + " of \"steps\"");
      }
      ParsedStep.require(
          steps.getLast().settings().steps().isEmpty(), "\"steps\" cannot be nested.");
    }
    return new Interaction(
        own,
        List.copyOf(steps),
        Json.object()
            .<ObjectNode>setAll(source)
            .retain(own.given().stream().map(Fields.Field::name).toList()));
  }

  /** The steps to run, in order. There is always one. */
  public List<ParsedStep> toRun() {
    return own.operations().isEmpty() && !steps.isEmpty() ? steps : all().toList();
  }

  private Stream<ParsedStep> all() {
    return Stream.concat(Stream.of(own), steps.stream());
  }

  public Stream<Operation> operations() {
    return all().flatMap(step -> step.operations().stream());
  }

  public boolean onlyLooks() {
    return all().allMatch(ParsedStep::onlyLooks);
  }

  /** What {@code snapshot} asks for; empty for the default. */
  public String snapshot() {
    return requireNonNullElse(own.settings().snapshot(), "");
  }

  public void checkKind(Kind kind) {
    all().forEach(step -> Operations.checkKind(step.given(), kind));
  }

  /** It interrupts only if it starts with an interrupt, and passes only if all of it may. */
  public QueuePriority priority(Kind kind) {
    List<QueuePriority> each = operations().map(operation -> operation.priority(kind)).toList();
    if (each.contains(QueuePriority.IN_ORDER)) return QueuePriority.IN_ORDER;
    return each.isEmpty() ? QueuePriority.PASSING : each.getFirst();
  }
}
