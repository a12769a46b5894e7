package dev.sidedesk.base;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A source file's text as tools agree on it, and the name of that version. The probes do the same.
 */
public final class SourceText {
  private SourceText() {}

  /** Without a byte-order mark, and with line feeds alone. */
  public static String plain(String text) {
    return Text.withoutByteOrderMark(text).replace("\r\n", "\n");
  }

  public static String version(String text) {
    return Text.digest(plain(text));
  }

  /** A file's plain text; empty for one that is binary, unreadable or gone. */
  public static Optional<String> read(Path file) {
    try {
      return Optional.of(plain(Files.readString(file))).filter(text -> text.indexOf(0) < 0);
    } catch (IOException notText) {
      return Optional.empty();
    }
  }
}
