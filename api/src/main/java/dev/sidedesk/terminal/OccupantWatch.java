package dev.sidedesk.terminal;

import dev.sidedesk.client.Spawn;
import dev.sidedesk.terminal.shell.Prompts;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Keeps a terminal's {@link Occupant} up to date. It looks only after output, and ever more seldom
 * while one command runs.
 */
final class OccupantWatch {
  private static final long SOONEST_MILLIS = 150;
  private static final long LATEST_MILLIS = 10_000;

  private final TerminalSession session;
  private final Runnable onChange;
  private final AtomicBoolean due = new AtomicBoolean();

  private volatile Occupant occupant;
  private volatile boolean ranCommand;
  private volatile long pause = SOONEST_MILLIS;

  OccupantWatch(TerminalSession session, Path folder, Runnable onChange) {
    this.session = session;
    this.onChange = onChange;
    occupant = new Occupant(folder, "", 0);
    var _ = session.watch(this::outputCame);
  }

  Occupant occupant() {
    return occupant;
  }

  private void outputCame() {
    if (session.runsCommand() != ranCommand) pause = SOONEST_MILLIS;
    ranCommand = session.runsCommand();
    if (!due.getAndSet(true)) Thread.startVirtualThread(this::lookSoon);
  }

  private void lookSoon() {
    for (long waited = 0; waited < pause; waited += SOONEST_MILLIS) Spawn.pause(SOONEST_MILLIS);
    due.set(false);
    pause = Math.min(LATEST_MILLIS, pause * 2);
    look();
    // A server may start to listen in silence.
    if (pause < LATEST_MILLIS && !occupant.program().isEmpty() && occupant.port() == 0)
      outputCame();
  }

  void look() {
    Occupant before = occupant;
    occupant =
        session.hasEnded()
            ? new Occupant(before.folder(), "", 0)
            : Occupant.of(
                session.pty(), session.state() == Prompts.ShellState.WAITING, before.folder());
    if (!occupant.equals(before)) onChange.run();
  }
}
