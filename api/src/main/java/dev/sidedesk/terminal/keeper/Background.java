package dev.sidedesk.terminal.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.Size;
import dev.sidedesk.base.Text;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;

/** A kept program that has no terminal tab. Only its end and its last words are of interest. */
public final class Background {
  private static final int KEPT = 4000;
  private final Pty pty;
  private final StringBuilder said = new StringBuilder();
  private final CompletableFuture<Integer> exit = new CompletableFuture<>();

  public Background(Pty pty) {
    this.pty = pty;
    Thread.ofVirtual().name("background").start(this::read);
  }

  private void read() {
    Pty.StatusListener listener =
        new Pty.StatusListener() {
          @Override
          public void resized(Size size) {}

          @Override
          public void live() {}

          @Override
          public void exited(int code) {
            exit.complete(code);
          }
        };
    for (byte[] bytes = pty.next(listener); bytes != null; bytes = pty.next(listener)) {
      synchronized (said) {
        said.append(new String(bytes, UTF_8)).delete(0, Math.max(0, said.length() - KEPT));
      }
    }
  }

  /** The program's exit code, once it has one. */
  public OptionalInt exitCode() {
    return exit.isDone() ? OptionalInt.of(exit.join()) : OptionalInt.empty();
  }

  /** The end of what the program printed, on one line. */
  public String lastWords() {
    synchronized (said) {
      return Text.line(
          said.substring(Math.max(0, said.length() - 500))
              .replaceAll("\u001b\\[[\\d;?]*[a-zA-Z]", ""),
          500);
    }
  }

  /** Ends the program with all that it started. */
  public void close() {
    pty.close();
  }
}
