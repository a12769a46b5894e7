package dev.sidedesk.desk.route;

import dev.sidedesk.base.Json;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.StepScope;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.CloseRequest;
import dev.sidedesk.call.CommentsRequest;
import dev.sidedesk.call.FlowRequest;
import dev.sidedesk.call.InteractRequest;
import dev.sidedesk.call.ListRequest;
import dev.sidedesk.call.OpenRequest;
import dev.sidedesk.call.Request;
import dev.sidedesk.call.ResizeRequest;
import dev.sidedesk.call.ScreenshotRequest;
import dev.sidedesk.call.ShowRequest;
import dev.sidedesk.call.UpRequest;
import dev.sidedesk.call.VerifyRequest;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.call.operation.QueuePriority;
import dev.sidedesk.call.operation.StepSettings;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.desk.owner.TabQueues;
import dev.sidedesk.security.permission.Gate;
import dev.sidedesk.security.permission.Sandbox;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Route;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.workflow.flow.Flows;
import dev.sidedesk.workflow.up.Up;
import dev.sidedesk.workflow.verify.Verify;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Takes a parsed call to its tabs' queues, and then to its handler. */
public record Dispatcher(TabOpener opener, Sandbox sandbox, Supplier<DeskWindow> window) {

  /** Refuses a call that is wrong in itself, or asks for more than the ceiling allows. */
  public void check(Caller caller, Request request) {
    request.validate();
    new Gate(sandbox.ceiling(), caller).check(request);
  }

  /** Takes the call's place in its tabs' queues, and returns its work, which must be run. */
  public Consumer<Call> enqueue(Request request, Owner owner, Caller caller) {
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
                && !(request instanceof ListRequest || request instanceof CommentsRequest);
        boolean harmless = request.onlyLooks() || request instanceof ShowRequest;
        List<String> ids = tickets.stream().map(TabQueues.Ticket::tab).toList();
        if (controlled) call.guard(() -> owner.controls().allow(ids, harmless));
        // A server that was just started, by this call or before it, must be reachable at once.
        sandbox.updatePorts();
        StepScope.run(call::deadline, () -> execute(request, owner, admission, tickets, call));
      } finally {
        tickets.forEach(TabQueues.Ticket::leave);
        if (request instanceof FlowRequest flow)
          new CallActivity(owner).noteResults(flow, call.reply());
        sandbox.updatePorts();
      }
    };
  }

  private Route within(Owner owner) {
    return (request, nested) ->
        nested.attempt(() -> {
          check(nested.caller(), request);
          enqueue(request, owner, nested.caller()).accept(nested);
        });
  }

  private static Admission admission(Request request) {
    return switch (request) {
      case InteractRequest interact ->
          Admission.of(
              interact.interaction(),
              Stream.of(Kind.values())
                  .filter(kind -> interact.tab().startsWith(kind.prefix()))
                  .findFirst()
                  .orElse(Kind.BROWSER));
      case ScreenshotRequest _ -> Admission.LOOK;
      case ShowRequest show ->
          new Admission(
              show.ask() == null ? QueuePriority.PASSING : QueuePriority.IN_ORDER,
              show.timeout(),
              StepSettings.LONG_SECONDS);
      case OpenRequest _,
          CloseRequest _,
          ListRequest _,
          ResizeRequest _,
          CommentsRequest _,
          UpRequest _,
          FlowRequest _,
          VerifyRequest _ ->
          Admission.IN_ORDER;
    };
  }

  private static List<String> tabsOf(Request request, Owner owner) {
    return switch (request) {
      case OpenRequest open ->
          open.each().stream().map(one -> owner.tabList().nextId(one.tabKind())).toList();
      case InteractRequest interact -> List.of(interact.tab());
      case ScreenshotRequest screenshot -> List.of(screenshot.tab());
      case CloseRequest close -> close.ids();
      case ShowRequest show -> List.of(show.tab());
      case ListRequest _,
          ResizeRequest _,
          CommentsRequest _,
          UpRequest _,
          FlowRequest _,
          VerifyRequest _ ->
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
          call.deadline().check();
          return TabActions.use(owner.tabList().get(tickets.getFirst().tab()), owner, call);
        };
    switch (request) {
      case OpenRequest open -> opener.open(open, owner, tickets, call);
      case InteractRequest interact ->
          new StepRunner(owner, tab.get(), interact.interaction(), call).run();
      case ScreenshotRequest screenshot ->
          new StepRunner(owner, tab.get(), Interaction.LOOK, call).screenshot(screenshot);
      case CloseRequest _ -> TabActions.close(owner, tickets, call);
      case ShowRequest show -> PersonActions.show(show, owner, tab.get(), window.get(), call);
      case FlowRequest flow -> new Flows(flow, owner, owner.comments(), within(owner), call).run();
      case UpRequest up -> new Up(up, owner, within(owner), call).run(sandbox);
      case VerifyRequest verify -> {
        new Verify(
                verify,
                opener.pages().project(owner),
                owner.comments(),
                within(owner),
                call,
                words -> owner.publish("verify/step", Json.object().put("text", words)))
            .run();
        if (verify.baseline() && call.caller().person()) owner.activity().markReviewed();
      }
      case ListRequest _ -> TabActions.list(owner, call);
      case ResizeRequest resize ->
          PersonActions.resize(new Size(resize.width(), resize.height()), window, call);
      case CommentsRequest comments -> PersonActions.comments(comments, owner, call);
    }
  }
}
