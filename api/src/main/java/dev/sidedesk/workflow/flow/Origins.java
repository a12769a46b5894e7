package dev.sidedesk.workflow.flow;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Git;
import dev.sidedesk.base.os.Ports;
import dev.sidedesk.base.os.Processes;
import dev.sidedesk.tab.TabOwner;
import dev.sidedesk.workflow.up.PageSniff;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Where one replay goes. A saved loopback origin stands for this checkout's server, whatever its
 * port is today.
 */
final class Origins {
  private final String name;
  private final Flow flow;
  private final TabOwner owner;
  private final Path root;
  private final Deadline deadline;
  private final String saved;
  private final Map<String, String> today = new HashMap<>();

  /**
   * It throws where the flow's start has no server of this checkout's. {@code given} is the
   * caller's own choice for that.
   */
  Origins(
      String name,
      Flow flow,
      @Nullable String given,
      TabOwner owner,
      Path root,
      Deadline deadline) {
    this.name = name;
    this.flow = flow;
    this.owner = owner;
    this.root = root;
    this.deadline = deadline;
    saved = Flow.originOf(flow.url());
    if (given == null) today.put(saved, resolve(saved));
    else {
      String origin =
          Flow.originOf(given.contains("://") ? given.strip() : "http://" + given.strip());
      if (holderOf(origin).filter(this::servesTwin).isPresent()) throw wrongServer(origin);
      today.put(saved, origin);
    }
  }

  /** The origins of these addresses that this checkout serves, each with its server's folder. */
  static Map<String, String> servedBy(Path root, Stream<String> addresses) {
    Map<String, String> servers = new LinkedHashMap<>();
    addresses
        .map(Flow::originOf)
        .distinct()
        .forEach(origin ->
            holderOf(origin)
                .flatMap(server -> folderIn(root, server))
                .ifPresent(folder -> servers.put(origin, folder)));
    return servers;
  }

  /** The origin on which the flow starts; empty for a project's file. */
  String start() {
    return requireNonNull(today.get(saved));
  }

  /** A saved address as it is today. */
  String rebased(String address) {
    if (address.startsWith("/") && !start().isEmpty()) return start() + address;
    String origin = Flow.originOf(address);
    String wanted = today.computeIfAbsent(origin, this::resolve);
    return wanted.equals(origin)
        ? address
        : wanted + (origin.isEmpty() ? "/" : "") + address.substring(origin.length());
  }

  /** Mock rules whose addresses name today's hosts, or their requests would reach the server. */
  ArrayNode rebased(ArrayNode rules) {
    ArrayNode moved = rules.deepCopy();
    today.forEach((before, now) -> {
      if (before.isEmpty()) return;
      for (JsonNode rule : moved)
        ((ObjectNode) rule)
            .put(
                "url",
                rule.path("url")
                    .asText()
                    .replace(before, now)
                    .replace(hostOf(before), hostOf(now)));
    });
    return moved;
  }

  private static String hostOf(String origin) {
    return origin.replaceFirst(".*://", "");
  }

  private String resolve(String origin) {
    if (!(HttpUrl.parse(origin) instanceof HttpUrl url) || !Loopback.isHost(url.host()))
      return origin;
    boolean open = Ports.isOpen(url.port());
    if (open && Ports.mayBeContainers(url.port())) return origin;
    String folder = flow.servers().get(origin);
    Optional<ProcessHandle> holder = holderOf(origin);
    Optional<String> holdersFolder = holder.flatMap(server -> folderIn(root, server));
    if (holdersFolder.isPresent() && (folder == null || holdersFolder.get().equals(folder)))
      return origin;
    // With no word in the file, only another checkout of this project is known to be the wrong
    // server.
    if (folder == null
        && (open
            ? holder.filter(this::servesTwin).isEmpty()
            : !origin.equals(saved) || flow.mock() != null)) return origin;
    List<Integer> ports = ownPorts(folder);
    if (holdersFolder.isPresent() && ports.isEmpty()) return origin;
    // A server that is restarting may keep another port open, such as its reloader's.
    boolean alone = ports.size() == 1;
    HttpUrl page = origin.equals(saved) && alone ? HttpUrl.get(flow.url()) : url;
    ports =
        ports.stream()
            .filter(port ->
                (alone && isShown(port))
                    || PageSniff.servesPage(
                        page.newBuilder().port(port).build(), deadline.inner(30)))
            .toList();
    List<Integer> shown = ports.stream().filter(this::isShown).toList();
    if (ports.size() == 1 || shown.size() == 1)
      return Flow.originOf(
          url.newBuilder().port((ports.size() == 1 ? ports : shown).getFirst()).build().toString());
    if (!ports.isEmpty())
      throw new Failure(
          ErrorCode.WRONG_SERVER,
          origin
              + " is not this checkout's, which serves pages on the ports "
              + Text.join(" and ", ports, String::valueOf)
              + ". Choose one with \"url\".");
    if (open) throw wrongServer(origin);
    throw new Failure(
        ErrorCode.NO_SERVER,
        "Nothing listens at "
            + origin
            + ", and this checkout runs no other server for it, so nothing was replayed. Call up first, or give \"url\".");
  }

  private boolean isShown(int port) {
    return owner.tabs().stream()
        .anyMatch(tab ->
            HttpUrl.parse(tab.detail()) instanceof HttpUrl url
                && Loopback.isHost(url.host())
                && url.port() == port);
  }

  /** The ports of this checkout's servers: of those in one of its folders, where that is known. */
  private List<Integer> ownPorts(@Nullable String folder) {
    return Processes.listeners().stream()
        .filter(server ->
            folderIn(root, server).filter(own -> folder == null || own.equals(folder)).isPresent())
        .flatMap(server -> Processes.portsOf(server).stream())
        .distinct()
        .sorted()
        .toList();
  }

  private Failure wrongServer(String origin) {
    return new Failure(
        ErrorCode.WRONG_SERVER,
        origin
            + " is not served from this checkout, so the flow did not go there. "
            + Ports.describeHolder(HttpUrl.get(origin).port())
            + " Call up to start this checkout's own server.");
  }

  private static Optional<ProcessHandle> holderOf(String origin) {
    return HttpUrl.parse(origin) instanceof HttpUrl url && Loopback.isHost(url.host())
        ? Processes.listenerOn(url.port())
        : Optional.empty();
  }

  /** A server's folder from the checkout's root, if it runs in this checkout. */
  private static Optional<String> folderIn(Path root, ProcessHandle server) {
    Path checkout = Git.root(root);
    return Processes.folderOf(server.pid())
        .filter(folder ->
            !server.equals(ProcessHandle.current())
                && folder.startsWith(checkout)
                && Ports.foreignFolder(server, root).isEmpty())
        .map(folder -> folder.equals(checkout) ? "." : checkout.relativize(folder).toString());
  }

  /**
   * Whether a server runs in another checkout of this project: a worktree, or a copy that has this
   * flow too.
   */
  private boolean servesTwin(ProcessHandle server) {
    Path checkout = Git.root(root);
    return Ports.foreignFolder(server, root)
        .filter(folder ->
            repositoryOf(Git.root(folder)).equals(repositoryOf(checkout))
                || Stream.iterate(folder, Objects::nonNull, Path::getParent)
                    .anyMatch(each ->
                        !root.startsWith(each)
                            && Files.exists(each.resolve(".sidedesk/flows/" + name + ".json"))))
        .isPresent();
  }

  /** The .git folder that a checkout shares with its worktrees. */
  private static Path repositoryOf(Path checkout) {
    Path git = checkout.resolve(".git");
    try {
      return checkout
          .resolve(Files.readString(git).strip().replaceAll("^gitdir: |/worktrees/[^/]*$", ""))
          .normalize();
    } catch (IOException folderOrMissing) {
      return git;
    }
  }
}
