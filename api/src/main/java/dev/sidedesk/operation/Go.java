package dev.sidedesk.operation;

import dev.sidedesk.protocol.Doc;
import dev.sidedesk.protocol.Kind;

/** Goes back, goes forward or reloads. */
public record Go(
    @Doc(
            value = "Goes through the tab's history.",
            choices = {"back", "forward", "reload"},
            on = Kind.BROWSER)
        String go)
    implements PageOperation {
  public boolean reloads() {
    return go.equals("reload");
  }

  @Override
  public String describe() {
    return reloads() ? "reload" : "go " + go;
  }

  @Override
  public void validate(ParsedStep step) {
    ParsedStep.require(!step.has(Navigate.class), "Give \"url\" or \"go\", not both.");
  }
}
