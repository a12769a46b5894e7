package dev.sidedesk.page.edit;

import static java.util.Objects.requireNonNull;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.os.Git;
import dev.sidedesk.base.os.Ports;
import dev.sidedesk.base.os.Processes;
import dev.sidedesk.base.store.ProcessLock;
import dev.sidedesk.page.net.Network;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** Finds that a page's port is served from another checkout than the edited one. */
final class WrongServer {
  private WrongServer() {}

  /** A server elsewhere is wrong only if it has its own copy of an edited file. */
  static Optional<Failure> of(HttpUrl url, List<EditedFile> edited, Path root) {
    if (Network.isProject(url) || !Loopback.isHost(url.host())) return Optional.empty();
    Path own = Git.root(requireNonNull(edited.getFirst().path().getParent()));
    return Processes.listenerOn(url.port())
        .filter(server -> !(Processes.commandLineOf(server) + " ").contains(root + " "))
        .flatMap(
            server -> Ports.foreignFolder(server, Files.exists(own.resolve(".git")) ? own : root))
        .filter(folder -> edited.stream().anyMatch(file -> hasCopy(folder, file)))
        .map(folder ->
            new Failure(
                ErrorCode.WRONG_SERVER,
                "Port "
                    + url.port()
                    + " is served from "
                    + folder
                    + ", another checkout, so the page will never get this edit. Start this checkout's server with up, and open its address."));
  }

  private static boolean hasCopy(Path folder, EditedFile file) {
    int names = file.path().getNameCount();
    return IntStream.range(0, names)
        .mapToObj(from -> file.path().subpath(from, names))
        .flatMap(tail -> Stream.of(folder.resolve(tail), Git.root(folder).resolve(tail)))
        .filter(Files::isRegularFile)
        .findFirst()
        .filter(
            copy -> !Objects.equals(ProcessLock.identity(copy), ProcessLock.identity(file.path())))
        .isPresent();
  }
}
