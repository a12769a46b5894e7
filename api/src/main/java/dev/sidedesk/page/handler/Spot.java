package dev.sidedesk.page.handler;

import dev.sidedesk.base.Point;
import dev.sidedesk.page.script.Element;
import dev.sidedesk.record.history.DurableTarget;
import org.jspecify.annotations.Nullable;

/** Where a TARGET is reached; a bare point has no element. */
public record Spot(Point point, @Nullable Element found) {
  String name() {
    return found == null ? point.toString() : found.name();
  }

  @Nullable DurableTarget target() {
    return found == null ? null : found.target();
  }

  @Override
  public String toString() {
    return found == null ? point.toString() : found.toString();
  }
}
