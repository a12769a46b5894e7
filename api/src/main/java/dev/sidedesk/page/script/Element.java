package dev.sidedesk.page.script;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.record.history.DurableTarget;

/** An element that a TARGET named. */
public record Element(String frame, Summary summary) {
  /**
   * How the scripts describe an element.
   *
   * @param meaning its role and name, as the outline prints them
   */
  public record Summary(String ref, String meaning, DurableTarget target) {}

  public String ref() {
    return summary.ref();
  }

  public DurableTarget target() {
    return summary.target();
  }

  /** What the person would call it. */
  public String name() {
    return Text.cut(target().name().isEmpty() ? target().role() : target().name(), 60);
  }

  /** The arguments that name it to an operation. */
  public ObjectNode arguments() {
    return Json.object().put("ref", ref());
  }

  @Override
  public String toString() {
    return ref() + " " + summary.meaning();
  }
}
