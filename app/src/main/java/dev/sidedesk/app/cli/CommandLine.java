package dev.sidedesk.app.cli;

import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Spelling;
import dev.sidedesk.base.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A command line, split into its options and its words.
 *
 * @param taken the options that stood at the end of an unquoted shell command, whose own they might
 *     have been
 */
record CommandLine(List<String> words, Map<String, String> options, List<String> taken) {
  static final Set<String> WITH_VALUE =
      Set.of(
          "--as",
          "--agent",
          "--permissions",
          "--wait-for",
          "--timeout",
          "--site",
          "--dialog",
          "--plan",
          "--allow",
          "--out",
          "--name",
          "--compare",
          "--junit",
          "--proof",
          "--url",
          "--session",
          "--engine",
          "--last",
          "--offset",
          "--base",
          "--flows",
          "--sizes",
          "--find",
          "--from");
  private static final Set<String> SWITCHES =
      Set.of(
          "--json",
          "--end",
          "--said",
          "--wait-edit",
          "--profile",
          "--baseline",
          "--help",
          "--version",
          "--no-window",
          "--detached",
          "--replace",
          "--show",
          "--full",
          "--force",
          "--writes",
          "--all",
          "--marks",
          "--remove",
          "--forget",
          "--dry-run",
          "--stepwise",
          "--restart",
          "--no-probe");
  private static final Set<String> FOR_EVERY_COMMAND = Set.of("--as", "--agent", "--json");

  /** The options with a value that may follow a shell command. */
  private static final Set<String> AFTER_SHELL_COMMAND =
      Set.of("--as", "--agent", "--wait-for", "--timeout");

  static CommandLine parse(List<String> arguments) {
    CommandLine line = new CommandLine(new ArrayList<>(), new HashMap<>(), new ArrayList<>());
    String afterIntent = null;
    for (Deque<String> rest = new ArrayDeque<>(arguments); !rest.isEmpty(); ) {
      String argument = rest.peek();
      if (line.isInShellCommand()) {
        line.addShellCommand(List.copyOf(rest));
        break;
      } else if (argument.equals("--")) {
        line.words.addAll(List.copyOf(rest).subList(1, rest.size()));
        break;
      } else if (argument.matches("(?s)--[a-z-]+(=.*)?")
          || (argument.equals("-h") && line.words.size() < 2)) {
        if (line.name().equals("do") && line.words.size() > 1) afterIntent = argument;
        line.addOption(rest);
      } else if (afterIntent != null) {
        throw Failure.malformed(
            afterIntent
                + " stands in the middle of the intent. Put the intent in quotes, and options before or after it.");
      } else {
        line.words.add(rest.remove());
      }
    }
    return line;
  }

  /** Whether the reply should be JSON, also for a line that is wrong. */
  static boolean asksForJson(List<String> arguments) {
    try {
      return parse(arguments).has("--json");
    } catch (Failure malformed) {
      return arguments.contains("--json");
    }
  }

  private boolean isInShellCommand() {
    return (words.size() > 2 && name().equals("run"))
        || (words.size() > 1 && name().equals("term"));
  }

  /**
   * Takes what follows a shell command's first word. Only well-formed options at its very end are
   * ours, and none after a {@code --}.
   */
  private void addShellCommand(List<String> rest) {
    boolean quoted = words.getLast().matches("(?s).*\\s.*");
    int end = rest.contains("--") ? rest.size() : 0;
    while (end < rest.size() && !areOptions(rest.subList(end, rest.size()), quoted)) end++;
    words.addAll(rest.subList(0, end));
    if (!quoted || end > 0) taken.addAll(rest.subList(end, rest.size()));
    for (Deque<String> ours = new ArrayDeque<>(rest.subList(end, rest.size())); !ours.isEmpty(); )
      addOption(ours);
  }

  private static boolean areOptions(List<String> some, boolean anyValue) {
    for (Iterator<String> rest = some.iterator(); rest.hasNext(); ) {
      String[] parts = rest.next().split("=", 2);
      if (parts.length == 1 && parts[0].equals("--json")) continue;
      if (!AFTER_SHELL_COMMAND.contains(parts[0])) return false;
      if (parts.length == 1 && !rest.hasNext()) return anyValue;
      String value = parts.length == 2 ? parts[1] : rest.next();
      if (!anyValue && parts[0].equals("--timeout") && !value.matches("\\d+\\.?\\d*|\\.\\d+"))
        return false;
    }
    return true;
  }

  private void addOption(Deque<String> rest) {
    String[] parts = rest.remove().split("=", 2);
    String name = parts[0].equals("-h") ? "--help" : parts[0];
    if (SWITCHES.contains(name)) {
      options.put(name, "");
    } else if (WITH_VALUE.contains(name)) {
      if (parts.length == 1 && rest.isEmpty()) throw Failure.malformed(name + " needs a value.");
      // --allow may be repeated, and no argument can hold a NUL.
      options.merge(
          name,
          parts.length == 1 ? rest.remove() : parts[1],
          (earlier, later) -> name.equals("--allow") ? earlier + "\0" + later : later);
    } else {
      throw Failure.malformed(
          "Unknown option "
              + Text.quote(name, 40)
              + "."
              + Spelling.nearest(
                      name, Stream.concat(WITH_VALUE.stream(), SWITCHES.stream()).toList())
                  .map(near -> " Did you mean " + near + "?")
                  .orElse(" See sidedesk --help.")
              + " Text that starts with -- goes after a lone --.");
    }
  }

  /** The first word; empty if there is none. */
  String name() {
    return words.isEmpty() ? "" : words.getFirst();
  }

  /** The command. It throws for an unknown one, and for options that the command would ignore. */
  Subcommand command() {
    if (!(Subcommand.named(name()) instanceof Subcommand command))
      throw Failure.malformed(
          "Unknown command "
              + Text.quote(String.join(" ", words), 60)
              + "."
              + Spelling.hint(
                  name(),
                  Stream.of(Subcommand.values())
                      .filter(each -> !each.helpRows().isEmpty())
                      .map(Subcommand::word)
                      .toList()));
    refuseOptionsBut(command::takes);
    return command;
  }

  void refuseOptionsBut(Predicate<String> own) {
    for (String option : options.keySet()) {
      if (!own.test(option) && !FOR_EVERY_COMMAND.contains(option))
        throw Failure.malformed(
            option + " does not go with `sidedesk " + name() + "`. See sidedesk --help.");
    }
  }

  List<String> operands() {
    return words.isEmpty() ? words : words.subList(1, words.size());
  }

  boolean has(String option) {
    return options.containsKey(option);
  }
}
