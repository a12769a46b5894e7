package dev.sidedesk.workflow.up;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.os.Ports;
import dev.sidedesk.base.os.Processes;
import dev.sidedesk.tab.TabOwner;
import dev.sidedesk.terminal.TerminalTab;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds what already runs of a source's servers. No process is taken for two of them. */
final class RunningServers {
  private final List<ServerSpec> specs;
  private final List<TerminalTab> terminals;
  private final List<Server> found = new ArrayList<>();

  RunningServers(List<ServerSpec> specs, TabOwner owner) {
    this.specs = specs;
    terminals =
        owner.tabs().stream()
            .filter(tab -> tab instanceof TerminalTab && tab.exitCode().isEmpty())
            .map(TerminalTab.class::cast)
            .toList();
  }

  /** The running server. It throws if another program holds the port that the server must have. */
  Optional<Server> find(ServerSpec spec) {
    Optional<Server> server =
        spec.command().isEmpty()
            ? Optional.of(Server.reused(spec, null, Optional.empty()))
            : inTerminal(spec).or(() -> listening(spec));
    server.ifPresent(found::add);
    return server;
  }

  /** A terminal that was opened with the server's command, in its folder. */
  private Optional<Server> inTerminal(ServerSpec spec) {
    return terminals.stream()
        .filter(terminal ->
            terminal.detail().equals(spec.command())
                && terminal
                    .process()
                    .filter(process -> startedIn(process, spec) && fits(process, spec))
                    .isPresent())
        .findFirst()
        .map(terminal -> Server.reused(spec, terminal, terminal.process()));
  }

  private Optional<Server> listening(ServerSpec spec) {
    int port = spec.port().fixed();
    List<ProcessHandle> listeners =
        port > 0 ? Processes.listenerOn(port).stream().toList() : Processes.listeners();
    for (ProcessHandle listener : listeners) {
      Optional<ProcessHandle> top =
          Processes.withAncestors(listener)
              .limit(10)
              .filter(process -> runs(process, spec))
              .reduce((_, higher) -> higher)
              .filter(process -> port > 0 || fits(process, spec));
      if (top.isPresent()) return Optional.of(Server.reused(spec, holder(listener), top));
    }
    if (!Ports.isOpen(port)) return Optional.empty();
    if (spec.runsContainers() && Ports.mayBeContainers(port))
      return Optional.of(Server.reused(spec, null, Optional.empty()));
    throw taken(spec, port);
  }

  static Failure taken(ServerSpec spec, int port) {
    return new Failure(
        ErrorCode.WRONG_SERVER,
        Ports.describeHolder(port)
            + " That is not "
            + spec.name()
            + " of "
            + spec.folder()
            + ". Stop it, or give "
            + spec.name()
            + " another port.");
  }

  private @Nullable TerminalTab holder(ProcessHandle listener) {
    List<ProcessHandle> line = Processes.withAncestors(listener).toList();
    return terminals.stream()
        .filter(terminal -> terminal.process().filter(line::contains).isPresent())
        .findFirst()
        .orElse(null);
  }

  private static boolean startedIn(ProcessHandle process, ServerSpec spec) {
    Path folder = real(spec.folder());
    return Processes.folderOf(process.pid())
        .filter(now ->
            now.equals(folder)
                || spec.folder().toString().equals(Processes.environmentOf(process).get("PWD"))
                || (spec.command().matches("(?s)(.*\\W)?cd .*") && now.startsWith(folder)))
        .isPresent();
  }

  private static boolean runs(ProcessHandle process, ServerSpec spec) {
    Path folder = real(spec.folder());
    if (Processes.folderOf(process.pid()).filter(folder::equals).isEmpty()) return false;
    String line = Processes.commandLineOf(process);
    return CommandWords.same(line, spec.command(), folder)
        || CommandWords.same(line, spec.script(), folder);
  }

  /**
   * Whether a process is unclaimed, and is not that of another configuration of the same command.
   */
  private boolean fits(ProcessHandle process, ServerSpec spec) {
    if (found.stream().anyMatch(server -> server.includes(process))) return false;
    List<Integer> ports = Processes.portsOf(process);
    if (spec.port().fixed() > 0 && ports.contains(spec.port().fixed())) return true;
    Map<String, String> env = Processes.environmentOf(process);
    String line = Processes.commandLineOf(process);
    return specs.stream()
        .filter(twin ->
            twin.folder().equals(spec.folder())
                && CommandWords.same(twin.command(), spec.command(), spec.folder()))
        .noneMatch(twin ->
            ports.contains(twin.port().fixed())
                || (!twin.command().equals(spec.command()) && line.endsWith(twin.command()))
                || agreement(twin, env) > agreement(spec, env));
  }

  /** How many of a server's variables a process has, less those that it lacks. */
  private static int agreement(ServerSpec spec, Map<String, String> env) {
    Map<String, String> wanted = new HashMap<>(spec.env());
    if (spec.port().fixed() > 0) wanted.putIfAbsent("PORT", "" + spec.port().fixed());
    return env.isEmpty()
        ? 0
        : wanted.entrySet().stream()
            .mapToInt(each -> each.getValue().equals(env.get(each.getKey())) ? 1 : -1)
            .sum();
  }

  static Path real(Path folder) {
    try {
      return folder.toRealPath();
    } catch (IOException missing) {
      return folder;
    }
  }
}
