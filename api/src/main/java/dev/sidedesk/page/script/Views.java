package dev.sidedesk.page.script;

import dev.sidedesk.base.Json;
import dev.sidedesk.record.history.View;
import java.util.Optional;

/** Reads what a page shows, for flows. */
public final class Views {
  private Views() {}

  /** The view as steps record it; empty where the page cannot be read, or is too large. */
  public static Optional<View> recorded(Frames frames, String address) {
    return read(frames, address, "recordedView");
  }

  /** The view of a page of any size. */
  public static Optional<View> whole(Frames frames, String address) {
    return read(frames, address, "wholeView");
  }

  private static Optional<View> read(Frames frames, String address, String operation) {
    return View.of(
        address,
        frames.inAll(operation, Json.object(), View.Frame.class).stream()
            .map(Frames.FromFrame::value)
            .toList());
  }
}
