package dev.sidedesk.page;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.os.Git;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.VerifyRequest;
import dev.sidedesk.page.code.Coverage;
import dev.sidedesk.page.edit.ProjectTree;
import dev.sidedesk.page.engine.EngineKind;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.visit.Baselines;
import dev.sidedesk.page.visit.KnownPages;
import dev.sidedesk.page.visit.PageLook;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.TabOwner;
import dev.sidedesk.terminal.probe.RanLines;
import dev.sidedesk.terminal.probe.ServerProbes;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import okhttp3.HttpUrl;

/**
 * What is known of an owner's project across its pages: its files, its probed servers, what has
 * run, and which pages it has.
 */
public final class ProjectPages {
  private final TabOwner owner;
  private final Pages pages;
  private final ServerProbes probes;
  private final ProjectTree tree;
  private final Coverage coverage = new Coverage();
  private final KnownPages known;
  private final Baselines baselines;
  private final Set<String> seen = ConcurrentHashMap.newKeySet();
  private final Queue<CompletableFuture<Optional<KnownPages.Page>>> arriving =
      new ConcurrentLinkedQueue<>();

  /** Held while pages are visited, by verify or for their first baseline. */
  private final ReentrantLock visiting = new ReentrantLock(true);

  ProjectPages(TabOwner owner, Pages pages, ServerProbes probes) {
    this.owner = owner;
    this.pages = pages;
    this.probes = probes;
    tree = new ProjectTree(owner, pages.sandbox());
    known = new KnownPages(owner);
    baselines = new Baselines(owner);
  }

  public TabOwner owner() {
    return owner;
  }

  public ServerProbes probes() {
    return probes;
  }

  public ProjectTree tree() {
    return tree;
  }

  public Coverage coverage() {
    return coverage;
  }

  /** It waits until the pages that have just been loaded are among them. */
  public KnownPages known() {
    arriving.forEach(added -> added.exceptionally(_ -> Optional.empty()).join());
    return known;
  }

  public Baselines baselines() {
    return baselines;
  }

  /** The address that a caller means by an address or a project file. */
  public String resolve(String given, Caller caller) {
    return pages.network(owner, "").resolve(given, caller);
  }

  /** An address with a project file's as its path. */
  public String shown(KnownPages.Page page) {
    return pages.network(owner, page.session()).shown(page.url());
  }

  /** Takes what has run in the open tabs, where the person may have acted since the last step. */
  public void takeCoverage() {
    owner
        .tabs()
        .forEach(tab -> {
          if (tab instanceof PageTab page) page.coverage().takeNow();
        });
  }

  void takeFromServers(Coverage.Step step, double seconds) {
    for (RanLines lines : probes.takeLines(seconds))
      if (lines.path().startsWith(Git.root(owner.root()) + "/"))
        coverage.add(Path.of(lines.path()).normalize(), lines, step);
  }

  /** Visits pages in a tab that nobody sees. It waits for its turn. */
  public <T> T visit(Call call, Function<PageVisitor, T> work) {
    call.deadline().unlimited().poll(20, visiting::tryLock);
    try (PageVisitor visitor = new PageVisitor(pages, this, call)) {
      return work.apply(visitor);
    } finally {
      visiting.unlock();
    }
  }

  /**
   * A tab has come to an address. If that is a page of the project with no baseline, it gets one
   * soon.
   */
  void arrived(String address, String session, EngineKind engine, Map<String, String> env) {
    if (!(HttpUrl.parse(address) instanceof HttpUrl url)
        || !(Loopback.isHost(url.host()) || Network.isProject(url))
        || !seen.add(session + " " + address)) return;
    if (seen.size() > 2000) seen.clear();
    long time = System.currentTimeMillis();
    CompletableFuture<Optional<KnownPages.Page>> added =
        CompletableFuture.supplyAsync(
            () -> known.add(url, session, engine), Thread::startVirtualThread);
    arriving.removeIf(CompletableFuture::isDone);
    arriving.add(added);
    Thread.startVirtualThread(() -> {
      try { // A folder that is no checkout may be any folder, whose files are nobody's work.
        added
            .join()
            .filter(page ->
                baselines.read(page).isEmpty()
                    && (Git.tracks(owner.root()) || !Network.isProject(url)))
            .ifPresent(page -> keepFirst(page, time, env));
      } catch (Failure | CompletionException unavailable) {
        // verify then says that the page has no earlier picture.
      }
    });
  }

  private void keepFirst(KnownPages.Page page, long time, Map<String, String> env) {
    Call call = new Call(new Caller(owner.name(), owner.root(), owner.root(), null, env, false));
    call.guard(() -> {
      if (owner.tabs().isEmpty())
        throw new Failure(ErrorCode.CANCELLED, "The project's tabs were closed.");
    });
    // The call that loaded the page, and those right after it, come first.
    Deadline calm = call.deadline().renewed(3);
    do call.deadline().sleep(200);
    while (!calm.passed()
        && owner.tabs().stream().anyMatch(tab -> tab instanceof PageTab && tab.isBusy()));
    visit(
        call,
        visitor -> {
          if (baselines.read(page).isPresent()) return false;
          PageLook look = visitor.look(page, VerifyRequest.ALL.sizesOrDefault(), Optional.empty());
          boolean untouched = tree.editedSince(time).isEmpty();
          if (untouched)
            baselines.write(
                page,
                look,
                tree.uncommitted(time).stream()
                    .allMatch(file -> file.toString().contains("/.sidedesk/")));
          return untouched;
        });
  }
}
