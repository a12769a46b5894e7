package dev.sidedesk.call;

import dev.sidedesk.call.operation.Doc;
import org.jspecify.annotations.Nullable;

/** The {@code show} action. */
@Doc(
    value =
        "Brings a tab in front of the person. No other action raises the window or changes the tab that they see.",
    example = "{\"action\":\"show\",\"tab\":\"w1\",\"ask\":\"Please sign in\"}")
public record ShowRequest(
    @Doc(Request.TAB) String tab,
    @Doc(
            value =
                "Hands the tab to the person with these words, and waits until they answer or press Done.",
            brief = "With show: hand the tab to the person (a sign-in, a choice) and wait")
        @Nullable String ask,
    @Doc("Seconds to wait for the answer. Default 120.") @Nullable Double timeout)
    implements Request {
  @Override
  public boolean onlyLooks() {
    return false;
  }
}
