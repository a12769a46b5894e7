package dev.sidedesk.page.script;

import dev.sidedesk.base.Json;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The field that has the keyboard. A password's {@code text} is null. */
public record FocusedField(Element.Summary element, @Nullable String text) {
  public static Optional<FocusedField> of(Frames frames) {
    return frames.inAll("typing", Json.object(), FocusedField.class).stream()
        .map(Frames.FromFrame::value)
        .findFirst();
  }
}
