package dev.sidedesk.workflow.verify;

import dev.sidedesk.base.Text;
import dev.sidedesk.page.code.Coverage;
import dev.sidedesk.terminal.probe.RanLines;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds new code that never ran on a line that did, such as a one-line handler or guard. */
final class UnrunBodies {
  /** A template's attribute that holds a handler's code, as in Vue and Angular. */
  private static final Pattern HANDLER =
      Pattern.compile("(\\s(@|v-on:)[\\w.:-]+|\\([\\w.]+\\))=\"\\s*$");

  private UnrunBodies() {}

  /**
   * @param bodies the columns at which compiled code starts a body, each with the step that ran it
   * @param removed the text that the edit took out of the file, whose bodies are not new
   */
  static Optional<String> firstIn(
      String line, Map<Integer, Optional<Coverage.Step>> bodies, String removed) {
    return bodies.entrySet().stream()
        // A compiler makes bodies of its own, which the source does not have.
        .filter(body -> body.getValue().isEmpty() && startsBody(line, body.getKey()))
        .map(body -> bodyAt(line, body.getKey()))
        .filter(
            body -> body.matches(".*\\w.*") && !Text.squeeze(removed).contains(Text.squeeze(body)))
        .findFirst();
  }

  private static boolean startsBody(String line, int column) {
    return RanLines.startsBody(line, column)
        || (column <= line.length() && HANDLER.matcher(line).region(0, column).find());
  }

  /** It ends with its statement, its argument, or the bracket or the attribute around it. */
  private static String bodyAt(String line, int start) {
    boolean inAttribute = line.substring(0, start).matches(".*=\"[^\"]*");
    int end = start;
    for (int depth = 0; end < line.length(); end++) {
      char next = line.charAt(end);
      if (inAttribute && next == '"') break;
      if ("([{".indexOf(next) >= 0) depth++;
      if (")]}".indexOf(next) >= 0 ? --depth < 0 : depth == 0 && ";,".indexOf(next) >= 0) break;
    }
    return line.substring(start, end).strip();
  }
}
