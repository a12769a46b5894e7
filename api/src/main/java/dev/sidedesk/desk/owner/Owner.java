package dev.sidedesk.desk.owner;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Signal;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.FinishedReply;
import dev.sidedesk.call.Request;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.record.comment.Comments;
import dev.sidedesk.record.history.Activity;
import dev.sidedesk.record.history.StepLog;
import dev.sidedesk.record.journal.Journal;
import dev.sidedesk.security.secret.FileFilter;
import dev.sidedesk.security.secret.Secrets;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.tab.TabOwner;
import dev.sidedesk.workflow.wake.Waker;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One owner, which the window calls a project. It joins the parts that each owner has: tabs,
 * queues, comments, controls, notices and the record of steps.
 */
public final class Owner implements TabOwner {

  private final Owners owners;
  private final String name;
  private final Comments comments;
  private final PendingNotices notices;
  private final OwnerRedaction redaction;
  private final StepLog steps;
  private final Activity activity;
  private final Map<String, Secrets.Secret> unsavedSecrets = new ConcurrentHashMap<>();
  private final ProjectView view = new ProjectView(this);
  private final TabList tabs = new TabList(this);
  private final TabQueues queues = new TabQueues();
  private final Signal personActed = new Signal();

  private final List<Question> questions = new CopyOnWriteArrayList<>();
  private volatile Path root;
  private final ControlSettings controls;
  private final SealedCredentials sealed;
  private final Waker waker;
  private volatile @Nullable String frozeDesk;

  Owner(Owners owners, String name, Path root) {
    this.owners = owners;
    this.name = name;
    this.root = root;
    this.notices = new PendingNotices(this, owners.notices());
    this.redaction = new OwnerRedaction(new Journal(folder(), this::notice), owners.secrets());
    this.steps =
        new StepLog(
            owners.secrets(),
            redaction::forRecord,
            redaction.files(),
            step -> owners.announce(this, step));

    this.activity = new Activity(folder(), redaction.files(), this::notice, owners::changed);
    steps.watchOutcomes(activity::put);
    this.comments =
        new Comments(
            folder(),
            redaction.files(),
            this::notice,
            comment -> {
              personActed.fire();
              waker().check();
              publish("comment/added", comment.json());
            },
            owners::changed);
    this.sealed = new SealedCredentials(folder(), redaction.files(), this::notice);
    this.controls = new ControlSettings(folder().resolve("control.json"), this::notice);

    this.waker = new Waker(this, comments, owners.env(), owners::isRestricted);
    if (comments.hasUnread()) waker.check();
  }

  public Waker waker() {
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

  public void setRoot(Path newRoot) {
    root = newRoot;
  }

  @Override
  public Path folder() {
    return owners.home().owner(name);
  }

  public Activity activity() {
    return activity;
  }

  public Comments comments() {
    return comments;
  }

  public PendingNotices notices() {
    return notices;
  }

  public OwnerRedaction redaction() {
    return redaction;
  }

  @Override
  public void keepOffRecord(String password) {
    redaction.keepOffRecord(password);
  }

  @Override
  public FileFilter fileFilter() {
    return redaction.files();
  }

  @Override
  public Map<String, Secrets.Secret> unsavedSecrets() {
    return unsavedSecrets;
  }

  public void publish(String event, ObjectNode params) {
    owners.events().publish(event, name, params);
  }

  public TabQueues queues() {
    return queues;
  }

  /** Whether the owner holds nothing but the counts of its ids, and its files. */
  boolean isIdle() {
    return tabs.all().isEmpty()
        && !view.isKept()
        && control() == Control.OPEN
        && notices.isEmpty()
        && comments.all().isEmpty();
  }

  @Override
  public CompletableFuture<FinishedReply> submit(Request request) {
    return owners.submit(person(), request).answer();
  }

  /** Fires when the person sends a comment. */
  public Signal personActed() {
    return personActed;
  }

  public List<Question> questions() {
    return questions;
  }

  /** The person as a caller in this project. */
  public Caller person() {
    return new Caller(name, root, root, null, owners.personsEnv(), true);
  }

  public ProjectView view() {
    return view;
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

  public ControlSettings controls() {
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
      if (newControl == Control.STOPPED) tabs.closeAll(tabs(), "the person stopped the project");
    }
  }

  @Override
  public List<Tab> tabs() {
    return tabs.all();
  }

  @Override
  public Optional<Tab> find(String id) {
    return tabs.find(id);
  }

  @Override
  public <T extends Tab> T adopt(Kind kind, Function<String, T> make) {
    tabs.checkRoom(1);
    T tab = make.apply(tabs.nextId(kind));
    tabs.add(tab);
    return tab;
  }

  @Override
  public void close(Tab tab, String why) {
    tabs.close(tab, why);
  }

  public TabList tabList() {
    return tabs;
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
  public void blameForFreeze(Tab tab) {
    frozeDesk = tab.id();
  }

  /** The id of the tab whose script has frozen the desk, if it is this owner's. */
  public Optional<String> frozeDesk() {
    return Optional.ofNullable(frozeDesk);
  }

  @Override
  public void personDid(Tab tab, Supplier<String> words) {
    steps.addPersons(tab.id(), Json.object(), null, words);
  }

  @Override
  public StepLog steps() {
    return steps;
  }

  ObjectNode saved() {
    ObjectNode json = Json.object().put("name", name).put("root", root.toString());
    view.save(json);
    tabs.save(json, owners.secrets());
    json.set("tabs", sealed.seal(json.get("tabs")));
    return json;
  }

  SealedCredentials sealed() {
    return sealed;
  }

  /** Takes up its saved state, and puts the credentials back into that state's tabs. */
  void restore(ObjectNode saved) {
    saved.set("tabs", sealed.unseal(saved.path("tabs")));
    view.restore(saved);
    tabs.restoreCounts(saved);
  }
}
