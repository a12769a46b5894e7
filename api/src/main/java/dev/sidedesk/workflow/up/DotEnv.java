package dev.sidedesk.workflow.up;

import dev.sidedesk.base.Failure;
import io.github.cdimascio.dotenv.DotenvEntry;
import io.github.cdimascio.dotenv.DotenvException;
import io.github.cdimascio.dotenv.internal.DotenvParser;
import io.github.cdimascio.dotenv.internal.DotenvReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Reads a {@code .env} file as foreman does. dotenv-java lacks {@code export}, single quotes and
 * escapes.
 */
final class DotEnv {
  /** A last entry, which an unclosed quote would swallow without a word from the parser. */
  private static final String END = "_END_OF_FILE";

  private DotEnv() {}

  static Map<String, String> parse(String text) {
    List<String> lines =
        (text + "\n" + END + "=")
            .lines()
            .map(line -> line.replaceFirst("^\\s*(export\\s+(?=[\\w.-]+\\s*=)|(?=#))", ""))
            .toList();
    DotenvReader reader =
        new DotenvReader("", "") {
          @Override
          public List<String> read() {
            return lines;
          }
        };
    Map<String, String> variables = new HashMap<>();
    try {
      for (DotenvEntry entry : new DotenvParser(reader, true, true).parse())
        variables.put(entry.getKey(), unquoted(entry, text));
    } catch (DotenvException malformed) {
      // Its message quotes the line, which may hold a credential.
      String message = String.valueOf(malformed.getMessage());
      throw Failure.malformed(
          IntStream.range(0, lines.size())
              .filter(i -> !lines.get(i).isBlank() && message.endsWith(" " + lines.get(i)))
              .mapToObj(i -> "Line " + (i + 1) + " is not NAME=VALUE.")
              .findFirst()
              .orElse("A quote is not closed."));
    }
    if (variables.remove(END) == null) throw Failure.malformed("A quote is not closed.");
    return variables;
  }

  private static String unquoted(DotenvEntry entry, String text) {
    String value = entry.getValue();
    if (Pattern.compile("(?m)^\\s*(export\\s+)?" + Pattern.quote(entry.getKey()) + "\\s*=\\s*\"")
        .matcher(text)
        .find())
      return Pattern.compile("\\\\([n\"\\\\])")
          .matcher(value)
          .replaceAll(escape -> Matcher.quoteReplacement(escape.group(1).replace('n', '\n')));
    return value.replaceFirst("^'(.*)'$", "$1");
  }
}
