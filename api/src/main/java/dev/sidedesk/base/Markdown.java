package dev.sidedesk.base;

/** Text for a Markdown page. */
public final class Markdown {
  private Markdown() {}

  /** On one line, with nothing that Markdown, HTML or a forge's mentions would act on. */
  public static String escaped(String text) {
    return Text.line(text, 2000)
        .replaceAll("[\\\\`*_\\[\\]<>&|~!$#]|:(?=//)|(?<=www)\\.|^[-+=]", "\\\\$0")
        .replace("@", "@\u200B");
  }
}
