package dev.sidedesk.goal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.protocol.Json;
import java.util.Set;

/**
 * One thing that the model may choose.
 *
 * @param id its name in the request
 * @param step the fields of the step that carries it out
 * @param sends whether it submits something
 */
record Move(String id, String words, ObjectNode step, Set<Risk> risks, boolean sends) {
  static Move plain(String id, String words, ObjectNode step) {
    return new Move(id, words, step, Set.of(), false);
  }

  static ObjectNode press(String key) {
    return Json.object().set("keys", Json.array().add(key));
  }
}
