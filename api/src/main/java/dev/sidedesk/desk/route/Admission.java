package dev.sidedesk.desk.route;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.call.operation.QueuePriority;
import dev.sidedesk.call.operation.Step;
import dev.sidedesk.call.operation.StepSettings;
import dev.sidedesk.desk.owner.TabQueues;
import dev.sidedesk.tab.Call;
import org.jspecify.annotations.Nullable;

/**
 * The terms on which a call stands in its tabs' queues.
 *
 * @param timeout the seconds that the call gave, or null
 * @param defaultSeconds its limit where it gave none
 */
record Admission(QueuePriority priority, @Nullable Double timeout, double defaultSeconds) {
  /** An MCP host sends unrelated calls, such as two subagents', down one connection. */
  private static final double MCP_PATIENCE_SECONDS = 3;

  static final Admission IN_ORDER =
      new Admission(QueuePriority.IN_ORDER, null, StepSettings.LONG_SECONDS);
  static final Admission LOOK =
      new Admission(QueuePriority.PASSING, null, StepSettings.DEFAULT_SECONDS);

  static Admission of(Interaction interaction, Kind kind) {
    Step first = interaction.toRun().getFirst();
    return new Admission(interaction.priority(kind), first.settings().timeout(), first.timeout());
  }

  /**
   * Takes the call's place. A look stays behind its own connection's calls for half of a timeout
   * that it gave.
   */
  TabQueues.Ticket join(TabQueues queues, String tab, Caller caller) {
    Deadline patience = timeout == null ? Deadline.never() : Deadline.in(timeout / 2);
    return queues.join(
        tab,
        caller,
        priority,
        caller.env().containsKey(Caller.MCP_CLIENT)
            ? patience.atMost(MCP_PATIENCE_SECONDS)
            : patience);
  }

  /**
   * Waits for the call's turn, or fails it before any of it has run. The person waits for no agent.
   */
  void await(TabQueues.Ticket ticket, Call call) {
    if (call.caller().person()) return;
    double seconds = requireNonNullElse(timeout, defaultSeconds);
    boolean started = false;
    // A pipeline may be as long as its sender likes, unless the call names a limit.
    while (!started && timeout == null && ticket.followsOwnCall())
      started = ticket.await(call.deadline().inner(0.1));
    if (!started && !ticket.await(call.deadline().inner(seconds)))
      throw new Failure(
          ErrorCode.TIMEOUT,
          "An earlier call still had "
              + ticket.tab()
              + " after "
              + Text.seconds(seconds)
              + ", so this one did not run. Send it again with a longer \"timeout\", or use another tab. Looks, and Ctrl+C in a terminal, get past a call that is only waiting.");
    call.setSlot(ticket);
    if (ticket.passedOthers())
      call.reply()
          .say("This went ahead of an earlier call that is still waiting on " + ticket.tab() + ".");
  }
}
