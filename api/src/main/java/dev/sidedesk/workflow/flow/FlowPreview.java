package dev.sidedesk.workflow.flow;

import dev.sidedesk.base.Text;
import dev.sidedesk.page.PageTab;
import java.util.List;

/** The flow that the person would save from a page now. */
public final class FlowPreview {
  private FlowPreview() {}

  /** Its steps in words, without credentials. It may wait, and throws where saving would. */
  public static List<String> steps(PageTab page) {
    Flow flow =
        Flow.of(
            new Recorder(List.of(page), "draft-" + Text.token().substring(0, 6))
                .record(null, true));
    return flow.parsedSteps().stream()
        .map(step -> step.toString().replaceAll("\"\\{\\{secret:[^\"]*\"", "a secret"))
        .toList();
  }
}
