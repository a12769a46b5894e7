package dev.sidedesk.terminal.shell;

import dev.sidedesk.base.Signal;
import dev.sidedesk.terminal.keeper.TtyState;
import dev.sidedesk.terminal.screen.Emulator;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A terminal's session, as far as running a command in it needs. */
public interface Shell {
  /**
   * Reads or changes the screen. The output waits meanwhile, so the FX thread must not call this.
   */
  <T> T locked(Function<Emulator, T> work);

  /** Reads or changes the prompt marks, under the same lock as {@link #locked}. */
  <T> T withPrompts(Function<Prompts, T> work);

  /** Notes input that may still be unread at the next prompt. */
  void noteUnreadInput();

  /** Sends input without noting it in {@link Prompts}, which the caller does. */
  void send(String bytes);

  Optional<TtyState> ttyState(boolean withReaders);

  /** How long nothing has been printed or sent. */
  long quietMillis();

  /** The folder of the hooks' scripts. */
  Path scripts();

  /** Fires after each piece of output. */
  Signal changed();

  /** The shell's own exit code, once it has ended. */
  @Nullable Integer exitCode();

  Prompts.ShellState state();

  boolean hasEnded();
}
