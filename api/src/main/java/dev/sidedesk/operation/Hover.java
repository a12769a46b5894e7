package dev.sidedesk.operation;

import dev.sidedesk.protocol.Doc;
import dev.sidedesk.protocol.Kind;
import dev.sidedesk.protocol.Point;
import dev.sidedesk.protocol.SameAs;
import dev.sidedesk.protocol.Text;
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
    return "hover over " + Text.line(hover, 60);
  }
}
