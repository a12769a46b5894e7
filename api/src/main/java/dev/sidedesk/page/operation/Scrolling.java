package dev.sidedesk.page.operation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.operation.Scroll;
import dev.sidedesk.page.script.Element;
import dev.sidedesk.page.script.Targets;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Point;
import java.util.Locale;
import java.util.Set;

/** Scrolls to a target, or by screenfuls. */
public record Scrolling(PageContext context) {
  /** Where a scroller stands, the most that it can, its visible height, and a point over it. */
  private record Scroller(int top, int most, double height, Point at) {}

  public void scroll(Scroll scroll) {
    String way = scroll.scroll().strip().toLowerCase(Locale.ROOT);
    if (Set.of("up", "down", "top", "bottom").contains(way)) towards(way);
    else to(scroll.scroll());
  }

  private void to(String target) {
    ActionSettler settler = context.beginAction();
    Element found = Targets.patiently(context.call(), () -> context.targets().find(target, false));
    context.targets().reveal(found);
    context
        .step()
        .did("Scrolled to " + found + ".", "Scrolled to " + found.name(), found.target(), null);
    settler.await();
  }

  private Scroller scroller(ObjectNode arguments) {
    return context.frames().inTop("scroller", arguments, Scroller.class);
  }

  private void towards(String way) {
    ActionSettler settler = context.beginAction();
    Scroller before = scroller(Json.object());
    double screenful = before.height() * (way.equals("up") ? -0.85 : 0.85);
    double goal =
        way.equals("top") ? 0 : way.equals("bottom") ? before.most() : before.top() + screenful;
    context.engine().wheel(before.at(), goal - before.top());
    settler.rendered();
    // The wheel may have gone to something else under the pointer, or only part of the way.
    scroller(Json.object().put("to", goal));
    settler.await();
    Scroller after = scroller(Json.object());
    String words =
        after.top() == before.top()
            ? "Did not move: "
                + (after.most() == 0
                    ? "there is nothing to scroll."
                    : "already at the " + (before.top() == 0 ? "top." : "bottom."))
            : "Scrolled to " + after.top() + " of " + after.most() + " px.";
    context
        .step()
        .did(
            words,
            "Scrolled " + (way.equals("top") || way.equals("bottom") ? "to the " : "") + way);
  }
}
