package dev.sidedesk.base;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A source file's text as tools agree on it, and the name of that version. The probes do the same.
 */
public final class SourceText {
  private static final Pattern IMPORT =
      Pattern.compile("\\b(from|import)\\s*\\(?\\s*[\"']([^\"'\\n]*)[\"']");

  private SourceText() {}

  /** Without a byte-order mark, and with line feeds alone. */
  public static String plain(String text) {
    return Text.withoutByteOrderMark(text).replace("\r\n", "\n");
  }

  public static String version(String text) {
    return Text.digest(plain(text));
  }

  /**
   * The version of a source map's copy of a file. A server that has only turned a module's imports
   * into paths gives that text as the source, so such a version leaves out what is imported.
   */
  public static String versionOfCopy(String text) {
    return IMPORT.matcher(text).results().anyMatch(found -> found.group(2).startsWith("/"))
        ? looseVersion(text)
        : version(text);
  }

  private static String looseVersion(String text) {
    return "~" + version(IMPORT.matcher(text).replaceAll("$1"));
  }

  /** Whether a version from {@link #versionOfCopy} may be that of a text. */
  public static boolean isVersionOf(String version, String text) {
    return version.equals(isLoose(version) ? looseVersion(text) : version(text));
  }

  public static boolean isLoose(String version) {
    return version.startsWith("~");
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
