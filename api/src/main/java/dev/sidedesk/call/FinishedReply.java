package dev.sidedesk.call;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A finished reply on its way to the caller.
 *
 * @param arrived called once with whether the reply was delivered, which decides whether its
 *     comments count as read
 */
public record FinishedReply(ObjectNode json, Consumer<Boolean> arrived) {
  public static FinishedReply of(ObjectNode json) {
    return new FinishedReply(json, _ -> {});
  }

  public static FinishedReply failed(Failure failure) {
    return of(Reply.failed(failure).json());
  }

  /** Why the call failed, with secrets masked. */
  public Optional<Failure> failure() {
    return Optional.ofNullable(json.get("error"))
        .map(error ->
            new Failure(ErrorCode.of(error.path("code").asText()), error.path("message").asText()));
  }

  /** The id of the tab that the call opened or used; empty if there is none. */
  public String tab() {
    return json.path("tab").asText();
  }
}
