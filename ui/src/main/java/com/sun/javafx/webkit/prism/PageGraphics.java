package com.sun.javafx.webkit.prism;

import com.sun.prism.Graphics;
import com.sun.prism.GraphicsPipeline;
import com.sun.prism.sw.SWPipeline;
import com.sun.webkit.graphics.WCFont;
import com.sun.webkit.graphics.WCFontCustomPlatformData;
import com.sun.webkit.graphics.WCGraphicsContext;
import com.sun.webkit.graphics.WCGraphicsManager;
import com.sun.webkit.graphics.WCImage;
import com.sun.webkit.graphics.WCImageDecoder;
import com.sun.webkit.graphics.WCImageFrame;
import com.sun.webkit.graphics.WCMediaPlayer;
import com.sun.webkit.graphics.WCPageBackBuffer;
import com.sun.webkit.graphics.WCPath;
import com.sun.webkit.graphics.WCRectangle;
import com.sun.webkit.graphics.WCRenderQueue;
import com.sun.webkit.graphics.WCTransform;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** JavaFX's graphics for WebKit, with our fonts and drawing contexts. */
public final class PageGraphics extends WCGraphicsManager {
  private final PrismGraphicsManager prism = new PrismGraphicsManager();
  private final PageFonts fonts;

  private final PageMedia.Loader media;

  private PageGraphics(PageFonts fonts, PageMedia.Loader media) {
    this.media = media;
    this.fonts = fonts;
  }

  /**
   * On the FX thread, after {@code WebEngine} has set its own manager and before the first page.
   */
  public static void install(PageFonts fonts, PageMedia.Loader media) {
    setGraphicsManager(new PageGraphics(fonts, media));
  }

  @Override
  protected @Nullable WCFont getWCFont(String name, boolean bold, boolean italic, float size) {
    return fonts.installed(name, bold, italic, size);
  }

  @Override
  protected WCFontCustomPlatformData createFontCustomPlatformData(InputStream file)
      throws IOException {
    return fonts.downloaded(file);
  }

  @Override
  public WCGraphicsContext createGraphicsContext(Object graphics) {
    return isSoftware()
        ? new SoftwareContext((Graphics) graphics)
        : new PageContext((Graphics) graphics);
  }

  @Override
  protected WCRenderQueue createBufferedContextRQ(WCImage image) {
    WCRenderQueue queue =
        new WCRenderQueueImpl(
            isSoftware()
                ? new SoftwareContext((PrismImage) image)
                : new PageContext((PrismImage) image));
    image.setRQ(queue);
    return queue;
  }

  @Override
  public float getDevicePixelScale() {
    return prism.getDevicePixelScale();
  }

  @Override
  protected WCImageDecoder getImageDecoder() {
    return prism.getImageDecoder();
  }

  @Override
  public WCRenderQueue createRenderQueue(WCRectangle clip, boolean opaque) {
    return prism.createRenderQueue(clip, opaque);
  }

  @Override
  public WCPageBackBuffer createPageBackBuffer() {
    return prism.createPageBackBuffer();
  }

  @Override
  protected WCPath<?> createWCPath() {
    return prism.createWCPath();
  }

  @Override
  @SuppressWarnings("rawtypes")
  protected WCPath<?> createWCPath(WCPath path) {
    return prism.createWCPath(path);
  }

  @Override
  protected WCImage createWCImage(int width, int height) {
    return prism.createWCImage(width, height);
  }

  @Override
  protected WCImage createRTImage(int width, int height) {
    return prism.createRTImage(width, height);
  }

  @Override
  public WCImage getIconImage(String url) {
    return prism.getIconImage(url);
  }

  @Override
  public Object toPlatformImage(WCImage image) {
    return prism.toPlatformImage(image);
  }

  @Override
  protected WCImageFrame createFrame(int width, int height, ByteBuffer pixels) {
    return prism.createFrame(width, height, pixels);
  }

  @Override
  protected WCTransform createTransform(
      double m00, double m10, double m01, double m11, double m02, double m12) {
    return prism.createTransform(m00, m10, m01, m11, m02, m12);
  }

  @Override
  protected String[] getSupportedMediaTypes() {
    return prism.getSupportedMediaTypes();
  }

  @Override
  protected WCMediaPlayer createMediaPlayer() {
    return new PageMedia(media);
  }

  private static boolean isSoftware() {
    return GraphicsPipeline.getPipeline() instanceof SWPipeline;
  }
}
