package dev.sidedesk.workflow.up;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.os.Git;
import dev.sidedesk.base.os.Ports;
import dev.sidedesk.base.os.Processes;
import dev.sidedesk.call.Caller;
import dev.sidedesk.terminal.Links;
import dev.sidedesk.terminal.TerminalTab;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Waits until a source's servers listen, and chooses the address that serves the app. */
final class AddressWait {
  /** A server may open a port for its own use before it prints its address. */
  private static final double PRINTING_SECONDS = 1.5;

  /** How long an API stands in for a page that may still come, once the servers' processes rest. */
  private static final double RESTING_SECONDS = 5;

  /** The age in seconds after which a server has opened all its ports. */
  private static final long STARTUP_SECONDS = 45;

  private static final Pattern WATCHING =
      Pattern.compile("(?i)failed running|crashed|waiting for (file )?changes");

  private static final Pattern DEBUGGER =
      Pattern.compile(
          "Debugger listening on ws://\\S+?:(\\d+)/|transport dt_socket at address: (\\d+)");

  /**
   * @param page the address to open
   * @param servesNoPage whether that was seen to answer with something else
   * @param addresses those of each server, in the servers' order, each with its likeliest page
   *     first
   */
  record Result(String page, List<List<String>> addresses, boolean servesNoPage) {}

  private final List<Server> servers;
  private final Deadline deadline;
  private final Map<HttpUrl, PageSniff> sniffs = new HashMap<>();
  private final Map<Integer, Deadline> unprinted = new HashMap<>();
  private Deadline resting;
  private long workSeen;

  AddressWait(List<Server> servers, Deadline deadline) {
    this.servers = servers;
    this.deadline = deadline;
    resting = deadline.renewed(RESTING_SECONDS);
  }

  Result await() {
    try {
      for (boolean waited = false; ; deadline.sleep(50)) {
        servers.forEach(Server::checkRunning);
        List<List<HttpUrl>> addresses = servers.stream().map(this::addressesOf).toList();
        Optional<Server> silent =
            IntStream.range(0, servers.size())
                .filter(i -> servers.get(i).spec().listens() && addresses.get(i).isEmpty())
                .mapToObj(servers::get)
                .findFirst();
        if (silent.isPresent()) {
          if (deadline.passed()) throw timeout(silent.get());
          if (rests() && hasGivenUp(silent.get())) throw givenUp(silent.get());
          waited = true;
          continue;
        }
        if (waited) resting = deadline.renewed(RESTING_SECONDS);
        waited = false;
        if (choose(addresses) instanceof String page) {
          return new Result(
              page,
              addresses.stream()
                  .map(own ->
                      own.stream()
                          .sorted(Comparator.comparing(this::answerOf))
                          .map(HttpUrl::toString)
                          .toList())
                  .toList(),
              HttpUrl.parse(page) instanceof HttpUrl url
                  && answerOf(url).compareTo(PageSniff.Answer.OTHER) >= 0);
        }
      }
    } finally {
      sniffs.values().forEach(PageSniff::cancel);
    }
  }

  /** The page, or null while a better one may come. */
  private @Nullable String choose(List<List<HttpUrl>> addresses) {
    for (Server server : servers) if (!server.spec().url().isEmpty()) return checkedUrl(server);
    List<HttpUrl> all =
        IntStream.range(0, servers.size())
            .boxed()
            .sorted(Comparator.comparing(i -> !servers.get(i).spec().listens()))
            .flatMap(i -> addresses.get(i).stream())
            .toList();
    if (servers.size() == 1 && servers.getFirst().requiredPort() > 0)
      return all.getFirst().toString();
    all.forEach(address -> sniffs.computeIfAbsent(address, PageSniff::new));
    Map<HttpUrl, PageSniff.Answer> answers =
        all.stream().distinct().collect(Collectors.toMap(address -> address, this::answerOf));
    HttpUrl best = Collections.min(all, Comparator.comparing(answers::get));
    PageSniff.Answer answer = answers.get(best);
    boolean overtook =
        all.subList(0, all.indexOf(best)).stream()
            .anyMatch(earlier -> answers.get(earlier) == PageSniff.Answer.PENDING);
    if (answer == PageSniff.Answer.PAGE && !overtook) return best.toString();
    if (answer == PageSniff.Answer.DEBUGGER) return null;
    boolean asking = overtook || answer == PageSniff.Answer.PENDING;
    boolean starting = servers.stream().anyMatch(AddressWait::isYoung);
    return deadline.passed() || (rests() && (starting || asking)) || (!starting && !asking)
        ? best.toString()
        : null;
  }

  private PageSniff.Answer answerOf(HttpUrl address) {
    return sniffs.get(address) instanceof PageSniff sniff
        ? sniff.answer()
        : PageSniff.Answer.PENDING;
  }

  private static boolean isYoung(Server server) {
    return server
        .process()
        .flatMap(process -> process.info().startInstant())
        .filter(start -> start.plusSeconds(STARTUP_SECONDS).isAfter(Instant.now()))
        .isPresent();
  }

  /** Whether the servers' processes have used next to no processor time for a while. */
  private boolean rests() {
    long work =
        servers.stream()
            .flatMap(server -> server.process().stream())
            .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
            .mapToLong(process ->
                process.info().totalCpuDuration().map(java.time.Duration::toMillis).orElse(0L))
            .sum();
    if (Math.abs(work - workSeen) > 400) {
      workSeen = work;
      resting = deadline.renewed(RESTING_SECONDS);
    }
    return resting.passed();
  }

  /**
   * A configuration's {@code url}, unless its port is that of another checkout or another app in
   * this one.
   */
  private String checkedUrl(Server server) {
    ServerSpec spec = server.spec();
    HttpUrl url = HttpUrl.parse(spec.url().contains("://") ? spec.url() : "http://" + spec.url());
    if (url != null
        && Loopback.isHost(url.host())
        && !Ports.mayBeContainers(url.port())
        && Processes.listenerOn(url.port()).orElse(null) instanceof ProcessHandle listener
        && servers.stream().noneMatch(each -> each.includes(listener))) {
      Path folder = RunningServers.real(spec.folder());
      // A proxy that runs as a service may stand before the app.
      boolean sibling =
          !spec.command().isEmpty()
              && Processes.folderOf(listener.pid())
                  .filter(other -> other.startsWith(Git.root(folder)))
                  .isPresent();
      if (sibling || Ports.foreignFolder(listener, folder).isPresent())
        throw RunningServers.taken(spec, url.port());
    }
    return spec.url();
  }

  /** The addresses on which a server listens: first those that it has printed. */
  private List<HttpUrl> addressesOf(Server server) {
    int required = server.requiredPort();
    String printed = server.printed();
    List<Integer> own = server.ports();
    IntPredicate serves = port -> own.contains(port) || servesDetached(server, port);
    Map<Integer, HttpUrl> found = new LinkedHashMap<>();
    Links.ADDRESS
        .matcher(printed)
        .results()
        .flatMap(match ->
            Stream.ofNullable(
                HttpUrl.parse(
                    match.group().replaceFirst("//(0\\.0\\.0\\.0|\\[::])", "//localhost"))))
        .filter(url -> Loopback.isHost(url.host()) && (required == 0 || url.port() == required))
        .forEach(url -> found.putIfAbsent(url.port(), url));
    found.keySet().removeIf(port -> !serves.test(port));
    if (required > 0) {
      if (serves.test(required)) found.putIfAbsent(required, root(required));
      else if (Ports.isOpen(required)
          && !server.ports().contains(required)
          && !servesDetached(server, required)) throw RunningServers.taken(server.spec(), required);
    } else {
      Set<Integer> debuggers =
          DEBUGGER
              .matcher(printed)
              .results()
              .map(match -> Integer.valueOf(requireNonNullElse(match.group(1), match.group(2))))
              .collect(Collectors.toSet());
      if (server.port() > 0
          && !own.contains(server.port())
          && servesDetached(server, server.port()))
        found.putIfAbsent(server.port(), root(server.port()));
      for (int port : own)
        if (!debuggers.contains(port)
            && (server.reused()
                || unprinted
                    .computeIfAbsent(port, _ -> deadline.renewed(PRINTING_SECONDS))
                    .passed())) found.putIfAbsent(port, root(port));
    }
    return found.values().stream()
        .filter(address -> answerOf(address) != PageSniff.Answer.DEBUGGER)
        .toList();
  }

  private static HttpUrl root(int port) {
    return HttpUrl.get("http://localhost:" + port + "/");
  }

  /**
   * Whether a port that opened after the server started is the server's, though none of its
   * processes holds it: a container's, or that of a child that has left its parent.
   */
  private boolean servesDetached(Server server, int port) {
    if (server.openBefore().contains(port) || !Ports.isOpen(port)) return false;
    if (Ports.mayBeContainers(port)) return true;
    return !server.reused()
        && Processes.listenerOn(port)
            .filter(listener -> servers.stream().noneMatch(each -> each.includes(listener)))
            .filter(listener ->
                server.terminal() instanceof TerminalTab terminal
                    && Processes.hasVariable(listener, Caller.TERMINAL, terminal.id()))
            .flatMap(listener -> Processes.folderOf(listener.pid()))
            .filter(folder -> folder.startsWith(RunningServers.real(server.spec().folder())))
            .isPresent();
  }

  /** A watcher runs on after its server has crashed, and waits for an edit. */
  private static boolean hasGivenUp(Server server) {
    return WATCHING.matcher(server.printed().strip().replaceFirst("(?s).*\\n", "")).find();
  }

  private static Failure givenUp(Server server) {
    return new Failure(
        ErrorCode.EXITED,
        server.label()
            + " has failed, and only its watcher runs on. Fix what it printed; \"restart\": true starts it again:"
            + server.lastLines());
  }

  private Failure timeout(Server server) {
    return new Failure(
        ErrorCode.TIMEOUT,
        server.label()
            + " is running, but did not listen"
            + (server.requiredPort() > 0 ? " on port " + server.requiredPort() : "")
            + " within "
            + deadline
            + ":"
            + server.lastLines());
  }
}
