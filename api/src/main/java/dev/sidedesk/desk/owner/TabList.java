package dev.sidedesk.desk.owner;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Limits;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.tab.Tab;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * An owner's open tabs in the person's order, the ids given so far, and why each closed one went.
 */
public final class TabList {
  private static final int REASONS_KEPT = 200;

  private final Owner owner;
  private final List<Tab> tabs = new CopyOnWriteArrayList<>();
  private final Map<Kind, Integer> counts = new EnumMap<>(Kind.class);
  private final SequencedMap<String, String> closedBecause = new LinkedHashMap<>();

  TabList(Owner owner) {
    this.owner = owner;
  }

  List<Tab> all() {
    return List.copyOf(tabs);
  }

  Optional<Tab> find(String id) {
    return tabs.stream().filter(tab -> tab.id().equals(id)).findFirst();
  }

  /** Puts a tab at another's place in the list. */
  public synchronized void move(Tab tab, Tab other) {
    List<Tab> order = new ArrayList<>(tabs);
    int to = order.indexOf(other);
    if (to < 0 || !order.remove(tab)) return;
    order.add(to, tab);
    // In one step, since calls look their tabs up meanwhile.
    tabs.sort(Comparator.comparingInt(order::indexOf));
    owner.save();
  }

  /** The tab with this id, or a failure that says why there is none. */
  public Tab get(String id) {
    return find(id).orElseThrow(() -> missing(id));
  }

  public synchronized Failure missing(String id) {
    String open =
        tabs.isEmpty()
            ? "The owner "
                + Text.quote(owner.name(), 200)
                + " has no tabs; open one, or check --as."
            : "Open tabs: " + Text.join(", ", tabs, Tab::id) + ".";
    String why = closedBecause.get(id);
    return new Failure(
        ErrorCode.NO_TAB,
        (why == null
                ? "There is no tab " + Text.quote(id, 40) + ". "
                : id + " is closed: " + why + ". ")
            + open);
  }

  public synchronized String nextId(Kind kind) {
    String id = kind.prefix() + counts.merge(kind, 1, Integer::sum);
    // Ids start again after `serve stop`.
    owner.controls().forget(id);
    return id;
  }

  /** Takes back the id of a tab that never opened, if it is still the newest. */
  public synchronized void takeBack(Kind kind, String id) {
    if (id.equals(kind.prefix() + counts.get(kind))) counts.merge(kind, -1, Integer::sum);
    closedBecause.remove(id);
    owner.save();
  }

  public void checkRoom(int more) {
    if (tabs.size() + more > Limits.TABS)
      throw Failure.limit(
          "An owner can have "
              + Limits.TABS
              + " tabs, and "
              + tabs.size()
              + " are open. Close some first.");
  }

  public synchronized void add(Tab tab) {
    checkRoom(1);
    counts.merge(tab.kind(), Integer.parseInt(tab.id().substring(1)), Math::max);
    tabs.add(tab);
    owner.save();
  }

  synchronized void noteClosed(String id, String why) {
    closedBecause.put(id, why);
    if (closedBecause.size() > REASONS_KEPT) closedBecause.pollFirstEntry();
  }

  /**
   * Closes tabs side by side, since each terminal's programs get a moment to end. It tries them all
   * before it throws.
   */
  public void closeAll(List<Tab> some, String why) {
    List<String> problems = new CopyOnWriteArrayList<>();
    try (ExecutorService each = Executors.newVirtualThreadPerTaskExecutor()) {
      for (Tab tab : some) {
        each.execute(() -> {
          try {
            close(tab, why);
          } catch (RuntimeException e) {
            problems.add(
                tab.id()
                    + " is gone from the desk, but did not close cleanly: "
                    + (e instanceof Failure ? e.getMessage() : e));
          }
        });
      }
    }
    if (!problems.isEmpty()) throw new Failure(ErrorCode.NOT_CLOSED, String.join("\n", problems));
  }

  synchronized boolean hasGivenIds() {
    return counts.values().stream().anyMatch(count -> count > 0);
  }

  void close(Tab tab, String why) {
    synchronized (this) {
      if (!tabs.remove(tab)) return;
      noteClosed(tab.id(), why);
    }
    owner.saveNow();
    try {
      tab.close();
    } finally {
      owner.controls().forget(tab.id());
      owner.steps().tabClosed(tab.id());
      owner.publish("tab/closed", Json.object().put("tab", tab.id()).put("reason", why));
    }
  }

  /** Adds the counts and the tabs to the owner's saved state, with secrets masked. */
  void save(ObjectNode json, UnaryOperator<String> mask) {
    synchronized (this) {
      counts.forEach((kind, count) -> json.withObjectProperty("counts").put(kind.wire(), count));
    }
    ArrayNode list = json.putArray("tabs");
    for (Tab tab : tabs) {
      ObjectNode saved = tab.saved();
      Stream.of("url", "title", "command")
          .filter(saved::hasNonNull)
          .forEach(field -> saved.put(field, mask.apply(saved.get(field).asText())));
      list.add(
          saved
              .put("tab", tab.id())
              .put("kind", tab.kind().wire())
              .put("name", tab.name())
              .put("attention", mask.apply(tab.attention()))
              .<ObjectNode>set("agents", Json.array(tab.agents())));
    }
  }

  synchronized void restoreCounts(JsonNode saved) {
    for (Kind kind : Kind.values())
      counts.merge(kind, saved.path("counts").path(kind.wire()).asInt(), Math::max);
  }
}
