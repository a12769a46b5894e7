package dev.sidedesk.call.operation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields of a step that belong to no operation. */
public record StepSettings(
    @Doc(
            value = "How to answer the dialogs that this call raises. Default dismiss.",
            choices = {"accept", "dismiss"},
            on = Kind.BROWSER)
        @Nullable String dialog,
    @Doc(value = "The answer to a prompt dialog; implies accept.", on = Kind.BROWSER, secret = true)
        @Nullable String dialogText,
    @Doc(
            value =
                "Seconds that a step may take, counted from the call's arrival, so time in the tab's queue is included. Default 10; 120 for run and goal.",
            brief = "Seconds",
            looks = true)
        @Nullable Double timeout,
    @Doc(
            value =
                "How much of the snapshot to return. Default: all of a small one, the changes of a large one.",
            choices = {"full", "diff", "none"},
            looks = true)
        @Nullable String snapshot,
    @Doc(
            value =
                "Several steps to run in order, each with these same fields. Stops at the first failure and names it.",
            brief = "Several steps with these same fields; stops at the first failure",
            looks = true)
        List<ObjectNode> steps) {
  public static final double DEFAULT_SECONDS = 10;
  public static final double LONG_SECONDS = 120;

  public static final StepSettings DEFAULT = new StepSettings(null, null, null, null, List.of());

  public StepSettings withTimeout(double seconds) {
    return new StepSettings(dialog, dialogText, seconds, snapshot, steps);
  }

  public StepSettings withoutSnapshot() {
    return new StepSettings(dialog, dialogText, timeout, "none", steps);
  }

  public boolean acceptsDialogs() {
    return dialog == null ? dialogText != null : dialog.equals("accept");
  }

  /** These settings, with the call's in place of those that are not given. */
  StepSettings inheriting(StepSettings call) {
    StepSettings dialogs = dialog != null || dialogText != null ? this : call;
    return new StepSettings(
        dialogs.dialog,
        dialogs.dialogText,
        timeout != null ? timeout : call.timeout,
        snapshot,
        steps);
  }
}
