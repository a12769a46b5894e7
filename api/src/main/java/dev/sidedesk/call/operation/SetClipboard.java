package dev.sidedesk.call.operation;

/** Puts text on a desktop's clipboard. */
public record SetClipboard(
    @Doc(
            value =
                "Text for the desktop's own clipboard, set before typing and keys; true reads the clipboard after them.",
            on = Kind.DESKTOP,
            secret = true)
        String clipboard)
    implements DesktopOperation {
  @Override
  public String describe() {
    return "set the clipboard";
  }

  @Override
  public boolean isRequested() {
    return !new ReadClipboard(clipboard).isRequested();
  }
}
