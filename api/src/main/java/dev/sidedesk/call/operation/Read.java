package dev.sidedesk.call.operation;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a tab's text. */
public record Read(
    @Doc(
            value =
                "true reads the page as Markdown, the terminal's scrollback, or the desktop by OCR; a TARGET reads that part of the page.",
            brief = "\"true\" or a TARGET: text as Markdown; scrollback",
            looks = true)
        String read,
    @Doc(
            value = "Where read goes on: a character for a page, a line for a terminal.",
            looks = true,
            option = true)
        @Nullable Integer offset)
    implements PageOperation, TerminalOperation, DesktopOperation {
  /** The TARGET to read, or null for everything. */
  public @Nullable String target() {
    return read.equalsIgnoreCase("true") ? null : read;
  }

  @Override
  public String describe() {
    return "read";
  }

  @Override
  public boolean isRequested() {
    return !read.equalsIgnoreCase("false");
  }

  @Override
  public List<String> resultFields() {
    return List.of("output", "value");
  }
}
