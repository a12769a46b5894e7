package dev.sidedesk.terminal.screen;

import com.techsenger.jeditermfx.core.emulator.ColorPalette;

/**
 * A cell's colours and attributes, packed in a long: 26 bits for each colour, then flags. Zero is
 * the default style.
 */
public final class CellStyle {
  private CellStyle() {}

  public static final long BOLD = 1L << 52;
  public static final long DIM = 1L << 53;
  public static final long ITALIC = 1L << 54;
  public static final long UNDERLINE = 1L << 55;
  public static final long CURLY = 1L << 56;
  public static final long DOUBLE = 1L << 57;
  public static final long INVERSE = 1L << 58;
  public static final long HIDDEN = 1L << 59;
  public static final long STRIKE = 1L << 60;
  public static final long OVERLINE = 1L << 61;

  /**
   * A colour is 0 for the default, this plus one of the 16 theme colours, or {@link #RGB} plus
   * 0xRRGGBB.
   */
  public static final int THEMED = 1 << 24;

  public static final int RGB = 2 << 24;

  private static final long COLOUR = (1L << 26) - 1;
  private static final long UNDERLINES = UNDERLINE | CURLY | DOUBLE;

  public static int foreground(long style) {
    return (int) (style & COLOUR);
  }

  public static int background(long style) {
    return (int) ((style >> 26) & COLOUR);
  }

  /** What erased cells get: the background alone. */
  static long erased(long style) {
    return style & (COLOUR << 26);
  }

  private static long withColour(long style, int code, int colour) {
    if (code == 58) return style;
    int shift = code / 10 == 3 || code / 10 == 9 ? 0 : 26;
    return (style & ~(COLOUR << shift)) | ((long) colour << shift);
  }

  private static int indexed(int index) {
    if (index < 16) return THEMED | index;
    var colour = ColorPalette.getIndexedTerminalColor(index);
    return colour == null ? 0 : RGB | (colour.toColor().getRGB() & 0xFFFFFF);
  }

  /** The style after a Select Graphic Rendition sequence. */
  static long select(long before, Parameters p) {
    long style = p.count() == 0 ? 0 : before;
    for (int i = 0; i < p.count(); ) {
      int code = p.get(i, 0);
      int next = i + 1;
      while (p.followsColon(next)) next++;
      int parts = next - i - 1;
      switch (code) {
        case 0 -> style = 0;
        case 1 -> style |= BOLD;
        case 2 -> style |= DIM;
        case 3 -> style |= ITALIC;
        case 4 ->
            style =
                (style & ~UNDERLINES)
                    | switch (parts == 0 ? 1 : p.get(i + 1, 0)) {
                      case 0 -> 0;
                      case 2 -> UNDERLINE | DOUBLE;
                      case 3 -> UNDERLINE | CURLY;
                      default -> UNDERLINE;
                    };
        case 7 -> style |= INVERSE;
        case 8 -> style |= HIDDEN;
        case 9 -> style |= STRIKE;
        case 21 -> style |= UNDERLINE | DOUBLE;
        case 22 -> style &= ~(BOLD | DIM);
        case 23 -> style &= ~ITALIC;
        case 24 -> style &= ~UNDERLINES;
        case 27 -> style &= ~INVERSE;
        case 28 -> style &= ~HIDDEN;
        case 29 -> style &= ~STRIKE;
        case 53 -> style |= OVERLINE;
        case 55 -> style &= ~OVERLINE;
        case 39, 49 -> style = withColour(style, code, 0);
        case 38, 48, 58 -> {
          int form = p.get(i + 1, 0);
          // With colons, a colour space may stand before the red.
          int red = parts >= 5 ? i + 3 : i + 2;
          if (form == 5) style = withColour(style, code, indexed(p.get(i + 2, 0)));
          int rgb =
              (p.get(red, 0) & 255) << 16
                  | (p.get(red + 1, 0) & 255) << 8
                  | (p.get(red + 2, 0) & 255);
          if (form == 2) style = withColour(style, code, RGB | rgb);
          if (parts == 0) next = i + (form == 2 ? 5 : 3);
        }
        default -> {
          int tens = code / 10;
          if (code % 10 < 8 && (tens == 3 || tens == 4 || tens == 9 || tens == 10))
            style = withColour(style, code, THEMED | (code % 10 + (tens >= 9 ? 8 : 0)));
        }
      }
      i = next;
    }
    return style;
  }

  /** The sequence that selects the style from any other. */
  static String sequence(long style) {
    StringBuilder out = new StringBuilder("\033[0");
    long[] flags = {BOLD, DIM, ITALIC, UNDERLINE, CURLY, DOUBLE, INVERSE, HIDDEN, STRIKE, OVERLINE};
    String[] codes = {"1", "2", "3", "4", "4:3", "4:2", "7", "8", "9", "53"};
    for (int i = 0; i < flags.length; i++) {
      if ((style & flags[i]) != 0) out.append(';').append(codes[i]);
    }
    for (int code : new int[] {38, 48}) {
      int colour = code == 38 ? foreground(style) : background(style);
      if ((colour & THEMED) != 0) out.append(';').append(code).append(";5;").append(colour & 15);
      if ((colour & RGB) != 0)
        for (int part :
            new int[] {code, 2, (colour >> 16) & 255, (colour >> 8) & 255, colour & 255})
          out.append(';').append(part);
    }
    return out.append('m').toString();
  }
}
