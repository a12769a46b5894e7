package dev.sidedesk.page.edit;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.call.Caller;
import dev.sidedesk.tab.TabOwner;
import dev.sidedesk.terminal.probe.ServerProbes;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import okhttp3.HttpUrl;

/** Waits for a server that does not listen, since an edit may have restarted it or ended it. */
public final class StoppedServer {
  private static final long RESTART_MILLIS = 2500;
  private static final long IDLE_MILLIS = 1200;

  private StoppedServer() {}

  /** The failure of a server that stays down and has printed an error about one of these files. */
  public static Optional<Failure> await(
      TabOwner owner,
      ServerProbes probes,
      HttpUrl url,
      List<Path> edited,
      Caller caller,
      Deadline deadline) {
    ServerEvidence server =
        new ServerEvidence(owner, probes, url, caller.env().getOrDefault(Caller.TERMINAL, ""));
    long since = System.currentTimeMillis();
    long lastDown = since;
    for (; !deadline.passed(); deadline.sleep(50)) {
      long now = System.currentTimeMillis();
      if (server.isDown(false)) lastDown = now;
      // One may listen for a moment before it fails.
      if (lastDown == now
          ? server.idleMillis() > IDLE_MILLIS && now - since > RESTART_MILLIS
          : now - lastDown > IDLE_MILLIS) break;
    }
    if (edited.isEmpty() || !server.isDown(true)) return Optional.empty();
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
                "The server no longer listens on port "
                    + url.port()
                    + ". "
                    + BuildErrors.plain(printed).replace(owner.root() + "/", "")));
  }
}
