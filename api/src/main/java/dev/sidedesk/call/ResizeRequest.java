package dev.sidedesk.call;

import dev.sidedesk.call.operation.Doc;

/** The {@code resize} action. */
@Doc(
    value = "Resizes the window. To set a page's size, use interact with size.",
    example = "{\"action\":\"resize\",\"width\":1400,\"height\":900}")
public record ResizeRequest(
    @Doc("The window's width in pixels.") int width,
    @Doc("The window's height in pixels.") int height)
    implements Request {
  @Override
  public boolean onlyLooks() {
    return false;
  }
}
