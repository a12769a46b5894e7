package dev.sidedesk.base.os;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * A new Linux network namespace that has only loopback. One thread of this process is in it and
 * makes its sockets, which any thread can then use. It needs CAP_SYS_ADMIN and CAP_NET_ADMIN.
 */
public final class NetworkNamespace {
  private static final int CLONE_NEWNET = 0x40000000;
  private static final int AF_INET = 2;
  private static final int SOCK_DGRAM = 2;
  private static final long SIOCSIFFLAGS = 0x8914;
  private static final short IFF_UP = 1;

  /** It must start no thread, which would be in the namespace too. */
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("namespace").factory());

  private final SocketTable table;

  public NetworkNamespace() throws IOException {
    table = new SocketTable(inside(NetworkNamespace::enter));
  }

  private static Path enter() throws IOException {
    call("unshare", CLONE_NEWNET);
    int socket = call("socket", AF_INET, SOCK_DGRAM, 0);
    // A struct ifreq: the interface's name in 16 bytes, then its flags.
    call(
        "ioctl",
        socket,
        SIOCSIFFLAGS,
        ByteBuffer.allocate(40)
            .order(ByteOrder.nativeOrder())
            .put("lo".getBytes(UTF_8))
            .putShort(16, IFF_UP)
            .array());
    call("close", socket);
    return Path.of("/proc/thread-self").toRealPath();
  }

  private static int call(String function, Object... arguments) throws IOException {
    int result = NativeLibrary.getInstance("c").getFunction(function).invokeInt(arguments);
    if (result < 0) throw new IOException(function + " failed with errno " + Native.getLastError());
    return result;
  }

  public SocketTable table() {
    return table;
  }

  /** The file by which nsenter joins the namespace. */
  public Path file() {
    return table.proc().resolve("ns/net");
  }

  /** Opens a socket in the namespace. {@code opener} must do no more than that. */
  public <T extends Channel> T open(Callable<T> opener) throws IOException {
    return inside(opener);
  }

  private <T> T inside(Callable<T> work) throws IOException {
    try {
      return thread.submit(work).get();
    } catch (ExecutionException | InterruptedException e) {
      throw new IOException(requireNonNullElse(e.getCause(), e));
    }
  }

  /**
   * The options with which nsenter joins the namespace of {@link #file}, and the user namespace
   * that owns it.
   */
  public static List<String> joining(Path file) throws IOException {
    Path user = file.resolveSibling("user");
    return Files.isSameFile(user, Path.of("/proc/self/ns/user"))
        ? List.of("--net=" + file)
        : List.of("--net=" + file, "--user=" + user, "--preserve-credentials");
  }
}
