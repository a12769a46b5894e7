package dev.sidedesk.base.font;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** The tables of a TrueType or OpenType file, for the facts that JavaFX does not read. */
public record Sfnt(Map<String, ByteBuffer> tables) {
  private static final int LIGATURE_LOOKUP = 4;
  private static final int EXTENSION_LOOKUP = 7;

  public static Sfnt of(byte[] file) throws IOException {
    try {
      ByteBuffer in = ByteBuffer.wrap(file);
      Map<String, ByteBuffer> tables = new HashMap<>();
      // A collection's header has no table records.
      for (int i = 0, at = 12; file[0] != 't' && i < in.getChar(4); i++, at += 16)
        tables.put(
            new String(file, at, 4, ISO_8859_1), in.slice(in.getInt(at + 8), in.getInt(at + 12)));
      return new Sfnt(tables);
    } catch (IndexOutOfBoundsException e) {
      throw new IOException("the font is damaged", e);
    }
  }

  /**
   * Whether it is a variable font whose default instance, the only one that JavaFX draws, is
   * lighter than regular.
   */
  public boolean isVariableAndLight() {
    return tables.containsKey("fvar")
        && tables.get("OS/2") instanceof ByteBuffer os2
        && os2.limit() > 5
        && os2.getChar(4) < 350;
  }

  /**
   * Each sequence of glyphs that GSUB replaces with one, as a string with a character for each
   * glyph.
   */
  public Map<String, Integer> ligatures() throws IOException {
    Map<String, Integer> all = new HashMap<>();
    if (!(tables.get("GSUB") instanceof ByteBuffer gsub)) return all;
    try {
      for (int lookup : offsets(gsub, gsub.getChar(8), 0)) {
        for (int subtable : offsets(gsub, lookup, 4)) {
          boolean extended = gsub.getChar(lookup) == EXTENSION_LOOKUP;
          if (gsub.getChar(extended ? subtable + 2 : lookup) == LIGATURE_LOOKUP)
            addLigatures(gsub, extended ? subtable + gsub.getInt(subtable + 4) : subtable, all);
        }
      }
    } catch (IndexOutOfBoundsException e) {
      throw new IOException("the font's GSUB table is damaged", e);
    }
    return all;
  }

  /** The absolute positions in the counted array of 16-bit offsets at {@code base + skip}. */
  private static int[] offsets(ByteBuffer gsub, int base, int skip) {
    return IntStream.range(0, gsub.getChar(base + skip))
        .map(i -> base + gsub.getChar(base + skip + 2 + 2 * i))
        .toArray();
  }

  private static void addLigatures(ByteBuffer gsub, int subtable, Map<String, Integer> all) {
    int[] firsts = coverage(gsub, subtable + gsub.getChar(subtable + 2));
    int[] sets = offsets(gsub, subtable, 4);
    for (int i = 0; i < sets.length; i++) {
      for (int ligature : offsets(gsub, sets[i], 0)) {
        StringBuilder glyphs = new StringBuilder().append((char) firsts[i]);
        for (int part = 1; part < gsub.getChar(ligature + 2); part++)
          glyphs.append(gsub.getChar(ligature + 2 + 2 * part));
        all.putIfAbsent(glyphs.toString(), (int) gsub.getChar(ligature));
      }
    }
  }

  /** The glyph ids of a coverage table. Format 1 lists glyphs, and format 2 ranges of them. */
  private static int[] coverage(ByteBuffer gsub, int table) {
    IntStream items = IntStream.range(0, gsub.getChar(table + 2));
    return (gsub.getChar(table) == 1
            ? items.map(i -> gsub.getChar(table + 4 + 2 * i))
            : items.flatMap(i ->
                IntStream.rangeClosed(
                    gsub.getChar(table + 4 + 6 * i), gsub.getChar(table + 6 + 6 * i))))
        .limit(0x10000)
        .toArray();
  }
}
