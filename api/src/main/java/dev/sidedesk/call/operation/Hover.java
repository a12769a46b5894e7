package dev.sidedesk.call.operation;

import dev.sidedesk.base.Point;
import org.jspecify.annotations.Nullable;

/** Moves the pointer over a target. */
public record Hover(
    @Doc(
            value = "Moves the pointer over a TARGET.",
            brief = "TARGET",
            on = {Kind.BROWSER, Kind.DESKTOP})
        String hover,
    @SameAs(Click.class) @Nullable Point at)
    implements PageOperation, DesktopOperation {
  @Override
  public String describe() {
    return "hover over " + Operation.nameOf(hover);
  }
}
