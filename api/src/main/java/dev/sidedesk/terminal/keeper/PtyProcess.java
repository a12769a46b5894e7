package dev.sidedesk.terminal.keeper;

import com.pty4j.PtyProcessBuilder;
import com.pty4j.WinSize;
import com.pty4j.unix.UnixPtyProcess;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.os.BlockedReaders;
import dev.sidedesk.base.os.ProcessTree;
import dev.sidedesk.base.os.Readers;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** One program on its PTY, inside the keeper. */
final class PtyProcess {
  /** Sizes the PTY before the program can ask, which pty4j does only afterwards. */
  private static final String PRELUDE =
      "/bin/stty cols \"$1\" rows \"$2\" iutf8 2>/dev/null; shift 2; exec \"$@\"";

  private final String label;
  private final UnixPtyProcess process;
  private final int fd;
  private final OutputHistory replay;
  private final BlockingQueue<byte[]> typed = new LinkedBlockingQueue<>();
  private final Thread reader = Thread.ofPlatform().daemon().name("pty-out").unstarted(this::pump);
  private final Thread writer = Thread.ofPlatform().daemon().name("pty-in").unstarted(this::type);
  private volatile @Nullable Wire desk;
  private volatile @Nullable Integer exitCode;
  private volatile boolean ending;

  /**
   * Starts a program from a SPAWN frame: label, folder, argument count, arguments, then variables.
   */
  PtyProcess(Wire.Packet frame) throws IOException {
    List<String> texts = frame.texts();
    int count = Integer.parseInt(texts.get(2));
    Size size = Wire.unpack(frame.number());
    List<String> line =
        new ArrayList<>(
            List.of("/bin/sh", "-c", PRELUDE, "sidedesk", "" + size.width(), "" + size.height()));
    line.addAll(texts.subList(3, 3 + count));
    Map<String, String> env = new HashMap<>();
    for (int i = 3 + count; i + 1 < texts.size(); i += 2) env.put(texts.get(i), texts.get(i + 1));
    label = texts.getFirst();
    replay = new OutputHistory(frame.number());
    // One at a time, so that no child inherits a descriptor in the middle of another's start.
    synchronized (PtyProcess.class) {
      process =
          (UnixPtyProcess)
              new PtyProcessBuilder(line.toArray(String[]::new))
                  .setDirectory(texts.get(1))
                  .setEnvironment(env)
                  .setUnixOpenTtyToPreserveOutputAfterTermination(true)
                  .start();
    }
    fd = process.getPty().getMasterFD();
  }

  void start() {
    writer.start();
    reader.start();
  }

  String label() {
    return label;
  }

  boolean isRunning() {
    return exitCode == null;
  }

  private void pump() {
    byte[] buffer = new byte[64 * 1024];
    try {
      InputStream in = process.getInputStream();
      for (int count = in.read(buffer, 0, 4096); count > 0; count = in.read(buffer, 0, 4096)) {
        byte[] bytes = Arrays.copyOf(buffer, count < 1024 ? count : Tty.drain(fd, buffer, count));
        synchronized (replay) {
          replay.output(bytes);
          // This waits for a slow desk, and so the program waits: a flood fills no memory.
          tell(Wire.Opcode.OUTPUT, 0, bytes);
        }
        if (!process.isAlive() && ending) break;
      }
      int code = process.waitFor();
      synchronized (replay) {
        exitCode = code;
        tell(Wire.Opcode.EXIT, code, new byte[0]);
      }
    } catch (IOException | InterruptedException e) {
      exitCode = -1;
    }
  }

  private void tell(Wire.Opcode type, long number, byte[] bytes) {
    Wire wire = desk;
    try {
      if (wire != null) wire.write(type, number, bytes);
    } catch (IOException deskGone) {
      desk = null;
    }
  }

  private void type() {
    try {
      while (!ending) {
        byte[] bytes = typed.take();
        for (int at = 0; at < bytes.length && !ending && isRunning(); )
          at += Tty.offer(fd, bytes, at);
      }
    } catch (InterruptedException closing) {
      typed.clear();
    }
  }

  /** Serves a desk until it goes away, which returns false, or closes the terminal. */
  boolean serve(Wire wire) {
    try {
      Wire before = desk;
      if (before != null) before.close();
      synchronized (replay) {
        wire.write(Wire.Opcode.READY, process.pid());
        replay.play(wire);
        Integer code = exitCode;
        if (code != null) wire.write(Wire.Opcode.EXIT, code);
        desk = wire;
      }
      while (true) {
        Wire.Packet frame = wire.read();
        switch (frame.type()) {
          case INPUT -> typed.add(frame.bytes());
          case MODE -> tellMode(wire, frame.number());
          case RESIZE -> resize(frame.number());
          case CHECKPOINT -> {
            synchronized (replay) {
              replay.checkpoint(frame.number(), frame.bytes());
            }
          }
          case CLOSE -> {
            return true;
          }
          default -> throw new IOException("unexpected " + frame.type());
        }
      }
    } catch (IOException deskGone) {
      return false;
    }
  }

  private void tellMode(Wire wire, long detail) throws IOException {
    int group = Tty.tcgetpgrp(fd);
    Readers readers = detail == Wire.MODE_WITH_READERS ? BlockedReaders.of(group) : Readers.UNKNOWN;
    wire.write(Wire.Opcode.MODE, Tty.mode(fd), Wire.texts(List.of("" + group, readers.name())));
  }

  private void resize(long size) {
    synchronized (replay) {
      replay.resize(size);
      // The desk resizes its screen at this very point in the output, as a later replay will.
      tell(Wire.Opcode.RESIZE, size, new byte[0]);

      try {
        process.setWinSize(new WinSize(Wire.unpack(size).width(), Wire.unpack(size).height()));
      } catch (IllegalStateException programEnded) {
        // There is nobody left to tell.
      }
    }
  }

  /** Ends the process tree and frees the PTY. */
  synchronized void end() {
    if (ending) return;
    ending = true;
    ProcessTree.end(process.pid(), process.isAlive());
    writer.interrupt();
    try {
      // pty4j wakes its reader through a pipe. Closing before that write has happened would let it
      // land in the descriptor of a newer terminal, and end that one's output.
      reader.join(2000);
      writer.join(200);
      synchronized (PtyProcess.class) {
        process.getPty().close();
      }
    } catch (IOException | InterruptedException e) {
      System.err.println("sidedesk keeper: could not free a PTY: " + e);
    }
  }
}
