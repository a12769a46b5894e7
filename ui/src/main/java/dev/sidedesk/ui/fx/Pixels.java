package dev.sidedesk.ui.fx;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;

/** Converts between JavaFX's pictures and AWT's, which the image encoders take. */
public final class Pixels {
  private Pixels() {}

  /** An AWT picture as a JavaFX one. Its pixels must all have their alpha set. */
  public static Image image(BufferedImage picture) {
    WritableImage image = new WritableImage(picture.getWidth(), picture.getHeight());
    image
        .getPixelWriter()
        .setPixels(
            0,
            0,
            picture.getWidth(),
            picture.getHeight(),
            PixelFormat.getIntArgbPreInstance(),
            ((DataBufferInt) picture.getRaster().getDataBuffer()).getData(),
            0,
            picture.getWidth());
    return image;
  }

  public static BufferedImage of(Image picture) {
    BufferedImage image =
        new BufferedImage(
            (int) picture.getWidth(), (int) picture.getHeight(), BufferedImage.TYPE_INT_RGB);
    picture
        .getPixelReader()
        .getPixels(
            0,
            0,
            image.getWidth(),
            image.getHeight(),
            PixelFormat.getIntArgbPreInstance(),
            ((DataBufferInt) image.getRaster().getDataBuffer()).getData(),
            0,
            image.getWidth());
    return image;
  }
}
