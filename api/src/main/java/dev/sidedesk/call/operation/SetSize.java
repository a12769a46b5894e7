package dev.sidedesk.call.operation;

import dev.sidedesk.base.Size;

/** Resizes a page's viewport, a terminal or a desktop. */
public record SetSize(
    @Doc(
            value =
                "The viewport as WIDTHxHEIGHT, such as 390x844; columns by rows for a terminal.",
            brief = "390x844; COLSxROWS in a terminal")
        Size size)
    implements PageOperation, TerminalOperation, DesktopOperation {
  @Override
  public String describe() {
    return "resize to " + size;
  }
}
