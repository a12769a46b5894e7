package dev.sidedesk.record.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Size;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;

/** Something that was seen to happen in a tab during a step, or just after it. */
public sealed interface Effect {
  record Navigated(String address) implements Effect {}

  /**
   * An HTTP request, with status 0 if no response came. {@code why} is the start of a failure's
   * body, or its cause.
   */
  record Requested(String method, String address, int status, String why, boolean mocked)
      implements Effect {}

  /** An exception or a console error. */
  record Threw(String message, String stack) implements Effect {}

  record Announced(String text) implements Effect {}

  /** The tab's address, size and mocks when the step began. */
  record Began(String address, Size size, JsonNode mocks, Instant time) implements Effect {}

  /** What a request's body held, as NAME=VALUE for each field, or as one text. */
  record Sent(String method, String address, List<String> fields) implements Effect {}

  /** When in a step a view was taken. */
  enum Moment {
    BEFORE,
    AFTER,
    AWAITED
  }

  /** What the page showed. It is redacted when a flow is saved. */
  record Seen(Moment moment, View view, Instant time) implements Effect {}

  /** Text that a wait saw appear or disappear. */
  record Awaited(String text, boolean gone, Instant time) implements Effect {}

  record Checked(boolean on) implements Effect {}

  /** The message of an alert, a confirmation or a prompt. */
  record Asked(String message, boolean declined) implements Effect {}

  record ClosedItself() implements Effect {}

  /** Input of the person's that no step can hold, in words. */
  record Unrecorded(String what) implements Effect {}

  /** Text that went into a page's terminal and was not seen again, so that it may be a password. */
  record Withheld(String text) implements Effect {
    @Override
    public String toString() {
      return "Withheld";
    }
  }

  /** The id of a popup that the page opened. */
  record Opened(String tab) implements Effect {}

  record Dropped(DurableTarget onto) implements Effect {}

  /** A dialog that was accepted, with a prompt's answer. */
  record Accepted(String answer) implements Effect {}

  /** This effect with its texts changed, as by redaction. */
  default Effect map(UnaryOperator<String> change) {
    return switch (this) {
      case Navigated(String address) -> new Navigated(change.apply(address));
      case Requested(String method, String address, int status, String why, boolean mocked) ->
          new Requested(method, change.apply(address), status, change.apply(why), mocked);
      // A stack is only ever read for its addresses, and never shown.
      case Threw(String message, String stack) -> new Threw(change.apply(message), stack);
      case Announced(String text) -> new Announced(change.apply(text));
      case Sent(String method, String address, List<String> fields) ->
          new Sent(method, change.apply(address), fields.stream().map(change).toList());
      case Awaited(String text, boolean gone, Instant time) ->
          new Awaited(change.apply(text), gone, time);
      case Asked(String message, boolean declined) -> new Asked(change.apply(message), declined);
      case Unrecorded(String what) -> new Unrecorded(change.apply(what));
      case Seen(Moment moment, View view, Instant time) ->
          new Seen(moment, new View(change.apply(view.address()), view.marked()), time);
      case Dropped(DurableTarget onto) -> new Dropped(onto.map(change));
      case Accepted(String answer) -> new Accepted(change.apply(answer));
      // A replay needs Began's address and mocks uncut. They are redacted when the flow is saved.
      case Checked _, Opened _, Began _, ClosedItself _, Withheld _ -> this;
    };
  }

  default boolean isFailure() {
    return this instanceof Threw
        || (this instanceof Requested request
            && (request.status() == 0 || request.status() >= 400));
  }
}
