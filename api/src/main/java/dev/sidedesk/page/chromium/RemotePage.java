package dev.sidedesk.page.chromium;

import org.jspecify.annotations.Nullable;

/** The capability of an engine that draws in another process. */
public interface RemotePage {
  PageMirror mirror();

  void setPerson(@Nullable Person watching);

  /** Sets how many of the screen's pixels a CSS pixel takes, so that the picture is sharp. */
  void setDensity(double pixels);

  /**
   * A fresh JPEG of the viewport at its own size, which is faster than encoding one; null if it has
   * none.
   */
  byte @Nullable [] captureJpeg();
}
