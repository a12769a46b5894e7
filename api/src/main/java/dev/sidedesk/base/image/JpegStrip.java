package dev.sidedesk.base.image;

import java.awt.image.BufferedImage;
import java.util.Arrays;

/** Encodes some rows of a picture as one restart interval of a {@link JpegEncoder}. */
final class JpegStrip {
  /** The side of a macroblock: four blocks of luma, and one each of Cb and Cr. */
  static final int SIDE = 16;

  private static final int END_OF_BLOCK = 0x00;
  private static final int ZERO_RUN_LENGTH = 0xF0;

  private final int[][] rows;
  private final float[] luma = new float[64];
  private final float[] cb = new float[64];
  private final float[] cr = new float[64];
  private final int[] previousDc = new int[3];
  private byte[] out = new byte[8192];
  private int length;
  private long bits;
  private int pending;

  private JpegStrip(int width) {
    rows = new int[SIDE][Math.ceilDiv(width, SIDE) * SIDE];
  }

  static byte[] encode(BufferedImage image, int top, int bottom) {
    int width = image.getWidth();
    JpegStrip strip = new JpegStrip(width);
    for (int y = top; y < bottom; y += SIDE) {
      // The last row and column are repeated to fill the squares.
      for (int index = 0; index < SIDE; index++) {
        int[] row = strip.rows[index];
        image.getRaster().getDataElements(0, Math.min(y + index, bottom - 1), width, 1, row);
        Arrays.fill(row, width, row.length, row[width - 1]);
      }
      for (int x = 0; x < width; x += SIDE) strip.macroblock(x, width, bottom - y);
    }
    strip.write(0x7F, 7);
    return Arrays.copyOf(strip.out, strip.length);
  }

  private void macroblock(int left, int right, int bottom) {
    for (int quarter = 0; quarter < 4; quarter++) {
      int x = left + 8 * (quarter % 2);
      int y = 8 * (quarter / 2);
      int corner = 4 * (quarter % 2) + 32 * (quarter / 2);
      if (isOneColour(x, y)) {
        int pixel = rows[y][x];
        flat(0, lumaOf(pixel));
        colour(corner, pixel, pixel, pixel, pixel);
        for (int index = 1; index < 16; index++) {
          int at = corner + 8 * (index >> 2) + (index & 3);
          cb[at] = cb[corner];
          cr[at] = cr[corner];
        }
      } else {
        sample(x, y, corner);
        // A block beyond the picture's edge is never shown.
        if (x >= right || y >= bottom) flat(0, luma[0]);
        else block(0, luma);
      }
    }
    block(1, cb);
    block(2, cr);
  }

  private boolean isOneColour(int left, int top) {
    int first = rows[top][left];
    for (int y = top; y < top + 8; y++) {
      int[] row = rows[y];
      for (int x = left; x < left + 8; x++) if (row[x] != first) return false;
    }
    return true;
  }

  private void sample(int left, int top, int corner) {
    for (int y = 0; y < 8; y += 2) {
      int[] upper = rows[top + y];
      int[] lower = rows[top + y + 1];
      for (int x = 0, at = 8 * y; x < 8; x += 2, at += 2) {
        int a = upper[left + x];
        int b = upper[left + x + 1];
        int c = lower[left + x];
        int d = lower[left + x + 1];
        luma[at] = lumaOf(a);
        luma[at + 1] = lumaOf(b);
        luma[at + 8] = lumaOf(c);
        luma[at + 9] = lumaOf(d);
        colour(corner + 4 * y + (x >> 1), a, b, c, d);
      }
    }
  }

  /** A pixel's luma by JFIF's weights, in 65,536ths so that a grey has exactly no chroma. */
  private static float lumaOf(int pixel) {
    int sum = 19595 * ((pixel >> 16) & 255) + 38470 * ((pixel >> 8) & 255) + 7471 * (pixel & 255);
    return sum * 0x1p-16f - 128;
  }

  private void colour(int at, int a, int b, int c, int d) {
    int outer = (a & 0xFF00FF) + (b & 0xFF00FF) + (c & 0xFF00FF) + (d & 0xFF00FF);
    int red = outer >> 16;
    int green = ((a & 0xFF00) + (b & 0xFF00) + (c & 0xFF00) + (d & 0xFF00)) >> 8;
    int blue = outer & 0xFFFF;
    cb[at] = (32768 * blue - 11059 * red - 21709 * green) * 0x1p-18f;
    cr[at] = (32768 * red - 27439 * green - 5329 * blue) * 0x1p-18f;
  }

  private static JpegTables tables(int component) {
    return component == 0 ? JpegTables.LUMA : JpegTables.CHROMA;
  }

  private void flat(int component, float value) {
    writeDc(component, 64 * value);
    symbol(tables(component).acCodes, END_OF_BLOCK, 0);
  }

  private void block(int component, float[] values) {
    int same = 1;
    while (same < 64 && values[same] == values[0]) same++;
    if (same == 64) {
      flat(component, values[0]);
      return;
    }
    for (int row = 0; row < 64; row += 8) transform(values, row, 1);
    for (int column = 0; column < 8; column++) transform(values, column, 8);
    writeDc(component, values[0]);
    JpegTables tables = tables(component);
    int zeros = 0;
    for (int index = 1; index < 64; index++) {
      int value = round(values[JpegTables.ZIGZAG[index]] * tables.factors[index]);
      if (value == 0) {
        zeros++;
        continue;
      }
      for (; zeros > 15; zeros -= 16) symbol(tables.acCodes, ZERO_RUN_LENGTH, 0);
      symbol(tables.acCodes, zeros << 4, value);
      zeros = 0;
    }
    if (zeros > 0) symbol(tables.acCodes, END_OF_BLOCK, 0);
  }

  private void writeDc(int component, float sum) {
    int value = round(sum * tables(component).factors[0]);
    symbol(tables(component).dcCodes, 0, value - previousDc[component]);
    previousDc[component] = value;
  }

  /** Rounds faster than {@link Math#round}, for values from -4096 up. */
  private static int round(float value) {
    return (int) (value + 4096.5f) - 4096;
  }

  /** The scaled cosine transform of Arai, Agui and Nakajima, on eight values in place. */
  private static void transform(float[] v, int at, int step) {
    float v0 = v[at];
    float v1 = v[at + step];
    float v2 = v[at + 2 * step];
    float v3 = v[at + 3 * step];
    float v4 = v[at + 4 * step];
    float v5 = v[at + 5 * step];
    float v6 = v[at + 6 * step];
    float v7 = v[at + 7 * step];

    float outer = v0 + v7 + v3 + v4;
    float inner = v1 + v6 + v2 + v5;
    float bowl = v0 + v7 - v3 - v4;
    float bend = (bowl + v1 + v6 - v2 - v5) * 0.70710677f;
    v[at] = outer + inner;
    v[at + 4 * step] = outer - inner;
    v[at + 2 * step] = bowl + bend;
    v[at + 6 * step] = bowl - bend;

    float near = v3 - v4 + v2 - v5;
    float middle = (v2 - v5 + v1 - v6) * 0.70710677f;
    float far = v1 - v6 + v0 - v7;
    float shared = (near - far) * 0.38268343f;
    float low = far * 1.3065630f + shared;
    float high = near * 0.5411961f + shared;
    v[at + step] = v0 - v7 + middle + low;
    v[at + 7 * step] = v0 - v7 + middle - low;
    v[at + 5 * step] = v0 - v7 - middle + high;
    v[at + 3 * step] = v0 - v7 - middle - high;
  }

  /** Writes the code for a run of zeros and a value's size, then the value. */
  private void symbol(int[] codes, int run, int value) {
    int size = 32 - Integer.numberOfLeadingZeros(Math.abs(value));
    int code = codes[run | size];
    write(
        ((code >> 5) << size) | ((value < 0 ? value - 1 : value) & ((1 << size) - 1)),
        (code & 31) + size);
  }

  private void write(int value, int count) {
    if (length + 8 > out.length) out = Arrays.copyOf(out, 2 * out.length);
    bits = (bits << count) | value;
    for (pending += count; pending >= 8; pending -= 8) {
      byte next = (byte) (bits >> (pending - 8));
      out[length++] = next;
      // Followed by anything else, this byte would start a marker.
      if (next == -1) out[length++] = 0;
    }
  }
}
