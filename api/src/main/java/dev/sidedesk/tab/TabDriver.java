package dev.sidedesk.tab;

import dev.sidedesk.call.ScreenshotRequest;

/** Carries out one call on one tab, and holds all that lasts only as long as that call. */
public interface TabDriver {
  /** Gets the tab ready, as by starting its engine again. The context has the call's own fields. */
  void begin(StepContext context);

  /** Carries out a step, putting its results in the context's reply, or throws why it could not. */
  void perform(StepContext context);

  /** Ends the report and adds the snapshot, after success and failure alike. */
  void finish();

  void screenshot(ScreenshotRequest options, KeptPictures kept, StepContext context);
}
