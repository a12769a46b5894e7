package dev.sidedesk.desk.owner;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.call.OutputFilter;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What subscribers can hear of. */
public final class Events {
  public static final List<String> NAMES =
      List.of("comment/added", "tab/closed", "goal/step", "window/closed", "daemon/stopping");

  /** One event. Without an owner it concerns everyone. */
  public record Event(String name, @Nullable String owner, ObjectNode params) {}

  private final List<Consumer<Event>> listeners = new CopyOnWriteArrayList<>();

  private final OutputFilter filter;

  Events(OutputFilter filter) {
    this.filter = filter;
  }

  /** Adds a listener, which must not wait, and returns what removes it. */
  public Runnable listen(Consumer<Event> listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  public void publish(String name, @Nullable String owner, ObjectNode params) {
    Event event = new Event(name, owner, filter.json(params));
    listeners.forEach(listener -> listener.accept(event));
  }
}
