package dev.sidedesk.call;

import dev.sidedesk.call.operation.Doc;
import dev.sidedesk.call.operation.Step;
import org.jspecify.annotations.Nullable;

/** The {@code comments} action. */
@Doc(
    value = "Lists the person's open comments, waits for one, or answers one.",
    example =
        "{\"action\":\"comments\",\"id\":\"c1\",\"reply\":\"Made it green\",\"resolve\":true}")
public record CommentsRequest(
    @Doc(
            value = "Waits up to this many seconds for a new comment.",
            brief = "Seconds to wait for a new one")
        @Nullable Double waitSeconds,
    @Doc("The comment to answer, such as c1.") @Nullable String id,
    @Doc("The answer, shown at the comment's pin.") @Nullable String reply,
    @Doc("Marks the comment as done, with an after picture.") boolean resolve)
    implements Request {
  @Override
  public boolean onlyLooks() {
    return id == null;
  }

  @Override
  public void validate() {
    Step.require(
        (id != null) == (reply != null || resolve),
        "To answer a comment, give its \"id\" with \"reply\", \"resolve\": true, or both.");
  }
}
