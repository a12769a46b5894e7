package com.sun.javafx.webkit.prism;

import com.sun.javafx.font.PGFont;
import com.sun.webkit.graphics.WCFont;
import com.sun.webkit.graphics.WCFontCustomPlatformData;
import dev.sidedesk.base.font.Sfnt;
import dev.sidedesk.base.font.Woff2;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the fonts that pages name, as Chromium would. */
public final class PageFonts {
  /** Starts the name of a family's bold face, for {@code local()}. */
  private static final String BOLD = "bold:";

  private static final List<String> SANS = List.of("Arial", "Liberation Sans", "SansSerif");
  private static final List<String> SERIF = List.of("Times New Roman", "Liberation Serif", "Serif");
  private static final List<String> SYSTEM = List.of("System", "SansSerif");
  private static final Map<String, List<String>> ALIASES =
      Map.ofEntries(
          Map.entry("sansserif", SANS),
          Map.entry("sans-serif", SANS),
          Map.entry("arial", SANS),
          Map.entry("helvetica", SANS),
          Map.entry("serif", SERIF),
          Map.entry("times", SERIF),
          Map.entry("times new roman", SERIF),
          Map.entry("courier new", List.of("Courier New", "Liberation Mono", "Monospaced")),
          Map.entry("courier", List.of("Courier New", "Liberation Mono", "Monospaced")),
          Map.entry("system-ui", SYSTEM),
          Map.entry("ui-sans-serif", SYSTEM),
          Map.entry("ui-serif", SERIF),
          Map.entry("ui-monospace", List.of("Menlo", "Monospaced")));

  /**
   * The families that pages commonly name, each with the name to look it up by. WebKit calls the
   * generic ones -webkit-.
   */
  private static final Map<String, String> GENERIC =
      Map.of(
          "-webkit-sans-serif",
          "sans-serif",
          "-webkit-serif",
          "serif",
          "-webkit-monospace",
          "monospace",
          "-webkit-system-ui",
          "system-ui");

  private static final List<String> COMMON =
      List.of(
          "system-ui",
          "ui-sans-serif",
          "ui-monospace",
          "Arial",
          "Helvetica",
          "Helvetica Neue",
          "Roboto",
          "Ubuntu",
          "Cantarell",
          "Noto Sans",
          "Liberation Sans",
          "Verdana",
          "Georgia");

  private final URL emojiFile;

  private @Nullable WCFontCustomPlatformDataImpl emoji;

  public PageFonts(URL emojiFile) {
    this.emojiFile = emojiFile;
  }

  /**
   * WebKit asks for an installed font's bold only from weight 700, so these rules give the common
   * families a face at 600.
   */
  public String semiboldRules() {
    Map<String, String> families = new TreeMap<>(GENERIC);
    COMMON.stream()
        .filter(name -> installed(name, false, false, 16) != null)
        .forEach(name -> families.put(name, name));
    return families.entrySet().stream()
        .map(each ->
            "@font-face{font-family:'%1$s';src:local('%2$s')}@font-face{font-family:'%1$s';font-weight:600;src:local('%3$s%2$s')}"
                .formatted(each.getKey(), each.getValue(), BOLD))
        .collect(Collectors.joining());
  }

  @Nullable WCFont installed(String name, boolean bold, boolean italic, float size) {
    if (name.startsWith(BOLD)) return installed(name.substring(BOLD.length()), true, italic, size);
    for (String family : ALIASES.getOrDefault(name.toLowerCase(Locale.ROOT), List.of(name))) {
      // The window's own fonts are embedded, and no visitor of the page has them.
      if (WCFontImpl.getFont(family, bold, italic, size) instanceof WCFont font
          && !((PGFont) font.getPlatformFont()).getFontResource().isEmbeddedFont())
        return new PageFont(font, 0, Map.of(), this);
    }
    return null;
  }

  WCFontCustomPlatformData downloaded(InputStream file) throws IOException {
    byte[] bytes = Woff2.decode(file.readAllBytes());
    WCFontCustomPlatformDataImpl data =
        new WCFontCustomPlatformDataImpl(new ByteArrayInputStream(bytes));
    Sfnt tables = Sfnt.of(bytes);
    Map<String, Integer> icons =
        hasOnlyIcons(data.createFont(100, false, false)) ? tables.ligatures() : Map.of();
    int thin = tables.isVariableAndLight() ? 1 : 0;
    return new WCFontCustomPlatformData() {
      @Override
      protected WCFont createFont(int size, boolean syntheticBold, boolean italic) {
        WCFont font = data.createFont(size, false, italic);
        return new PageFont(
            font,
            thin
                + (syntheticBold && !((PGFont) font.getPlatformFont()).getFontResource().isBold()
                    ? 1 + thin
                    : 0),
            icons,
            PageFonts.this);
      }
    };
  }

  /**
   * An icon font's letters are only there to spell its ligatures, and are each an em wide or have
   * no width.
   */
  private static boolean hasOnlyIcons(WCFont at100) {
    return IntStream.of(at100.getGlyphCodes("aie".toCharArray()))
        .mapToDouble(at100::getGlyphWidth)
        .allMatch(width -> width < 5 || width > 90);
  }

  synchronized WCFont emoji(float size) {
    if (emoji == null) {
      try (InputStream in = emojiFile.openStream()) {
        emoji = new WCFontCustomPlatformDataImpl(in);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return emoji.createFont(Math.round(size * 0.9f), false, false);
  }
}
