package dev.sidedesk.workflow.wake;

import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.Settings;
import dev.sidedesk.call.Caller;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.record.comment.Comments;
import dev.sidedesk.tab.TabOwner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells one agent of each comment that a project's replies have not carried, once. It runs only
 * while some comment is unread.
 */
public final class Waker {
  private static final Logger LOG = LoggerFactory.getLogger(Waker.class);

  /** Long enough for a call that is waiting for comments to take one first. */
  private static final long HEAD_START_MILLIS = 60;

  private final TabOwner owner;
  private final Comments comments;
  private final Map<String, String> env;
  private final HookFiles hooks;
  private final BooleanSupplier restricted;
  private final Workers workers = new Workers();
  private final Map<String, CodexThread> threads = new HashMap<>();
  private final Set<Comment> unwakeable = ConcurrentHashMap.newKeySet();
  private final Semaphore changes = new Semaphore(0);
  private Set<String> flagged = Set.of("");
  private boolean running;
  private volatile boolean hasAgent = true;

  /** {@code restricted} says whether the desk has a ceiling. */
  public Waker(
      TabOwner owner, Comments comments, Map<String, String> env, BooleanSupplier restricted) {
    this.owner = owner;
    this.comments = comments;
    this.env = env;
    this.restricted = restricted;
    hooks = new HookFiles(Address.of(env));
  }

  /** Notes an agent's call, on a tab or with an empty one. */
  public void worked(Caller caller, String tab) {
    workers.note(caller, tab);
  }

  /** Whether an agent was there to get the unread comments, at the last look. */
  public boolean hasAgent() {
    return hasAgent;
  }

  /** Looks at the comments again, on another thread. */
  public synchronized void check() {
    changes.release();
    if (!running) Thread.startVirtualThread(this::run);
    running = true;
  }

  private void run() {
    try {
      while (true) {
        if (changes.tryAcquire(1, TimeUnit.SECONDS)) Spawn.pause(HEAD_START_MILLIS);
        changes.drainPermits();
        look();
        synchronized (this) {
          running =
              changes.availablePermits() > 0
                  || (!flagged.isEmpty() && !comments.hasUnread())
                  || (comments.all().stream().anyMatch(Comment::isUnread)
                      && Files.exists(hooks.address().socket()));
          if (!running) {
            hasAgent = true;
            return;
          }
        }
      }
    } catch (InterruptedException ending) {
      Thread.currentThread().interrupt();
    }
  }

  private Optional<AgentHost> targetOf(Comment comment) {
    return workers
        .last(comment.tab())
        .or(() ->
            hooks.hostsIn(Path.of(owner.name().replace("\0", ""))).stream()
                .findFirst()
                .map(host -> new AgentHost(AgentHost.Type.CLAUDE, host, owner.root(), Map.of())));
  }

  private List<Comment> unannounced() {
    return comments.waiting().stream().filter(comment -> !comment.announced()).toList();
  }

  private void look() {
    List<Comment> waiting = comments.waiting();
    unwakeable.retainAll(waiting);
    boolean wakes = !waiting.isEmpty() && wakes();
    boolean someone =
        waiting.isEmpty()
            || workers.hasScript()
            || waiting.stream()
                .anyMatch(
                    comment -> !unwakeable.contains(comment) && targetOf(comment).isPresent());
    if (someone != hasAgent) {
      hasAgent = someone;
      owner.changed();
    }
    String folder = String.valueOf(owner.folder().getFileName());
    Set<String> flags = new HashSet<>();
    for (Comment comment : unannounced()) {
      AgentHost host = targetOf(comment).orElse(null);
      if (host == null || host.type() == AgentHost.Type.CLAUDE) {
        String pid = host == null ? "" : host.key();
        if (flags.add(pid)) hooks.flag(folder, pid, owner.name(), wakes);
        if (host != null && wakes) hooks.ring(host.process());
      } else if (host.type() == AgentHost.Type.CODEX && wakes && !unwakeable.contains(comment)) {
        wakeCodex(host);
      }
    }
    flagged.stream().filter(pid -> !flags.contains(pid)).forEach(pid -> hooks.unflag(folder, pid));
    flagged = flags;
  }

  private boolean wakes() {
    try {
      return Settings.read(env).wake();
    } catch (Failure unreadable) {
      // The file may be the one that turns waking off. The window reports it.
      return false;
    }
  }

  private Predicate<Comment> isFor(AgentHost host) {
    return comment ->
        targetOf(comment).filter(target -> target.key().equals(host.key())).isPresent();
  }

  private void wakeCodex(AgentHost host) {
    threads.keySet().retainAll(Set.of(host.key()));
    CodexThread thread = threads.computeIfAbsent(host.key(), _ -> new CodexThread(host));
    if (thread.isBusy()) return;
    List<Comment> taken = take(isFor(host));
    if (taken.isEmpty()) return;
    try {
      thread.queue(owner.steps().redactSecrets(message(taken)), restricted.getAsBoolean(), env);
      // Its transcript shows the new turn only a moment later.
      for (int tries = 0; tries < 100 && !thread.isBusy() && comments.hasUnread(); tries++)
        Spawn.pause(50);
    } catch (IOException e) {
      LOG.warn("Codex could not be woken: {}", e.getMessage());
      unwakeable.addAll(taken);
      putBack(taken);
      owner.notice("A comment could not wake Codex: " + e.getMessage() + ".");
    }
  }

  /**
   * Takes what a hook of the caller's host should announce. {@code own} says that this is the
   * caller's own project.
   */
  public List<Comment> takeFor(Caller caller, boolean own, boolean waking) {
    if (!comments.hasUnread() || (waking && !wakes())) return List.of();
    Predicate<Comment> targeted = AgentHost.of(caller).map(this::isFor).orElse(_ -> false);
    List<Comment> taken = take(targeted.or(comment -> own && targetOf(comment).isEmpty()));
    check();
    return taken;
  }

  private synchronized List<Comment> take(Predicate<Comment> which) {
    List<Comment> taken = unannounced().stream().filter(which).toList();
    setAnnounced(taken, true);
    return taken;
  }

  /** Leaves comments for a later try, since their announcement did not arrive. */
  public void putBack(List<Comment> taken) {
    setAnnounced(taken, false);
    check();
  }

  private void setAnnounced(List<Comment> some, boolean announced) {
    for (Comment comment : some) {
      try {
        comments.update(comment, now -> now.withAnnounced(announced));
      } catch (Failure notSaved) {
        // It holds in memory. After a restart the agent would at worst be told again.
      }
    }
  }

  /**
   * The ids and the person's words, and nothing from a page: Codex takes this for its user's own
   * message.
   */
  public static String message(List<Comment> some) {
    return "The person commented in the Sidedesk window.\n"
        + some.stream()
            .map(comment ->
                comment.id()
                    + ": "
                    + comment.thread().stream()
                        .filter(turn -> turn.fromPerson() && !turn.read())
                        .map(turn -> Text.quote(turn.text(), 1000))
                        .collect(Collectors.joining(" ")))
            .collect(Collectors.joining("\n"))
        + "\nSidedesk's comments tool has the element and what led to it, and takes your answer.";
  }
}
