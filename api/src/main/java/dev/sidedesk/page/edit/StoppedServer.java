package dev.sidedesk.page.edit;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Processes;
import dev.sidedesk.call.Caller;
import dev.sidedesk.tab.TabOwner;
import dev.sidedesk.terminal.probe.ServerProbes;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import okhttp3.HttpUrl;

/** Waits for a server that does not listen, since an edit may have restarted it or ended it. */
public final class StoppedServer {
  static final String SILENT = "The server no longer answers. ";

  private StoppedServer() {}

  /** Whether a server that has been down and idle for so long is not restarting. */
  static boolean staysDown(long millis, long idleMillis) {
    return millis >= EditWait.SUCCESSOR_MILLIS && idleMillis >= EditWait.SILENCE_MILLIS;
  }

  static String downAt(HttpUrl url) {
    return "The server no longer listens on port " + url.port() + ". ";
  }

  /** What a server that stays down has printed since an edit, or what follows from its silence. */
  static String lastWords(String printed) {
    return printed.isBlank()
        ? "It has printed nothing since the edit, so nothing seems to restart it. up with \"restart\": true does."
        : printed;
  }

  private static ServerEvidence evidenceOf(
      TabOwner owner, ServerProbes probes, HttpUrl url, Caller caller) {
    return new ServerEvidence(owner, probes, url, caller.env().getOrDefault(Caller.TERMINAL, ""));
  }

  /** Waits until a server has listened for a moment, or stays down. */
  public static boolean comesBack(
      TabOwner owner, ServerProbes probes, HttpUrl url, Caller caller, Deadline deadline) {
    return comesBack(evidenceOf(owner, probes, url, caller), url, deadline);
  }

  private static boolean comesBack(ServerEvidence server, HttpUrl url, Deadline deadline) {
    long since = System.currentTimeMillis();
    for (long lastDown = since; !deadline.passed(); deadline.sleep(50)) {
      long now = System.currentTimeMillis();
      // One may restart inside its process, and may listen for a moment before it fails.
      if (Processes.listenerOn(url.port()).isEmpty() && server.isDown(true)) {
        lastDown = now;
        if (staysDown(now - since, server.idleMillis())) break;
      } else if (now - lastDown > EditWait.SILENCE_MILLIS) break;
    }
    return !server.isDown(true);
  }

  /**
   * The failure of a server that stays down, or that has let a request go {@code unanswered}, and
   * has printed an error about one of these files.
   */
  public static Optional<Failure> await(
      TabOwner owner,
      ServerProbes probes,
      HttpUrl url,
      List<Path> edited,
      boolean unanswered,
      Caller caller,
      Deadline deadline) {
    ServerEvidence server = evidenceOf(owner, probes, url, caller);
    boolean listens = comesBack(server, url, deadline);
    if ((listens && !unanswered) || edited.isEmpty()) return Optional.empty();
    return BuildErrors.printedIn(
            server.outputSince(
                edited.stream()
                    .mapToLong(file -> file.toFile().lastModified())
                    .min()
                    .orElseThrow()),
            edited.stream().map(file -> String.valueOf(file.getFileName())).toList())
        .map(printed ->
            new Failure(
                ErrorCode.BUILD_FAILED,
                (listens ? SILENT : downAt(url))
                    + Text.withoutRoot(BuildErrors.plain(printed), owner.root())));
  }
}
