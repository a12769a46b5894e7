package dev.sidedesk.page.state;

import dev.sidedesk.base.Signal;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Tab;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A page's popups, from its asking for them until a reply has told of them. */
public final class Popups {
  public record Popup(Tab tab, PageState page) {}

  private final Queue<Popup> untold = new ConcurrentLinkedQueue<>();
  private final Signal arrived = new Signal();

  /** Announced popups less those that arrived. Negative on WebView, which announces none. */
  private final AtomicInteger due = new AtomicInteger();

  public void asked() {
    due.incrementAndGet();
  }

  /** Keeps the tab that {@code opening} makes. One that it refuses is no longer waited for. */
  public void open(Supplier<Popup> opening) {
    try {
      untold.add(opening.get());
    } finally {
      due.decrementAndGet();
      arrived.fire();
    }
  }

  /** Waits for those that the page has asked for. One that a sandbox blocks never comes. */
  public void await(Call call) {
    arrived.await(call.deadline().inner(2), () -> due.get() <= 0);
    due.set(0);
  }

  public @Nullable Popup next() {
    return untold.poll();
  }
}
