package dev.sidedesk.ui.terminal;

import javafx.scene.canvas.GraphicsContext;

/**
 * Draws Powerline's separators to fill their cells, and symbols of agents' prompts that few fonts
 * have.
 */
final class Symbols {
  private Symbols() {}

  static boolean isSeparator(int c) {
    return c >= 0xE0B0 && c <= 0xE0BF;
  }

  /** Draws the character in the current fill, and says whether it is one of these. */
  static boolean draw(GraphicsContext pen, int c, double x, double y, double w, double h) {
    double[] corners =
        switch (c) {
          case 0xE0B0, 0xE0B1 -> new double[] {0, 0, 1, 0.5, 0, 1};
          case 0xE0B2, 0xE0B3 -> new double[] {1, 0, 0, 0.5, 1, 1};
          case 0xE0B8 -> new double[] {0, 0, 1, 1, 0, 1};
          case 0xE0BA -> new double[] {1, 0, 0, 1, 1, 1};
          case 0xE0BC -> new double[] {0, 0, 1, 0, 0, 1};
          case 0xE0BE -> new double[] {0, 0, 1, 0, 1, 1};
          case 0xE0B9, 0xE0BF -> new double[] {0, 0, 1, 1};
          case 0xE0BB, 0xE0BD -> new double[] {1, 0, 0, 1};
          case 0x23F4 -> new double[] {0.9, 0.3, 0.1, 0.52, 0.9, 0.74};
          case 0x23F5 -> new double[] {0.1, 0.3, 0.9, 0.52, 0.1, 0.74};
          case 0x23BF -> new double[] {0.45, 0, 0.45, 0.75, 1, 0.75};
          default -> new double[0];
        };
    boolean outline = c == 0x23BF || (isSeparator(c) && c % 2 == 1);
    pen.beginPath();
    if (c == 0x23FA) pen.arc(x + w / 2, y + h * 0.52, w * 0.42, w * 0.42, 0, 360);
    else if (c >= 0xE0B4 && c <= 0xE0B7)
      pen.arc(c < 0xE0B6 ? x : x + w, y + h / 2, w, h / 2, c < 0xE0B6 ? -90 : 90, 180);
    else if (corners.length == 0) return false;
    for (int i = 0; i < corners.length; i += 2)
      pen.lineTo(x + corners[i] * w, y + corners[i + 1] * h);
    pen.setStroke(pen.getFill());
    pen.setLineWidth(1);
    if (outline) pen.stroke();
    else pen.fill();
    return true;
  }
}
