package dev.sidedesk.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.Text;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** Reads the three ways in which a program asks for a desktop notification. */
final class Notifications {
  private String unfinished = "";

  /** The words, once they are whole; empty for any other command. */
  Optional<String> read(int number, String text) {
    String words =
        switch (number) {
          // ConEmu's commands, such as progress, share iTerm2's number.
          case 9 -> text.matches("\\d{1,2}(;.*)?") ? "" : text;
          case 777 ->
              text.startsWith("notify;") ? text.substring(7).replaceFirst(";(?=.)", ": ") : "";
          case 99 -> kitty(text);
          default -> "";
        };
    return Optional.of(Text.line(words, 200)).filter(line -> !line.isEmpty());
  }

  /**
   * <a href="https://sw.kovidgoyal.net/kitty/desktop-notifications/">Options, then a part of the
   * title or the body.</a>
   */
  private String kitty(String text) {
    List<String> options = List.of(text.replaceFirst(";.*", "").split(":"));
    String part = text.substring(text.indexOf(';') + 1);
    if (!text.contains(";")
        || options.stream().anyMatch(option -> option.matches("p=(?!title|body).*"))) return "";
    if (options.contains("e=1") && part.matches("[A-Za-z0-9+/]*={0,2}") && part.length() % 4 == 0)
      part = new String(Base64.getDecoder().decode(part), UTF_8);
    String all =
        unfinished + (options.contains("p=body") && !unfinished.isEmpty() ? ": " : "") + part;
    unfinished = options.contains("d=0") ? Text.cut(all, 200) : "";
    return options.contains("d=0") ? "" : all;
  }
}
