package com.sun.javafx.webkit.prism;

import com.sun.javafx.font.CharToGlyphMapper;
import com.sun.javafx.font.PGFont;
import com.sun.webkit.graphics.WCFont;
import com.sun.webkit.graphics.WCTextRun;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A font with what JavaFX lacks: synthetic bold, an icon font's ligatures, and on Linux emoji,
 * which come from the bundled outline font.
 */
final class PageFont extends WCFont {
  /**
   * Marks a glyph of the emoji font. JavaFX keeps its own fallback slots in this byte, counting
   * from 0.
   */
  private static final int EMOJI = 0x7E << 24;

  private static final boolean HAS_COLOUR_EMOJI = com.sun.javafx.PlatformUtil.isMac();
  private static final Pattern SEQUENCE =
      Pattern.compile(
          "(?:[\\p{IsEmoji_Presentation}\\x{1F000}-\\x{1FAFF}]|\\p{IsEmoji}\\uFE0F)(?:[\\uFE0F\\u20E3\\p{IsEmoji_Modifier}\\x{1F1E6}-\\x{1F1FF}\\x{E0020}-\\x{E007F}]|\\u200D\\p{IsEmoji})*");

  interface Pen {
    void draw(WCFont font, int[] glyphs, float[] advances, float x);
  }

  private final WCFont text;

  /** How many more times each glyph is drawn, a little to the right. */
  private final int overstrikes;

  private final Map<String, Integer> icons;
  private final PageFonts fonts;
  private @Nullable WCFont emoji;

  PageFont(WCFont text, int overstrikes, Map<String, Integer> icons, PageFonts fonts) {
    this.text = text;
    this.overstrikes = overstrikes;
    this.icons = icons;
    this.fonts = fonts;
  }

  private float size() {
    return ((PGFont) text.getPlatformFont()).getSize();
  }

  private synchronized WCFont emoji() {
    if (emoji == null) emoji = fonts.emoji(size());
    return emoji;
  }

  private static boolean isEmoji(int glyph) {
    return (glyph & 0xFF000000) == EMOJI;
  }

  @Override
  public int[] getGlyphCodes(char[] chars) {
    int[] glyphs = text.getGlyphCodes(chars);
    for (int i = 0; i < chars.length && !HAS_COLOUR_EMOJI; i++) {
      int code = Character.codePointAt(chars, i);
      if (!Character.isEmojiPresentation(code)
          && !(Character.isExtendedPictographic(code) && (glyphs[i] == 0 || code > 0xFFFF)))
        continue;
      int glyph = emoji().getGlyphCodes(Character.toChars(code))[0];
      if (glyph != 0) glyphs[i] = EMOJI | glyph;
    }
    return glyphs;
  }

  @Override
  public WCTextRun[] getTextRuns(String string) {
    if (!icons.isEmpty()
        && iconOf(text.getGlyphCodes(string.toCharArray())) instanceof Integer icon)
      return new WCTextRun[] {new IconRun(icon, (float) text.getGlyphWidth(icon), string.length())};
    Matcher sequence = SEQUENCE.matcher(string);
    if (HAS_COLOUR_EMOJI || string.chars().allMatch(c -> c < 0x2000) || !sequence.find())
      return text.getTextRuns(string);
    List<WCTextRun> runs = new ArrayList<>();
    int at = 0;
    do {
      addRuns(text, string.substring(at, sequence.start()), at, 0, runs);
      addRuns(emoji(), sequence.group().replace("\uFE0F", ""), sequence.start(), EMOJI, runs);
      at = sequence.end();
    } while (sequence.find());
    addRuns(text, string.substring(at), at, 0, runs);
    return runs.toArray(WCTextRun[]::new);
  }

  private static void addRuns(
      WCFont font, String part, int offset, int mark, List<WCTextRun> runs) {
    if (!part.isEmpty())
      Stream.of(font.getTextRuns(part)).forEach(run -> runs.add(new MovedRun(run, offset, mark)));
  }

  private @Nullable Integer iconOf(int[] glyphs) {
    StringBuilder key = new StringBuilder();
    for (int glyph : glyphs) key.append((char) glyph);
    return icons.get(key.toString());
  }

  /** One glyph for a whole word. */
  private record IconRun(int glyph, float width, int length) implements WCTextRun {
    @Override
    public boolean isLeftToRight() {
      return true;
    }

    @Override
    public float[] getGlyphPosAndAdvance(int index) {
      return new float[] {0, 0, width, 0};
    }

    @Override
    public int getCharOffset(int index) {
      return 0;
    }

    @Override
    public int getStart() {
      return 0;
    }

    @Override
    public int getEnd() {
      return length;
    }

    @Override
    public int getGlyph(int index) {
      return glyph;
    }

    @Override
    public int getGlyphCount() {
      return 1;
    }
  }

  /** A run of a part of a string, placed in the whole. */
  private record MovedRun(WCTextRun run, int offset, int mark) implements WCTextRun {
    @Override
    public boolean isLeftToRight() {
      return run.isLeftToRight();
    }

    @Override
    public float[] getGlyphPosAndAdvance(int index) {
      return run.getGlyphPosAndAdvance(index);
    }

    @Override
    public int getCharOffset(int index) {
      return run.getCharOffset(index);
    }

    @Override
    public int getStart() {
      return run.getStart() + offset;
    }

    @Override
    public int getEnd() {
      return run.getEnd() + offset;
    }

    @Override
    public int getGlyph(int index) {
      return run.getGlyph(index) >>> 24 == 0 ? run.getGlyph(index) | mark : run.getGlyph(index);
    }

    @Override
    public int getGlyphCount() {
      return run.getGlyphCount();
    }
  }

  /** Draws each stretch of glyphs with the font that has them. */
  void draw(int[] glyphs, float[] advances, float x, Pen pen) {
    // WebKit's fast path measures letter by letter, and never asks for runs.
    if (!icons.isEmpty() && iconOf(glyphs) instanceof Integer icon) {
      pen.draw(text, new int[] {icon}, new float[] {size()}, x);
      return;
    }
    float left = x;
    for (int from = 0, to = 0; from < glyphs.length; from = to) {
      boolean pictures = isEmoji(glyphs[from]);
      float width = 0;
      while (to < glyphs.length && isEmoji(glyphs[to]) == pictures) width += advances[to++];
      int[] some =
          IntStream.range(from, to)
              .map(i ->
                  isPadding(glyphs[i], advances[i])
                      ? CharToGlyphMapper.INVISIBLE_GLYPH_ID
                      : pictures ? glyphs[i] & ~EMOJI : glyphs[i])
              .toArray();
      pen.draw(pictures ? emoji() : text, some, Arrays.copyOfRange(advances, from, to), left);
      for (int strike = 1; strike <= overstrikes && !pictures; strike++)
        pen.draw(
            text,
            some,
            Arrays.copyOfRange(advances, from, to),
            left + strike * Math.max(0.5f, size() / 30));
      left += width;
    }
  }

  /** WebKit adds glyph 0, with no width, for the second half of a surrogate pair. */
  private static boolean isPadding(int glyph, float advance) {
    return (glyph & 0xFFFF) == 0 && advance == 0;
  }

  @Override
  public double getGlyphWidth(int glyph) {
    return isEmoji(glyph) ? emoji().getGlyphWidth(glyph & ~EMOJI) : text.getGlyphWidth(glyph);
  }

  @Override
  public float[] getGlyphBoundingBox(int glyph) {
    return isEmoji(glyph)
        ? emoji().getGlyphBoundingBox(glyph & ~EMOJI)
        : text.getGlyphBoundingBox(glyph);
  }

  @Override
  public WCFont deriveFont(float size) {
    return new PageFont(text.deriveFont(size), overstrikes, icons, fonts);
  }

  @Override
  public Object getPlatformFont() {
    return text.getPlatformFont();
  }

  @Override
  public float getXHeight() {
    return text.getXHeight();
  }

  @Override
  public float getAscent() {
    return text.getAscent();
  }

  @Override
  public float getDescent() {
    return text.getDescent();
  }

  @Override
  public float getLineSpacing() {
    return text.getLineSpacing();
  }

  @Override
  public float getLineGap() {
    return text.getLineGap();
  }

  @Override
  public float getCapHeight() {
    return text.getCapHeight();
  }

  @Override
  public boolean hasUniformLineMetrics() {
    return text.hasUniformLineMetrics();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PageFont font
        && text.equals(font.text)
        && overstrikes == font.overstrikes;
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }
}
