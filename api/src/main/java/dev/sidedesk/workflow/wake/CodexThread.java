package dev.sidedesk.workflow.wake;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Programs;
import dev.sidedesk.base.store.Home;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One conversation of a running Codex. */
final class CodexThread {
  private static final int TAIL_BYTES = 256 << 10;
  private static final long SILENT_MILLIS = 20_000;
  private static final Pattern TURN =
      Pattern.compile("\"payload\":\\{\"type\":\"(task_started|task_complete|turn_aborted)\"");

  private final AgentHost host;
  private final String id;
  private @Nullable Path transcript;

  CodexThread(AgentHost host) {
    this.host = host;
    id = host.env().getOrDefault(AgentHost.THREAD, "");
  }

  /**
   * Whether its transcript shows a turn under way. A message queued then would start a second turn
   * for nothing.
   */
  boolean isBusy() {
    try {
      if (transcript == null) transcript = findTranscript();
      if (transcript == null) return false;
      try (InputStream in = Files.newInputStream(transcript)) {
        in.skipNBytes(Math.max(0, Files.size(transcript) - TAIL_BYTES));
        long silent = System.currentTimeMillis() - transcript.toFile().lastModified();
        return TURN.matcher(new String(in.readAllBytes(), ISO_8859_1))
            .results()
            .reduce((_, later) -> later)
            .map(last -> last.group(1).equals("task_started"))
            .orElse(silent < SILENT_MILLIS);
      }
    } catch (IOException | UncheckedIOException unknown) {
      // Codex holds a message until it is idle.
      return false;
    }
  }

  private @Nullable Path findTranscript() throws IOException {
    Path sessions =
        Path.of(
            host.env().getOrDefault("CODEX_HOME", Home.user(host.env()) + "/.codex"), "sessions");
    try (Stream<Path> all = Files.walk(sessions, 4)) {
      return all.filter(file -> file.toString().endsWith(id + ".jsonl")).findFirst().orElse(null);
    }
  }

  /**
   * Starts a turn with this message. Under a ceiling the caller chooses neither the program nor its
   * variables.
   */
  void queue(String message, boolean restricted, Map<String, String> desksEnv) throws IOException {
    if (!id.matches("\\w[\\w-]*")) throw new IOException("Codex did not name its thread");
    Map<String, String> env = restricted ? desksEnv : host.env();
    String program =
        restricted
            ? Programs.find("codex", env, Path.of("/"))
                .orElseThrow(() -> new IOException("codex is not on the desk's PATH"))
                .toString()
            : env.getOrDefault(AgentHost.PROGRAM, "codex");
    ProcessBuilder builder =
        new ProcessBuilder(program, "queue", "--thread", id, "--message", message)
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().putAll(Programs.inherited(env, Path.of("/")));
    Process process = builder.start();
    CompletableFuture.delayedExecutor(15, TimeUnit.SECONDS).execute(process::destroyForcibly);
    if (process.onExit().join().exitValue() != 0)
      throw new IOException(
          "`codex queue` said: "
              + Text.line(new String(process.getInputStream().readAllBytes(), UTF_8), 300));
  }
}
