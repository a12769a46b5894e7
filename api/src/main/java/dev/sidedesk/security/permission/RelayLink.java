package dev.sidedesk.security.permission;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.StepScope;
import dev.sidedesk.base.os.NetworkNamespace;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.Spawn;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The desk's link to the relay, which it starts for the first confined program. */
final class RelayLink {
  private static final String PROXY = "http://127.0.0.1:" + Reach.PROXY_PORT;

  private final Path bubblewrap;
  private final Path nsenter;
  private final Reach reach;
  private final Map<String, String> env;
  private final Address address;
  private final RelayFiles files;

  RelayLink(Path bubblewrap, Path nsenter, Reach reach, Map<String, String> env) {
    this.bubblewrap = bubblewrap;
    this.nsenter = nsenter;
    this.reach = reach;
    this.env = env;
    address = Address.of(env);
    files = RelayFiles.of(address, reach);
  }

  /**
   * The variables that send the usual tools through the relay's proxy, except to loopback, whose
   * ports are mirrored. Tools differ in the case that they read.
   */
  Map<String, String> variables() {
    String direct =
        Stream.concat(
                Stream.of("localhost", ".localhost", "127.0.0.1", "::1", "0.0.0.0"),
                reach.hosts().stream()
                    .map(Reach::nameOf)
                    .filter(name -> name.startsWith("127.") && Loopback.isHost(name)))
            .distinct()
            .collect(Collectors.joining(","));
    Map<String, String> all =
        new HashMap<>(
            Map.of(
                "http_proxy", PROXY, "https_proxy", PROXY, "all_proxy", PROXY, "no_proxy", direct));
    Map.copyOf(all).forEach((name, value) -> all.put(name.toUpperCase(Locale.ROOT), value));
    all.put("NODE_USE_ENV_PROXY", "1");
    return all;
  }

  /** The start of a command line that runs the rest of it in the relay's namespace. */
  synchronized List<String> joining() {
    try {
      address.prepare();
      Path ticket = files.newTicket();
      try {
        List<String> line = new ArrayList<>(List.of(nsenter.toString()));
        line.addAll(NetworkNamespace.joining(awaitNamespace(StepScope.deadline(30))));
        line.addAll(
            List.of("/bin/sh", "-c", "command -p rm -f \"$0\"; exec \"$@\"", ticket.toString()));
        return line;
      } catch (IOException | Failure e) {
        Files.deleteIfExists(ticket);
        throw e;
      }
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.NO_SANDBOX,
          "The relay that confines the network of programs did not start ("
              + e.getMessage()
              + "), so nothing was started. "
              + address.startLog()
              + " may say more.");
    }
  }

  private Path awaitNamespace(Deadline deadline) throws IOException {
    for (Process started = null; ; deadline.sleep(10)) {
      if (ask(deadline).orElse(null) instanceof Path namespace) return namespace;
      if (deadline.passed()) throw new IOException("no answer within " + deadline);
      if (started == null)
        started =
            Spawn.detached(
                address,
                env,
                Bubblewrap.withCapabilities(bubblewrap),
                Stream.concat(Stream.of("relay", Reach.wire(reach.mode())), reach.hosts().stream())
                    .toList());
      else if (!started.isAlive())
        throw new IOException("it ended with code " + started.exitValue());
    }
  }

  /**
   * Waits until a running relay has mirrored the ports that are open now. It would by itself, a
   * moment later.
   */
  void updatePorts() {
    if (Files.exists(files.socket())) {
      var _ = ask(Deadline.in(2));
    }
  }

  /** The namespace's file; empty if no relay runs, or it does not answer in time. */
  private Optional<Path> ask(Deadline deadline) {
    try (SocketChannel relay = SocketChannel.open(UnixDomainSocketAddress.of(files.socket()));
        Selector selector = Selector.open()) {
      relay.configureBlocking(false).register(selector, SelectionKey.OP_READ);
      ByteBuffer answer = ByteBuffer.allocate(256);
      while (relay.read(answer) >= 0) {
        deadline.check();
        if (deadline.passed()) return Optional.empty();
        selector.select(_ -> {}, 100);
      }
      return Optional.of(UTF_8.decode(answer.flip()).toString())
          .filter(text -> !text.isEmpty())
          .map(Path::of);
    } catch (IOException absent) {
      return Optional.empty();
    }
  }
}
