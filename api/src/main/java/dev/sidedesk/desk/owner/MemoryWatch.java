package dev.sidedesk.desk.owner;

import dev.sidedesk.base.os.Processes;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.page.chromium.RemotePage;
import dev.sidedesk.tab.Tab;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Warns the agents and the person of pages that take much memory, since WebView's share the desk's
 * process and have no limit.
 */
public final class MemoryWatch {
  private static final long MIB = 1 << 20;
  private static final long FOR_EACH_PAGE = 8 * MIB;

  private final Owners owners;
  private final AtomicBoolean watching = new AtomicBoolean();
  private volatile String warning = "";
  private volatile long largestChromium;
  private long warnedAt;

  public MemoryWatch(Owners owners) {
    this.owners = owners;
  }

  public String warning() {
    return warning;
  }

  private List<PageTab> pages() {
    return owners.tabs().stream()
        .filter(PageTab.class::isInstance)
        .map(PageTab.class::cast)
        .toList();
  }

  public void afterCall() {
    if (pages().isEmpty()) return;
    // Only Linux gives the figure cheaply enough for every call.
    if (!Address.MAC) check();
    if (!watching.getAndSet(true)) Thread.startVirtualThread(this::watch);
  }

  private void watch() {
    do {
      Spawn.pause(4000);

      largestChromium = pages().stream().anyMatch(MemoryWatch::isRemote) ? largestChromium() : 0;
      check();
    } while (!pages().isEmpty());
    watching.set(false);
  }

  private static boolean isRemote(PageTab page) {
    return page.engine().flatMap(engine -> engine.capability(RemotePage.class)).isPresent();
  }

  private static long largestChromium() {
    return ProcessHandle.current()
        .descendants()
        .filter(process -> process.info().command().orElse("").matches("(?is).*chrom.*"))
        .mapToLong(Processes::residentBytes)
        .max()
        .orElse(0);
  }

  private synchronized void check() {
    List<PageTab> pages = pages();
    long own = Processes.residentBytes(ProcessHandle.current());
    long most = Math.max(own, largestChromium);
    // The window tests set it, since their desk shares a JVM with them.
    long firstWarning = Long.getLong("sidedesk.memoryWarningMib", 900) * MIB;
    if (pages.isEmpty() || most < firstWarning + pages.size() * FOR_EACH_PAGE) {
      if (!warning.isEmpty()) owners.changed();
      warning = "";
      warnedAt = pages.isEmpty() || most < firstWarning / 2 ? 0 : warnedAt;
      return;
    }
    if (warning.isEmpty() || most > 1.5 * warnedAt) owners.changed();
    warning =
        (own >= largestChromium ? "Sidedesk and its WebView pages hold " : "A Chromium page holds ")
            + "%.1f GB of memory.".formatted(most / 1e9)
            + " A page may be leaking; close or reload those that are not needed.";
    if (most <= 1.5 * warnedAt) return;
    warnedAt = most;
    pages.stream().map(Tab::owner).distinct().forEach(project -> project.notice(warning));
  }
}
