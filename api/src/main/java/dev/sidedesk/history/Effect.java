package dev.sidedesk.history;

import java.util.function.UnaryOperator;

/** Something that was seen to happen in a tab during a step, or just after it. */
public sealed interface Effect {
  record Navigated(String address) implements Effect {}

  /**
   * The status is 0 where no answer came. {@code why} is the start of a failure's body, or its
   * cause.
   */
  record Requested(String method, String address, int status, String why) implements Effect {
    public Requested(String method, String address, int status) {
      this(method, address, status, "");
    }
  }

  /** An exception or a console error. */
  record Threw(String message, String stack) implements Effect {
    public Threw(String message) {
      this(message, "");
    }
  }

  record Announced(String text) implements Effect {}

  record Exited(int code) implements Effect {}

  /** The same with its text changed, as by redaction. */
  default Effect map(UnaryOperator<String> change) {
    return switch (this) {
      case Navigated(String address) -> new Navigated(change.apply(address));
      case Requested(String method, String address, int status, String why) ->
          new Requested(method, change.apply(address), status, change.apply(why));
      // A stack is only ever read for its addresses, and never shown.
      case Threw(String message, String stack) -> new Threw(change.apply(message), stack);
      case Announced(String text) -> new Announced(change.apply(text));
      case Exited exited -> exited;
    };
  }

  default boolean isFailure() {
    return this instanceof Threw
        || (this instanceof Requested request
            && (request.status() == 0 || request.status() >= 400));
  }
}
