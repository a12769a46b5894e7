package dev.sidedesk.base.os;

import dev.sidedesk.base.Text;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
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

  /**
   * Whether an open port's process is a container engine's, or is hidden from this user as root's
   * is.
   */
  public static boolean mayBeContainers(int port) {
    return Processes.listenerOn(port)
        .map(holder ->
            Processes.commandLineOf(holder)
                .matches(
                    "(?is)\\S*(docker|rootless|podman|conmon|pasta|slirp|gvproxy|vpnkit|orbstack|lima).*"))
        .orElse(true);
  }

  /** A sentence that names the program on a port. */
  public static String describeHolder(int port) {
    return "Port "
        + port
        + " is held by "
        + Processes.listenerOn(port)
            .map(holder ->
                Text.quote(Processes.commandLineOf(holder).replaceAll(" --\\S*", ""), 120)
                    + " (process "
                    + holder.pid()
                    + Processes.folderOf(holder.pid()).map(folder -> ", in " + folder).orElse("")
                    + ").")
            .orElse("a program of another user's, or a container.");
  }

  /**
   * A server's folder, if that is in another checkout than {@code project}. Empty also where it
   * cannot be told.
   */
  public static Optional<Path> foreignFolder(ProcessHandle server, Path project) {
    Path checkout = Git.root(project);
    return Processes.folderOf(server.pid())
        .filter(folder -> folder.getNameCount() > 0 && !Git.root(folder).equals(checkout))
        // Outside git, a folder inside the project is the project's.
        .filter(folder ->
            Files.exists(Git.root(folder).resolve(".git")) || !folder.startsWith(checkout));
  }
}
