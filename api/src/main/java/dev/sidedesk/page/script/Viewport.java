package dev.sidedesk.page.script;

import dev.sidedesk.base.Box;
import dev.sidedesk.base.Json;

/** The top frame's visible part of the document, and the document's size. */
public record Viewport(Box visible, double pageWidth, double pageHeight) {
  public static Viewport of(Frames frames) {
    return frames.inTop("viewport", Json.object(), Viewport.class);
  }

  /** The whole document, which is at least as large as what is visible. */
  public Box page() {
    return new Box(
        0, 0, Math.max(visible.width(), pageWidth), Math.max(visible.height(), pageHeight));
  }

  /** A box of the viewport in the document's coordinates. */
  public Box toPage(Box box) {
    return box.moved(visible.x(), visible.y());
  }
}
