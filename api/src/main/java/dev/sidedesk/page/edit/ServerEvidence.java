package dev.sidedesk.page.edit;

import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.os.FileOpens;
import dev.sidedesk.base.os.Ports;
import dev.sidedesk.base.os.ProcessLoad;
import dev.sidedesk.base.os.Processes;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.report.ServerLines;
import dev.sidedesk.tab.Printer;
import dev.sidedesk.tab.TabOwner;
import dev.sidedesk.terminal.TerminalTab;
import dev.sidedesk.terminal.probe.LoadedFile;
import dev.sidedesk.terminal.probe.ServerProbes;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/**
 * What a page's servers hold, and whether they are still rebuilding or restarting, read for one
 * wait.
 */
final class ServerEvidence {
  private static final double ANSWER_SECONDS = 3;
  private static final long ASK_AGAIN_MILLIS = 60;

  private final TabOwner owner;
  private final ServerProbes probes;
  private final String ownTerminal;
  private final int port;
  private final ProcessLoad load = new ProcessLoad();
  private final Set<ProcessHandle> jobs = new HashSet<>();
  private Optional<ProcessHandle> listener = Optional.empty();
  private CompletableFuture<ServerProbes.Holdings> asking;
  private long asked = System.currentTimeMillis();
  private long answered;
  private long searched;
  private final List<FileOpens.Open> opens = new ArrayList<>();
  private ServerProbes.Holdings holdings = new ServerProbes.Holdings(List.of(), false);

  /** {@code ownTerminal} is the caller's, whose work is not a server's. */
  ServerEvidence(TabOwner owner, ServerProbes probes, HttpUrl page, String ownTerminal) {
    this.owner = owner;
    this.probes = probes;
    this.ownTerminal = ownTerminal;
    port = Loopback.isHost(page.host()) && !Network.isProject(page) ? page.port() : 0;
    asking = probes.holdings(ANSWER_SECONDS);
  }

  /** Takes the probes' latest answer, and asks again. It does not wait. */
  void refresh() {
    if (!asking.isDone()) return;
    holdings = asking.join();
    answered = asked;
    if (System.currentTimeMillis() - asked < ASK_AGAIN_MILLIS) return;
    asked = System.currentTimeMillis();
    asking = probes.holdings(ANSWER_SECONDS);
  }

  /** The probes' first answer. It waits. */
  List<LoadedFile> awaitFiles() {
    return asking.join().files();
  }

  /** Whether what is known of the probed processes was asked for after a moment. */
  boolean isKnownSince(long time) {
    return answered >= time;
  }

  boolean isLocal() {
    return port > 0;
  }

  /**
   * It connects only where no listener is known or it must be {@code sure}, since servers log each
   * connection.
   */
  boolean isDown(boolean sure) {
    return isLocal() && (sure || listener().isEmpty()) && !Ports.isOpen(port);
  }

  /** The process that answers the page. */
  Optional<ProcessHandle> listener() {
    if (isLocal()
        && listener.filter(ProcessHandle::isAlive).isEmpty()
        && System.currentTimeMillis() - searched > 200) {
      listener = Processes.listenerOn(port);
      searched = System.currentTimeMillis();
      listener
          .map(ProcessLoad::jobOf)
          .filter(job -> !job.equals(ProcessLoad.jobOf(ProcessHandle.current())))
          .ifPresent(jobs::add);
    }
    return listener.filter(ProcessHandle::isAlive);
  }

  /** Whether the process that answers tells all that it loads. */
  boolean isProbed() {
    return holdings.complete() && listener().filter(probes::probes).isPresent();
  }

  /**
   * When the process that answers started, if it runs in the project and its program is no older;
   * else 0.
   */
  long started() {
    return listener()
        .filter(process ->
            Processes.folderOf(process.pid())
                .filter(folder -> folder.startsWith(owner.root()))
                .isPresent())
        .map(process ->
            process
                .info()
                .command()
                .map(Path::of)
                .filter(program ->
                    program.startsWith(owner.root()) && !program.toString().contains("/bin/python"))
                .map(program ->
                    Math.min(program.toFile().lastModified(), ProcessLoad.startTime(process)))
                .orElseGet(() -> ProcessLoad.startTime(process)))
        .orElse(0L);
  }

  /** When a server's process last started or ended, as far as is known. */
  long restarted() {
    return Math.max(probes.changed(), listener().map(ProcessLoad::startTime).orElse(0L));
  }

  /**
   * For how many milliseconds the servers, and the watchers in the project's terminals, have done
   * no work.
   */
  long idleMillis() {
    if (!isLocal()) return Long.MAX_VALUE;
    listener();
    return load.idleMillis(() ->
        Stream.concat(
                jobs.stream(),
                owner.tabs().stream()
                    .filter(tab ->
                        tab instanceof TerminalTab terminal
                            && !tab.id().equals(ownTerminal)
                            && !terminal.isShell())
                    .flatMap(tab -> ((TerminalTab) tab).process().stream()))
            .filter(ProcessHandle::isAlive)
            .toList());
  }

  /** The newest code that a server has made of the file. */
  Optional<LoadedFile> codeOf(EditedFile file) {
    return newest(file, held -> held.how() != LoadedFile.How.READ);
  }

  /** The last time that a server read another version of the file. */
  Optional<LoadedFile> readOf(EditedFile file) {
    return newest(file, held -> held.how() == LoadedFile.How.READ);
  }

  void opened(List<FileOpens.Open> more) {
    opens.addAll(more);
  }

  /** Whether this version of a file was opened while the server answered a request. */
  boolean wasOpenedFor(Exchange request, EditedFile file) {
    return request.time() > file.changed()
        && opens.stream()
            .anyMatch(open ->
                open.file().equals(file.path())
                    && open.time() >= request.time()
                    && open.time() <= request.endTime() + 10);
  }

  private Optional<LoadedFile> newest(EditedFile file, Predicate<LoadedFile> wanted) {
    return holdings.files().stream()
        .filter(held -> held.path().equals(file.path().toString()) && wanted.test(held))
        .max(
            Comparator.comparingLong(LoadedFile::time)
                .thenComparing(held -> held.version().equals(file.version())));
  }

  /**
   * Whether a server evaluates the project's modules in memory, which it does only when a request
   * needs them.
   */
  boolean loadsOnDemand() {
    return holdings.files().stream()
        .anyMatch(
            held -> held.how() == LoadedFile.How.EVALUATED && !held.path().contains(".config."));
  }

  /**
   * Whether a server has been seen to read a file of the same kind and folder, and so would be seen
   * to read this one.
   */
  boolean readsFilesLike(EditedFile file) {
    String extension = file.baseName().replaceFirst(".*\\.", ".");
    return holdings.files().stream()
        .anyMatch(held ->
            held.path().endsWith(extension)
                && !held.path().endsWith("/package.json")
                && Objects.equals(Path.of(held.path()).getParent(), file.path().getParent()));
  }

  /**
   * The few lines that the servers have printed since a moment which most likely explain a failure.
   */
  String printedSince(long time) {
    return ServerLines.since(owner, Instant.ofEpochMilli(time), ownTerminal);
  }

  /** All that they have printed since then. */
  String outputSince(long time) {
    long nanos = System.nanoTime() - (System.currentTimeMillis() - time) * 1_000_000;
    return owner.tabs().stream()
        .filter(tab -> tab instanceof Printer && !tab.id().equals(ownTerminal))
        .map(tab -> ((Printer) tab).printedSince(nanos))
        .collect(Collectors.joining("\n"));
  }
}
