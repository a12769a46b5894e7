package dev.sidedesk.call.operation;

import java.util.List;

/** Reads a desktop's clipboard, for {@code "clipboard": true}. */
public record ReadClipboard(@SameAs(SetClipboard.class) String clipboard)
    implements DesktopOperation {
  @Override
  public String describe() {
    return "read the clipboard";
  }

  @Override
  public boolean isRequested() {
    return clipboard.equalsIgnoreCase("true");
  }

  @Override
  public List<String> resultFields() {
    return List.of("value");
  }
}
