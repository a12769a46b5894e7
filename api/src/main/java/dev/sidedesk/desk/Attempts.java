package dev.sidedesk.desk;

import dev.sidedesk.protocol.Fields;
import dev.sidedesk.protocol.Step;
import dev.sidedesk.protocol.Text;

/** Says in plain words what a failed step tried, for the person's activity list. */
final class Attempts {
  private Attempts() {}

  static String describe(Step step) {
    if (!step.steps().isEmpty()) return "Tried " + Text.count(step.steps().size(), "step");
    if (step.click() != null) return "Tried to click " + Text.line(step.click(), 60);
    if (step.type() != null || step.input() != null) return "Tried to type";
    if (step.run() != null) return "Tried to run " + Text.line(step.run(), 60);
    if (step.url() != null) return "Tried to open " + Text.line(step.url(), 60);
    if (step.waitFor() != null) return "Waited for " + Text.quote(step.waitFor(), 60);
    return "Tried "
        + Fields.given(step).stream()
            .findFirst()
            .map(field -> field.name().replace('_', ' '))
            .orElse("to look");
  }
}
