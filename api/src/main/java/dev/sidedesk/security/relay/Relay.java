package dev.sidedesk.security.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.os.NetworkNamespace;
import dev.sidedesk.base.os.SocketTable;
import dev.sidedesk.base.store.ProcessLock;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.security.permission.Reach;
import dev.sidedesk.security.permission.RelayFiles;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The relay's process. It makes the network namespace that confined programs share, and is their
 * only way in or out. It needs no desk, and ends with the last of them.
 */
public final class Relay {
  private static final long ROUND_MILLIS = 100;

  /**
   * One socket may close as another opens, which leaves the counts alike. So every so many rounds
   * the ports are read anyway.
   */
  private static final int ROUNDS_PER_UPDATE = 8;

  private final RelayFiles files;
  private final NetworkNamespace namespace;
  private final PortMirror ports;
  private @Nullable ServerSocketChannel control;
  private @Nullable Object socketFile;
  private Optional<ProcessHandle> member = Optional.empty();
  private boolean ended;

  private Relay(Address address, Reach reach) throws IOException {
    files = RelayFiles.of(address, reach);
    // The JDK finds out once, at its first socket, whether the machine has IPv6.
    ServerSocketChannel.open().close();
    namespace = new NetworkNamespace();
    Side inside = new Side(namespace);
    ports = new PortMirror(reach, inside);
    var _ =
        new Acceptor(
            inside.listen(new InetSocketAddress(PortMirror.V4, Reach.PROXY_PORT)),
            new FilteringProxy(reach));
  }

  /** Serves until no program is in the namespace, and none is about to join it. */
  public static void run(Address address, Reach reach) throws IOException {
    Relay relay = new Relay(address, reach);
    String counts = "";
    for (int round = 0; !relay.endIfUnused(); round = (round + 1) % ROUNDS_PER_UPDATE) {
      String now = SocketTable.HOST.counts() + relay.namespace.table().counts();
      if (round == 0) relay.listenForDesks();
      if (round == 0 || !now.equals(counts)) relay.update();
      counts = now;
      Spawn.pause(ROUND_MILLIS);
    }
    // A server's last answer may still be on its way.
    var _ = Deadline.in(1).poll(10, () -> !Acceptor.anyIsServing());
  }

  /** Makes the control socket, and makes it again after a cleaner of temporary files. */
  private synchronized void listenForDesks() throws IOException {
    if (control != null && Files.exists(files.socket())) return;
    try {
      if (control != null) control.close();
      Files.deleteIfExists(files.socket());
      control = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
      var _ = new Acceptor(control.bind(UnixDomainSocketAddress.of(files.socket())), this::answer);
      socketFile = ProcessLock.identity(files.socket());
    } catch (IOException folderGone) {
      // The desk or the keeper makes the folder again.
      if (socketFile == null) throw folderGone;
    }
  }

  /** Answers any connection with the namespace's file, once the ports are up to date. */
  private synchronized void answer(SocketChannel desk) throws IOException {
    if (ended) return;
    update();
    Splice.write(UTF_8.encode(namespace.file().toString()), desk);
  }

  private synchronized void update() throws IOException {
    ports.update();
  }

  private synchronized boolean endIfUnused() throws IOException {
    // A program gives up its ticket after it has joined, so tickets are looked at before members.
    if (member.filter(namespace.table()::hasMember).isPresent()) return false;
    boolean expected = files.hasTicket();
    member = ProcessHandle.allProcesses().filter(namespace.table()::hasMember).findFirst();
    if (expected || member.isPresent()) return false;
    ended = true;
    ports.close();
    if (Objects.equals(socketFile, ProcessLock.identity(files.socket())))
      Files.deleteIfExists(files.socket());
    return true;
  }
}
