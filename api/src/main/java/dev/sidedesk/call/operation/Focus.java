package dev.sidedesk.call.operation;

import dev.sidedesk.base.Text;

/** Gives a desktop's window the keyboard. */
public record Focus(
    @Doc(
            value = "Raises a window and gives it the keyboard, by its id or a part of its title.",
            brief = "Desktop: window",
            on = Kind.DESKTOP)
        String focus)
    implements DesktopOperation {
  @Override
  public String describe() {
    return "focus " + Text.line(focus, 60);
  }
}
