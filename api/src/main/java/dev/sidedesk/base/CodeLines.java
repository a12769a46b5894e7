package dev.sidedesk.base;

import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/** Tells a file's code from its comments, blank lines and lone brackets, without parsing it. */
public final class CodeLines {
  private static final String QUOTED = "\"(?:\\\\.|[^\"\\\\\\n])*+\"|'(?:\\\\.|[^'\\\\\\n])*+'";
  private static final Pattern SLASHES =
      Pattern.compile(
          "(?<comment>/\\*[\\s\\S]*?\\*/|<!--[\\s\\S]*?-->|(?<![:\\\\])//.*)|" + QUOTED);
  private static final Pattern HASHES =
      Pattern.compile(
          "(?m)(?<comment>#.*|(?<=\\A|:\\n)\\s*(\"\"\"[\\s\\S]*?\"\"\"|'''[\\s\\S]*?'''))|\"\"\"[\\s\\S]*?\"\"\"|"
              + QUOTED);
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]");

  private CodeLines() {}

  /** A file's lines without their comments. */
  public static List<String> withoutComments(String name, List<String> lines) {
    return List.of(
        (name.matches("(?i).*\\.(py|rb|sh|ya?ml|toml)") ? HASHES : SLASHES)
            .matcher(String.join("\n", lines))
            .replaceAll(found ->
                found.group("comment") == null ? "$0" : found.group().replaceAll("[^\\n]", ""))
            .split("\n", -1));
  }

  /** The numbers of the lines that have code, from 1. */
  public static BitSet of(String name, List<String> lines) {
    List<String> code = withoutComments(name, lines);
    BitSet found = new BitSet();
    for (int row = 0; row < code.size(); row++)
      if (WORD.matcher(code.get(row)).find()) found.set(row + 1);
    return found;
  }
}
