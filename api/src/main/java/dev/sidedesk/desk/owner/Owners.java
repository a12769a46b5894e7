package dev.sidedesk.desk.owner;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.base.store.StoredFormat;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.Request;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.page.Pages;
import dev.sidedesk.record.history.StepRecord;
import dev.sidedesk.security.secret.KnownSecrets;
import dev.sidedesk.security.secret.Secrets;
import dev.sidedesk.tab.PendingCall;
import dev.sidedesk.tab.Tab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Every owner, kept on disk as it changes so that a new desk can take over at any moment. */
public final class Owners {
  public static final String QUIT = "the person quit it, or logged out";

  /** More owners than this with nothing in them are dropped, the longest unused first. */
  private static final int IDLE_KEPT = 8;

  private final Home home;
  private final Map<String, String> env;
  private final KnownSecrets secrets = new KnownSecrets();
  private final DeskEvents events = new DeskEvents(secrets.filter());
  private final BiFunction<Caller, Request, PendingCall> route;
  private final Consumer<Owner> onDropped;

  /** The number of calls that each owner has under way, the longest unused owner first. */
  private final SequencedMap<Owner, Integer> uses = new LinkedHashMap<>();

  private final List<String> notices = new CopyOnWriteArrayList<>();
  private final List<Owner> all = new CopyOnWriteArrayList<>();
  private final List<Runnable> watchers = new CopyOnWriteArrayList<>();
  private final List<BiConsumer<Owner, StepRecord>> onlookers = new CopyOnWriteArrayList<>();
  private final StateFile file;
  private final RecentProjects recent;
  private final AtomicBoolean saveDue = new AtomicBoolean();
  private final Object saving = new Object();
  private final boolean restricted;
  private boolean sealed = true;

  public Owners(
      Home home,
      Map<String, String> env,
      BiFunction<Caller, Request, PendingCall> route,
      Consumer<Owner> onDropped,
      boolean restricted) {
    this.restricted = restricted;
    this.route = route;
    this.onDropped = onDropped;
    secrets.learn(env);
    notices.addAll(Secrets.of(env).problems());
    this.home = home;
    this.env = env;
    this.file = new StateFile(home.tabs(), StoredFormat.TABS, notices::add);
    this.recent = new RecentProjects(home, notices::add);
  }

  public RecentProjects recent() {
    return recent;
  }

  /** The desk's variables, less those of any agent that started it. */
  Map<String, String> personsEnv() {
    Map<String, String> own = new HashMap<>(env);
    own.keySet()
        .removeIf(name ->
            name.matches(
                "CLAUDE_PROJECT_DIR|CLAUDECODE|CLAUDE_CODE_ENTRYPOINT|CODEX_THREAD_ID|SIDEDESK_AGENT|SIDEDESK_TAB"));
    return own;
  }

  /** Opens a folder for the person, as the owner that an agent working there has. */
  public Owner openProject(Path folder) {
    if (!Files.isDirectory(folder))
      throw new Failure(ErrorCode.NO_FOLDER, "There is no folder " + folder + ".");
    Caller there = Caller.of(folder, null, null, personsEnv());
    Owner owner = get(there.owner(), there.root());
    recent.add(there.root());
    owner.view().setKept(true);
    return owner;
  }

  public Home home() {
    return home;
  }

  public DeskEvents events() {
    return events;
  }

  /** The desk's own environment. */
  public Map<String, String> env() {
    return env;
  }

  /** Sentences that each owner's next report carries. */
  public List<String> notices() {
    return notices;
  }

  public List<Owner> all() {
    return List.copyOf(all);
  }

  /** Whether the desk has a ceiling. */
  boolean isRestricted() {
    return restricted;
  }

  public KnownSecrets secrets() {
    return secrets;
  }

  PendingCall submit(Caller caller, Request request) {
    return route.apply(caller, request);
  }

  public synchronized Owner get(String name, Path root) {
    Owner owner =
        all.stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseGet(() -> create(name, root));
    uses.putLast(owner, uses.getOrDefault(owner, 0));
    return owner;
  }

  private Owner create(String name, Path root) {
    Owner owner = new Owner(this, name, root);
    owner.restore(retired(owner).read());
    all.add(owner);
    return owner;
  }

  /** The caller's owner, which stays until {@link #release}. */
  public synchronized Owner acquire(Caller caller) {
    Owner owner = get(caller.owner(), caller.root());
    uses.merge(owner, 1, Integer::sum);
    return owner;
  }

  public void release(Owner owner) {
    boolean dropped = false;
    synchronized (this) {
      uses.merge(owner, -1, Integer::sum);
      List<Owner> idle =
          uses.entrySet().stream()
              .filter(use -> use.getValue() == 0 && use.getKey().isIdle())
              .map(Map.Entry::getKey)
              .toList();
      for (Owner oldest : idle.subList(0, Math.max(0, idle.size() - IDLE_KEPT)))
        dropped |= drop(oldest);
    }
    if (dropped) save();
  }

  /**
   * Unloads an idle owner. Its id counts go to a file, since an id is never used twice until the
   * desk is stopped.
   */
  private boolean drop(Owner owner) {
    try {
      if (owner.tabList().hasGivenIds()) retired(owner).write(owner.saved());
    } catch (IOException staysInMemory) {
      return false;
    }
    owner.activity().flush();
    uses.remove(owner);
    all.remove(owner);
    onDropped.accept(owner);
    return true;
  }

  private StateFile retired(Owner owner) {
    return new StateFile(
        home.retiredOwners().resolve(Text.digest(owner.name()) + ".json"),
        StoredFormat.RETIRED_OWNER,
        owner::notice);
  }

  /** Calls {@code watcher}, on any thread, whenever something that views show may have changed. */
  public void watch(Runnable watcher) {
    watchers.add(watcher);
  }

  /** Calls {@code onlooker}, on any thread, with each thing that an agent does. */
  public void watchActivity(BiConsumer<Owner, StepRecord> onlooker) {
    onlookers.add(onlooker);
  }

  void changed() {
    watchers.forEach(Runnable::run);
  }

  void announce(Owner owner, StepRecord activity) {
    onlookers.forEach(onlooker -> onlooker.accept(owner, activity));
    changed();
  }

  void save() {
    changed();
    if (saveDue.compareAndSet(false, true)) Thread.startVirtualThread(() -> write(null));
  }

  void saveNow() {
    changed();
    write(null);
  }

  /**
   * Writes the state for the desk that takes over, with the reason for each owner's name, and no
   * more after it.
   */
  public void handOver(UnaryOperator<String> reasonFor) {
    write(reasonFor);
    all.forEach(owner -> owner.activity().flush());
  }

  private void write(@Nullable UnaryOperator<String> reasonFor) {
    synchronized (saving) {
      saveDue.set(false);
      if (sealed) return;
      sealed = reasonFor != null;
      UnaryOperator<String> reason = reasonFor == null ? _ -> "" : reasonFor;
      ObjectNode content = Json.object().put("reason", reason.apply(""));
      content.set(
          "owners",
          Json.array(all, owner -> owner.saved().put("reason", reason.apply(owner.name()))));
      file.save(content);
    }
  }

  /** Stops saving, and leaves nothing for a next desk to bring back. */
  public void forget() throws IOException {
    all.forEach(owner -> owner.activity().flush());
    synchronized (saving) {
      sealed = true;
      file.save(Json.object());
      all.forEach(owner -> owner.sealed().seal(Json.array()));
    }
    PrivateFiles.deleteTree(home.retiredOwners());
  }

  /**
   * Brings back what the last desk had open. The keeper's word counts for terminals, even with the
   * file lost.
   */
  public void restore(Pages pages, TabRecovery recovery) {
    JsonNode content = file.read();
    for (JsonNode saved : content.path("owners"))
      get(saved.path("name").asText(), Path.of(saved.path("root").asText()))
          .restore((ObjectNode) saved);
    List<Tab> reopened = new ArrayList<>();
    List<Tab> running = new ArrayList<>(recovery.rejoin(this::get));
    for (JsonNode saved : content.path("owners")) {
      Owner owner = get(saved.path("name").asText(), Path.of("/"));
      for (JsonNode json : saved.path("tabs")) {
        String id = json.path("tab").asText();
        Tab tab;
        try {
          tab =
              json.path("kind").asText().equals(Kind.BROWSER.wire())
                  ? pages.restore(
                      id,
                      owner,
                      ((ObjectNode) json).put("quit", content.path("reason").asText().equals(QUIT)))
                  : running.stream()
                      .filter(each -> each.id().equals(id) && each.owner().equals(owner))
                      .findFirst()
                      .or(() -> recovery.desktops().restore(id, owner, json))
                      .or(() -> recovery.reopen(id, owner, json).filter(reopened::add))
                      .orElse(null);
        } catch (
            RuntimeException
                unusable) { // A value can have the right shape and no meaning, and one tab must not
          // keep the desk from starting.
          if (Files.exists(home.tabs()))
            file.setAside("has a tab that cannot be brought back (" + unusable.getMessage() + ")");
          owner.notice(id + " is gone: what was saved of it is damaged.");
          continue;
        }
        if (tab == null) {
          owner.tabList().noteClosed(id, "its program was lost while the desk was down");
          owner.notice(id + " is gone: its program was lost while the desk was down.");
          continue;
        }
        running.remove(tab);
        tab.rename(json.path("name").asText());
        tab.askAttention(json.path("attention").asText());
        tab.agents().addAll(Json.texts(json.path("agents")));
        owner.tabList().add(tab);
      }
    }
    running.forEach(tab -> of(tab).tabList().add(tab));
    for (Owner owner : all) {
      if (owner.tabs().isEmpty()) continue;
      String reason =
          content
              .path("owners")
              .valueStream()
              .filter(saved ->
                  saved.path("name").asText().equals(owner.name())
                      && !saved.path("reason").asText().isEmpty())
              .findFirst()
              .orElse(content)
              .path("reason")
              .asText("");
      if (reason.isEmpty()) reason = "it ended unexpectedly";
      owner.notice("The desk restarted because " + reason + "." + whatSurvived(owner, reopened));
    }
    synchronized (saving) {
      sealed = false;
    }
    if (!all.isEmpty()) saveNow();
  }

  private static String whatSurvived(Owner owner, List<Tab> reopened) {
    List<String> fresh = owner.tabs().stream().filter(reopened::contains).map(Tab::id).toList();
    List<String> running =
        owner.tabs().stream()
            .filter(tab ->
                tab.kind() == Kind.TERMINAL && tab.exitCode().isEmpty() && !reopened.contains(tab))
            .map(Tab::id)
            .toList();
    return (running.isEmpty() ? "" : " Terminals kept running: " + String.join(", ", running) + ".")
        + (fresh.isEmpty()
            ? ""
            : " The programs in "
                + String.join(", ", fresh)
                + " have ended, and were not run again; each has a new shell in its folder.")
        + (owner.tabs().stream().noneMatch(tab -> tab.kind() == Kind.BROWSER)
            ? ""
            : " Pages load afresh at their addresses when next used, with their cookies; what was typed in them is gone, and old refs are void.");
  }

  /** Every owner's tabs, in the sidebar's order. */
  public List<Tab> tabs() {
    return all.stream().flatMap(owner -> owner.tabs().stream()).toList();
  }

  public Owner of(Tab tab) {
    return get(tab.owner().name(), tab.owner().root());
  }
}
