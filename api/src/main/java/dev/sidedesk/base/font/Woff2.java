package dev.sidedesk.base.font;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferOverflowException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.brotli.dec.BrotliInputStream;

/**
 * Turns a WOFF2 font into the TrueType or OpenType file that it was made from. Section numbers are
 * those of the W3C's WOFF File Format 2.0.
 */
public final class Woff2 {
  private static final int SIGNATURE = 0x774F4632;
  private static final int HEADER_BYTES = 48;
  private static final int MOST_BYTES = 64 << 20;
  private static final int INDEX_TO_LOC_FORMAT = 50;
  private static final int NUMBER_OF_H_METRICS = 34;
  private static final List<String> KNOWN_TAGS =
      List.of(
          ("cmap,head,hhea,hmtx,maxp,name,OS/2,post,cvt ,fpgm,glyf,loca,prep,CFF ,VORG,EBDT,EBLC,gasp,hdmx,kern,LTSH,PCLT,VDMX,vhea,vmtx,BASE,GDEF,GPOS,GSUB,EBSC,JSTF,MATH,"
                  + "CBDT,CBLC,COLR,CPAL,SVG ,sbix,acnt,avar,bdat,bloc,bsln,cvar,fdsc,feat,fmtx,fvar,gvar,hsty,just,lcar,mort,morx,opbd,prop,trak,Zapf,Silf,Glat,Gloc,Feat,Sill")
              .split(","));

  private record TableEntry(String tag, boolean transformed, int length) {}

  private Woff2() {}

  /** Decodes a WOFF2 file. A file of any other format is returned unchanged. */
  public static byte[] decode(byte[] file) throws IOException {
    ByteBuffer in = ByteBuffer.wrap(file);
    if (file.length < HEADER_BYTES || in.getInt(0) != SIGNATURE) return file;
    try {
      return sfnt(in.getInt(4), tables(file));
    } catch (BufferUnderflowException
        | BufferOverflowException
        | IndexOutOfBoundsException
        | IllegalArgumentException e) {
      throw new IOException("the WOFF2 font is damaged", e);
    }
  }

  private static SortedMap<String, byte[]> tables(byte[] file) throws IOException {
    ByteBuffer in = ByteBuffer.wrap(file).position(HEADER_BYTES);
    List<TableEntry> entries = Stream.generate(() -> entry(in)).limit(in.getChar(12)).toList();
    if (entries.stream().mapToLong(TableEntry::length).sum() > MOST_BYTES)
      throw new IOException("the WOFF2 font is too large");
    SortedMap<String, byte[]> tables = new TreeMap<>();
    try (InputStream data =
        new BrotliInputStream(new ByteArrayInputStream(file, in.position(), in.getInt(20)))) {
      for (TableEntry entry : entries) tables.put(entry.tag(), data.readNBytes(entry.length()));
    }
    if (entries.stream().noneMatch(entry -> entry.tag().equals("glyf") && entry.transformed()))
      return tables;
    Woff2Glyphs glyphs = new Woff2Glyphs(table(tables, "glyf"));
    tables.put("glyf", glyphs.glyf());
    tables.put("loca", glyphs.longLoca());
    table(tables, "head").putShort(INDEX_TO_LOC_FORMAT, (short) 1);
    if (entries.stream().anyMatch(entry -> entry.tag().equals("hmtx") && entry.transformed()))
      tables.put(
          "hmtx",
          hmtx(
              table(tables, "hmtx"),
              table(tables, "hhea").getChar(NUMBER_OF_H_METRICS),
              glyphs.xMins()));
    return tables;
  }

  private static ByteBuffer table(Map<String, byte[]> tables, String tag) {
    return ByteBuffer.wrap(tables.getOrDefault(tag, new byte[0]));
  }

  /**
   * Reads a table directory entry (4.1). For glyf and loca, version 0 is the transform; for other
   * tables it is none.
   */
  private static TableEntry entry(ByteBuffer in) {
    int flags = in.get() & 0xFF;
    String tag =
        (flags & 63) < 63
            ? KNOWN_TAGS.get(flags & 63)
            : new String(ByteBuffer.allocate(4).putInt(in.getInt()).array(), ISO_8859_1);
    boolean transformed = (flags >> 6 == 0) == (tag.equals("glyf") || tag.equals("loca"));
    int original = base128(in);
    return new TableEntry(tag, transformed, transformed ? base128(in) : original);
  }

  private static int base128(ByteBuffer in) {
    int value = 0;
    for (int i = 0; i < 4; i++) {
      int part = in.get();
      value = value << 7 | (part & 0x7F);
      if (part >= 0) return value;
    }
    throw new IllegalArgumentException("a table of 256 MB or more");
  }

  /**
   * Rebuilds the hmtx table (5.4). Left side bearings that were left out equal each glyph's xMin.
   */
  private static byte[] hmtx(ByteBuffer in, int metrics, short[] xMins) {
    int omitted = in.get();
    ByteBuffer bearings = in.duplicate().position(1 + 2 * metrics);
    ByteBuffer out = ByteBuffer.allocate(2 * metrics + 2 * xMins.length);
    for (int i = 0; i < xMins.length; i++) {
      if (i < metrics) out.putShort(in.getShort());
      out.putShort((omitted & (i < metrics ? 1 : 2)) != 0 ? xMins[i] : bearings.getShort());
    }
    return out.array();
  }

  /** Writes the font file. Checksums stay 0, since no renderer verifies them. */
  private static byte[] sfnt(int flavor, SortedMap<String, byte[]> tables) {
    int count = tables.size();
    int offset = 12 + 16 * count;
    ByteBuffer out =
        ByteBuffer.allocate(
            offset + tables.values().stream().mapToInt(table -> table.length + 3).sum());
    int searchRange = 16 * Integer.highestOneBit(count);
    out.putInt(flavor)
        .putShort((short) count)
        .putShort((short) searchRange)
        .putShort((short) (31 - Integer.numberOfLeadingZeros(count)))
        .putShort((short) (16 * count - searchRange));
    for (Map.Entry<String, byte[]> table : tables.entrySet()) {
      out.put(table.getKey().getBytes(ISO_8859_1))
          .putInt(0)
          .putInt(offset)
          .putInt(table.getValue().length)
          .put(offset, table.getValue());
      offset += (table.getValue().length + 3) & ~3;
    }
    return out.array();
  }
}
