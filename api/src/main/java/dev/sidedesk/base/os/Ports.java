package dev.sidedesk.base.os;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which local TCP ports are open, and which checkout serves them. */
public final class Ports {
  private Ports() {}

  /** Whether something takes connections on loopback. */
  public static boolean isOpen(int port) {
    return port > 0
        && Stream.of("127.0.0.1", "::1")
            .anyMatch(host -> {
              try (Socket socket = new Socket()) {
                socket.connect(new InetSocketAddress(InetAddress.ofLiteral(host), port), 500);
                return true;
              } catch (IOException closed) {
                return false;
              }
            });
  }

  public static int free(int from) {
    return IntStream.range(from, 65_536).filter(port -> !isOpen(port)).findFirst().orElse(from);
  }

  /**
   * The folder of a port's server, if that is in another checkout than {@code project}. Empty also
   * where it cannot be told, as for a container.
   */
  public static Optional<Path> foreignFolder(int port, Path project) {
    return Processes.listenerOn(port).flatMap(server -> foreignFolder(server, project));
  }

  public static Optional<Path> foreignFolder(ProcessHandle server, Path project) {
    Path checkout = Git.root(project);
    return Processes.folderOf(server.pid())
        .filter(folder -> folder.getNameCount() > 0 && !Git.root(folder).equals(checkout))
        // Outside git, a folder inside the project is the project's.
        .filter(folder ->
            Files.exists(Git.root(folder).resolve(".git")) || !folder.startsWith(checkout));
  }
}
