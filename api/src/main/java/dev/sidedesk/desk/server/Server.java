package dev.sidedesk.desk.server;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.base.store.ProcessLock;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.desk.Desk;
import dev.sidedesk.tab.PendingCall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.newsclub.net.unix.AFUNIXServerSocket;
import org.newsclub.net.unix.AFUNIXSocket;
import org.newsclub.net.unix.AFUNIXSocketAddress;
import org.newsclub.net.unix.AFUNIXSocketCredentials;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Listens on the desk's socket. Only the holder of the desk's lock may make one. */
public final class Server {
  private static final Logger LOG = LoggerFactory.getLogger(Server.class);

  /** What the process around the server provides. */
  public interface Host {
    /**
     * Runs a command line for the thin client; the answer has {@code stdout}, {@code stderr} and
     * {@code exit}.
     */
    PendingCall command(
        Path cwd, Map<String, String> env, List<String> arguments, @Nullable String stdin);

    /**
     * Brings the window forward for the person. False means that a desk on their screen is about to
     * take over.
     */
    boolean present(Map<String, String> env);

    /** Begins to end the desk and all that it started. */
    void stop();
  }

  private final Address address;
  private volatile AFUNIXServerSocket socket;
  private volatile @Nullable Object socketFile;
  private volatile @Nullable Object lockFile;
  private @Nullable KeyedCalls keyed;
  private Consumer<AFUNIXServerSocket> acceptor = _ -> {};
  private final Set<Connection> connections = ConcurrentHashMap.newKeySet();

  /**
   * Binds the socket, in place of any that a dead desk left. Callers queue until {@link #serve}.
   */
  public Server(Address address) throws IOException {
    this.address = address;
    socket = bind();
  }

  private AFUNIXServerSocket bind() throws IOException {
    Files.deleteIfExists(address.socket());
    AFUNIXServerSocket socket = AFUNIXServerSocket.newInstance();
    socket.setDeleteOnClose(false);
    socket.bind(AFUNIXSocketAddress.of(address.socket()), 256);
    Files.setPosixFilePermissions(address.socket(), PrivateFiles.MODE);
    socketFile = ProcessLock.identity(address.socket());
    lockFile = ProcessLock.identity(address.lock());
    return socket;
  }

  /** Listens at the same path again, once the lock has been renewed. Connections stay. */
  public void renew() throws IOException {
    if (keyed != null) keyed.saveAll();
    lockFile = ProcessLock.identity(address.lock());
    if (isReachable()) return;
    socket.close();
    socket = bind();
    acceptor.accept(socket);
  }

  public void serve(Desk desk, Host host) {
    KeyedCalls calls =
        new KeyedCalls(address.folder().resolve("keys"), desk.owners().notices()::add);
    keyed = calls;
    LongFunction<Methods> methods = peer -> new Methods(desk, host, calls, address, peer);
    acceptor =
        bound -> Thread.ofPlatform().daemon().name("accept").start(() -> accept(bound, methods));
    acceptor.accept(socket);
  }

  private void accept(AFUNIXServerSocket socket, LongFunction<Methods> methods) {
    while (!socket.isClosed()) {
      try {
        AFUNIXSocket peer = socket.accept();
        Thread.ofPlatform().daemon().name("connection").start(() -> talk(peer, methods));
      } catch (IOException e) {
        if (!socket.isClosed()) LOG.warn("Could not accept a connection", e);
        Spawn.pause(50);
      }
    }
  }

  private void talk(AFUNIXSocket peer, LongFunction<Methods> methods) {
    try (peer) {
      AFUNIXSocketCredentials credentials = peer.getPeerCredentials();
      long uid = credentials.getUid();
      if (uid != Address.UID) {
        LOG.warn("Refused a connection from user {}", uid);
        return;
      }
      Connection connection = new Connection(peer.getInputStream(), peer.getOutputStream());
      connections.add(connection);
      try {
        connection.run(methods.apply(credentials.getPid()));
      } finally {
        connections.remove(connection);
      }
    } catch (IOException e) {
      LOG.debug("A connection ended", e);
    }
  }

  /**
   * Whether callers can still find this desk. A cleaner of temporary files may remove the socket or
   * the lock.
   */
  public boolean isReachable() {
    return Objects.equals(socketFile, ProcessLock.identity(address.socket()))
        && Objects.equals(lockFile, ProcessLock.identity(address.lock()));
  }

  /** Takes no more clients. */
  public void stopListening() {
    try {
      if (isReachable()) Files.delete(address.socket());
      socket.close();
    } catch (IOException e) {
      LOG.warn("Could not close the socket", e);
    }
  }

  /** Stops listening, and gives answers that are ready a moment to leave. */
  public void close() {
    stopListening();
    Deadline.in(0.5).poll(5, () -> connections.stream().allMatch(Connection::isQuiet));
  }
}
