package dev.sidedesk.call;

import dev.sidedesk.call.operation.Doc;
import dev.sidedesk.call.operation.Interaction;

/** The {@code interact} action. */
@Doc(
    value =
        "Acts in a tab and reports the whole effect. With only a tab it looks, and returns the whole snapshot. Within one step the order is: size, navigate, pointer, type, keys, script, wait, read.",
    example = "{\"action\":\"interact\",\"tab\":\"w1\",\"click\":\"e12\",\"wait_for\":\"Saved\"}")
public record InteractRequest(
    @Doc(Request.TAB) String tab, @Doc("What to do.") Interaction interaction) implements Request {
  @Override
  public boolean onlyLooks() {
    return interaction.onlyLooks();
  }
}
