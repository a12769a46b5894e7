package dev.sidedesk.base;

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
}
