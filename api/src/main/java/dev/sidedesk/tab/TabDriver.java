package dev.sidedesk.tab;

import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.Internal;

/** Carries out one call on one tab, and holds all that lasts only as long as that call. */
@Internal
public interface TabDriver {
  /** Gets the tab ready, as by starting its engine again. The context has the call's own fields. */
  default void begin(StepContext context) {}

  /** Carries out a step, putting its results in the context's reply, or throws why it could not. */
  void perform(StepContext context);

  /** Ends the report and adds the snapshot, after success and failure alike. */
  void finish();

  void screenshot(Action.Screenshot options, KeptPictures kept, StepContext context);
}
