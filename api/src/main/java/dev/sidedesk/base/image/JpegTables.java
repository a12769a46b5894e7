package dev.sidedesk.base.image;

import java.util.Comparator;
import java.util.stream.IntStream;
import javax.imageio.plugins.jpeg.JPEGHuffmanTable;
import javax.imageio.plugins.jpeg.JPEGQTable;

/** The standard JPEG tables of one kind of component, at quality 85, ready for encoding. */
final class JpegTables {
  /** The indices of a block's coefficients, in the order in which they are written. */
  static final int[] ZIGZAG =
      IntStream.range(0, 64)
          .boxed()
          .sorted(
              Comparator.comparingInt(at -> {
                int diagonal = at / 8 + at % 8;
                return 8 * diagonal + (diagonal % 2 == 1 ? at / 8 : at % 8);
              }))
          .mapToInt(at -> at)
          .toArray();

  static final JpegTables LUMA =
      new JpegTables(
          JPEGQTable.K1Luminance, JPEGHuffmanTable.StdDCLuminance, JPEGHuffmanTable.StdACLuminance);
  static final JpegTables CHROMA =
      new JpegTables(
          JPEGQTable.K2Chrominance,
          JPEGHuffmanTable.StdDCChrominance,
          JPEGHuffmanTable.StdACChrominance);

  final JPEGHuffmanTable dcTable;
  final JPEGHuffmanTable acTable;

  /** Each symbol's Huffman code, shifted above five bits that hold the code's length. */
  final int[] dcCodes;

  final int[] acCodes;

  /** The quantiser's steps, in zigzag order. */
  final int[] quantizers = new int[64];

  /** The quantisers' reciprocals, with the scaling that the fast DCT leaves out. */
  final float[] factors = new float[64];

  private JpegTables(JPEGQTable standard, JPEGHuffmanTable dcTable, JPEGHuffmanTable acTable) {
    this.dcTable = dcTable;
    this.acTable = acTable;
    dcCodes = codes(dcTable);
    acCodes = codes(acTable);
    int[] scaled = standard.getScaledInstance(0.3f, true).getTable();
    for (int index = 0; index < 64; index++) {
      int at = ZIGZAG[index];
      quantizers[index] = scaled[at];
      factors[index] = (float) (1 / (8 * gain(at / 8) * gain(at % 8) * scaled[at]));
    }
  }

  private static double gain(int frequency) {
    return frequency == 0 ? 1 : Math.sqrt(2) * Math.cos(frequency * Math.PI / 16);
  }

  private static int[] codes(JPEGHuffmanTable table) {
    short[] counts = table.getLengths();
    short[] symbols = table.getValues();
    int[] codes = new int[256];
    for (int length = 1, code = 0, next = 0; length <= counts.length; length++, code <<= 1)
      for (int left = counts[length - 1]; left > 0; left--)
        codes[symbols[next++]] = (code++ << 5) | length;
    return codes;
  }
}
