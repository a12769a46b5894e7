package dev.sidedesk.desktop.vnc;

import dev.sidedesk.base.Size;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The remote screen's pixels. Its version rises only when one of them really changes. */
public final class Framebuffer {
  public static final Size LARGEST = new Size(8192, 8192);
  private int width;
  private int height;
  private int[] pixels = {};
  private volatile long version;

  public synchronized Size size() {
    return new Size(width, height);
  }

  public long version() {
    return version;
  }

  public synchronized BufferedImage picture() {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    System.arraycopy(
        pixels, 0, ((DataBufferInt) image.getRaster().getDataBuffer()).getData(), 0, pixels.length);
    return image;
  }

  synchronized void resize(Size size) throws IOException {
    if (size.equals(size()) && width > 0) return;
    if (size.width() < 1
        || size.height() < 1
        || size.width() > LARGEST.width()
        || size.height() > LARGEST.height())
      throw new IOException("the server's screen is " + size + ", and " + LARGEST + " is the most");
    width = size.width();
    height = size.height();
    pixels = new int[width * height];
    changed();
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only under the lock.
  private void changed() {
    version++;
  }

  private synchronized void check(int x, int y, Size part) throws IOException {
    if (x + part.width() > width || y + part.height() > height)
      throw new IOException("the server drew outside its screen");
  }

  /** Reads a rectangle of little-endian RGB pixels, holding the lock for no read. */
  void read(DataInputStream in, int x, int y, Size part) throws IOException {
    check(x, y, part);
    byte[] bytes = new byte[part.width() * 4];
    int[] row = new int[part.width()];
    for (int line = 0; line < part.height(); line++) {
      in.readFully(bytes);
      ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(row);
      for (int i = 0; i < row.length; i++) row[i] |= 0xFF000000;
      put(row, x, y + line);
    }
  }

  private synchronized void put(int[] row, int x, int y) {
    int at = y * width + x;
    if (Arrays.equals(row, 0, row.length, pixels, at, at + row.length)) return;
    System.arraycopy(row, 0, pixels, at, row.length);
    changed();
  }

  synchronized void copy(int fromX, int fromY, int x, int y, Size part) throws IOException {
    check(fromX, fromY, part);
    check(x, y, part);
    for (int i = 0; i < part.height(); i++) {
      int line = y > fromY ? part.height() - 1 - i : i;
      System.arraycopy(
          pixels, (fromY + line) * width + fromX, pixels, (y + line) * width + x, part.width());
    }
    changed();
  }
}
