package com.sun.javafx.webkit.prism;

import com.sun.prism.Graphics;
import com.sun.webkit.graphics.WCImage;
import dev.sidedesk.call.operation.Type;

/**
 * The context of a canvas or another off-screen image. JavaFX's own sets itself up lazily, and
 * forgets a transform that came before that.
 */
final class BufferContext extends PageContext {
  private final PrismImage image;

  BufferContext(PrismImage image) {
    this.image = image;
    initBaseTransform(PrismGraphicsManager.getPixelScaleTransform());
    setClip(0, 0, image.getWidth(), image.getHeight());
  }

  @Override
  public Type type() {
    return Type.DEDICATED;
  }

  @Override
  public WCImage getImage() {
    return image;
  }

  @Override
  Graphics getGraphics(boolean checkClip) {
    if (baseGraphics == null) baseGraphics = image.getGraphics();
    return super.getGraphics(checkClip);
  }

  /** The image outlives each batch of drawing, and its state with it. */
  @Override
  public void dispose() {}
}
