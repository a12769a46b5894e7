package dev.sidedesk.ui.fx;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.nio.IntBuffer;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.image.WritablePixelFormat;

/** Converts between JavaFX's pictures and AWT's, which the image encoders take. */
public final class Pixels {
  private static final WritablePixelFormat<IntBuffer> FORMAT = PixelFormat.getIntArgbPreInstance();

  private Pixels() {}

  /** An AWT picture as a JavaFX one. Its pixels must all have their alpha set. */
  public static Image image(BufferedImage picture) {
    int width = picture.getWidth();
    WritableImage image = new WritableImage(width, picture.getHeight());
    image
        .getPixelWriter()
        .setPixels(0, 0, width, picture.getHeight(), FORMAT, data(picture), 0, width);
    return image;
  }

  public static BufferedImage of(Image picture) {
    int width = (int) picture.getWidth();
    int height = (int) picture.getHeight();
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    picture.getPixelReader().getPixels(0, 0, width, height, FORMAT, data(image), 0, width);
    return image;
  }

  private static int[] data(BufferedImage image) {
    return ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
  }
}
