package dev.sidedesk.terminal.keeper;

import com.sun.jna.Native;
import dev.sidedesk.client.Address;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The system calls on a PTY's master side. pty4j's streams allocate for each read and drop the rest
 * of a short write.
 */
final class Tty {
  private Tty() {}

  private static final short READABLE = 1;
  private static final short WRITABLE = 4;

  static {
    Native.register(Tty.class, "c");
  }

  private static native int tcgetattr(int fd, byte[] termios);

  static native int tcgetpgrp(int fd);

  private static native int poll(int[] request, long count, int millis);

  private static native long read(int fd, byte[] into, long length);

  private static native long write(int fd, byte[] from, long length);

  private static boolean ready(int fd, short event, int millis) {
    // A struct pollfd on a little-endian machine: the descriptor, the events asked for, those that
    // came.
    int[] request = {fd, event};
    return poll(request, 1, millis) > 0 && ((request[1] >> 16) & event) != 0;
  }

  /**
   * Adds to {@code into} what the program has already printed, so that a flood travels in large
   * frames.
   */
  static int drain(int fd, byte[] into, int from) {
    byte[] piece = new byte[4096];
    int length = from;
    while (length + piece.length <= into.length && ready(fd, READABLE, 0)) {
      int count = (int) read(fd, piece, piece.length);
      if (count <= 0) break;
      System.arraycopy(piece, 0, into, length, count);
      length += count;
    }
    return length;
  }

  /** Writes a little of the input if there is room within 50 ms, and returns how much. */
  static int offer(int fd, byte[] bytes, int from) {
    if (!ready(fd, WRITABLE, 50)) return 0;
    byte[] piece = Arrays.copyOfRange(bytes, from, Math.min(bytes.length, from + 256));
    return (int) Math.max(0, write(fd, piece, piece.length));
  }

  /** The line discipline's state, as the flags of {@link TtyState}. */
  static int mode(int fd) {
    byte[] termios = new byte[256];
    if (tcgetattr(fd, termios) != 0) return 0;
    int local =
        ByteBuffer.wrap(termios).order(ByteOrder.nativeOrder()).getInt(Address.MAC ? 24 : 12);
    int input = ByteBuffer.wrap(termios).order(ByteOrder.nativeOrder()).getInt(0);
    return ((local & (Address.MAC ? 0x100 : 2)) != 0 ? TtyState.ICANON : 0)
        | ((local & 8) != 0 ? TtyState.ECHO : 0)
        | ((input & 0x100) != 0 ? TtyState.ICRNL : 0)
        | ((input & 0x40) != 0 ? TtyState.INLCR : 0);
  }
}
