package dev.sidedesk.workflow.up;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells whether a process runs a command, however it was spelt: with another interpreter's path,
 * through npx, or with other flags or another port.
 */
final class CommandWords {
  private static final Pattern RUNNER =
      Pattern.compile(
          "env|exec|node|npx|npm-exec|python[\\d.]*|ruby|bundle|php[\\d.]*|sh|bash|uv|poetry|pdm|pipenv|run");

  /** Flags, variables, numbers and addresses. */
  private static final Pattern INCIDENTAL =
      Pattern.compile("-.*|\\w+=.*|.*\\$.*|(localhost|[\\d.:\\[\\]]*)(:\\d+)?");

  private CommandWords() {}

  /** Whether a process's command line is this command, as run in a folder. */
  static boolean same(String commandLine, String command, Path folder) {
    List<String> words = of(command, folder);
    return !words.isEmpty() && words.equals(of(commandLine, folder));
  }

  /** The words that say what is run: the program or script, and its operands. */
  private static List<String> of(String line, Path folder) {
    List<String> all =
        Stream.of(line.replace(folder + "/", "").replaceAll("['\"]", "").strip().split("\\s+"))
            .filter(INCIDENTAL.asMatchPredicate().negate())
            .map(word ->
                word.replaceFirst("^/.*/|^(.*/)?(\\.?bin|node_modules/.*)/|^\\./", "")
                    .replaceFirst("\\.[cm]?js$", ""))
            .toList();
    List<String> words = all.stream().filter(RUNNER.asMatchPredicate().negate()).toList();
    return words.isEmpty() ? all : words;
  }
}
