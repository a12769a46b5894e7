package dev.sidedesk.desk;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.flow.Flows;
import dev.sidedesk.operation.FlowRequest;
import dev.sidedesk.operation.Interaction;
import dev.sidedesk.operation.QueuePriority;
import dev.sidedesk.operation.Request;
import dev.sidedesk.permission.Gate;
import dev.sidedesk.permission.Sandbox;
import dev.sidedesk.protocol.Kind;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Caller;
import dev.sidedesk.tab.Route;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.up.Up;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Takes a parsed call to its tabs' queues, and then to its handler. */
record Dispatcher(TabOpener opener, Sandbox sandbox, Supplier<Front> front) {
  /** Parses a call and holds it against the ceiling. */
  Request parse(Caller caller, JsonNode json) {
    Request request = Request.parse(json);
    new Gate(sandbox.ceiling(), caller).check(request);
    return request;
  }

  /** Takes the call's place in its tabs' queues, and returns its work, which must be run. */
  Consumer<Call> enqueue(Request request, Owner owner, Caller caller) {
    Admission admission = admission(request);
    List<TabQueues.Ticket> tickets;
    // Taken together, so that two calls on the same two tabs cannot each wait for the other.
    synchronized (owner.queues()) {
      tickets =
          tabsOf(request, owner).stream()
              .map(tab -> admission.join(owner.queues(), tab, caller))
              .toList();
    }
    return call -> {
      try {
        // The list and the comments stay open, so that the person can still be heard.
        boolean controlled =
            !caller.person()
                && !(request instanceof Request.ListTabs || request instanceof Request.Comments);
        boolean harmless = request.onlyLooks() || request instanceof Request.Show;
        List<String> ids = tickets.stream().map(TabQueues.Ticket::tab).toList();
        if (controlled) call.guard(() -> owner.controls().allow(ids, harmless));
        execute(request, owner, admission, tickets, call);
      } finally {
        tickets.forEach(TabQueues.Ticket::leave);
      }
    };
  }

  private Route within(Owner owner) {
    return (json, part) -> {
      Desk.attempt(
          part, () -> enqueue(parse(part.caller(), json), owner, part.caller()).accept(part));
      return part.reply();
    };
  }

  private static Admission admission(Request request) {
    return switch (request) {
      case Request.Interact interact ->
          Admission.of(
              interact.interaction(),
              Stream.of(Kind.values())
                  .filter(kind -> interact.tab().startsWith(kind.prefix()))
                  .findFirst()
                  .orElse(Kind.BROWSER));
      case Request.Screenshot _ -> Admission.LOOK;
      case Request.Show show ->
          new Admission(
              show.options().ask() == null ? QueuePriority.PASSING : QueuePriority.IN_ORDER,
              show.options().timeout(),
              Call.LONG_SECONDS);
      case Request.Open _,
          Request.Close _,
          Request.ListTabs _,
          Request.Resize _,
          Request.Comments _,
          Request.Up _,
          FlowRequest _ ->
          Admission.IN_ORDER;
    };
  }

  private static List<String> tabsOf(Request request, Owner owner) {
    return switch (request) {
      case Request.Open open -> open.tabs().stream().map(one -> owner.nextId(one.kind())).toList();
      case Request.Interact interact -> List.of(interact.tab());
      case Request.Screenshot screenshot -> List.of(screenshot.options().tab());
      case Request.Close close -> close.tabs();
      case Request.Show show -> List.of(show.options().tab());
      case Request.ListTabs _, Request.Resize _, Request.Comments _, Request.Up _, FlowRequest _ ->
          List.of();
    };
  }

  private void execute(
      Request request,
      Owner owner,
      Admission admission,
      List<TabQueues.Ticket> tickets,
      Call call) {
    Supplier<Tab> tab =
        () -> {
          admission.await(tickets.getFirst(), call);
          call.check();
          return TabActions.use(owner.tab(tickets.getFirst().tab()), owner, call);
        };
    switch (request) {
      case Request.Open open -> opener.open(open, owner, tickets, call);
      case Request.Interact interact ->
          new StepRunner(owner, tab.get(), interact.interaction(), call).run();
      case Request.Screenshot screenshot ->
          new StepRunner(owner, tab.get(), Interaction.LOOK, call).screenshot(screenshot);
      case Request.Close _ -> TabActions.close(owner, tickets, call);
      case Request.Show show ->
          PersonActions.show(show.options(), owner, tab.get(), front.get(), call);
      case FlowRequest flow -> new Flows(flow, owner, owner.comments(), within(owner), call).run();
      case Request.Up up -> new Up(up, owner, within(owner), call).run(sandbox);
      case Request.ListTabs _ -> TabActions.list(owner, call);
      case Request.Resize resize -> PersonActions.resize(resize.size(), front.get(), call);
      case Request.Comments comments -> PersonActions.comments(comments.options(), owner, call);
    }
  }
}
