package dev.sidedesk.history;

import java.util.function.UnaryOperator;

/** Something that was seen to happen in a tab during a step, or just after it. */
public sealed interface Effect {
  record Navigated(String address) implements Effect {}

  /** The status is 0 where no answer came. */
  record Requested(String method, String address, int status) implements Effect {}

  /** An exception or a console error. */
  record Threw(String message) implements Effect {}

  record Announced(String text) implements Effect {}

  record Exited(int code) implements Effect {}

  /** The same with its text changed, as by redaction. */
  default Effect map(UnaryOperator<String> change) {
    return switch (this) {
      case Navigated(String address) -> new Navigated(change.apply(address));
      case Requested(String method, String address, int status) ->
          new Requested(method, change.apply(address), status);
      case Threw(String message) -> new Threw(change.apply(message));
      case Announced(String text) -> new Announced(change.apply(text));
      case Exited exited -> exited;
    };
  }
}
