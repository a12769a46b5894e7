package dev.sidedesk.ui.terminal;

import dev.sidedesk.terminal.TerminalTab;
import dev.sidedesk.terminal.screen.Emulator;
import dev.sidedesk.ui.fx.WorkQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.application.Platform;

/**
 * A view's only way to a terminal's lock, which a flood of output holds most of the time. Each call
 * returns at once, and they take effect in order.
 */
public final class TerminalAccess {
  private final TerminalTab tab;
  private final WorkQueue queue = new WorkQueue();
  private final WorkQueue frames = queue.latestOnly();

  public TerminalAccess(TerminalTab tab) {
    this.tab = tab;
  }

  /** Reads the emulator, and hands the result to the FX thread. */
  <T> void ask(Function<Emulator, T> question, Consumer<T> then) {
    queue.ask(() -> read(question), then);
  }

  /** As {@link #ask}, for a frame to paint: a newer request replaces one that has not started. */
  public <T> void askFrame(Function<Emulator, T> question, Consumer<T> then) {
    frames.ask(() -> read(question), then);
  }

  /** Reads the emulator at once, for a caller that is off the FX thread already. */
  <T> T read(Function<Emulator, T> question) {
    if (Platform.isFxApplicationThread())
      throw new IllegalStateException("The FX thread must not wait for a terminal");
    return tab.session().locked(question);
  }

  void type(String bytes) {
    queue.run(() -> tab.personTyped(bytes));
  }

  void report(byte[] bytes) {
    queue.run(() -> tab.report(bytes));
  }

  void fit(int columns, int rows) {
    queue.run(() -> tab.fitView(columns, rows));
  }
}
