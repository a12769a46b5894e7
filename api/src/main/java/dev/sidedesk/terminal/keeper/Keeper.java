package dev.sidedesk.terminal.keeper;

import dev.sidedesk.base.os.Peer;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.base.store.ProcessLock;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.Spawn;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The keeper's process. It knows programs, their output and an opaque label for each, and nothing
 * else.
 */
public final class Keeper {
  private final Address address;
  private final Map<Long, PtyProcess> kept = new ConcurrentSkipListMap<>();
  private final AtomicLong ids = new AtomicLong();
  private final AtomicInteger connections = new AtomicInteger();

  private final Home home;
  private @Nullable ServerSocketChannel listener;
  private @Nullable Object socketFile;

  private Keeper(Address address, Home home) {
    this.address = address;
    this.home = home;
  }

  /** Serves until told to stop, or until no desk has come for a while and no program runs. */
  public static void run(Address address) throws IOException {
    address.prepare();
    Home home = Home.of(System.getenv());
    try (ProcessLock lock = ProcessLock.take(address.keeperLock(), 1000)) {
      if (lock == null) return;
      try (ProcessLock inHome = ProcessLock.takeInHome(home.keeperLock())) {
        Keeper keeper = new Keeper(address, home);
        Runtime.getRuntime().addShutdownHook(new Thread(keeper::endAll));
        keeper.listen();
        keeper.stayWhileNeeded(lock, inHome);
      }
    }
  }

  private void listen() throws IOException {
    if (listener != null) listener.close();
    Files.deleteIfExists(address.keeperSocket());
    ServerSocketChannel socket =
        ServerSocketChannel.open(StandardProtocolFamily.UNIX)
            .bind(UnixDomainSocketAddress.of(address.keeperSocket()), 128);
    listener = socket;
    Files.setPosixFilePermissions(address.keeperSocket(), PrivateFiles.MODE);
    socketFile = ProcessLock.identity(address.keeperSocket());
    Thread.ofPlatform().daemon().name("accept").start(() -> accept(socket));
  }

  private boolean hasSocket() {
    return Objects.equals(socketFile, ProcessLock.identity(address.keeperSocket()));
  }

  /**
   * Makes the lock and the socket again after a cleaner of temporary files. False if another keeper
   * has their place.
   */
  private boolean renew(ProcessLock lock) {
    try {
      address.prepare();
      if (!lock.renew()) return false;
      if (!hasSocket()) listen();
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private void accept(ServerSocketChannel socket) {
    while (socket.isOpen()) {
      try {
        SocketChannel peer = socket.accept();
        connections.incrementAndGet();
        Thread.ofPlatform().daemon().name("desk").start(() -> serve(peer));
      } catch (IOException e) {
        Spawn.pause(50);
      }
    }
  }

  private void serve(SocketChannel peer) {
    try (Wire wire = new Wire(peer)) {
      Wire.Packet first = wire.read();
      // Only the desk holds programs to the ceiling. `serve stop` must work without one.
      if (first.type() != Wire.Opcode.STOP && !isDesk(peer)) {
        wire.write(Wire.Opcode.REFUSED, 0, Wire.texts(List.of("the keeper serves only its desk")));
        return;
      }
      switch (first.type()) {
        case SPAWN -> spawn(first, wire);
        case ATTACH -> hold(first.number(), wire);
        case LIST -> {
          List<String> texts = new ArrayList<>();
          kept.forEach((id, one) -> texts.addAll(List.of(id.toString(), one.label())));
          wire.write(Wire.Opcode.LIST, 0, Wire.texts(texts));
        }
        case STOP -> {
          endAll();
          Files.deleteIfExists(address.keeperSocket());
          Runtime.getRuntime().halt(0);
        }
        default -> throw new IOException("unexpected " + first.type());
      }
    } catch (IOException deskGone) {
      // The programs run on until a desk returns.
    } finally {
      connections.decrementAndGet();
    }
  }

  private boolean isDesk(SocketChannel peer) {
    return ProcessLock.holder(address.lock())
        .or(() -> ProcessLock.holder(home.deskLock()))
        .filter(desk -> desk.pid() == Peer.pid(peer))
        .isPresent();
  }

  private void spawn(Wire.Packet frame, Wire wire) throws IOException {
    long id = ids.incrementAndGet();
    try {
      PtyProcess one = new PtyProcess(frame);
      kept.put(id, one);
      one.start();
    } catch (IOException | RuntimeException | LinkageError e) {
      wire.write(Wire.Opcode.REFUSED, 0, Wire.texts(List.of(e.toString())));
      return;
    }
    hold(id, wire);
  }

  private void hold(long id, Wire wire) {
    PtyProcess one = kept.get(id);
    if (one != null && one.serve(wire)) {
      one.end();
      kept.remove(id);
    }
  }

  private void stayWhileNeeded(ProcessLock lock, @Nullable ProcessLock inHome) throws IOException {
    for (int idle = 0; idle < 5; ) {
      Spawn.pause(1000);
      // With the home gone too, the whole instance has been removed.
      boolean reachable =
          (hasSocket() && lock.isIntact()) || (inHome != null && inHome.isIntact() && renew(lock));
      boolean needed =
          connections.get() > 0
              || (reachable
                  && (Spawn.isHeld(address.lock())
                      || kept.values().stream().anyMatch(PtyProcess::isRunning)));
      idle = needed ? 0 : idle + 1;
    }
    if (hasSocket()) Files.deleteIfExists(address.keeperSocket());
    endAll();
  }

  private void endAll() {
    try (ExecutorService each = Executors.newCachedThreadPool()) {
      kept.values().forEach(one -> each.execute(one::end));
    }
  }
}
