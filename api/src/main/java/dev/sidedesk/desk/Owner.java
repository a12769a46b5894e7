package dev.sidedesk.desk;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.comment.Comments;
import dev.sidedesk.journal.Journal;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Kind;
import dev.sidedesk.protocol.Limits;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.Activity;
import dev.sidedesk.tab.Caller;
import dev.sidedesk.tab.Project;
import dev.sidedesk.tab.Signal;
import dev.sidedesk.tab.Tab;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;

/** One project: its tabs, its comments, and what the person allows and did there. */
public final class Owner implements Project {
  private static final int ACTIVITY_KEPT = 200;
  private static final int REASONS_KEPT = 200;

  private final Owners owners;
  private final String name;
  private final Comments comments;
  private final PendingNotices news;
  private final OwnerRedaction discretion;
  private final TabQueues lanes = new TabQueues();
  private final Signal personActed = new Signal();
  private final List<Tab> tabs = new CopyOnWriteArrayList<>();
  private final Map<Kind, Integer> counts = new EnumMap<>(Kind.class);
  private final SequencedMap<String, String> closedBecause = new LinkedHashMap<>();
  private final Deque<Activity> activity = new ArrayDeque<>();
  private final List<Question> questions = new CopyOnWriteArrayList<>();
  private volatile Path root;
  private final ControlSettings controls;

  Owner(Owners owners, String name, Path root) {
    this.owners = owners;
    this.name = name;
    this.root = root;
    this.discretion = new OwnerRedaction(new Journal(owners.home().owner(name)));
    discretion.learn(owners.env());
    List<String> troubles = new ArrayList<>();
    this.comments =
        new Comments(
            owners.home().owner(name),
            troubles::add,
            comment -> {
              personActed.fire();
              publish("comment/added", comment.json());
            },
            owners::changed);
    this.controls =
        new ControlSettings(owners.home().owner(name).resolve("control.json"), troubles::add);
    this.news = new PendingNotices(comments, owners.notices());
    troubles.forEach(news::notice);
  }

  @Override
  public String name() {
    return name;
  }

  /** The name for the window: the last part of a path. */
  public String label() {
    return name.startsWith("/") && name.length() > 1
        ? name.substring(name.lastIndexOf('/') + 1)
        : name;
  }

  @Override
  public Path root() {
    return root;
  }

  void setRoot(Path newRoot) {
    root = newRoot;
  }

  @Override
  public Path folder() {
    return owners.home().owner(name);
  }

  public Comments comments() {
    return comments;
  }

  PendingNotices news() {
    return news;
  }

  OwnerRedaction discretion() {
    return discretion;
  }

  @Override
  public void keepOffRecord(String password) {
    discretion.keepOffRecord(password);
  }

  void publish(String event, ObjectNode params) {
    owners
        .events()
        .publish(
            event,
            name,
            discretion.redact(
                params, "text", "goal", "place", "element", "selector", "selection", "thread"));
  }

  TabQueues lanes() {
    return lanes;
  }

  /** Fires when the person sends a comment. */
  Signal personActed() {
    return personActed;
  }

  public List<Question> questions() {
    return questions;
  }

  /** The person as a caller in this project. */
  public Caller person() {
    return new Caller(name, root, root, null, owners.env(), true);
  }

  public Control control() {
    return controls.project();
  }

  /** What agents may do in one tab, within what they may do in the project. */
  public Control control(Tab tab) {
    return controls.of(tab.id());
  }

  public void setControl(Tab tab, Control control) {
    if (control == Control.STOPPED) close(tab, "the person stopped it");
    else controls.set(tab.id(), control);
    changed();
  }

  ControlSettings controls() {
    return controls;
  }

  /** Sets what agents may do. Stopping closes the tabs, which takes a moment. */
  public void setControl(Control newControl) {
    controls.set(newControl);
    saveNow();
    if (newControl == Control.STOPPED) closeAll(tabs(), "the person stopped the project");
  }

  @Override
  public List<Tab> tabs() {
    return List.copyOf(tabs);
  }

  public Optional<Tab> find(String id) {
    return tabs.stream().filter(tab -> tab.id().equals(id)).findFirst();
  }

  /** The tab with this id. There is no fallback to another. */
  Tab tab(String id) {
    return find(id).orElseThrow(() -> missing(id));
  }

  synchronized Failure missing(String id) {
    String open =
        tabs.isEmpty()
            ? "The owner " + Text.quote(name, 200) + " has no tabs; open one, or check --as."
            : "Open tabs: " + String.join(", ", tabs.stream().map(Tab::id).toList()) + ".";
    String why = closedBecause.get(id);
    return new Failure(
        ErrorCode.NO_TAB,
        (why == null
                ? "There is no tab " + Text.quote(id, 40) + ". "
                : id + " is closed: " + why + ". ")
            + open);
  }

  synchronized String nextId(Kind kind) {
    String id = kind.prefix() + counts.merge(kind, 1, Integer::sum);
    // Ids start again after `serve stop`.
    controls.set(id, Control.OPEN);
    return id;
  }

  /** Takes back the id of a tab that never opened, if it is still the newest. */
  synchronized void takeBack(Kind kind, String id) {
    if (id.equals(kind.prefix() + counts.get(kind))) counts.merge(kind, -1, Integer::sum);
    closedBecause.remove(id);
    save();
  }

  void checkRoom(int more) {
    if (tabs.size() + more > Limits.TABS)
      throw Failure.limit(
          "An owner can have "
              + Limits.TABS
              + " tabs, and "
              + tabs.size()
              + " are open. Close some first.");
  }

  synchronized void add(Tab tab) {
    checkRoom(1);
    counts.merge(tab.kind(), Integer.parseInt(tab.id().substring(1)), Math::max);
    tabs.add(tab);
    save();
  }

  @Override
  public <T extends Tab> T adopt(Kind kind, Function<String, T> make) {
    checkRoom(1);
    T tab = make.apply(nextId(kind));
    add(tab);
    return tab;
  }

  @Override
  public void close(Tab tab, String why) {
    synchronized (this) {
      if (!tabs.remove(tab)) return;
      noteClosed(tab.id(), why);
    }
    saveNow();
    tab.close();
    controls.set(tab.id(), Control.OPEN);
    owners
        .events()
        .publish("tab/closed", name, Json.object().put("tab", tab.id()).put("reason", why));
  }

  synchronized void noteClosed(String id, String why) {
    closedBecause.put(id, why);
    if (closedBecause.size() > REASONS_KEPT) closedBecause.pollFirstEntry();
  }

  /** Closes tabs side by side, since each terminal's programs get a moment to end. */
  void closeAll(List<Tab> some, String why) {
    try (ExecutorService each = Executors.newVirtualThreadPerTaskExecutor()) {
      some.forEach(tab -> each.execute(() -> close(tab, why)));
    }
  }

  @Override
  public void changed() {
    owners.changed();
  }

  @Override
  public void save() {
    owners.save();
  }

  @Override
  public void saveNow() {
    owners.saveNow();
  }

  @Override
  public void notice(String sentence) {
    news.notice(sentence);
  }

  @Override
  public void personDid(Tab tab, Supplier<String> words) {
    news.personDid(tab.id(), words);
  }

  @Override
  public void log(Activity raw) {
    Activity done =
        new Activity(
            raw.time(),
            raw.tab(),
            discretion.redact(raw.words()),
            raw.problem() == null ? null : discretion.redact(raw.problem()),
            raw.where());
    synchronized (this) {
      activity.addFirst(done);
      if (activity.size() > ACTIVITY_KEPT) activity.removeLast();
    }
    owners.announce(this, done);
  }

  /** What agents did here, newest first. */
  public synchronized List<Activity> activity() {
    return List.copyOf(activity);
  }

  ObjectNode saved() {
    ObjectNode json = Json.object().put("name", name).put("root", root.toString());
    synchronized (this) {
      counts.forEach((kind, count) -> json.withObjectProperty("counts").put(kind.wire(), count));
    }
    ArrayNode list = json.putArray("tabs");
    for (Tab tab : tabs) {
      list.add(
          discretion
              .redact(tab.saved(), "url", "title", "command")
              .put("tab", tab.id())
              .put("kind", tab.kind().wire())
              .put("name", tab.name())
              .<ObjectNode>set("agents", Json.array(tab.agents())));
    }
    return json;
  }

  synchronized void restore(JsonNode saved) {

    for (Kind kind : Kind.values())
      counts.put(kind, saved.path("counts").path(kind.wire()).asInt());
  }
}
