package dev.sidedesk.desk;

import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Caller;
import dev.sidedesk.tab.Deadline;
import dev.sidedesk.tab.Signal;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Keeps the calls on each of an owner's tabs in the order of their arrival. */
final class TabQueues {
  private final Map<String, Ticket> last = new HashMap<>();

  /** One call's place in a tab's queue. */
  final class Ticket {
    private final String tab;
    private final Caller caller;
    private final CompletableFuture<Void> ready;
    private final boolean followsOwnCall;
    private final CompletableFuture<Void> done = new CompletableFuture<>();

    private Ticket(String tab, Caller caller, @Nullable Ticket before) {
      this.tab = tab;
      this.caller = caller;
      this.ready = before == null ? CompletableFuture.allOf() : before.done;
      this.followsOwnCall = before != null && before.caller.equals(caller);
    }

    String tab() {
      return tab;
    }

    /** Whether the call just before came from the same caller. */
    boolean followsOwnCall() {
      return followsOwnCall;
    }

    void await(Call call, Deadline deadline) {
      if (ready.isDone()) return;
      Signal signal = new Signal();
      var _ = ready.thenRun(signal::fire);
      signal.await(call, deadline, ready::isDone);
    }

    /** Lets the next call go, though never before the earlier ones have. */
    void leave() {
      var _ =
          ready.thenRun(() -> {
            synchronized (TabQueues.this) {
              last.remove(tab, this);
            }
            done.completeAsync(() -> null, Thread::startVirtualThread);
          });
    }
  }

  synchronized Ticket join(String tab, Caller caller) {
    Ticket turn = new Ticket(tab, caller, last.get(tab));
    last.put(tab, turn);
    return turn;
  }
}
