package dev.sidedesk.base.image;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.plugins.jpeg.JPEGHuffmanTable;

/**
 * Writes a baseline JPEG (ITU-T T.81) with the standard tables and 4:2:0 chroma subsampling. The
 * JDK's encoder would take most of a screenshot's time. This one encodes strips on several cores,
 * and does almost nothing for blocks of one colour, which make up most of a page.
 */
public final class JpegEncoder {
  // Markers, as T.81 names them.
  private static final int SOI = 0xD8;
  private static final int APP0 = 0xE0;
  private static final int DQT = 0xDB;
  private static final int DHT = 0xC4;
  private static final int SOF0 = 0xC0;
  private static final int DRI = 0xDD;
  private static final int SOS = 0xDA;
  private static final int RST0 = 0xD0;
  private static final int EOI = 0xD9;

  private static final int STRIP = 8 * JpegStrip.SIDE;

  private JpegEncoder() {}

  /** Encodes an image, which must be of {@link BufferedImage#TYPE_INT_RGB}. */
  public static byte[] encode(BufferedImage image) {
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
    bytes(out, 0xFF, SOI);
    segment(out, APP0, 14, 'J', 'F', 'I', 'F', 0, 1, 1, 0, 0, 1, 0, 1, 0, 0);
    tables(out, 0, JpegTables.LUMA);
    tables(out, 1, JpegTables.CHROMA);
    // The frame: each component has its id, its sampling and its table.
    segment(out, SOF0, 15, 8, height >> 8, height, width >> 8, width);
    bytes(out, 3, 1, 0x22, 0, 2, 0x11, 1, 3, 0x11, 1);
    // Each strip is a restart interval.
    int macroblocks = Math.ceilDiv(width, JpegStrip.SIDE) * STRIP / JpegStrip.SIDE;
    segment(out, DRI, 2, macroblocks >> 8, macroblocks);
    // The one scan, of all components and all frequencies.
    segment(out, SOS, 10, 3, 1, 0x00, 2, 0x11, 3, 0x11, 0, 63, 0);
    for (int index = 0; index < strips.size(); index++) {
      if (index > 0) bytes(out, 0xFF, RST0 + (index - 1) % 8);
      out.writeBytes(strips.get(index));
    }
    bytes(out, 0xFF, EOI);
    return out.toByteArray();
  }

  private static void tables(ByteArrayOutputStream out, int id, JpegTables tables) {
    segment(out, DQT, 65, id);
    bytes(out, tables.quantizers);
    huffman(out, id, tables.dcTable);
    huffman(out, 0x10 | id, tables.acTable);
  }

  private static void huffman(ByteArrayOutputStream out, int id, JPEGHuffmanTable table) {
    short[] counts = table.getLengths();
    short[] symbols = table.getValues();
    segment(out, DHT, 17 + symbols.length, id);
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
