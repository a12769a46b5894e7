package dev.sidedesk.terminal;

import java.util.regex.Pattern;

/** Web addresses in a terminal's text. */
public final class Links {
  private Links() {}

  /** An address, without the punctuation that ends its sentence. */
  public static final Pattern ADDRESS =
      Pattern.compile("https?://[^\\s<>\"'`│]{0,2000}[^\\s<>\"'`│.,;:!?)\\]}]");
}
