package dev.sidedesk.workflow.verify;

import dev.sidedesk.base.Text;
import dev.sidedesk.page.code.Coverage;
import dev.sidedesk.terminal.probe.RanLines;
import java.util.Map;
import java.util.Optional;

/** Finds new code that never ran on a line that did, such as a one-line handler or guard. */
final class UnrunBodies {
  private UnrunBodies() {}

  /**
   * @param bodies the columns at which compiled code starts a body, each with the step that ran it
   * @param removed the text that the edit took out of the file, whose bodies are not new
   */
  static Optional<String> firstIn(
      String line, Map<Integer, Optional<Coverage.Step>> bodies, String removed) {
    return bodies.entrySet().stream()
        // A compiler makes bodies of its own, which the source does not have.
        .filter(body -> body.getValue().isEmpty() && RanLines.startsBody(line, body.getKey()))
        .map(body -> bodyAt(line, body.getKey()))
        .filter(
            body -> body.matches(".*\\w.*") && !Text.squeeze(removed).contains(Text.squeeze(body)))
        .findFirst();
  }

  /** It ends with its statement, its argument or the bracket around it. */
  private static String bodyAt(String line, int start) {
    int end = start;
    for (int depth = 0; end < line.length(); end++) {
      char next = line.charAt(end);
      if ("([{".indexOf(next) >= 0) depth++;
      if (")]}".indexOf(next) >= 0 ? --depth < 0 : depth == 0 && ";,".indexOf(next) >= 0) break;
    }
    return line.substring(start, end).strip();
  }
}
