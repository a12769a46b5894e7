package dev.sidedesk.ui.terminal;

import javafx.scene.canvas.GraphicsContext;
import javafx.scene.shape.StrokeLineCap;

/** Draws line and block characters to fill their cells exactly, which a font's glyphs do not. */
final class BoxDrawing {
  private BoxDrawing() {}

  /**
   * The arms of U+2500 to U+257F, as left, right, up, down: 1 light, 2 heavy, 3 double. Dashes are
   * drawn solid; curves and diagonals are 0000.
   */
  private static final String ARMS =
      """
      1100 2200 0011 0022 1100 2200 0011 0022 1100 2200 0011 0022 0101 0201 0102 0202 1001 2001 1002 2002 0110 0210 0120 0220 1010 2010 1020 2020 0111 0211 0121 0112
      0122 0221 0212 0222 1011 2011 1021 1012 1022 2021 2012 2022 1101 2101 1201 2201 1102 2102 1202 2202 1110 2110 1210 2210 1120 2120 1220 2220 1111 2111 1211 2211
      1121 1112 1122 2121 1221 2112 1212 2221 2212 2122 1222 2222 1100 2200 0011 0022 3300 0033 0301 0103 0303 3001 1003 3003 0310 0130 0330 3010 1030 3030 0311 0133
      0333 3011 1033 3033 3301 1103 3303 3310 1130 3330 3311 1133 3333 0000 0000 0000 0000 0000 0000 0000 1000 0010 0100 0001 2000 0020 0200 0002 1200 0012 2100 0021
      """;

  /** Draws the character in the current fill, and says whether it is one of these. */
  static boolean draw(GraphicsContext pen, int c, double x, double y, double w, double h) {
    if (c >= 0x2580 && c <= 0x259F) return block(pen, c, x, y, w, h);
    if (c < 0x2500 || c > 0x257F || (c >= 0x2571 && c <= 0x2573)) return false;
    double t = Math.max(1, Math.rint(w / 9));
    double cx = x + Math.floor((w - t) / 2);
    double cy = y + Math.floor((h - t) / 2);
    if (c >= 0x256D && c <= 0x2570) {
      double endX = c == 0x256D || c == 0x2570 ? x + w : x;
      double endY = c <= 0x256E ? y + h : y;
      pen.setStroke(pen.getFill());
      pen.setLineWidth(t);
      pen.setLineCap(StrokeLineCap.BUTT);
      pen.beginPath();
      pen.moveTo(cx + t / 2, endY);
      pen.arcTo(cx + t / 2, cy + t / 2, endX, cy + t / 2, w / 2 - t);
      pen.lineTo(endX, cy + t / 2);
      pen.stroke();
      return true;
    }
    int[] arms =
        ARMS.substring((c - 0x2500) * 5, (c - 0x2500) * 5 + 4)
            .chars()
            .map(digit -> digit - '0')
            .toArray();
    for (int arm = 0; arm < 4; arm++) {
      boolean level = arm < 2;
      int before = arms[level ? 2 : 0];
      int after = arms[level ? 3 : 1];
      for (int lane :
          arms[arm] == 3 ? new int[] {-1, 1} : arms[arm] == 0 ? new int[0] : new int[] {0}) {
        double thick = arms[arm] == 2 ? 2 * t : t;
        // A double line's stroke stops short at the inside of a corner, and runs on at the outside.
        double reach =
            (lane < 0 ? before : lane > 0 ? after : 0) == 3
                ? -t
                : before == 3 || after == 3 ? t : 0;
        double from = arm % 2 == 0 ? (level ? x : y) : (level ? cx : cy) - reach;
        double to = arm % 2 == 0 ? (level ? cx : cy) + t + reach : level ? x + w : y + h;
        if (level) pen.fillRect(from, cy + lane * t, to - from, thick);
        else pen.fillRect(cx + lane * t, from, thick, to - from);
      }
    }
    return true;
  }

  private static boolean block(GraphicsContext pen, int c, double x, double y, double w, double h) {
    if (c == 0x2580 || c == 0x2594) pen.fillRect(x, y, w, Math.rint(c == 0x2580 ? h / 2 : h / 8));
    else if (c <= 0x2588)
      pen.fillRect(x, y + Math.rint(h * (0x2588 - c) / 8), w, h - Math.rint(h * (0x2588 - c) / 8));
    else if (c <= 0x258F) pen.fillRect(x, y, Math.rint(w * (0x2590 - c) / 8), h);
    else if (c == 0x2590 || c == 0x2595)
      pen.fillRect(
          x + Math.rint(w * (c == 0x2590 ? 0.5 : 0.875)),
          y,
          w - Math.rint(w * (c == 0x2590 ? 0.5 : 0.875)),
          h);
    else if (c <= 0x2593) {
      pen.setGlobalAlpha((c - 0x2590) / 4.0);
      pen.fillRect(x, y, w, h);
      pen.setGlobalAlpha(1);
    } else {
      int quarters = new int[] {4, 8, 1, 13, 9, 7, 11, 2, 6, 14}[c - 0x2596];
      double[] xs = {x, x + Math.rint(w / 2), x + w};
      double[] ys = {y, y + Math.rint(h / 2), y + h};
      for (int i = 0; i < 4; i++) {
        if ((quarters >> i & 1) != 0)
          pen.fillRect(xs[i % 2], ys[i / 2], xs[i % 2 + 1] - xs[i % 2], ys[i / 2 + 1] - ys[i / 2]);
      }
    }
    return true;
  }
}
