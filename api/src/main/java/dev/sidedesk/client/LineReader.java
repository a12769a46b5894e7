package dev.sidedesk.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Splits a stream into lines by its bytes and decodes afterwards, so that a character may span two
 * reads.
 */
public final class LineReader {
  /** A line was longer than the limit. It has been skipped, and reading can go on. */
  public static final class TooLong extends IOException {
    private static final long serialVersionUID = 1;
  }

  private final InputStream in;
  private final int most;
  private final byte[] buffer = new byte[16 * 1024];
  private int start;
  private int end;

  public LineReader(InputStream in, int most) {
    this.in = in;
    this.most = most;
  }

  /** The next line without its line break, or null at the end. A last line needs no break. */
  public @Nullable String next() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    long length = 0;
    while (true) {
      if (start == end) {
        start = 0;
        end = Math.max(0, in.read(buffer));
        if (end == 0) {
          if (length == 0) return null;
          break;
        }
      }
      int stop = start;
      while (stop < end && buffer[stop] != '\n') stop++;
      length += stop - start;
      if (length <= most) line.write(buffer, start, stop - start);
      start = Math.min(stop + 1, end);
      if (stop < end) break;
    }
    if (length > most) throw new TooLong();
    String text = line.toString(UTF_8);
    return text.endsWith("\r") ? text.substring(0, text.length() - 1) : text;
  }
}
