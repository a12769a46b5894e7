package com.sun.javafx.webkit.prism;

import static com.sun.webkit.graphics.WCGraphicsContext.COMPOSITE_CLEAR;
import static com.sun.webkit.graphics.WCGraphicsContext.COMPOSITE_COPY;
import static com.sun.webkit.graphics.WCGraphicsContext.COMPOSITE_DESTINATION_ATOP;
import static com.sun.webkit.graphics.WCGraphicsContext.COMPOSITE_DESTINATION_IN;
import static com.sun.webkit.graphics.WCGraphicsContext.COMPOSITE_DESTINATION_OUT;
import static com.sun.webkit.graphics.WCGraphicsContext.COMPOSITE_DESTINATION_OVER;
import static com.sun.webkit.graphics.WCGraphicsContext.COMPOSITE_HIGHLIGHT;
import static com.sun.webkit.graphics.WCGraphicsContext.COMPOSITE_SOURCE_ATOP;
import static com.sun.webkit.graphics.WCGraphicsContext.COMPOSITE_SOURCE_IN;
import static com.sun.webkit.graphics.WCGraphicsContext.COMPOSITE_SOURCE_OUT;
import static com.sun.webkit.graphics.WCGraphicsContext.COMPOSITE_XOR;

import com.sun.javafx.geom.Rectangle;
import com.sun.javafx.geom.Shape;
import com.sun.javafx.geom.transform.BaseTransform;
import com.sun.prism.RenderTarget;
import com.sun.prism.impl.shape.MaskData;
import com.sun.prism.impl.shape.ShapeUtil;
import java.lang.ref.SoftReference;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.IntBinaryOperator;

/**
 * A copy of a part of a software surface, to be merged once with what is drawn there afterwards.
 * Pixels are premultiplied ARGB. Render thread only.
 */
final class Backdrop {
  private static final Method PIXELS = pixelsMethod();

  /** The arrays of merged backdrops, without which each frame would allocate megabytes. */
  private static final Deque<SoftReference<int[]>> SPARE = new ArrayDeque<>();

  private final int[] surface;
  private final int stride;
  private final Rectangle area;
  private final int[] kept;

  /** With {@code clear}, the part is left transparent. */
  Backdrop(RenderTarget target, Rectangle bounds, boolean clear) {
    try {
      surface = (int[]) PIXELS.invoke(target);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JavaFX hides a surface's pixels", e);
    }
    stride = target.getPhysicalWidth();
    area = new Rectangle(stride, target.getPhysicalHeight());
    area.intersectWith(bounds);
    if (area.isEmpty()) area.setBounds(0, 0, 0, 0);
    int size = area.width * area.height;
    int[] spare = SPARE.isEmpty() ? null : SPARE.pop().get();
    kept = spare != null && spare.length >= size ? spare : new int[size];
    for (int y = 0; y < area.height; y++) {
      System.arraycopy(surface, rowStart(y), kept, y * area.width, area.width);
      if (clear) Arrays.fill(surface, rowStart(y), rowStart(y) + area.width, 0);
    }
  }

  private static Method pixelsMethod() {
    try {
      Method method =
          Class.forName("com.sun.prism.sw.SWArgbPreTexture").getDeclaredMethod("getDataNoClone");
      method.setAccessible(true);
      return method;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JavaFX hides a surface's pixels", e);
    }
  }

  private int rowStart(int y) {
    return (area.y + y) * stride + area.x;
  }

  /** Undoes what was drawn outside a shape or, with {@code isOut}, inside it. */
  void clip(Shape shape, boolean isOut) {
    MaskData mask =
        ShapeUtil.rasterizeShape(
            shape, null, area.toRectBounds(), BaseTransform.IDENTITY_TRANSFORM, true, true);
    ByteBuffer coverage = mask.getMaskBuffer();
    for (int y = 0; y < area.height; y++) {
      int maskY = area.y + y - mask.getOriginY();
      boolean inRows = maskY >= 0 && maskY < mask.getHeight();
      for (int x = 0, at = rowStart(y); x < area.width; x++, at++) {
        int maskX = area.x + x - mask.getOriginX();
        int inside =
            inRows && maskX >= 0 && maskX < mask.getWidth()
                ? coverage.get(maskY * mask.getWidth() + maskX) & 255
                : 0;
        int drawn = isOut ? 255 - inside : inside;
        if (drawn < 255) surface[at] = mix(kept[y * area.width + x], surface[at], drawn);
      }
    }
    SPARE.push(new SoftReference<>(kept));
  }

  /** Composites what was drawn onto the backdrop, with one of Porter and Duff's operators. */
  void composite(int operator, float opacity) {
    int alpha = Math.round(Math.clamp(opacity, 0, 1) * 255);
    for (int y = 0; y < area.height; y++)
      for (int x = 0, at = rowStart(y); x < area.width; x++, at++) {
        int source = times(surface[at], alpha);
        int below = kept[y * area.width + x];
        surface[at] =
            sum(
                times(source, sourceShare(operator, below >>> 24)),
                times(below, backdropShare(operator, source >>> 24)));
      }
    SPARE.push(new SoftReference<>(kept));
  }

  /** Gives what was drawn the colour of each place, and keeps its coverage. */
  void tint(IntBinaryOperator colourAt) {
    for (int y = 0; y < area.height; y++)
      for (int x = 0, at = rowStart(y); x < area.width; x++, at++)
        if (surface[at] != 0)
          surface[at] = times(colourAt.applyAsInt(area.x + x, area.y + y), surface[at] >>> 24);
  }

  /** The colour that is {@code share} / 255 of the way from one to another. */
  static int mix(int from, int to, int share) {
    return sum(times(from, 255 - share), times(to, share));
  }

  private static int sourceShare(int operator, int backdropAlpha) {
    return switch (operator) {
      case COMPOSITE_CLEAR, COMPOSITE_DESTINATION_IN, COMPOSITE_DESTINATION_OUT -> 0;
      case COMPOSITE_SOURCE_IN, COMPOSITE_SOURCE_ATOP -> backdropAlpha;
      case COMPOSITE_SOURCE_OUT,
          COMPOSITE_DESTINATION_OVER,
          COMPOSITE_DESTINATION_ATOP,
          COMPOSITE_XOR ->
          255 - backdropAlpha;
      default -> 255;
    };
  }

  private static int backdropShare(int operator, int sourceAlpha) {
    return switch (operator) {
      case COMPOSITE_CLEAR, COMPOSITE_COPY, COMPOSITE_SOURCE_IN, COMPOSITE_SOURCE_OUT -> 0;
      case COMPOSITE_DESTINATION_IN, COMPOSITE_DESTINATION_ATOP -> sourceAlpha;
      // WebKit sends plus-lighter with the number that JavaFX calls highlight.
      case COMPOSITE_DESTINATION_OVER, COMPOSITE_HIGHLIGHT -> 255;
      default -> 255 - sourceAlpha;
    };
  }

  /** Multiplies each channel by {@code share} / 255, two channels at a time. */
  private static int times(int pixel, int share) {
    if (share == 255) return pixel;
    int low = (pixel & 0xFF00FF) * share + 0x800080;
    int high = (pixel >>> 8 & 0xFF00FF) * share + 0x800080;
    return ((low + (low >>> 8 & 0xFF00FF)) >>> 8 & 0xFF00FF)
        | ((high + (high >>> 8 & 0xFF00FF)) & 0xFF00FF00);
  }

  /** Adds each channel, up to 255. */
  private static int sum(int one, int other) {
    int low = (one & 0xFF00FF) + (other & 0xFF00FF);
    int high = (one >>> 8 & 0xFF00FF) + (other >>> 8 & 0xFF00FF);
    return saturated(low) | saturated(high) << 8;
  }

  private static int saturated(int pair) {
    return (pair | (pair >>> 8 & 0x10001) * 255) & 0xFF00FF;
  }
}
