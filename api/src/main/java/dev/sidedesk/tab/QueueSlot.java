package dev.sidedesk.tab;

import java.util.function.Supplier;

/** A running call's place in its tab's queue. */
public interface QueueSlot {
  /** The slot of a call that stands in no queue. */
  QueueSlot NONE =
      new QueueSlot() {
        @Override
        public <T> T whileWaiting(Call call, Supplier<T> wait) {
          return wait.get();
        }

        @Override
        public boolean passedOthers() {
          return false;
        }

        @Override
        public long queuedNanos() {
          return 0;
        }
      };

  /** Gives the tab up for the length of a wait, and has it back before returning. */
  <T> T whileWaiting(Call call, Supplier<T> wait);

  /** Whether the call went ahead of an earlier one, whose report it must then leave whole. */
  boolean passedOthers();

  /** How long the call waited for its turn. */
  long queuedNanos();
}
