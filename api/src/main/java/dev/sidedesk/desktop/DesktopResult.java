package dev.sidedesk.desktop;

import dev.sidedesk.base.Point;
import dev.sidedesk.base.Size;
import dev.sidedesk.call.operation.DesktopOperation;
import dev.sidedesk.call.operation.Keys;
import org.jspecify.annotations.Nullable;

/** What an operation on a desktop came to. {@link DesktopResults} puts it into words. */
sealed interface DesktopResult {
  record Resized(Size size) implements DesktopResult {}

  /** What followed a program's start. */
  enum Start {
    OPENED_WINDOW,
    NO_WINDOW_YET,
    ENDED_WITHOUT_WINDOW,
    CHANGED_CONTAINER_SCREEN,
    FOUND_TERMINAL,
    BY_SHORTCUT,
    BY_MENU
  }

  /** {@code window} is the id of the one that it opened, or empty. */
  record Launched(String command, Start start, String window) implements DesktopResult {}

  record Focused(String title) implements DesktopResult {}

  /** {@code changed} says whether the screen changed after the input. */
  record Pointed(DesktopOperation operation, Point from, Point to, boolean changed)
      implements DesktopResult {}

  record Scrolled(String way, Point at, boolean changed) implements DesktopResult {}

  /** {@code window} is the title of the one with the keyboard; null where VNC does not tell. */
  record Typed(int characters, @Nullable String window, boolean changed) implements DesktopResult {}

  record Pressed(Keys keys, boolean changed) implements DesktopResult {}

  record ClipboardSet() implements DesktopResult {}

  record ClipboardRead(String text) implements DesktopResult {}

  /** {@code old} says that OCR read the same before the step acted. */
  record Saw(String line, boolean isPattern, boolean old) implements DesktopResult {}

  record NotFound(String text) implements DesktopResult {}

  /** Where OCR found a text. Each line has a match's place, and the text around it. */
  record TextPlaces(String wanted, String lines) implements DesktopResult {}

  record ScreenRead(String text) implements DesktopResult {}
}
