package dev.sidedesk.page.script;

import java.util.Optional;

/** What came of asking a frame's scripts. */
public sealed interface FrameAnswer<T> {
  record Value<T>(T value) implements FrameAnswer<T> {}

  /** The operation ran, and answered null. */
  record Nothing<T>() implements FrameAnswer<T> {}

  /** The operation did not run: the frame is gone, is between two documents, or forbids scripts. */
  record Unreadable<T>() implements FrameAnswer<T> {}

  /** The value, for a caller that concludes nothing from its absence. */
  default Optional<T> ifKnown() {
    return this instanceof Value<T>(T value) ? Optional.of(value) : Optional.empty();
  }

  default boolean isReadable() {
    return !(this instanceof Unreadable<T>);
  }
}
