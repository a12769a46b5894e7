package dev.sidedesk.base.os;

import com.sun.jna.NativeLibrary;
import dev.sidedesk.client.Address;
import java.nio.channels.SocketChannel;

/** Finds the process at the other end of a unix socket, which the JDK does not tell. */
public final class Peer {
  private Peer() {}

  /** The peer's process id, or -1. The launcher script opens {@code sun.nio.ch} for this. */
  public static long pid(SocketChannel channel) {
    try {
      Object fd = Class.forName("sun.nio.ch.SelChImpl").getMethod("getFDVal").invoke(channel);
      int[] answer = new int[3];
      // LOCAL_PEERPID on macOS; SO_PEERCRED, whose first field is the id, on Linux.
      Object[] arguments = {
        fd, Address.MAC ? 0 : 1, Address.MAC ? 2 : 17, answer, new int[] {Address.MAC ? 4 : 12}
      };
      return NativeLibrary.getInstance("c").getFunction("getsockopt").invokeInt(arguments) == 0
          ? answer[0]
          : -1;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
