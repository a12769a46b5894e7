package dev.sidedesk.base.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Signal;
import dev.sidedesk.base.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** One short run of an outside program, such as Tesseract or Docker. */
public final class Subprocess {
  public record Completion(int code, String output, String errors) {}

  private final String name;
  private final Process process;
  private final CompletableFuture<Completion> result;

  public Subprocess(List<String> line, Map<String, String> env, byte[] input) {
    name = line.getFirst();
    ProcessBuilder builder = new ProcessBuilder(line);
    builder.environment().clear();
    builder.environment().putAll(Programs.inherited(env, Path.of("/")));
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new Failure(ErrorCode.NOT_STARTED, name + " could not be started: " + e.getMessage());
    }
    Thread.ofPlatform().daemon().start(() -> feed(input));
    result =
        drain(process.getInputStream())
            .thenCombine(
                drain(process.getErrorStream()),
                (output, errors) ->
                    new Completion(process.onExit().join().exitValue(), output, errors));
  }

  /** The standard output of a quick program, whatever its exit code; empty if it cannot be run. */
  public static String outputOf(String... line) {
    try {
      Process process =
          new ProcessBuilder(line).redirectError(ProcessBuilder.Redirect.DISCARD).start();
      return new String(process.getInputStream().readAllBytes(), UTF_8);
    } catch (IOException absent) {
      return "";
    }
  }

  private void feed(byte[] input) {
    try (OutputStream in = process.getOutputStream()) {
      in.write(input);
    } catch (IOException stoppedReading) {
      // Its exit code says why.
    }
  }

  private static CompletableFuture<String> drain(InputStream stream) {
    return CompletableFuture.supplyAsync(
        () -> {
          try (stream) {
            return new String(stream.readAllBytes(), UTF_8);
          } catch (IOException killed) {
            return "";
          }
        },
        Thread.ofPlatform().daemon()::start);
  }

  /** Waits for the program to exit. It is killed at the deadline or on cancellation. */
  public Completion await(Deadline deadline) {
    try {
      Signal ended = new Signal();
      var _ = result.whenComplete((_, _) -> ended.fire());
      if (ended.await(deadline, result::isDone)) return result.join();
      return new Completion(-1, "", name + " did not finish within " + deadline + ".");
    } finally {
      process.destroyForcibly();
    }
  }

  /**
   * The program's standard output. On any other exit code than 0 it throws with the end of stderr.
   */
  public String orFail(Deadline deadline, String what) {
    Completion done = await(deadline);
    if (done.code() != 0)
      throw new Failure(
          ErrorCode.NOT_STARTED,
          what
              + ": "
              + Text.line(done.errors().substring(Math.max(0, done.errors().length() - 500)), 500));
    return done.output();
  }
}
