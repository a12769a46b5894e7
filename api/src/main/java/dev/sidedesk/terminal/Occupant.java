package dev.sidedesk.terminal;

import dev.sidedesk.base.os.Processes;
import dev.sidedesk.terminal.keeper.Pty;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What runs in a terminal.
 *
 * @param program its name as the person knows it; empty at a shell's prompt
 * @param port the first that it listens on, or 0
 */
public record Occupant(Path folder, String program, int port) {
  /** Programs that only start another. */
  private static final Pattern WRAPPER =
      Pattern.compile(
          "(ba|z|da|fi)?sh|env|bwrap|sudo|time|nice|npm|npx|pnpm|yarn|uvx?|poetry|bundle|make");

  private static final Pattern INTERPRETER =
      Pattern.compile("node|bun|deno|python[\\d.]*|ruby|perl|php|(ba|z|da)?sh");

  static Occupant of(Pty pty, boolean atPrompt, Path otherwise) {
    Optional<ProcessHandle> root = ProcessHandle.of(pty.pid());
    Optional<ProcessHandle> leader =
        pty.ttyState(false).flatMap(tty -> ProcessHandle.of(tty.foreground())).or(() -> root);
    return new Occupant(
        (atPrompt ? leader : root)
            .flatMap(process -> Processes.folderOf(process.pid()))
            .orElse(otherwise),
        atPrompt ? "" : leader.map(Occupant::innermostName).orElse(""),
        root.flatMap(process -> Processes.portsOf(process).stream().findFirst()).orElse(0));
  }

  private static String innermostName(ProcessHandle process) {
    String name = nameOf(process);
    return WRAPPER.matcher(name).matches()
        ? process.children().reduce((_, newer) -> newer).map(Occupant::innermostName).orElse(name)
        : name;
  }

  /**
   * A script's or a module's name in place of its interpreter's. Node programs may have rewritten
   * their whole command line.
   */
  private static String nameOf(ProcessHandle process) {
    List<String> words = List.of(Processes.commandLineOf(process).split(" ", -1));
    String name = baseName(words.getFirst());
    if (!INTERPRETER.matcher(name).matches()
        || words.stream().limit(3).anyMatch(word -> word.matches("-[ce]"))) return name;
    return words.stream()
        .skip(1)
        .filter(word -> !word.startsWith("-") && !word.isEmpty())
        .findFirst()
        .map(Occupant::baseName)
        .orElse(name);
  }

  private static String baseName(String path) {
    return path.replaceFirst(".*/", "").replaceFirst("(-cli)?\\.[cm]?js$", "");
  }
}
