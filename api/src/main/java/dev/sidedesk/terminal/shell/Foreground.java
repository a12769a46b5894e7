package dev.sidedesk.terminal.shell;

import dev.sidedesk.base.os.Readers;
import dev.sidedesk.terminal.keeper.TtyState;
import dev.sidedesk.terminal.screen.Modes;
import dev.sidedesk.terminal.screen.Screen;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The program that holds a terminal, and whether it waits for input.
 *
 * @param shell bash, zsh or fish, if it is one of those with its line editor active; else empty
 */
record Foreground(String name, String shell, boolean awaitsInput) {
  private static final Pattern QUESTION =
      Pattern.compile("(?i)(\\?|[\\[(]y(es)?/no?[\\])]:?)\\s*(\\S*[\\])]:?)?\\s*$");

  /** The terminal's foreground program; empty where the keeper does not say. */
  static Optional<Foreground> of(Shell terminal) {
    if (!(terminal.ttyState(true).orElse(null) instanceof TtyState tty)) return Optional.empty();
    Optional<ProcessHandle.Info> leader =
        ProcessHandle.of(tty.foreground()).map(ProcessHandle::info);
    String name =
        leader.flatMap(ProcessHandle.Info::command).orElse("a program").replaceFirst(".*/", "");
    boolean atPrompt = leader.filter(info -> isAtPrompt(name, info, tty)).isPresent();
    boolean awaits = terminal.locked(emulator -> awaitsInput(tty, emulator.screen()));
    return Optional.of(new Foreground(name, atPrompt ? name.replaceAll("[^a-z]", "") : "", awaits));
  }

  private static boolean isAtPrompt(String name, ProcessHandle.Info info, TtyState tty) {
    if (tty.canonical()
        || tty.echo()
        || tty.readers() == Readers.NONE
        || !info.user().equals(ProcessHandle.current().info().user())
        || runsScript(List.of(info.arguments().orElse(new String[0])))) return false;
    return switch (name.replaceFirst("[-\\d.]+$", "")) {
      case "bash" -> !tty.translatesReturn();
      case "zsh" -> tty.translatesNewline();
      case "fish" -> true;
      default -> false;
    };
  }

  private static boolean runsScript(List<String> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      String word = arguments.get(i);
      if (word.matches("--(rcfile|init-file|init-command)|-C|[-+][oO]")) i++;
      else if (!word.startsWith("-") || word.matches("-[a-z]*c[a-z]*|--command.*")) return true;
    }
    return false;
  }

  private static boolean awaitsInput(TtyState tty, Screen screen) {
    if (tty.readers() == Readers.READING) return true;
    if (tty.readers() == Readers.NONE || tty.readers() == Readers.ALSO_BUSY) return false;
    // A poll may be for anything, and ssh or sudo are raw while a slow command runs behind them.
    // So the screen must look as if it asked.
    String line = screen.x() == 0 ? "" : screen.cursorParagraph();
    if (!tty.canonical())
      return screen.isAlternate()
          || !screen.modes().has(Modes.CURSOR_VISIBLE)
          || !(line.isBlank() || line.matches(".*(\\.\\.\\.|…)\\s*"));
    return !line.isBlank() && (!tty.echo() || QUESTION.matcher(line).find());
  }

  boolean isShell() {
    return !shell.isEmpty();
  }

  /** Whether the program's job is to carry another shell, whose marks cannot come through. */
  boolean hidesShell() {
    return name.matches(
        "(ssh|mosh|tmux|screen|zellij|docker|podman|kubectl|su|sudo|script|sh|dash|ksh|t?csh|nu|pwsh)\\b.*");
  }
}
