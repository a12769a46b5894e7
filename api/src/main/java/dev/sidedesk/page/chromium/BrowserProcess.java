package dev.sidedesk.page.chromium;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Signal;
import dev.sidedesk.base.StepScope;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Programs;
import dev.sidedesk.base.store.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A Chromium that the desk started, with the DevTools pipe on its standard streams. */
record BrowserProcess(Path program, Path folder, Process process) {
  static BrowserProcess start(
      Path program, Map<String, String> env, Path folder, List<String> flags) {
    List<String> line =
        new ArrayList<>(
            List.of(
                "/bin/sh",
                "-c",
                "exec \"$@\" 3<&0 4>&1 </dev/null >&2",
                "sidedesk",
                program.toString()));
    line.addAll(flags);
    try {
      PrivateFiles.folder(folder);
      awaitPredecessor(folder);
      ProcessBuilder builder =
          new ProcessBuilder(line)
              .directory(folder.toFile())
              .redirectError(folder.resolve("start.log").toFile());
      builder.environment().clear();
      builder.environment().putAll(Programs.inherited(env, folder));
      builder.environment().keySet().removeAll(List.of("DISPLAY", "WAYLAND_DISPLAY"));
      return new BrowserProcess(program, folder, builder.start());
    } catch (IOException e) {
      throw notStarted(program, e.getMessage());
    }
  }

  /**
   * The browser of a desk that was killed needs a moment to notice, and holds the profile until
   * then.
   */
  private static void awaitPredecessor(Path folder) throws IOException {
    Path lock = folder.resolve("SingletonLock");
    if (!Files.isSymbolicLink(lock)) return;
    String pid = Files.readSymbolicLink(lock).toString().replaceFirst(".*-", "");
    Optional<ProcessHandle> holder =
        pid.matches("\\d{1,9}") ? ProcessHandle.of(Long.parseLong(pid)) : Optional.empty();
    if (!new Signal()
        .poll(
            StepScope.deadline(5).atMost(5),
            20,
            () ->
                holder
                    .flatMap(each -> each.info().command())
                    .filter(command -> command.toLowerCase(Locale.ROOT).contains("chrom"))
                    .isEmpty()))
      throw new IOException("process " + pid + " is using the profile " + folder);
    Files.deleteIfExists(lock);
  }

  Path log() {
    return folder.resolve("start.log");
  }

  /** Why it failed its first commands. */
  Failure startFailure(CommandError error) {
    if (error.isLate())
      return new Failure(ErrorCode.TIMEOUT, "Chromium did not start in time. Try again.");
    if (!error.isTargetGone()) return notStarted(program, error.getMessage());
    try {
      String said = new String(Files.readAllBytes(log()), UTF_8);
      return notStarted(program, Text.line(said.substring(Math.max(0, said.length() - 400)), 400));
    } catch (IOException e) {
      return notStarted(program, e.getMessage());
    }
  }

  private static Failure notStarted(Path program, @Nullable String why) {
    return new Failure(
        ErrorCode.NO_ENGINE,
        program
            + " did not start as Chromium ("
            + why
            + "). Check it with `sidedesk doctor`, or name another in SIDEDESK_CHROMIUM.");
  }

  void kill() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }
}
