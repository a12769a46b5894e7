package dev.sidedesk.app.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Every command: where it runs, the options that it takes, and its rows in the help. The thin
 * client loads this, so it has no lambdas.
 */
enum Subcommand {
  OPEN(
      RunsIn.DESK,
      SharedOptions.ACTING + " --engine",
      "URL",
      "Open an address, localhost:3000, or a project file or folder; --engine ENGINE."),
  TERM(
      RunsIn.DESK,
      SharedOptions.ACTING,
      "[COMMAND…]",
      "Open a terminal with a command, or your shell."),
  LOOK(RunsIn.DESK, SharedOptions.ACTING, "TAB", "Print a tab's whole snapshot."),
  CLICK(RunsIn.DESK, SharedOptions.ACTING, "TAB TARGET", "Click in a page."),
  TYPE(RunsIn.DESK, SharedOptions.ACTING, "TAB TARGET TEXT", "Replace a field's text."),
  SELECT(RunsIn.DESK, SharedOptions.ACTING, "TAB TARGET OPTION…", "Choose in a list."),
  KEYS(RunsIn.DESK, SharedOptions.ACTING, "TAB KEY…", "Press keys, such as Enter or Ctrl+C."),
  RUN(
      RunsIn.DESK,
      SharedOptions.ACTING,
      "TAB COMMAND…",
      "Run a command at a terminal's prompt; print its output and exit code."),
  SHOT(
      RunsIn.DESK,
      "--full --marks --out --force --name --compare",
      "TAB",
      "Take a screenshot (--full, --marks, --out FILE, --force, --name NAME, --compare NAME); print its path."),
  UP(
      RunsIn.DESK,
      "--timeout --from --restart --no-probe --engine",
      "",
      "Start the project's servers, and open its page; --from FILE, --restart, --no-probe, --engine ENGINE."),
  CHECK(
      RunsIn.DESK,
      "--timeout --wait-edit",
      "TAB [SIZE…]",
      "List what a person would see is wrong in a page; with --wait-edit, once your edits are live."),
  INSPECT(
      RunsIn.DESK,
      "--timeout",
      "TAB TARGET [STYLE…]",
      "Print an element's source, props, state and styles."),
  READ(
      RunsIn.DESK,
      "--timeout --offset",
      "TAB [TARGET…]",
      "Print a page's text or a terminal's output; --offset COUNT."),
  LOG(
      RunsIn.DESK,
      "--timeout --find",
      "TAB [WHICH…]",
      "Print the console, the network, or a request or stream by its id; --find TEXT."),
  WATCH(
      RunsIn.DESK,
      "--timeout",
      "TAB [FILE:LINE EXPR…]",
      "Log an expression at a line, in the page or its server. With none, stop."),
  FLOW(
      RunsIn.DESK,
      "--all --junit --proof --url --session --engine --last --timeout --force --writes",
      "[list]",
      "List the project's flows.",
      "save NAME TAB…",
      "Save the pages' steps as a flow; --last COUNT.",
      "run NAME… | --all",
      "Replay; --junit FILE, --proof FOLDER, --url ORIGIN, --session NAME, --engine ENGINE, --force, --writes.",
      "export NAME PATH",
      "Write a flow as a Playwright test; --force."),
  VERIFY(
      RunsIn.DESK,
      "--base --flows --sizes --baseline --proof --force --timeout",
      "[PAGE…]",
      "Say whether the work is done; --base REF, --flows NAMES|false, --sizes SIZES, --baseline, --proof FOLDER, --force."),
  TABS(RunsIn.DESK, "", "", "List your tabs."),
  CLOSE(RunsIn.DESK, "", "TAB…", "Close tabs."),
  WINDOW(
      RunsIn.DESK,
      "--end --said",
      "JSON | -",
      "Make any call. With no JSON, describe them all.",
      "--end | --said",
      "Close your tabs; print the person's unread comments."),
  SERVE(
      RunsIn.CALLER,
      "--no-window --detached --replace --show --permissions",
      "[--no-window]",
      "Run the desk. Calls start it by themselves.",
      "--permissions FILE",
      "Run it under a ceiling that stays until replaced, or lift that with none.",
      "status | stop",
      "Say what is open; end the desk and all it started.",
      "restart",
      "Replace the desk, as after an upgrade. Terminals keep running."),
  MCP(
      RunsIn.CALLER,
      "--permissions",
      "[--permissions FILE]",
      "Serve MCP on standard input and output."),
  SETUP(
      RunsIn.CALLER,
      "--remove",
      "HOST [--remove]",
      "Register with claude, codex or cursor, or take that out."),
  KEY(RunsIn.CALLER, "", "", "Save an OpenRouter key from standard input."),
  SECRET(
      RunsIn.CALLER,
      "--site --forget",
      "[NAME]",
      "List secrets, or save one; --site HOST, --forget."),
  DO(
      RunsIn.CALLER,
      "--plan --allow --dry-run --stepwise",
      "INTENT",
      "Plan, run and report; --allow PATTERN, --dry-run, --stepwise, --plan FILE."),
  REPORT(RunsIn.CALLER, "", "", "Write the owner's journal as Markdown and JSON."),
  DOCTOR(RunsIn.CALLER, "", "", "Check what works here, and how to fix the rest."),
  HELP(RunsIn.CALLER, ""),
  HOOK(RunsIn.CALLER, ""),
  KEEPER(RunsIn.CALLER, ""),
  LAUNCH(RunsIn.CALLER, ""),
  RELAY(RunsIn.CALLER, ""),
  REFERENCE(RunsIn.CALLER, "");

  /** The process that carries a command out. */
  enum RunsIn {
    DESK,
    CALLER
  }

  private static final class SharedOptions {
    static final String ACTING = "--wait-for --timeout --dialog --profile";
  }

  private final RunsIn place;
  private final String options;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> help;

  /** {@code help} alternates operands and their summary. A command with none is not listed. */
  Subcommand(RunsIn place, String options, String... help) {
    this.place = place;
    this.options = options;
    this.help = List.of(help);
  }

  static @Nullable Subcommand named(String word) {
    for (Subcommand command : values()) {
      if (command.word().equals(word)) return command;
    }
    return null;
  }

  /** The command in some arguments, found without parsing them. */
  static @Nullable Subcommand in(List<String> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      String word = arguments.get(i);
      if (CommandLine.WITH_VALUE.contains(word)) i++;
      else if (!word.startsWith("--")) return named(word);
    }
    return null;
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean runsInDesk() {
    return place == RunsIn.DESK;
  }

  boolean takes(String option) {
    return List.of(options.split(" ")).contains(option);
  }

  String operands() {
    return help.getFirst();
  }

  List<String> helpRows() {
    List<String> rows = new ArrayList<>();
    for (int i = 0; i < help.size(); i += 2)
      rows.add("  %-26s %s".formatted(word() + " " + help.get(i), help.get(i + 1)));
    return rows;
  }
}
