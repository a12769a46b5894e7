package dev.sidedesk.desk.owner;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.Signal;
import dev.sidedesk.call.operation.QueuePriority;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.QueueSlot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Runs the calls on each of an owner's tabs one at a time, in the order of their arrival. A call
 * that is only waiting gives the tab up meanwhile, to those whose {@link QueuePriority} lets them
 * pass.
 */
public final class TabQueues {
  private enum Phase {
    QUEUED,
    RUNNING,
    WAITING
  }

  private final Map<String, List<Ticket>> queues = new HashMap<>();

  /**
   * Takes a place in a tab's queue.
   *
   * @param connection what the calls of one client share; those are pipelined, and keep their order
   * @param patience until when a passing call stays behind its own connection's earlier ones
   */
  public synchronized Ticket join(
      String tab, Object connection, QueuePriority priority, Deadline patience) {
    Ticket ticket =
        new Ticket(
            tab,
            connection,
            priority,
            patience,
            queues.computeIfAbsent(tab, _ -> new ArrayList<>()));
    ticket.queue.add(ticket);
    return ticket;
  }

  /** One call's place. {@link #leave} must follow. */
  public final class Ticket implements QueueSlot {
    private final String tab;
    private final Object connection;
    private final QueuePriority priority;
    private final Deadline patience;
    private final List<Ticket> queue;
    private final Signal turn = new Signal();
    private Phase state = Phase.QUEUED;
    private boolean passedOthers;
    private long queuedNanos;

    private Ticket(
        String tab,
        Object connection,
        QueuePriority priority,
        Deadline patience,
        List<Ticket> queue) {
      this.tab = tab;
      this.connection = connection;
      this.priority = priority;
      this.patience = patience;
      this.queue = queue;
    }

    public String tab() {
      return tab;
    }

    /** Waits until the call has the tab; false at the deadline. */
    public boolean await(Deadline deadline) {
      long before = System.nanoTime();
      boolean started = turn.await(deadline, this::tryStart);
      queuedNanos += System.nanoTime() - before;
      return started;
    }

    /** Whether an earlier call of the same connection is still there. */
    public boolean followsOwnCall() {
      synchronized (TabQueues.this) {
        return earlier().anyMatch(this::sharesConnection);
      }
    }

    private Stream<Ticket> earlier() {
      return queue.stream().takeWhile(other -> !other.equals(this));
    }

    // Two commands can be equal callers, yet have no order between them.
    @SuppressWarnings("ReferenceEquality")
    private boolean sharesConnection(Ticket other) {
      return other.connection == connection;
    }

    /** Takes the tab if it is this call's turn. */
    boolean tryStart() {
      synchronized (TabQueues.this) {
        boolean first = queue.getFirst().equals(this);
        if ((!first && !mayPass()) || !tryRun()) return false;
        passedOthers = !first;
        return true;
      }
    }

    private boolean mayPass() {
      if (priority == QueuePriority.IN_ORDER || queue.getFirst().state != Phase.WAITING)
        return false;
      boolean passesOwn = priority == QueuePriority.INTERRUPTING || patience.passed();
      return earlier()
          .filter(this::sharesConnection)
          .allMatch(own ->
              passesOwn && (own.state == Phase.WAITING || own.priority.compareTo(priority) < 0));
    }

    private boolean tryRun() {
      synchronized (TabQueues.this) {
        if (queue.stream().anyMatch(other -> other.state == Phase.RUNNING)) return false;
        state = Phase.RUNNING;
        return true;
      }
    }

    @Override
    public <T> T whileWaiting(Call call, Supplier<T> wait) {
      boolean released;
      synchronized (TabQueues.this) {
        released = state == Phase.RUNNING;
        if (released) state = Phase.WAITING;
        wakeOthers();
      }
      try {
        return wait.get();
      } finally {
        if (released && !tryRun()) turn.await(call.deadline().unlimited(), this::tryRun);
      }
    }

    @Override
    public boolean passedOthers() {
      return passedOthers;
    }

    @Override
    public long queuedNanos() {
      return queuedNanos;
    }

    public void leave() {
      synchronized (TabQueues.this) {
        queue.remove(this);
        if (queue.isEmpty()) queues.remove(tab, queue);
        wakeOthers();
      }
    }

    /** Wakes only those that could go on, or a long pipeline would take quadratic time. */
    private void wakeOthers() {
      if (queue.isEmpty()) return;
      queue.getFirst().turn.fire();
      boolean passable = queue.getFirst().state == Phase.WAITING;
      for (Ticket other : queue) {
        if (other.state == Phase.WAITING || (passable && other.priority != QueuePriority.IN_ORDER))
          other.turn.fire();
      }
    }
  }
}
