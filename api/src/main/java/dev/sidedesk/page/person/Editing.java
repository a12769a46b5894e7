package dev.sidedesk.page.person;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Box;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Key;
import dev.sidedesk.page.script.Frames;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Asks a Chromium page about the control that the person is editing, in whichever frame it lies.
 * Each method may wait.
 */
public record Editing(Supplier<Optional<Frames>> live) {
  /** The caret, in the viewport. */
  public Optional<Box> caret() {
    return box("caretBox");
  }

  /** The control whose picker is open, in the viewport. */
  public Optional<Box> pickersControl() {
    return box("pickerBox");
  }

  /** Opens the focused control's picker if this key does that, and says whether it did. */
  public boolean openPicker(Key key) {
    return anyFrameDoes("openPicker", Json.object().put("key", key.toString()));
  }

  /** Whether the page's own handler took a paste. The picture is a PNG, or empty. */
  public boolean offerPaste(String text, String html, byte[] picture) {
    return anyFrameDoes(
        "offerPaste",
        Json.object()
            .put("text", text)
            .put("html", html)
            .put("png", Base64.getEncoder().encodeToString(picture)));
  }

  private boolean anyFrameDoes(String operation, ObjectNode arguments) {
    return live.get()
        .filter(frames -> !frames.inAll(operation, arguments, Boolean.class).isEmpty())
        .isPresent();
  }

  private Optional<Box> box(String operation) {
    return live.get()
        .flatMap(frames ->
            frames.inAll(operation, Json.object(), Box.class).stream()
                .findFirst()
                .map(found -> frames.toTop(found.frame(), found.value())));
  }
}
