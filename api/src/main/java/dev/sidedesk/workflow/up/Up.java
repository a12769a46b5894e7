package dev.sidedesk.workflow.up;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Ports;
import dev.sidedesk.base.os.Processes;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.CloseRequest;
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
import dev.sidedesk.page.report.ServerLines;
import dev.sidedesk.security.permission.Sandbox;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Route;
import dev.sidedesk.tab.TabOwner;
import dev.sidedesk.terminal.TerminalTab;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** One {@code up} call. */
public final class Up {
  /** Asks the terminal's launch to load the probe into Node and Python processes. */
  private static final Map<String, String> PROBE = Map.of("_SIDEDESK_PROBE", "wanted");

  /**
   * The ports that calls under way have given to servers, which may not listen yet. It is also the
   * lock for starting.
   */
  private static final Set<Integer> PROMISED = new HashSet<>();

  private final Set<Integer> promised = new HashSet<>();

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
    Caller caller = call.caller();
    ServerList list = new ServerList(caller.root(), caller.env(), sandbox);
    Path folder = caller.workdir(request.workdir());
    ServerSource source =
        request.from() == null ? list.find(folder) : list.choose(folder, request.from());
    report(source, list);
    List<Server> servers;
    AddressWait.Result found;
    Instant began = Instant.now();
    try {
      servers = startMissing(source.servers(), sandbox);
      found = new AddressWait(servers, deadline).await();
    } finally {
      synchronized (PROMISED) {
        PROMISED.removeAll(promised);
      }
    }
    for (int i = 0; i < servers.size(); i++) report(servers.get(i), found.addresses().get(i));
    if (found.servesNoPage()) {
      // Its page's build may have failed beside an API that runs on.
      String printed = ServerLines.since(project, began);
      call.reply()
          .say(
              "No address of it serves a page."
                  + (printed.isEmpty() ? "" : " It printed: " + printed));
    }
    try {
      open(found.page(), servers.stream().anyMatch(server -> !server.reused()));
    } finally {
      // A server that has died meanwhile is the cause of whatever the page did.
      servers.forEach(Server::checkRunning);
    }
  }

  /** Two calls at once must not both find a server missing, nor both find a port free. */
  private List<Server> startMissing(List<ServerSpec> specs, Sandbox sandbox) {
    synchronized (PROMISED) {
      RunningServers running = new RunningServers(specs, project);
      List<Optional<Server>> found = specs.stream().map(running::find).toList();
      List<Optional<Server>> kept = new ArrayList<>();
      List<Integer> ports = new ArrayList<>();
      for (int i = 0; i < specs.size(); i++) {
        Optional<Server> server = found.get(i);
        List<Integer> held = server.map(Server::ports).orElse(List.of());
        if (request.restart() && server.isPresent() && !specs.get(i).command().isEmpty()) {
          stop(server.get(), held, sandbox);
          server = Optional.empty();
        }
        kept.add(server);
        ports.add(server.isPresent() ? 0 : promisePort(specs.get(i), held));
      }
      return IntStream.range(0, specs.size())
          .mapToObj(i -> kept.get(i).orElseGet(() -> start(specs.get(i), ports.get(i))))
          .toList();
    }
  }

  /** The port for a server that is about to start, or 0. After a restart it is one that it held. */
  private int promisePort(ServerSpec spec, List<Integer> held) {
    int first = spec.port().number();
    if (first == 0) return 0;
    if (PROMISED.contains(spec.port().fixed()))
      throw new Failure(
          ErrorCode.WRONG_SERVER,
          "Another server is starting on port "
              + first
              + ". Give "
              + spec.name()
              + " another port, or \"autoPort\": true.");
    int port =
        spec.port().fixed() > 0
            ? first
            : IntStream.concat(
                    held.stream()
                        .mapToInt(each -> each)
                        .filter(each -> each >= first && each < first + 100),
                    IntStream.range(first, 65_536))
                .filter(each -> !PROMISED.contains(each) && !Ports.isOpen(each))
                .findFirst()
                .orElse(first);
    PROMISED.add(port);
    promised.add(port);
    return port;
  }

  private void stop(Server server, List<Integer> ports, Sandbox sandbox) {
    TerminalTab terminal = server.terminal();
    if (terminal == null && (server.process().isEmpty() || sandbox.isActive()))
      throw new Failure(
          ErrorCode.BLOCKED,
          server.spec().name()
              + " runs outside your terminals, where Sidedesk may not end it. Stop it there, and call up again.");
    if (terminal != null && terminal.process().equals(server.process())) {
      Call closing = call.nested(call.caller(), null);
      route.perform(new CloseRequest(terminal.id(), List.of()), closing);
      if (closing.reply().failure() instanceof Failure failure)
        throw failure.within(server.label() + " was not stopped");
    } else server.process().ifPresent(Processes::end);
    if (!deadline.atMost(10).poll(20, () -> ports.stream().noneMatch(Ports::isOpen)))
      throw new Failure(
          ErrorCode.TIMEOUT, server.label() + " was told to stop, but still holds its port.");
    call.reply().say("Stopped " + server.label() + ".");
  }

  private void report(ServerSource source, ServerList list) {
    ObjectNode fields = call.reply().fields().put("source", list.label(source.file(), ""));
    fields.set("left_out", Json.array(source.leftOut()));
    call.reply()
        .say(
            "From "
                + list.label(source.file(), source.part())
                + "."
                + (source.leftOut().isEmpty()
                    ? ""
                    : " Left out: "
                        + String.join(", ", source.leftOut())
                        + "."
                        + (request.from() == null ? " \"from\" takes a file whole." : "")));
  }

  private Server start(ServerSpec spec, int port) {
    Caller caller = call.caller();
    // A dev server would otherwise open the person's own browser.
    Map<String, String> env = new HashMap<>(Map.of("BROWSER", "none"));
    env.putAll(caller.env());
    env.putAll(spec.env());
    if (port > 0 && !(spec.port().fixed() > 0 && spec.env().containsKey("PORT")))
      env.put("PORT", "" + port);
    if (requireNonNullElse(request.probe(), true)) env.putAll(PROBE);
    else env.keySet().removeAll(PROBE.keySet());
    Set<Integer> openBefore = Processes.listeningPorts();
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
    return new Server(spec, terminal, terminal.process(), false, port, openBefore);
  }

  private void report(Server server, List<String> addresses) {
    String address =
        server.spec().url().isEmpty()
            ? addresses.stream().findFirst().orElse("")
            : server.spec().url();
    List<String> others = addresses.stream().skip(1).limit(4).toList();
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
                  + (address.isEmpty() ? "" : " at " + address)
                  + (others.isEmpty() ? "" : " (also " + String.join(", ", others) + ")"));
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
