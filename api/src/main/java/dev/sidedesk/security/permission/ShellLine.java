package dev.sidedesk.security.permission;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A shell line so plain that the programs it starts can be read off it: words and quotes, joined by
 * {@code ; & | && ||}. It is written out again for the shell, so that what runs is what was read.
 */
final class ShellLine {
  private static final Pattern JOINT = Pattern.compile("&&|\\|\\||[;&|\\n]");
  private static final Pattern WORD =
      Pattern.compile("(?:[^\\s;&|<>()$`'\"\\\\]|'[^']*+'|\"[^\"$`\\\\]*+\"|\\\\[^\\n])++");
  private static final Pattern QUOTING = Pattern.compile("(?s)'([^']*)'|\"([^\"]*)\"|\\\\(.)");
  private static final Pattern GLOB = Pattern.compile("[\\w*?./~:=@%+,-]+");
  private static final String JOINED_OUTPUT = "2>&1";

  private ShellLine() {}

  /** The line with each command's first word put through {@code program}, which may refuse it. */
  static String rewrite(String line, UnaryOperator<String> program) {
    StringJoiner written = new StringJoiner(" ");
    Matcher joint = JOINT.matcher(line);
    Matcher word = WORD.matcher(line);
    boolean first = true;
    for (int at = 0; at < line.length(); ) {
      if (line.charAt(at) == ' ' || line.charAt(at) == '\t') {
        at++;
      } else if (joint.region(at, line.length()).lookingAt()) {
        written.add(joint.group());
        at = joint.end();
        first = true;
      } else if (!first && line.startsWith(JOINED_OUTPUT, at)) {
        written.add(JOINED_OUTPUT);
        at += JOINED_OUTPUT.length();
      } else if (word.region(at, line.length()).lookingAt()) {
        String value =
            QUOTING
                .matcher(word.group())
                .replaceAll(quoted ->
                    Matcher.quoteReplacement(
                        requireNonNullElse(
                            quoted.group(1),
                            requireNonNullElse(quoted.group(2), "" + quoted.group(3)))));
        if (first && value.matches("(?s)\\w+=.*"))
          throw new Failure(
              ErrorCode.NOT_PERMITTED,
              "Under a list of programs, a command cannot set variables, as "
                  + Text.quote(value, 40)
                  + " does. Export it before calling Sidedesk.");
        written.add(
            first
                ? Text.shellQuote(value.equals("cd") ? value : program.apply(value))
                : GLOB.matcher(word.group()).matches() ? value : Text.shellQuote(value));
        at = word.end();
        first = false;
      } else {
        throw new Failure(
            ErrorCode.NOT_PERMITTED,
            "Under a list of programs, a command is plain words and quotes, joined by ; & | && or ||. It cannot have variables, substitutions, subshells or redirections, as at "
                + Text.quote(line.substring(at), 30)
                + ".");
      }
    }
    return written.toString();
  }
}
