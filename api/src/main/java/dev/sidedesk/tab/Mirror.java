package dev.sidedesk.tab;

import dev.sidedesk.base.Key;
import dev.sidedesk.base.Motion;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Size;
import java.awt.image.BufferedImage;
import org.jspecify.annotations.Nullable;

/**
 * A screen that another process draws, which the person can watch and use. Only {@link #watch}
 * never waits.
 */
public interface Mirror {
  /** One picture of the screen. */
  sealed interface Shot {}

  @SuppressWarnings("ArrayRecordComponent")
  record Jpeg(byte[] bytes) implements Shot {}

  record Raster(BufferedImage image) implements Shot {}

  /** The size in the coordinates that input uses. */
  Size size();

  /**
   * Calls {@code changed}, on any thread, whenever there is a newer picture, and returns what stops
   * that.
   */
  Runnable watch(Runnable changed);

  /** As {@link #watch}, for a small view that needs only a few pictures a second. */
  Runnable glance(Runnable changed);

  /** The newest picture, if there has been one. */
  @Nullable Shot shot();

  /** Buttons are 0 to 2 as in the DOM, and modifiers as in {@link Key}. */
  void pointer(Motion motion, Point at, int button, int clicks, int modifiers);

  void wheel(Point at, double right, double down);

  void press(Key key);

  void insert(String text);
}
