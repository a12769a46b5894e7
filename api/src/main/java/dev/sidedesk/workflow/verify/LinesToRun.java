package dev.sidedesk.workflow.verify;

import dev.sidedesk.base.CodeLines;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Chooses the lines of a change that are new code. */
final class LinesToRun {
  private static final Pattern TYPE_START =
      Pattern.compile(
          "\\s*(export\\s+)?(default\\s+)?(declare\\s|interface\\s|type\\s+[\\w{]|import\\s+type\\s).*");

  /**
   * A line that only opens or closes something, or names what is imported. It runs with what is
   * around it.
   */
  private static final Pattern FRAME =
      Pattern.compile(
          "[\\W]*(else|try|finally|</?\\w*( (setup|scoped|lang=\\S+))*>)?[\\W]*|\\s*(import|export \\{|export \\*|@import|@use) .*");

  /** A branch of one statement, in braces that it does not need. */
  private static final Pattern BRACED =
      Pattern.compile("(\\)|else) *\\{ *\\n([^\\n;]*);? *\\n\\s*}");

  /** A string, a word, or a mark other than a semicolon and a trailing comma. */
  private static final Pattern TOKEN =
      Pattern.compile("([\"'`])(?:\\\\.|(?!\\1).)*+\\1|\\w+|,(?!\\s*(?:[)}\\]]|$))|[^\\s;,]");

  private LinesToRun() {}

  /**
   * The added lines that must run, without those in which only a comment or white space changed.
   */
  static List<Integer> of(Changes.ChangedFile file, List<String> lines) {
    List<String> code = CodeLines.withoutComments(file.name(), lines);
    BitSet words = CodeLines.of(file.name(), lines);
    if (file.name().matches("(?i).*\\.([cm]?tsx?|vue|svelte|astro)")) words.andNot(typesIn(code));
    Map<Integer, List<String>> removedAt =
        file.lines().stream()
            .filter(line -> line.mark() == Changes.Mark.REMOVED)
            .collect(
                Collectors.groupingBy(
                    Changes.Line::number,
                    Collectors.mapping(Changes.Line::text, Collectors.toList())));
    BitSet added = new BitSet();
    file.added().forEach(added::set);
    List<Integer> found = new ArrayList<>();
    for (int start = added.nextSetBit(0);
        start >= 0;
        start = added.nextSetBit(added.nextClearBit(start))) {
      int end = added.nextClearBit(start);
      List<String> replaced =
          new ArrayList<>(
              CodeLines.withoutComments(file.name(), removedAt.getOrDefault(start, List.of())));
      if (isReformatted(replaced, code.subList(start - 1, end - 1), file.name())) continue;
      replaced.replaceAll(String::stripTrailing);
      for (int line = start; line < end; line++)
        if (words.get(line)
            && !FRAME.matcher(code.get(line - 1)).matches()
            && !replaced.remove(code.get(line - 1).stripTrailing())) found.add(line);
    }
    return found;
  }

  /** Some code's words, strings and marks, without those that a formatter adds or drops. */
  private static List<String> tokensOf(List<String> lines) {
    return TOKEN
        .matcher(BRACED.matcher(String.join("\n", lines)).replaceAll("$1$2"))
        .results()
        .map(token -> token.group().replace('\'', '"'))
        .toList();
  }

  /**
   * Whether some lines differ only as a formatter makes them: in wrapping, quotes and closing
   * marks.
   */
  private static boolean isReformatted(List<String> before, List<String> after, String name) {
    Function<List<String>, List<Integer>> indents =
        lines ->
            lines.stream()
                .filter(line -> !line.isBlank())
                .map(line -> line.length() - line.stripLeading().length())
                .toList();
    // In Python, other indents of the same lines are other code.
    return tokensOf(before).equals(tokensOf(after))
        && !(name.endsWith(".py")
            && indents.apply(before).size() == indents.apply(after).size()
            && !indents.apply(before).equals(indents.apply(after)));
  }

  /**
   * The lines of TypeScript's declarations of types, each of which ends where its brackets have
   * closed.
   */
  private static BitSet typesIn(List<String> code) {
    BitSet types = new BitSet();
    long depth = 0;
    for (int row = 0; row < code.size(); row++) {
      String line = code.get(row);
      if (depth <= 0
          && !TYPE_START.matcher(line).matches()
          && !(types.get(row) && line.matches("\\s*[|&].*"))) continue;
      types.set(row + 1);
      depth +=
          line.chars().filter(c -> c == '{' || c == '(').count()
              - line.chars().filter(c -> c == '}' || c == ')').count();
    }
    return types;
  }
}
