package dev.sidedesk.terminal.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Size;
import java.io.IOException;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The desk's end of one kept program. Everything sent goes through one ordered writer, so no caller
 * ever waits.
 */
public final class Pty {

  /** The exit code of a program whose keeper died. */
  public static final int LOST = -1;

  /** Is told of resizes, the replay's end and the exit, on the thread that calls {@link #next}. */
  public interface StatusListener {
    void resized(Size size);

    /** Marks the end of the replay of earlier output. */
    void live();

    void exited(int code);
  }

  private final Wire wire;
  private final long pid;
  private final BlockingQueue<Wire.Packet> outbox = new LinkedBlockingQueue<>();
  private final Queue<CompletableFuture<Wire.Packet>> modeQuestions = new ConcurrentLinkedQueue<>();
  private final CountDownLatch over = new CountDownLatch(1);
  private final Thread writer = Thread.ofVirtual().name("pty-writer").unstarted(this::write);
  private long offset;

  Pty(Wire wire) throws IOException {
    this.wire = wire;
    try {
      Wire.Packet first = wire.read();
      if (first.type() == Wire.Opcode.REFUSED)
        throw new Failure(
            ErrorCode.NOT_STARTED, "The program could not be started: " + first.texts().getFirst());
      pid = first.number();
    } catch (IOException | Failure e) {
      wire.close();
      throw e;
    }
    writer.start();
  }

  public long pid() {
    return pid;
  }

  private void write() {
    try {
      while (true) {
        Wire.Packet frame = outbox.take();
        wire.write(frame.type(), frame.number(), frame.bytes());
      }
    } catch (IOException | InterruptedException ended) {
      outbox.clear();
    }
  }

  /** Waits for the next output; null once the connection has ended. One thread calls this. */
  public byte @Nullable [] next(StatusListener listener) {
    try {
      while (true) {
        Wire.Packet frame = wire.read();
        switch (frame.type()) {
          case OUTPUT -> {
            offset += frame.bytes().length;
            return frame.bytes();
          }
          case RESIZE -> listener.resized(Wire.unpack(frame.number()));
          case LIVE -> {
            offset = frame.number();
            listener.live();
          }
          case EXIT -> listener.exited((int) frame.number());
          case MODE ->
              Optional.ofNullable(modeQuestions.poll()).ifPresent(asked -> asked.complete(frame));
          default -> throw new IOException("unexpected " + frame.type());
        }
      }
    } catch (IOException ended) {
      wire.close();
      writer.interrupt();
      over.countDown();
      listener.exited(LOST);
      return null;
    }
  }

  private void send(Wire.Opcode type, long number, byte[] bytes) {
    if (over.getCount() > 0) outbox.add(new Wire.Packet(type, number, bytes));
  }

  public void type(String text) {
    send(Wire.Opcode.INPUT, 0, text.getBytes(UTF_8));
  }

  public void type(byte[] bytes) {
    send(Wire.Opcode.INPUT, 0, bytes);
  }

  /** Asks for a new size, which takes effect when the listener hears of it. */
  public void resize(Size size) {
    send(Wire.Opcode.RESIZE, Wire.pack(size), new byte[0]);
  }

  /**
   * Leaves with the keeper the output that would redraw the screen as it is after all that {@link
   * #next} returned.
   */
  public void checkpoint(String screen) {
    send(Wire.Opcode.CHECKPOINT, offset, screen.getBytes(UTF_8));
  }

  /**
   * The terminal's modes and foreground; empty if the keeper does not say in time. Finding the
   * readers takes a scan of all processes.
   */
  public Optional<TtyState> ttyState(boolean withReaders) {
    int detail = withReaders ? Wire.MODE_WITH_READERS : Wire.MODE_WITH_FOREGROUND;
    if (over.getCount() == 0) return Optional.empty();
    CompletableFuture<Wire.Packet> asked = new CompletableFuture<>();
    synchronized (modeQuestions) {
      modeQuestions.add(asked);
      send(Wire.Opcode.MODE, detail, new byte[0]);
    }
    return asked
        .thenApply(answer -> Optional.of(TtyState.of(answer)))
        .completeOnTimeout(Optional.empty(), 1, TimeUnit.SECONDS)
        .join();
  }

  /**
   * Ends the program with all that it started, and waits until they are gone. It throws if the
   * keeper does not confirm that.
   */
  public void close() {
    send(Wire.Opcode.CLOSE, 0, new byte[0]);
    try {
      if (over.await(6, TimeUnit.SECONDS)) return;
      wire.close();
      throw new Failure(
          ErrorCode.NOT_CLOSED,
          "The end of process "
              + pid
              + " was not confirmed within 6 s, so it may still be running. `sidedesk serve stop` ends it.");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
