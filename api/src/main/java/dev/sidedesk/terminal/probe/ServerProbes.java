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
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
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

  private record Answer(List<LoadedFile> files) {}

  private final Path folder;
  private final Path scripts;
  private final Set<ProbeLink> links = ConcurrentHashMap.newKeySet();
  private @Nullable ServerSocketChannel server;
  private volatile long changed;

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
          link.read(_ -> {});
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
    return links.stream().anyMatch(link -> link.pid() == pid);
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
