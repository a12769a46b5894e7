package dev.sidedesk.call.operation;

import dev.sidedesk.base.Point;
import org.jspecify.annotations.Nullable;

/** Drags one target onto another. */
public record Drag(
    @Doc(
            value = "Drags a TARGET to the one in to.",
            brief = "TARGET",
            on = {Kind.BROWSER, Kind.DESKTOP})
        String drag,
    @Doc(
            value = "The TARGET that drag ends on.",
            brief = "TARGET to drop on",
            on = {Kind.BROWSER, Kind.DESKTOP},
            option = true)
        String to,
    @SameAs(Click.class) @Nullable Point at)
    implements PageOperation, DesktopOperation {
  @Override
  public String describe() {
    return "drag " + Operation.nameOf(drag);
  }
}
