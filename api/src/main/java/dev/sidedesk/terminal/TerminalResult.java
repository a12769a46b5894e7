package dev.sidedesk.terminal;

import dev.sidedesk.base.Size;
import dev.sidedesk.call.operation.Keys;
import org.jspecify.annotations.Nullable;

/** What an operation in a terminal came to. {@link TerminalResults} puts it into words. */
sealed interface TerminalResult {
  record Resized(Size size) implements TerminalResult {}

  /** {@code hidden} says that the program was reading with echo off, as for a password. */
  record Typed(String text, boolean hidden) implements TerminalResult {}

  record Pressed(Keys keys, boolean hidden) implements TerminalResult {}

  /** A command that ended with this code, or for null is still running. */
  record Ran(String line, @Nullable Integer code) implements TerminalResult {}

  /** A command that started another shell, which is now at its prompt. */
  record EnteredShell(String line, String shell) implements TerminalResult {}

  /** {@code old} says that the text was on the screen before the call. */
  record Saw(String wanted, boolean isPattern, boolean old) implements TerminalResult {}

  record Gone(String text) implements TerminalResult {}

  /**
   * The scrollback's lines after {@code from}, up to {@code to}.
   *
   * @param newest whether the call gave no offset, and so got the end
   * @param truncated whether still older lines have been dropped
   */
  record Lines(String text, int from, int to, int total, boolean newest, boolean truncated)
      implements TerminalResult {}

  /** The numbered lines around the last {@code shown} of {@code count} matches. */
  record MatchingLines(String wanted, int count, int shown, int total, String lines)
      implements TerminalResult {}
}
