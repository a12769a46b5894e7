package dev.sidedesk.base.font;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;

/** Rebuilds the glyf and loca tables from WOFF2's seven streams (sections 5.1 to 5.3). */
final class Woff2Glyphs {
  private static final int ARGS_ARE_WORDS = 0x1;
  private static final int HAS_SCALE = 0x8;
  private static final int MORE_COMPONENTS = 0x20;
  private static final int HAS_XY_SCALE = 0x40;
  private static final int HAS_TWO_BY_TWO = 0x80;
  private static final int HAS_INSTRUCTIONS = 0x100;

  private final ByteBuffer pointCounts;
  private final ByteBuffer flags;
  private final ByteBuffer coordinates;
  private final ByteBuffer composites;
  private final ByteBuffer boxes;
  private final ByteBuffer instructions;
  private final ByteArrayOutputStream glyf = new ByteArrayOutputStream();
  private final DataOutputStream out = new DataOutputStream(glyf);
  private final ByteBuffer loca;
  private final short[] xMins;

  private record Delta(int x, int y, boolean onCurve) {}

  Woff2Glyphs(ByteBuffer table) throws IOException {
    int count = table.getChar(4);
    List<ByteBuffer> streams = new ArrayList<>();
    for (int i = 0, at = 36; i < 7; at += table.getInt(8 + 4 * i), i++)
      streams.add(table.slice(at, table.getInt(8 + 4 * i)));
    ByteBuffer contourCounts = streams.get(0);
    pointCounts = streams.get(1);
    flags = streams.get(2);
    coordinates = streams.get(3);
    composites = streams.get(4);
    boxes = streams.get(5).position(4 * ((count + 31) / 32));
    instructions = streams.get(6);
    loca = ByteBuffer.allocate(4 * (count + 1)).putInt(0);
    xMins = new short[count];
    for (int i = 0; i < count; i++) {
      int contours = contourCounts.getShort();
      boolean hasBox = (boxes.get(i >> 3) & (0x80 >> (i & 7))) != 0;
      if (contours > 0) simple(i, contours, hasBox);
      else if (contours < 0) composite(i);
      out.write(new byte[-out.size() & 3]);
      loca.putInt(out.size());
    }
  }

  byte[] glyf() {
    return glyf.toByteArray();
  }

  byte[] longLoca() {
    return loca.array();
  }

  short[] xMins() {
    return xMins;
  }

  private void header(int glyph, int contours, int... box) throws IOException {
    xMins[glyph] = (short) box[0];
    out.writeShort(contours);
    for (int edge : box) out.writeShort(edge);
  }

  private int[] storedBox() {
    return new int[] {boxes.getShort(), boxes.getShort(), boxes.getShort(), boxes.getShort()};
  }

  private void simple(int glyph, int contours, boolean hasBox) throws IOException {
    int[] ends = new int[contours];
    List<Delta> points = new ArrayList<>();
    for (int i = 0; i < contours; i++) {
      for (int left = uint255(pointCounts); left > 0; left--) points.add(triplet());
      ends[i] = points.size() - 1;
    }
    header(glyph, contours, hasBox ? storedBox() : boxOf(points));
    for (int end : ends) out.writeShort(end);
    copyInstructions();
    for (Delta point : points) out.write(point.onCurve() ? 1 : 0);
    for (Delta point : points) out.writeShort(point.x());
    for (Delta point : points) out.writeShort(point.y());
  }

  private static int[] boxOf(List<Delta> points) {
    IntSummaryStatistics xs = new IntSummaryStatistics();
    IntSummaryStatistics ys = new IntSummaryStatistics();
    int x = 0;
    int y = 0;
    for (Delta point : points) {
      x += point.x();
      y += point.y();
      xs.accept(x);
      ys.accept(y);
    }
    return new int[] {xs.getMin(), ys.getMin(), xs.getMax(), ys.getMax()};
  }

  private void composite(int glyph) throws IOException {
    header(glyph, -1, storedBox());
    int all = 0;
    for (int own = MORE_COMPONENTS; (own & MORE_COMPONENTS) != 0; ) {
      own = composites.getChar(composites.position());
      all |= own;
      copy(
          composites,
          4
              + ((own & ARGS_ARE_WORDS) != 0 ? 4 : 2)
              + ((own & HAS_SCALE) != 0
                  ? 2
                  : (own & HAS_XY_SCALE) != 0 ? 4 : (own & HAS_TWO_BY_TWO) != 0 ? 8 : 0));
    }
    if ((all & HAS_INSTRUCTIONS) != 0) copyInstructions();
  }

  private void copyInstructions() throws IOException {
    int length = uint255(coordinates);
    out.writeShort(length);
    copy(instructions, length);
  }

  private void copy(ByteBuffer from, int length) throws IOException {
    byte[] bytes = new byte[length];
    from.get(bytes);
    out.write(bytes);
  }

  /**
   * Decodes one point (5.2). The flag chooses how many bits each of x and y has, their base values
   * and their signs.
   */
  private Delta triplet() {
    int flag = flags.get();
    int kind = flag & 0x7F;
    int x;
    int y;
    if (kind < 20) {
      int distance = (((kind % 10) & 14) << 7) + next();
      int signed = (kind & 1) == 0 ? -distance : distance;
      return kind < 10 ? new Delta(0, signed, flag >= 0) : new Delta(signed, 0, flag >= 0);
    } else if (kind < 84) {
      int both = next();
      x = 1 + ((kind - 20) & 0x30) + (both >> 4);
      y = 1 + (((kind - 20) & 0x0C) << 2) + (both & 0x0F);
    } else if (kind < 120) {
      x = 1 + (((kind - 84) / 12) << 8) + next();
      y = 1 + ((((kind - 84) % 12) >> 2) << 8) + next();
    } else if (kind < 124) {
      int both = (next() << 16) | (next() << 8) | next();
      x = both >> 12;
      y = both & 0xFFF;
    } else {
      x = coordinates.getChar();
      y = coordinates.getChar();
    }
    return new Delta((kind & 1) == 0 ? -x : x, (kind & 2) == 0 ? -y : y, flag >= 0);
  }

  private int next() {
    return coordinates.get() & 0xFF;
  }

  /** The format's 255UInt16. */
  private static int uint255(ByteBuffer in) {
    int code = in.get() & 0xFF;
    return switch (code) {
      case 253 -> in.getChar();
      case 254 -> 506 + (in.get() & 0xFF);
      case 255 -> 253 + (in.get() & 0xFF);
      default -> code;
    };
  }
}
