package dev.sidedesk.terminal.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Records;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.ProcessLoad;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.client.Address;
import dev.sidedesk.tab.TabOwner;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The probed processes of one owner, and the socket at which they report. */
public final class ServerProbes {
  /** A caller's variable that asks for the probe in the terminal that it opens. */
  public static final String WANTED = "_SIDEDESK_PROBE";

  private static final List<String> SCRIPTS =
      List.of("probe.cjs", "sitecustomize.py", "_sidedesk_probe.py");

  /**
   * What the probed processes hold.
   *
   * @param complete whether every one of them answered in time
   */
  public record Holdings(List<LoadedFile> files, boolean complete) {}

  private record Answer(
      List<LoadedFile> files, List<RanLines> lines, List<Logpoint.State> watches) {}

  private final Path folder;
  private final Path scripts;
  private final Set<ProbeLink> links = ConcurrentHashMap.newKeySet();
  private @Nullable ServerSocketChannel server;
  private volatile long changed;
  private final BlockingQueue<RanLines> lines = new LinkedBlockingQueue<>(20_000);
  private final Map<Object, List<Logpoint>> logpoints = new ConcurrentHashMap<>();
  private final Map<Object, Consumer<Logpoint.Hit>> watchers = new ConcurrentHashMap<>();

  ServerProbes(Address address, TabOwner owner) {
    folder = address.folder().resolve("p" + Text.digest(owner.name()).substring(0, 8));
    // Node does not start without its preload, and a cleaner may empty the socket's folder. But
    // some tools split NODE_OPTIONS at each space.
    Path lasting = owner.folder().resolve("probe");
    scripts = lasting.toString().matches("[\\w./@+-]+") ? lasting : folder;
  }

  private Path socket() {
    return folder.resolve("s");
  }

  /** Adds the probe to a program's variables, and returns the folders that the program must see. */
  public List<Path> addTo(Map<String, String> env, Path root) {
    try {
      for (String name : SCRIPTS)
        PrivateFiles.write(
            scripts.resolve(name), Text.resource(ServerProbes.class, name).getBytes(UTF_8), false);
      listen();
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.NOT_STARTED,
          "The probe could not be set up ("
              + e
              + "). \"probe\": false starts the server without it.");
    }
    env.put("SIDEDESK_PROBE_SOCKET", socket().toString());
    env.put("SIDEDESK_PROBE_ROOT", root.toString());
    env.merge(
        "NODE_OPTIONS",
        "--require " + scripts.resolve("probe.cjs"),
        (own, ours) -> ours + " " + own);
    env.merge(
        "PYTHONPATH", scripts.toString(), (own, ours) -> own.isEmpty() ? ours : ours + ":" + own);
    return List.of(folder, scripts);
  }

  /** Lets the servers that outlived the last desk report again. */
  public void resume() {
    try {
      if (Files.isDirectory(folder)) listen();
    } catch (IOException e) {
      LoggerFactory.getLogger(ServerProbes.class).warn("The probes cannot report", e);
    }
  }

  private synchronized void listen() throws IOException {
    if (server != null && Files.exists(socket())) return;
    close();
    PrivateFiles.folder(folder);
    Files.deleteIfExists(socket());
    if (logpoints.isEmpty()) Files.deleteIfExists(folder.resolve("watches.json"));
    ServerSocketChannel opened =
        ServerSocketChannel.open(StandardProtocolFamily.UNIX)
            .bind(UnixDomainSocketAddress.of(socket()));
    server = opened;
    Thread.startVirtualThread(() -> accept(opened));
  }

  private void accept(ServerSocketChannel from) {
    try {
      while (true) {
        ProbeLink link = new ProbeLink(from.accept());
        links.add(link);
        changed = System.currentTimeMillis();
        Thread.startVirtualThread(() -> {
          link.read(this::heard);
          links.remove(link);
          changed = System.currentTimeMillis();
        });
      }
    } catch (IOException closed) {
      // Another socket has taken its place, or the owner is gone.
    }
  }

  synchronized void close() throws IOException {
    if (server != null) server.close();
    server = null;
  }

  public boolean isEmpty() {
    return links.isEmpty();
  }

  public boolean probes(ProcessHandle process) {
    long pid = ProcessLoad.innerPid(process);
    return links.stream().anyMatch(link -> link.speaksFor(pid));
  }

  /** When a probed process last started or ended, in the system's milliseconds. */
  public long changed() {
    return changed;
  }

  /** Asks every probed process which files it holds. It does not wait. */
  public CompletableFuture<Holdings> holdings(double seconds) {
    return ask(Json.object().put("files", true), seconds)
        .thenApply(answers ->
            new Holdings(
                answers.stream()
                    .filter(answer -> answer.has("files"))
                    .flatMap(
                        answer -> Records.read(answer, Answer.class, "the probe").files().stream())
                    .toList(),
                answers.stream().allMatch(answer -> answer.has("files"))));
  }

  private void heard(JsonNode message) {
    // An answer that comes too late for its question still holds lines that no later one will.
    if (!message.path("lines").isEmpty())
      Records.read(message, Answer.class, "the probe").lines().forEach(lines::offer);
    if (!message.has("watched")) return;
    Logpoint.Hit hit = Records.read(message.get("watched"), Logpoint.Hit.class, "the probe");
    watchers.values().forEach(watcher -> watcher.accept(hit));
  }

  /**
   * Replaces one watcher's logpoints. They go into a file, which a process reads as it starts and
   * when it is asked to.
   */
  public synchronized void watch(
      Object watcher, List<Logpoint> points, Consumer<Logpoint.Hit> onHit) {
    if (points.equals(logpoints.getOrDefault(watcher, List.of()))) return;
    logpoints.compute(watcher, (_, _) -> points.isEmpty() ? null : points);
    watchers.compute(watcher, (_, _) -> points.isEmpty() ? null : onHit);
    try {
      PrivateFiles.write(
          folder.resolve("watches.json"),
          Json.write(
                  Json.array(
                      logpoints.values().stream().flatMap(List::stream).toList(), Logpoint::json))
              .getBytes(UTF_8),
          false);
    } catch (IOException e) {
      throw new Failure(ErrorCode.NOT_SAVED, "The servers could not be told of the watches: " + e);
    }
  }

  /**
   * Has each process take up the present logpoints, and gives how they stand. Its values have come
   * by then.
   */
  public List<Logpoint.State> syncWatches(double seconds) {
    return answers(Json.object().put("watches", true), seconds)
        .flatMap(answer -> answer.watches().stream())
        .toList();
  }

  /** The lines that have run in the probed processes since this was last asked. */
  public List<RanLines> takeLines(double seconds) {
    var _ = ask(Json.object().put("coverage", true), seconds).join();
    List<RanLines> taken = new ArrayList<>();
    lines.drainTo(taken);
    return taken;
  }

  private Stream<Answer> answers(ObjectNode question, double seconds) {
    return ask(question, seconds).join().stream()
        .filter(answer -> answer.has("files"))
        .map(answer -> Records.read(answer, Answer.class, "the probe"));
  }

  /** Each process's answer, which is empty if it ended or did not answer in time. */
  private CompletableFuture<List<JsonNode>> ask(ObjectNode question, double seconds) {
    List<CompletableFuture<JsonNode>> answers =
        links.stream()
            .map(link ->
                link.ask(question)
                    .completeOnTimeout(
                        Json.object(), (long) (seconds * 1000), TimeUnit.MILLISECONDS))
            .toList();
    return CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new))
        .thenApply(_ -> answers.stream().map(CompletableFuture::join).toList());
  }
}
