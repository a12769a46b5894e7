package dev.sidedesk.base.image;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Limits;
import dev.sidedesk.base.store.PrivateFiles;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Scales screenshots to the size limit, and keeps the latest as JPEG files. */
public final class Pictures {

  private final Path folder;
  private final AtomicLong last = new AtomicLong();

  public Pictures(Path folder) {
    this.folder = folder;
  }

  /** Decodes an engine's screenshot. It throws if the bytes are no image. */
  public static BufferedImage decode(byte[] bytes) {
    try {
      if (ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes)))
          instanceof BufferedImage image) return image;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    throw new Failure(
        ErrorCode.NO_PICTURE,
        "The engine could not draw that. Wait until the page has loaded, or scroll to the part and take a plain screenshot.");
  }

  public static byte[] png(BufferedImage image) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      ImageIO.setUseCache(false);
      ImageIO.write(image, "png", bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  public static BufferedImage toWidth(BufferedImage image, int width) {
    return scaled(image, Math.min(1, (width + 0.01) / image.getWidth()));
  }

  static BufferedImage scaled(BufferedImage image, double scale) {
    if (scale >= 1 && image.getType() == BufferedImage.TYPE_INT_RGB) return image;
    BufferedImage result =
        new BufferedImage(
            side(image.getWidth(), scale),
            side(image.getHeight(), scale),
            BufferedImage.TYPE_INT_RGB);
    Graphics2D pen = result.createGraphics();
    pen.setRenderingHint(
        RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
    pen.drawImage(image, 0, 0, result.getWidth(), result.getHeight(), Color.WHITE, null);
    pen.dispose();
    return result;
  }

  /** The picture as a JPEG, scaled down to the limit if need be. */
  public static byte[] withinLimit(BufferedImage image) {
    return JpegEncoder.encode(scaled(image, fit(image)));
  }

  private static double fit(BufferedImage image) {
    return Math.min(
        1, (double) Limits.PICTURE_PIXELS / Math.max(image.getWidth(), image.getHeight()));
  }

  public static String fittedSize(BufferedImage image) {
    double scale = fit(image);
    return side(image.getWidth(), scale)
        + "x"
        + side(image.getHeight(), scale)
        + (scale < 1 ? ", scaled to " + Math.round(scale * 100) + "%" : "");
  }

  private static int side(int pixels, double scale) {
    return (int) Math.max(1, pixels * scale);
  }

  public Path save(String tab, byte[] jpeg) {
    Path file =
        folder.resolve(
            last.updateAndGet(before -> Math.max(before + 1, System.currentTimeMillis()))
                + "-"
                + tab
                + ".jpg");
    try {
      PrivateFiles.write(file, jpeg, false);
      try (Stream<Path> all = Files.list(folder)) {
        for (Path old :
            all.filter(each -> each.getFileName().toString().matches("\\d+-\\w+\\.jpg"))
                .sorted(Comparator.reverseOrder())
                .skip(Limits.SCREENSHOTS_KEPT)
                .toList()) Files.deleteIfExists(old);
      }
      return file;
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.NOT_SAVED, "The screenshot could not be saved in " + folder + ": " + e);
    }
  }
}
