package dev.sidedesk.page.net;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import javax.imageio.ImageIO;

/** WebView cannot draw WebP, so such pictures reach it as PNG. */
final class WebP {
  private WebP() {}

  static Loaded asPng(Loaded loaded) throws IOException {
    byte[] original;
    try (loaded) {
      original = loaded.body().readNBytes(32 << 20);
    }
    try {
      ImageIO.setUseCache(false);
      BufferedImage image = ImageIO.read(new ByteArrayInputStream(original));
      ByteArrayOutputStream png = new ByteArrayOutputStream();
      if (image == null || !ImageIO.write(image, "png", png))
        throw new IOException("not a picture");
      return new Loaded(
          200,
          loaded
              .headers()
              .newBuilder()
              .set("Content-Type", "image/png")
              .removeAll("Content-Length")
              .build(),
          new ByteArrayInputStream(png.toByteArray()));
    } catch (IOException | RuntimeException broken) {
      // The page then sees a broken picture, as it would in a browser.
      return new Loaded(200, loaded.headers(), new ByteArrayInputStream(original));
    }
  }
}
