package dev.sidedesk.terminal;

import java.util.regex.Pattern;

/** Web addresses in a terminal's text. */
public final class Links {
  private Links() {}

  /** An address, without the punctuation that ends its sentence. */
  public static final Pattern ADDRESS =
      Pattern.compile("https?://[^\\s<>\"'`│]{0,2000}[^\\s<>\"'`│.,;:!?)\\]}]");

  /** A file with a line, as compilers, Node and Python print it. */
  public static final Pattern PLACE =
      Pattern.compile(
          "(?<![\\w./~@:-])(?:file://)?(?<file>[\\w./~@+-]{0,300}\\.[A-Za-z]\\w{0,9})(?::|\\(|\", line )(?<line>\\d{1,7})(?:[:,]\\d+)?");
}
