package dev.sidedesk.page;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.plugins.jpeg.JPEGHuffmanTable;

/**
 * Writes a baseline JPEG (ITU-T T.81) with the standard tables and colour at half resolution. The
 * JDK's encoder would take most of a screenshot's time. This one encodes strips on several cores,
 * and does almost nothing for blocks of one colour, which make up most of a page.
 */
final class Jpeg {
  private static final int STRIP = 8 * JpegStrip.SIDE;

  private Jpeg() {}

  /** The image is of {@link BufferedImage#TYPE_INT_RGB}. */
  static byte[] of(BufferedImage image) {
    int width = image.getWidth();
    int height = image.getHeight();
    List<byte[]> strips =
        IntStream.range(0, Math.ceilDiv(height, STRIP))
            .parallel()
            .mapToObj(index ->
                JpegStrip.encode(image, index * STRIP, Math.min(height, (index + 1) * STRIP)))
            .toList();
    ByteArrayOutputStream out =
        new ByteArrayOutputStream(1024 + strips.stream().mapToInt(strip -> strip.length).sum());
    bytes(out, 0xFF, 0xD8);
    segment(out, 0xE0, 14, 'J', 'F', 'I', 'F', 0, 1, 1, 0, 0, 1, 0, 1, 0, 0);
    tables(out, 0, JpegTables.LIGHT);
    tables(out, 1, JpegTables.COLOUR);
    // The frame: each component has its id, its sampling and its table.
    segment(out, 0xC0, 15, 8, height >> 8, height, width >> 8, width);
    bytes(out, 3, 1, 0x22, 0, 2, 0x11, 1, 3, 0x11, 1);
    // Each strip is a restart interval.
    int squares = Math.ceilDiv(width, JpegStrip.SIDE) * STRIP / JpegStrip.SIDE;
    segment(out, 0xDD, 2, squares >> 8, squares);
    // The one scan, of all components and all frequencies.
    segment(out, 0xDA, 10, 3, 1, 0x00, 2, 0x11, 3, 0x11, 0, 63, 0);
    for (int index = 0; index < strips.size(); index++) {
      if (index > 0) bytes(out, 0xFF, 0xD0 + (index - 1) % 8);
      out.writeBytes(strips.get(index));
    }
    bytes(out, 0xFF, 0xD9);
    return out.toByteArray();
  }

  private static void tables(ByteArrayOutputStream out, int id, JpegTables tables) {
    segment(out, 0xDB, 65, id);
    bytes(out, tables.steps);
    huffman(out, id, tables.averages);
    huffman(out, 0x10 | id, tables.details);
  }

  private static void huffman(ByteArrayOutputStream out, int id, JPEGHuffmanTable table) {
    short[] counts = table.getLengths();
    short[] symbols = table.getValues();
    segment(out, 0xC4, 17 + symbols.length, id);
    for (int bits = 0; bits < 16; bits++) out.write(bits < counts.length ? counts[bits] : 0);
    for (short symbol : symbols) out.write(symbol);
  }

  private static void segment(ByteArrayOutputStream out, int marker, int length, int... start) {
    bytes(out, 0xFF, marker, (length + 2) >> 8, length + 2);
    bytes(out, start);
  }

  private static void bytes(ByteArrayOutputStream out, int... values) {
    for (int value : values) out.write(value);
  }
}
