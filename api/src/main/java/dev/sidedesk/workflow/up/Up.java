package dev.sidedesk.workflow.up;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Ports;
import dev.sidedesk.base.os.Processes;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.InteractRequest;
import dev.sidedesk.call.OpenRequest;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.Request;
import dev.sidedesk.call.UpRequest;
import dev.sidedesk.call.operation.Emulate;
import dev.sidedesk.call.operation.Go;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Navigate;
import dev.sidedesk.call.operation.StepSettings;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.security.permission.Sandbox;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Route;
import dev.sidedesk.tab.TabOwner;
import dev.sidedesk.terminal.Links;
import dev.sidedesk.terminal.TerminalTab;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** One {@code up} call. */
public final class Up {
  /** A server may open a port for its own use before it prints its address. */
  private static final double PRINTING_SECONDS = 1.5;

  private static final Object STARTING = new Object();

  /** A server that runs: in one of the owner's terminals, or as someone else's process. */
  private record Running(
      ServerSpec spec,
      @Nullable TerminalTab terminal,
      Optional<ProcessHandle> process,
      boolean reused) {}

  private final UpRequest request;
  private final TabOwner project;
  private final Route route;
  private final Call call;
  private final Deadline deadline;

  public Up(UpRequest request, TabOwner project, Route route, Call call) {
    this.request = request;
    this.project = project;
    this.route = route;
    this.call = call;
    deadline =
        call.deadline().renewed(requireNonNullElse(request.timeout(), StepSettings.LONG_SECONDS));
  }

  public void run(Sandbox sandbox) {
    call.deadline().check();
    List<Running> servers = new ArrayList<>();
    // Two calls at once must not both find a server missing.
    synchronized (STARTING) {
      for (ServerSpec spec :
          ServerList.find(call.caller().workdir(request.workdir()), call.caller().root(), sandbox))
        servers.add(findRunning(spec).orElseGet(() -> start(spec)));
    }
    String page = "";
    for (Running server : servers) {
      String address = server.spec().listens() ? awaitAddress(server) : "";
      if (!server.spec().url().isEmpty()) address = server.spec().url();
      report(server, address);
      if (page.isEmpty()) page = address;
    }
    servers.forEach(Up::checkRunning);
    open(page, servers.stream().anyMatch(server -> !server.reused()));
  }

  private Optional<Running> findRunning(ServerSpec spec) {
    if (spec.command().isEmpty())
      return Optional.of(new Running(spec, null, Optional.empty(), true));
    List<TerminalTab> terminals =
        project.tabs().stream()
            .filter(tab -> tab instanceof TerminalTab && tab.exitCode().isEmpty())
            .map(TerminalTab.class::cast)
            .toList();
    for (TerminalTab terminal : terminals)
      if (terminal.detail().equals(spec.command())
          && terminal.occupantNow().folder().startsWith(spec.folder()))
        return Optional.of(new Running(spec, terminal, terminal.process(), true));
    if (Ports.isOpen(spec.port())
        && Ports.foreignFolder(spec.port(), spec.folder()).orElse(null) instanceof Path other)
      throw new Failure(
          ErrorCode.WRONG_SERVER,
          "Port "
              + spec.port()
              + " is served from "
              + other
              + ", which is not this checkout. Stop that server, or give "
              + spec.name()
              + " another port.");
    Optional<ProcessHandle> process =
        spec.port() > 0
            ? Processes.listenerOn(spec.port())
            : Processes.listeners().stream()
                .filter(listener -> spec.listens() && runs(listener, spec))
                .findFirst();
    if (process.isEmpty() && !Ports.isOpen(spec.port())) return Optional.empty();
    TerminalTab holder =
        terminals.stream()
            .filter(terminal ->
                process.stream()
                    .flatMap(Up::withAncestors)
                    .anyMatch(each -> terminal.process().filter(each::equals).isPresent()))
            .findFirst()
            .orElse(null);
    return Optional.of(new Running(spec, holder, process, true));
  }

  private static Stream<ProcessHandle> withAncestors(ProcessHandle process) {
    return Stream.concat(Stream.of(process), process.parent().stream().flatMap(Up::withAncestors));
  }

  /**
   * Whether a listener is in the server's folder, and it or a near ancestor runs the server's
   * command.
   */
  private static boolean runs(ProcessHandle listener, ServerSpec spec) {
    Pattern line =
        Pattern.compile(
            Stream.of(spec.command(), spec.script())
                .map(command ->
                    command
                        .replaceAll("^(\\w+=\\S* +)+|\\s+-\\S* +\\$\\S+|\\s+\\S*\\$.*", "")
                        .replaceFirst("^(node|npx) ", "")
                        .strip())
                .filter(command -> !command.isEmpty())
                .map(command -> "(^|[ /])" + Pattern.quote(command) + "( |$)")
                .collect(Collectors.joining("|", "(?!)|", "")));
    return withAncestors(listener)
        .limit(4)
        .takeWhile(each -> Processes.folderOf(each.pid()).filter(spec.folder()::equals).isPresent())
        .map(Processes::commandLineOf)
        .filter(command -> !command.matches("(?s)\\S*sh (-\\S+ )*-l?c .*[;&\\n].*"))
        .anyMatch(line.asPredicate());
  }

  private Running start(ServerSpec spec) {
    Caller caller = call.caller();
    // A dev server would otherwise open the person's own browser.
    Map<String, String> env = new HashMap<>(Map.of("BROWSER", "none"));
    env.putAll(caller.env());
    env.putAll(spec.env());
    Call opening = call.nested(caller.withEnv(env), null);
    route.perform(
        OpenRequest.terminal(
            spec.command(),
            spec.folder().toString(),
            Interaction.of(StepSettings.DEFAULT.withoutSnapshot())),
        opening);
    Reply opened = opening.reply();
    if (opened.failure() instanceof Failure failure)
      throw failure.within(spec.name() + " did not start");
    TerminalTab terminal = (TerminalTab) project.find(opened.tab()).orElseThrow();
    return new Running(spec, terminal, terminal.process(), false);
  }

  private static String printed(Running server) {
    return server.terminal() instanceof TerminalTab terminal
        ? terminal.session().locked(emulator -> emulator.transcript().since(0))
        : "";
  }

  private static String lastLines(Running server) {
    String text = printed(server).strip();
    return "\n" + text.substring(Text.boundary(text, text.length() - 1000));
  }

  private static void checkRunning(Running server) {
    if (server.terminal() instanceof TerminalTab terminal
        && (terminal.isClosed() || terminal.exitCode().isPresent())
        && (server.spec().listens() || terminal.exitCode().orElse(0) != 0))
      throw new Failure(
          ErrorCode.EXITED,
          server.spec().name()
              + " in "
              + terminal.id()
              + " ended"
              + (terminal.exitCode().isPresent()
                  ? " with code " + terminal.exitCode().getAsInt()
                  : "")
              + ":"
              + lastLines(server));
  }

  private String awaitAddress(Running server) {
    int named = server.spec().port();
    for (Deadline printing = call.deadline().renewed(PRINTING_SECONDS);
        !deadline.passed();
        call.deadline().sleep(50)) {
      checkRunning(server);
      List<Integer> own = server.process().map(Processes::portsOf).orElse(List.of());
      // A container's port belongs to no process of ours.
      IntPredicate serves =
          port ->
              own.contains(port)
                  || (Ports.isOpen(port)
                      && (port == named || Processes.listenerOn(port).isEmpty()));
      Optional<HttpUrl> address =
          Links.ADDRESS
              .matcher(printed(server))
              .results()
              .flatMap(found ->
                  Stream.ofNullable(
                      HttpUrl.parse(
                          found.group().replaceFirst("//(0\\.0\\.0\\.0|\\[::])", "//localhost"))))
              .filter(url ->
                  Loopback.isHost(url.host())
                      && (named == 0 || url.port() == named)
                      && serves.test(url.port()))
              .findFirst();
      if (address.isPresent()) return address.get().toString();
      if (named > 0 && serves.test(named)) return "http://localhost:" + named + "/";
      if (own.isEmpty()) printing = call.deadline().renewed(PRINTING_SECONDS);
      else if (named == 0 && (server.reused() || printing.passed()))
        return "http://localhost:" + own.getFirst() + "/";
    }
    throw new Failure(
        ErrorCode.TIMEOUT,
        server.spec().name()
            + (server.terminal() instanceof TerminalTab terminal ? " in " + terminal.id() : "")
            + " is running, but did not listen"
            + (named > 0 ? " on port " + named : "")
            + " within "
            + deadline
            + ":"
            + lastLines(server));
  }

  private void report(Running server, String address) {
    ObjectNode json =
        call.reply()
            .fields()
            .withArrayProperty("servers")
            .addObject()
            .put("name", server.spec().name())
            .put("url", address)
            .put("reused", server.reused());
    String where = "";
    if (server.terminal() instanceof TerminalTab terminal) {
      json.put("tab", terminal.id());
      where = " in " + terminal.id();
    }
    if (!server.spec().command().isEmpty())
      call.reply()
          .say(
              (server.reused() ? "Already running" : "Started")
                  + where
                  + ": "
                  + Text.line(server.spec().command(), 100)
                  + (address.isEmpty() ? "" : " at " + address));
  }

  /**
   * Shows the page in a tab that is at its origin, reloaded if a server is new, or else in a new
   * tab.
   */
  private void open(String address, boolean started) {
    String origin = address.replaceFirst("(?<=[^/])/(?!/).*", "") + "/";
    StepSettings settings = StepSettings.DEFAULT.withTimeout(deadline.seconds());
    Emulate engine = Emulate.onEngine(request.engine());
    Call showing = call.nested(call.caller(), null);
    route.perform(
        project.tabs().stream()
            .filter(tab ->
                tab instanceof PageTab page
                    && page.session().isEmpty()
                    && tab.detail().startsWith(origin))
            .findFirst()
            .<Request>map(tab ->
                new InteractRequest(
                    tab.id(),
                    started && !((PageTab) tab).answersForm()
                        ? Interaction.of(settings, engine, Go.RELOAD)
                        : Interaction.of(settings, engine)))
            .orElseGet(() ->
                OpenRequest.page(null, Interaction.of(settings, engine, new Navigate(address)))),
        showing);
    call.reply().append(showing.reply(), "");
    if (showing.reply().failure() instanceof Failure failure) throw failure;
  }
}
