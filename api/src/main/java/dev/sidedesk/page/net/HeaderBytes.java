package dev.sidedesk.page.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/**
 * Header text that keeps its bytes. Headers are read as UTF-8, and each byte that is not, such as a
 * Node server's Latin-1 "é", stands as a private-use character.
 */
public final class HeaderBytes {
  private static final int ESCAPES = 0xF700;

  private HeaderBytes() {}

  static String decode(byte[] bytes) {
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes);
    CharBuffer out = CharBuffer.allocate(bytes.length);
    while (decoder.decode(in, out, true).isError())
      out.put((char) (ESCAPES + Byte.toUnsignedInt(in.get())));
    return out.flip().toString();
  }

  static byte[] encode(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    text.codePoints()
        .forEach(c -> {
          if (c >= ESCAPES + 0x80 && c <= ESCAPES + 0xFF) bytes.write(c - ESCAPES);
          else bytes.writeBytes(Character.toString(c).getBytes(UTF_8));
        });
    return bytes.toByteArray();
  }

  /** A header's value as a script sees it, with one character for each byte. */
  public static String toScript(String value) {
    return isAscii(value) ? value : new String(encode(value), ISO_8859_1);
  }

  public static String fromScript(String value) {
    return isAscii(value) || value.chars().anyMatch(c -> c > 0xFF)
        ? value
        : decode(value.getBytes(ISO_8859_1));
  }

  private static boolean isAscii(String text) {
    return text.chars().allMatch(c -> c < 0x80);
  }
}
