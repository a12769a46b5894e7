package dev.sidedesk.page.report;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A terminal's output as a report quotes it. A spinner or a progress bar that moves the cursor up
 * leaves a line for each frame, and only the last is kept.
 */
final class PrintedLines {
  private static final String SPINNER = "[\\u2801-\\u28FF◐◓◑◒◴◷◶◵◜◠◝◞◡◟✶✸✹✺✷▖▘▝▗]";

  private static final Pattern MOVING =
      Pattern.compile(SPINNER + "|^[|/\\\\]( \\p{L}|$)|\\d%(?!\\w)|[█░▒▓━]{2}|\\[[#=> .-]{5,}]");

  private PrintedLines() {}

  /**
   * The lines that are not blank, without frames that a later one replaces, and with repeats
   * counted.
   */
  static List<String> of(String printed) {
    List<String> lines =
        printed.lines().map(String::stripTrailing).filter(line -> !line.isBlank()).toList();

    Set<String> animated =
        lines.stream()
            .filter(MOVING.asPredicate())
            .map(PrintedLines::wordsOf)
            .collect(Collectors.toSet());

    Set<String> later = new HashSet<>();
    List<String> kept = new ArrayList<>();
    for (String line : lines.reversed()) {
      String words = wordsOf(line);
      // A dash is also a list's bullet, and counts only beside the spinner's other frames.
      boolean frame =
          MOVING.matcher(line).find()
              || (line.stripLeading().startsWith("- ") && animated.contains(words));
      if (!frame || (!later.contains(words) && !line.matches("[\\s|/\\\\-]*" + SPINNER + "?\\s*")))
        kept.add(line);
      later.add(words);
    }
    return counted(kept.reversed());
  }

  private static String wordsOf(String line) {
    return line.replaceAll("\\P{L}", "");
  }

  private static List<String> counted(List<String> lines) {
    List<String> counted = new ArrayList<>();
    for (int from = 0, to = 0; from < lines.size(); from = to) {
      while (to < lines.size() && lines.get(to).equals(lines.get(from))) to++;
      counted.add(lines.get(from) + (to - from > 1 ? " (" + (to - from) + " times)" : ""));
    }
    return counted;
  }
}
