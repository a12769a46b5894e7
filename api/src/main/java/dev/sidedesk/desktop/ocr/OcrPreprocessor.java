package dev.sidedesk.desktop.ocr;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.Box;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Prepares a screen for OCR, which wants dark letters on white. A screen mixes light text with
 * dark, and has borders that would be read as letters. So long runs of one shade count as
 * background, and every other pixel as ink, by how far it is from the background around it.
 */
final class OcrPreprocessor {
  /** Longer than any stroke of a letter. */
  private static final int ACROSS = 36;

  private static final int DOWN = 60;
  private final int width;
  private final int height;
  private final int[] grey;
  private final boolean[] flat;

  private OcrPreprocessor(BufferedImage screen) {
    width = screen.getWidth();
    height = screen.getHeight();
    int[] rgb = pixels(screen);
    grey = IntStream.of(rgb).map(OcrPreprocessor::grey).toArray();
    flat = new boolean[grey.length];
    for (int y = 0; y < height; y++) markRuns(y * width, 1, width, ACROSS);
    for (int x = 0; x < width; x++) markRuns(x, width, height, DOWN);
  }

  private static int[] pixels(BufferedImage image) {
    return ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
  }

  private void markRuns(int first, int step, int count, int least) {
    for (int start = 0, at = 1; at <= count; at++) {
      if (at < count && Math.abs(grey[first + at * step] - grey[first + (at - 1) * step]) <= 3)
        continue;
      for (int i = start; at - start >= least && i < at; i++) flat[first + i * step] = true;
      start = at;
    }
  }

  /** Notes for each pixel of a line the last background that came before it. */
  private void carry(int first, int step, int count, byte[] into) {
    int shade = grey[first];
    for (int i = 0, at = first; i < count; i++, at += step) {
      if (flat[at]) shade = grey[at];
      into[at] = (byte) shade;
    }
  }

  private BufferedImage onWhite() {
    byte[][] sides = new byte[4][grey.length];
    for (int x = 0; x < width; x++) {
      carry(x, width, height, sides[0]);
      carry((height - 1) * width + x, -width, height, sides[1]);
    }
    for (int y = 0; y < height; y++) {
      carry(y * width, 1, width, sides[2]);
      carry(y * width + width - 1, -1, width, sides[3]);
    }
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    Arrays.setAll(
        pixels(image),
        at -> flat[at] ? 255 : Math.max(0, 255 - Math.abs(grey[at] - agreed(sides, at)) * 5 / 4));
    return image;
  }

  /** Of the backgrounds on a pixel's four sides, the one nearest to the others. */
  private static int agreed(byte[][] sides, int at) {
    int best = 0;
    int least = Integer.MAX_VALUE;
    for (byte[] side : sides) {
      int distance = 0;
      for (byte[] other : sides) distance += Math.abs((side[at] & 255) - (other[at] & 255));
      if (distance < least) best = side[at] & 255;
      least = Math.min(least, distance);
    }
    return best;
  }

  /** The screen's ink, enlarged, as a PGM file. */
  static byte[] of(BufferedImage screen, int zoom) {
    BufferedImage large =
        new BufferedImage(
            screen.getWidth() * zoom, screen.getHeight() * zoom, BufferedImage.TYPE_INT_RGB);
    Graphics2D pen = large.createGraphics();
    pen.setRenderingHint(
        RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BICUBIC);
    pen.drawImage(
        new OcrPreprocessor(screen).onWhite(), 0, 0, large.getWidth(), large.getHeight(), null);
    pen.dispose();
    byte[] head = ("P5 " + large.getWidth() + " " + large.getHeight() + " 255\n").getBytes(UTF_8);
    int[] shades = pixels(large);
    byte[] file = Arrays.copyOf(head, head.length + shades.length);
    for (int i = 0; i < shades.length; i++) file[head.length + i] = (byte) shades[i];
    return file;
  }

  /**
   * Paints over each band of inked rows in a box that is at least this tall. Small print that the
   * box took in stays.
   */
  static void eraseTallInk(BufferedImage image, Box box, int least) {
    Rectangle area =
        new Rectangle((int) box.x(), (int) box.y(), (int) box.width(), (int) box.height())
            .intersection(image.getRaster().getBounds());
    int[] rgb = pixels(image);
    int stride = image.getWidth();
    int background = rgb[area.y * stride + area.x];
    int bottom = area.y + area.height;
    for (int top = area.y, y = area.y; y <= bottom; y++) {
      int from = y * stride + area.x;
      if (y < bottom
          && Arrays.stream(rgb, from, from + area.width)
              .anyMatch(pixel -> Math.abs(grey(pixel) - grey(background)) > 40)) continue;
      for (int row = top; y - top >= least && row < y; row++)
        Arrays.fill(rgb, row * stride + area.x, row * stride + area.x + area.width, background);
      top = y + 1;
    }
  }

  private static int grey(int rgb) {
    return (77 * (rgb >> 16 & 255) + 150 * (rgb >> 8 & 255) + 29 * (rgb & 255)) >> 8;
  }
}
