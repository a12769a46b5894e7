package dev.sidedesk.desk;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Reply;
import java.util.function.Consumer;

/**
 * A finished reply on its way to the caller.
 *
 * @param arrived to be told once whether it got there, which decides whether its comments count as
 *     read
 */
public record Answer(ObjectNode json, Consumer<Boolean> arrived) {
  public static Answer of(ObjectNode json) {
    return new Answer(json, _ -> {});
  }

  public static Answer failed(Failure failure) {
    return of(Reply.failed(failure).json());
  }
}
