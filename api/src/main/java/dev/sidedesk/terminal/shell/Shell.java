package dev.sidedesk.terminal.shell;

import dev.sidedesk.base.Signal;
import dev.sidedesk.terminal.keeper.TtyState;
import dev.sidedesk.terminal.screen.Emulator;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A terminal's session, as far as running a command in it needs. */
public interface Shell {
  /** Reads or changes the prompt marks and the screen. The output waits meanwhile. */
  <T> T locked(BiFunction<Prompts, Emulator, T> work);

  /** Sends input that the caller itself keeps account of. */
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

  default Prompts.State state() {
    return locked((prompts, _) -> prompts.state());
  }

  default boolean hasEnded() {
    return exitCode() != null;
  }
}
