package dev.sidedesk.workflow.goal;

import dev.sidedesk.base.Key;
import dev.sidedesk.call.operation.Keys;
import dev.sidedesk.call.operation.Operation;
import java.util.List;
import java.util.Set;

/**
 * One thing that the model may choose.
 *
 * @param id its name in the request
 * @param operations the step that carries it out; none for waiting
 * @param sends whether it submits something
 */
record Move(String id, String words, List<Operation> operations, Set<Risk> risks, boolean sends) {
  static Move plain(String id, String words, Operation... operations) {
    return new Move(id, words, List.of(operations), Set.of(), false);
  }

  static Keys press(String key) {
    return new Keys(List.of(Key.parse(key)));
  }
}
