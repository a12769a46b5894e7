package dev.sidedesk.app.cli;

import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Spelling;
import dev.sidedesk.protocol.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A command line, split into its options and its words. */
record CommandLine(List<String> words, Map<String, String> options) {
  private static final Set<String> WITH_VALUE =
      Set.of(
          "--as",
          "--agent",
          "--permissions",
          "--wait-for",
          "--timeout",
          "--site",
          "--dialog",
          "--plan",
          "--allow");
  private static final Set<String> SWITCHES =
      Set.of(
          "--json",
          "--end",
          "--said",
          "--help",
          "--version",
          "--no-window",
          "--detached",
          "--replace",
          "--show",
          "--full",
          "--marks",
          "--undo",
          "--forget",
          "--dry-run",
          "--stepwise");

  static CommandLine parse(List<String> arguments) {
    List<String> words = new ArrayList<>();
    Map<String, String> options = new HashMap<>();
    boolean onlyWords = false;
    for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
      String argument = rest.next();
      String name =
          argument.equals("-h") && words.size() < 2
              ? "--help"
              : argument.replaceFirst("(?s)=.*", "");
      // Inside the command of run or term, only the options that every call takes are ours.
      boolean inCommand =
          (words.size() > 2 && words.getFirst().equals("run"))
              || (words.size() > 1 && words.getFirst().equals("term"));
      if (onlyWords
          || !name.matches("--[a-z-]*")
          || (inCommand
              && !Set.of("--as", "--agent", "--json", "--wait-for", "--timeout").contains(name))) {
        words.add(argument);
      } else if (name.equals("--")) {
        onlyWords = true;
      } else if (WITH_VALUE.contains(name)) {
        if (name.equals(argument) && !rest.hasNext())
          throw Failure.malformed(name + " needs a value.");
        // --allow may be repeated, and no argument can hold a NUL.
        options.merge(
            name,
            name.equals(argument) ? rest.next() : argument.substring(name.length() + 1),
            (earlier, later) -> name.equals("--allow") ? earlier + "\0" + later : later);
      } else if (SWITCHES.contains(name)) {
        options.put(name, "");
      } else {
        throw Failure.malformed(
            "Unknown option "
                + Text.quote(argument, 40)
                + "."
                + Spelling.nearest(
                        name, Stream.concat(WITH_VALUE.stream(), SWITCHES.stream()).toList())
                    .map(near -> " Did you mean " + near + "?")
                    .orElse(" See sidedesk --help.")
                + " Text that starts with -- goes after a lone --.");
      }
    }
    return new CommandLine(words, options);
  }

  String command() {
    return words.isEmpty() ? "" : words.getFirst();
  }

  List<String> operands() {
    return words.isEmpty() ? words : words.subList(1, words.size());
  }

  boolean has(String option) {
    return options.containsKey(option);
  }

  /** Refuses options that this command would ignore. */
  void allowOnly(String... own) {
    for (String option : options.keySet()) {
      if (!List.of(own).contains(option) && !Set.of("--as", "--agent", "--json").contains(option))
        throw Failure.malformed(
            option + " does not go with `sidedesk " + command() + "`. See sidedesk --help.");
    }
  }
}
