package dev.sidedesk.desk.owner;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.call.OutputFilter;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What subscribers can hear of. */
public final class DeskEvents {
  public static final List<String> NAMES =
      List.of(
          "comment/added",
          "tab/closed",
          "goal/step",
          "verify/step",
          "window/closed",
          "daemon/stopping");

  /** One event. Without an owner it concerns everyone. */
  public record Notification(String name, @Nullable String owner, ObjectNode params) {}

  private final List<Consumer<Notification>> listeners = new CopyOnWriteArrayList<>();

  private final OutputFilter filter;

  DeskEvents(OutputFilter filter) {
    this.filter = filter;
  }

  /** Adds a listener, which must not wait, and returns what removes it. */
  public Runnable listen(Consumer<Notification> listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  public void publish(String name, @Nullable String owner, ObjectNode params) {
    Notification event = new Notification(name, owner, filter.json(params));
    listeners.forEach(listener -> listener.accept(event));
  }
}
