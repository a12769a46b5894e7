package dev.sidedesk.call.operation;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Key;
import dev.sidedesk.base.Point;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Clicks a target. */
public record Click(
    @Doc(
            value =
                "Clicks a TARGET, after scrolling it into view and checking what is under the pointer.",
            brief = "TARGET",
            on = {Kind.BROWSER, Kind.DESKTOP})
        String click,
    @Doc(
            value = "The button to click with. Default left.",
            choices = {"left", "middle", "right"},
            on = {Kind.BROWSER, Kind.DESKTOP},
            option = true)
        @Nullable String button,
    @Doc(
            value = "2 for a double click, 3 for a triple.",
            brief = "2: double click",
            on = {Kind.BROWSER, Kind.DESKTOP},
            option = true)
        @Nullable Integer count,
    @Doc(
            value = "Keys held during the click: Shift, Ctrl, Alt, Meta.",
            on = {Kind.BROWSER, Kind.DESKTOP},
            option = true)
        List<String> modifiers,
    @Doc(
            value = "A point inside the target, as x,y from its top left corner.",
            brief = "x,y inside the target",
            on = Kind.BROWSER,
            option = true)
        @Nullable Point at)
    implements PageOperation, DesktopOperation {
  /** The button as the DOM numbers it. */
  public int buttonNumber() {
    return List.of("left", "middle", "right").indexOf(requireNonNullElse(button, "left"));
  }

  public int clicks() {
    return requireNonNullElse(count, 1);
  }

  /** The modifiers as the bit mask of {@link Key#modifiers()}. */
  public int modifierMask() {
    return Key.modifiers(modifiers);
  }

  public String pastTense() {
    return "right".equals(button) ? "Right-clicked" : clicks() == 2 ? "Double-clicked" : "Clicked";
  }

  @Override
  public String describe() {
    return "click " + Operation.nameOf(click);
  }

  @Override
  public void validate(Step step) {
    Step.require(clicks() >= 1 && clicks() <= 3, "\"count\" is 1, 2 or 3.");
    modifierMask();
  }
}
