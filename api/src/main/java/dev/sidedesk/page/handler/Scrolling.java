package dev.sidedesk.page.handler;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Point;
import dev.sidedesk.call.operation.Scroll;
import dev.sidedesk.page.script.Element;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.page.script.Targets;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Scrolls to a target, or by screenfuls. */
public record Scrolling(PageContext context) {
  /**
   * Where a scroller stands, the most that it can, its visible height, and a point over it. One
   * under the pointer has a name.
   */
  private record Scroller(int top, int most, double height, Point at, @Nullable String name) {}

  public PageResult scroll(Scroll scroll) {
    String way = scroll.scroll().strip().toLowerCase(Locale.ROOT);
    return Set.of("up", "down", "top", "bottom").contains(way) ? towards(way) : to(scroll.scroll());
  }

  private PageResult to(String target) {
    ActionSettler settler = context.beginAction();
    Element found = Targets.patiently(context.step(), () -> context.targets().find(target, false));
    context.targets().reveal(found);
    settler.await();
    return new PageResult.ScrolledTo(found);
  }

  private Scroller scroller(String frame, ObjectNode arguments) {
    return context.frames().call(frame, "scroller", arguments, Scroller.class);
  }

  private PageResult towards(String way) {
    ActionSettler settler = context.beginAction();
    List<Frames.FromFrame<Boolean>> hovered =
        context.frames().inAll("chooseHoveredScroller", Json.object(), Boolean.class);
    String frame = hovered.isEmpty() ? context.frames().top() : hovered.getLast().frame();
    Scroller before = scroller(frame, Json.object());
    double screenful = before.height() * (way.equals("up") ? -0.85 : 0.85);
    double goal =
        way.equals("top") ? 0 : way.equals("bottom") ? before.most() : before.top() + screenful;
    // Past its end, the wheel would move on to what lies behind.
    if (before.name() == null || Math.clamp(goal, 0, before.most()) != before.top())
      context
          .input()
          .wheel(
              context.frames().toTop(frame, before.at(), false),
              (before.name() == null ? goal : Math.clamp(goal, 0, before.most())) - before.top());
    settler.rendered();
    // The wheel may have gone to something else under the pointer, or only part of the way.
    scroller(frame, Json.object().put("to", goal));
    settler.await();
    Scroller after = scroller(frame, Json.object());
    // Chromium's compositor may apply the wheel only now, on top of that.
    if (Math.abs(after.top() - before.top()) > Math.abs(goal - before.top()) + 1)
      after = scroller(frame, Json.object().put("to", goal));
    return new PageResult.Scrolled(way, before.top(), after.top(), after.most(), after.name());
  }
}
