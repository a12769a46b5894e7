package dev.sidedesk.call.operation;

import dev.sidedesk.base.Text;
import java.util.List;

/**
 * One thing that a step does. Its record's components are its fields in a call, and their {@link
 * Doc} says which tabs they suit, whether they only look, and whether their text may be secret.
 */
public sealed interface Operation permits PageOperation, TerminalOperation, DesktopOperation {
  /** A target in few words. One from a flow is named by its role and its name or text. */
  static String nameOf(String target) {
    return Text.line(
        target
            .replaceFirst(
                "^saved=\\{(?:\"role\":\"(\\w+)\",?)?(?:\"\\w+\":(\"(?:[^\"\\\\]|\\\\.){0,200}\"))?.*",
                "$1 $2")
            .strip(),
        60);
  }

  /** A phrase for the person that follows "Tried to". It holds no text that may be a password. */
  String describe();

  /** Throws if the operation is wrong as written, alone or beside the step's other operations. */
  default void validate(Step step) {}

  /**
   * Whether the operation is to run. It is not where its field asks for nothing, as in {@code
   * "read": false}.
   */
  default boolean isRequested() {
    return true;
  }

  /** Whether the operation leaves the tab as it was. */
  default boolean onlyLooks() {
    return Fields.declared(getClass()).getFirst().doc().looks();
  }

  /** What the ceiling must allow. */
  default List<Need> needs() {
    return List.of();
  }

  /**
   * The reply's fields that hold its result. An earlier step's values of them do not outlive it.
   */
  default List<String> resultFields() {
    return List.of();
  }

  /** The operation's time limit where the call gives none, in seconds. */
  default double defaultTimeout() {
    return StepSettings.DEFAULT_SECONDS;
  }

  /** The operation's priority against earlier calls in the queue of a tab of this kind. */
  default QueuePriority priority(Kind kind) {
    return onlyLooks() ? QueuePriority.PASSING : QueuePriority.IN_ORDER;
  }
}
