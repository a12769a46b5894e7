package dev.sidedesk.base.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * The files that a call asks for among the user's own. Each is stamped as Sidedesk's, and one that
 * has no stamp, or was edited since, is replaced only with {@code force}.
 */
public record OutputFiles(boolean force) {
  private static final String STAMP = "Written by Sidedesk";

  /** A text's last line, with a digest of all before it. */
  private static final Pattern LAST_LINE =
      Pattern.compile("(?s)(.*\\n)[^\\n]{0,8}" + STAMP + ", (\\p{XDigit}+)[^\\n]*\\s*");

  /** The results that 1.1.0 wrote have no stamp. */
  private static final String UNSTAMPED_JUNIT = "<testsuites><testsuite name=\"flows\" tests=";

  private static final String PICTURE_STAMP = "Comment\0" + STAMP;

  /** A picture's stamp lies within this many bytes of its start or its end. */
  private static final int PICTURE_HEAD = 100;

  /** Throws unless the file may be written. */
  public void check(Path file) {
    if (force || !Files.exists(file, LinkOption.NOFOLLOW_LINKS)) return;
    String why = "was not written by Sidedesk";
    if (Files.isRegularFile(file))
      try (InputStream in = Files.newInputStream(file)) {
        byte[] bytes = in.readNBytes(16 << 20);
        int ends = Math.min(bytes.length, PICTURE_HEAD);
        String head =
            new String(bytes, 0, ends, ISO_8859_1)
                + new String(bytes, bytes.length - ends, ends, ISO_8859_1);
        Matcher stamp =
            LAST_LINE.matcher(
                Text.withoutByteOrderMark(new String(bytes, UTF_8)).replace("\r\n", "\n"));
        boolean stamped = stamp.matches();
        if (stamped
            ? stamp.group(2).equals(Text.digest(stamp.group(1)))
            : bytes.length == 0 || head.contains(PICTURE_STAMP) || head.contains(UNSTAMPED_JUNIT))
          return;
        if (stamped) why = "was edited since Sidedesk wrote it";
      } catch (IOException e) {
        why = "cannot be read";
      }
    throw new Failure(
        ErrorCode.EXISTS,
        file
            + " "
            + why
            + ", so it was left as it is. Choose another path, or replace it with \"force\": true.");
  }

  /**
   * Writes a text that ends in a line break. {@code comment} is the form of a comment in it, with
   * %s for the words.
   */
  public Path writeText(Path file, String text, String comment) {
    check(file);
    return replace(
        file,
        (text + comment.formatted(STAMP + ", " + Text.digest(text.replace("\r\n", "\n"))) + "\n")
            .getBytes(UTF_8));
  }

  /** Writes a JPEG, a PNG or a GIF, with the stamp as its comment. */
  public Path writePicture(Path file, byte[] picture) {
    check(file);
    byte[] words = PICTURE_STAMP.getBytes(ISO_8859_1);
    ByteBuffer stamped = ByteBuffer.allocate(picture.length + words.length + 12);
    if (picture[0] == 'G') {
      // A comment block, just before the byte that ends the file.
      stamped
          .put(picture, 0, picture.length - 1)
          .put(new byte[] {0x21, (byte) 0xFE, (byte) words.length})
          .put(words)
          .put(new byte[] {0, 0x3B});
      return replace(file, Arrays.copyOf(stamped.array(), stamped.position()));
    }
    boolean png = picture[1] == 'P';
    // After PNG's header chunk, or JPEG's first segment.
    int at = png ? 33 : 4 + ByteBuffer.wrap(picture).getChar(4);
    stamped.put(picture, 0, at);
    if (png) {
      CRC32 sum = new CRC32();
      stamped.putInt(words.length).put("tEXt".getBytes(ISO_8859_1)).put(words);
      sum.update(stamped.array(), at + 4, words.length + 4);
      stamped.putInt((int) sum.getValue());
    } else stamped.putChar('\uFFFE').putChar((char) (words.length + 2)).put(words);
    stamped.put(picture, at, picture.length - at);
    return replace(file, Arrays.copyOf(stamped.array(), stamped.position()));
  }

  /** Replaces a file, or a link in its place, in one step and with no check. */
  public static Path replace(Path file, byte[] content) {
    try {
      Files.createDirectories(requireNonNull(file.getParent()));
      PrivateFiles.write(file, content, false);
      return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    } catch (IOException e) {
      throw new Failure(ErrorCode.NOT_SAVED, file + " could not be written: " + e + ".");
    }
  }
}
