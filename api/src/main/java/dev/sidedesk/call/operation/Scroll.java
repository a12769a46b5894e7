package dev.sidedesk.call.operation;

import dev.sidedesk.base.Text;

/** Scrolls in a direction, or to a target. */
public record Scroll(
    @Doc(
            value = "Scrolls to a TARGET, or up, down, top or bottom.",
            brief = "TARGET, up, down, top or bottom",
            on = {Kind.BROWSER, Kind.DESKTOP})
        String scroll)
    implements PageOperation, DesktopOperation {
  @Override
  public String describe() {
    return "scroll " + Text.line(scroll, 60);
  }
}
