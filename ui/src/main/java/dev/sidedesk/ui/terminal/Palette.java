package dev.sidedesk.ui.terminal;

import dev.sidedesk.terminal.screen.CellStyle;
import dev.sidedesk.ui.look.Look;
import java.util.List;
import javafx.scene.paint.Color;

/**
 * A terminal's colours in one theme: the text, the background and the sixteen that programs name.
 */
public record Palette(int foreground, int background, List<Integer> named) {
  private static final Palette DARK =
      new Palette(
          0xE6E8EE,
          0x14161B,
          List.of(
              0x2C303A, 0xF07178, 0x8BD17C, 0xE9C46A, 0x6C9BF5, 0xC792EA, 0x63CDD6, 0xC5C9D3,
              0x6B7280, 0xFF8B92, 0xA5E896, 0xF7D98B, 0x92B6FF, 0xDDB0FA, 0x8BE5EC, 0xFFFFFF));
  private static final Palette LIGHT =
      new Palette(
          0x1F2328,
          0xFFFFFF,
          List.of(
              0x1F2328, 0xCF222E, 0x1A7F37, 0x9A6700, 0x0969DA, 0x8250DF, 0x1B8A94, 0xB4BAC3,
              0x6E7781, 0xE5484D, 0x2DA44E, 0xBF8700, 0x218BFF, 0xA475F9, 0x3192AA, 0xE6E8EE));

  public static Palette current() {
    return Look.dark().get() ? DARK : LIGHT;
  }

  /** A style's colour; {@code otherwise} stands for the default one. */
  Color color(int code, int otherwise) {
    int rgb = code == 0 ? otherwise : (code & CellStyle.THEMED) != 0 ? named.get(code & 15) : code;
    return Color.rgb((rgb >> 16) & 255, (rgb >> 8) & 255, rgb & 255);
  }

  /**
   * The ink, moved towards black or white until it has a contrast of 3 to 1 with its paper, as WCAG
   * measures it.
   */
  static Color legible(Color ink, Color paper) {
    double behind = luminance(paper) + 0.05;
    Color result = ink;
    for (int step = 1; step <= 10; step++) {
      double front = luminance(result) + 0.05;
      if (Math.max(front, behind) / Math.min(front, behind) >= 3) break;
      result = ink.interpolate(behind > 0.23 ? Color.BLACK : Color.WHITE, step / 10.0);
    }
    return result;
  }

  private static double luminance(Color color) {
    return 0.2126 * Math.pow(color.getRed(), 2.2)
        + 0.7152 * Math.pow(color.getGreen(), 2.2)
        + 0.0722 * Math.pow(color.getBlue(), 2.2);
  }

  /**
   * A cell's background. Programs such as htop write black on a named colour, which the light theme
   * has dark enough to be text.
   */
  Color paper(long style) {
    int ink = CellStyle.foreground(style);
    int code = CellStyle.background(style);
    boolean blackOnColour = (ink & CellStyle.THEMED) != 0 && (ink & 15) == 0 && (code & 7) != 0;
    return (blackOnColour ? DARK : this).color(code, background);
  }
}
