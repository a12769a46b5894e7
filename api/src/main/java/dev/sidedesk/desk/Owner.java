package dev.sidedesk.desk;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.comment.Comments;
import dev.sidedesk.history.StepLog;
import dev.sidedesk.history.StepRecord;
import dev.sidedesk.journal.Journal;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Internal;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Kind;
import dev.sidedesk.protocol.Limits;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.Activity;
import dev.sidedesk.tab.Caller;
import dev.sidedesk.tab.Project;
import dev.sidedesk.tab.Signal;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.wake.Waker;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One project: its tabs, its comments, and what the person allows and did there. */
public final class Owner implements Project {

  private static final int REASONS_KEPT = 200;

  private final Owners owners;
  private final String name;
  private final Comments comments;
  private final PendingNotices notices;
  private final OwnerRedaction redaction;
  private final StepLog steps;
  private final ProjectView view = new ProjectView(this);
  private final TabQueues queues = new TabQueues();
  private final Signal personActed = new Signal();
  private final List<Tab> tabs = new CopyOnWriteArrayList<>();
  private final Map<Kind, Integer> counts = new EnumMap<>(Kind.class);
  private final SequencedMap<String, String> closedBecause = new LinkedHashMap<>();

  private final List<Question> questions = new CopyOnWriteArrayList<>();
  private volatile Path root;
  private final ControlSettings controls;
  private final Waker waker;

  Owner(Owners owners, String name, Path root) {
    this.owners = owners;
    this.name = name;
    this.root = root;
    this.redaction =
        new OwnerRedaction(new Journal(owners.home().owner(name), this::notice), owners.secrets());
    this.steps =
        new StepLog(
            owners.secrets(),
            redaction::forRecord,
            step -> owners.announce(this, activityOf(step)));
    // The files are read before there is a place for notices.
    List<String> early = new ArrayList<>();
    AtomicReference<Consumer<String>> sink = new AtomicReference<>(early::add);
    Consumer<String> trouble = sentence -> sink.get().accept(sentence);
    this.comments =
        new Comments(
            owners.home().owner(name),
            trouble,
            comment -> {
              personActed.fire();
              waker().check();
              publish("comment/added", comments().json(comment));
            },
            owners::changed);
    this.controls = new ControlSettings(owners.home().owner(name).resolve("control.json"), trouble);
    this.notices = new PendingNotices(comments, steps, owners.notices());
    early.forEach(notices::notice);
    sink.set(notices::notice);
    this.waker = new Waker(this, comments, owners.env(), owners::isRestricted);
    if (comments.hasUnread()) waker.check();
  }

  Waker waker() {
    return waker;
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

  PendingNotices notices() {
    return notices;
  }

  OwnerRedaction redaction() {
    return redaction;
  }

  @Override
  public void keepOffRecord(String password) {
    redaction.keepOffRecord(password);
  }

  void publish(String event, ObjectNode params) {
    owners.events().publish(event, name, params);
  }

  TabQueues queues() {
    return queues;
  }

  /** Whether it holds nothing but the counts of its ids, and its files. */
  boolean isIdle() {
    return tabs.isEmpty()
        && !view.isKept()
        && control() == Control.OPEN
        && notices.isEmpty()
        && comments.all().isEmpty();
  }

  @Override
  @Internal
  public CompletableFuture<ObjectNode> submit(Caller caller, ObjectNode request) {
    return owners.submit(caller, request).answer().thenApply(Answer::json);
  }

  /** Fires when the person sends a comment. */
  Signal personActed() {
    return personActed;
  }

  /** Whether an agent is there to get a comment. */
  @Internal
  public boolean hasAgent() {
    return waker.hasAgent();
  }

  public List<Question> questions() {
    return questions;
  }

  /** The person as a caller in this project. */
  public Caller person() {
    return new Caller(name, root, root, null, owners.personsEnv(), true);
  }

  @Internal
  public ProjectView view() {
    return view;
  }

  /** Puts a tab at another's place in the list. */
  @Internal
  public synchronized void move(Tab tab, Tab other) {
    List<Tab> order = new ArrayList<>(tabs);
    int to = order.indexOf(other);
    if (to < 0 || !order.remove(tab)) return;
    order.add(to, tab);
    // In one step, since calls look their tabs up meanwhile.
    tabs.sort(Comparator.comparingInt(order::indexOf));
    save();
  }

  public Control control() {
    return controls.project();
  }

  /** What agents may do in one tab, within what they may do in the project. */
  public Control control(Tab tab) {
    return controls.of(tab.id());
  }

  /** Sets what agents may do in one tab. It throws if that could not be saved, though it holds. */
  public void setControl(Tab tab, Control control) {
    try {
      if (control == Control.STOPPED) close(tab, "the person stopped it");
      else controls.set(tab.id(), control);
    } finally {
      changed();
    }
  }

  ControlSettings controls() {
    return controls;
  }

  /**
   * Sets what agents may do. Stopping closes the tabs, which takes a moment. It throws if the
   * setting could not be saved, though it holds.
   */
  public void setControl(Control newControl) {
    try {
      controls.set(newControl);
    } finally {
      saveNow();
      if (newControl == Control.STOPPED) closeAll(tabs(), "the person stopped the project");
    }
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
    controls.forget(id);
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
    try {
      tab.close();
    } finally {
      controls.forget(tab.id());
      publish("tab/closed", Json.object().put("tab", tab.id()).put("reason", why));
    }
  }

  synchronized void noteClosed(String id, String why) {
    closedBecause.put(id, why);
    if (closedBecause.size() > REASONS_KEPT) closedBecause.pollFirstEntry();
  }

  /**
   * Closes tabs side by side, since each terminal's programs get a moment to end. It tries them all
   * before it throws.
   */
  void closeAll(List<Tab> some, String why) {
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
    notices.notice(sentence);
  }

  @Override
  public void personDid(Tab tab, Supplier<String> words) {
    steps.addPersons(tab.id(), Json.object(), null, words);
  }

  @Override
  public void log(Activity done) {
    record(
        new StepRecord(
            done.time(),
            done.tab(),
            StepRecord.Actor.AGENT,
            Json.object(),
            done.words(),
            null,
            done.where(),
            done.problem(),
            List.of()));
  }

  @Override
  @Internal
  public void record(StepRecord step) {
    steps.add(step);
  }

  @Override
  @Internal
  public StepLog steps() {
    return steps;
  }

  /** What agents did here, newest first. */
  public List<Activity> activity() {
    return steps.all().reversed().stream()
        .filter(step -> step.actor() == StepRecord.Actor.AGENT)
        .map(Owner::activityOf)
        .toList();
  }

  private static Activity activityOf(StepRecord step) {
    return new Activity(step.time(), step.tab(), step.words(), step.problem(), step.where());
  }

  ObjectNode saved() {
    ObjectNode json = Json.object().put("name", name).put("root", root.toString());
    synchronized (this) {
      counts.forEach((kind, count) -> json.withObjectProperty("counts").put(kind.wire(), count));
    }
    view.save(json);
    ArrayNode list = json.putArray("tabs");
    for (Tab tab : tabs) {
      ObjectNode saved = tab.saved();
      Stream.of("url", "title", "command")
          .filter(saved::hasNonNull)
          .forEach(field -> saved.put(field, owners.secrets().apply(saved.get(field).asText())));
      list.add(
          saved
              .put("tab", tab.id())
              .put("kind", tab.kind().wire())
              .put("name", tab.name())
              .<ObjectNode>set("agents", Json.array(tab.agents())));
    }
    return json;
  }

  synchronized void restore(JsonNode saved) {
    view.restore(saved);

    for (Kind kind : Kind.values())
      counts.merge(kind, saved.path("counts").path(kind.wire()).asInt(), Math::max);
  }

  synchronized boolean hasGivenIds() {
    return counts.values().stream().anyMatch(count -> count > 0);
  }
}
