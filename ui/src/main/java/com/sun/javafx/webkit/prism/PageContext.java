package com.sun.javafx.webkit.prism;

import com.sun.javafx.geom.Rectangle;
import com.sun.javafx.geom.transform.BaseTransform;
import com.sun.prism.Graphics;
import com.sun.webkit.graphics.WCFont;
import com.sun.webkit.graphics.WCImage;
import com.sun.webkit.graphics.WCPath;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A drawing context in which masks work inside rounded clips, and which draws a {@link PageFont}'s
 * emoji and synthetic bold.
 */
class PageContext extends WCGraphicsPrismContext {
  /** What lies below a path clip that was set after {@code depth} saves. */
  private record Clipped(int depth, Graphics below, Rectangle bounds) {}

  private final Deque<Clipped> clips = new ArrayDeque<>();
  private final Deque<Integer> transparencyDepths = new ArrayDeque<>();
  private int depth;

  PageContext(Graphics graphics) {
    super(graphics);
  }

  PageContext() {}

  @Override
  public void saveState() {
    depth++;
    super.saveState();
  }

  @Override
  public void beginTransparencyLayer(float opacity) {
    transparencyDepths.push(++depth);
    super.beginTransparencyLayer(opacity);
  }

  @Override
  public void restoreState() {
    depth--;
    super.restoreState();
    clips.removeIf(clip -> clip.depth() > depth);
    transparencyDepths.removeIf(layer -> layer > depth);
  }

  @Override
  @SuppressWarnings("rawtypes")
  public void setClip(WCPath path, boolean isOut) {
    if (!transparencyDepths.isEmpty() && getGraphics(false) instanceof Graphics below)
      clips.push(new Clipped(depth, below, new Rectangle(getClipRectNoClone())));
    super.setClip(path, isOut);
  }

  /**
   * A path clip works on a copy of what is below it, which the software pipeline then draws over
   * the original. A mask would erase only the copy, so the original goes now.
   */
  @Override
  public void setComposite(int operation) {
    super.setComposite(operation);
    if (operation != COMPOSITE_DESTINATION_IN || transparencyDepths.isEmpty()) return;
    while (!clips.isEmpty() && clips.getFirst().depth() >= transparencyDepths.getFirst()) {
      Clipped clip = clips.pop();
      clip.below().setTransform(BaseTransform.IDENTITY_TRANSFORM);
      clip.below().setClipRect(clip.bounds());
      clip.below().clear();
    }
  }

  /**
   * WebKit asks for a canvas's queue to be drawn first only if a part of it is still on the native
   * side.
   */
  @Override
  public void drawImage(
      WCImage image,
      float x,
      float y,
      float width,
      float height,
      float fromX,
      float fromY,
      float fromWidth,
      float fromHeight) {
    if (image instanceof RTImage && !image.equals(getImage())) {
      try {
        Method flush = WCImage.class.getDeclaredMethod("flushRQ");
        flush.setAccessible(true);
        flush.invoke(image);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("This JavaFX cannot flush an image", e);
      }
    }
    super.drawImage(image, x, y, width, height, fromX, fromY, fromWidth, fromHeight);
  }

  @Override
  public void drawString(WCFont font, int[] glyphs, float[] advances, float x, float y) {
    if (font instanceof PageFont ours)
      ours.draw(
          glyphs,
          advances,
          x,
          (part, someGlyphs, someAdvances, at) ->
              super.drawString(part, someGlyphs, someAdvances, at, y));
    else super.drawString(font, glyphs, advances, x, y);
  }
}
