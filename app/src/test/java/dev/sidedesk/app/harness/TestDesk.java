package dev.sidedesk.app.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.base.store.ProcessLock;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.Link;
import dev.sidedesk.client.Spawn;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/**
 * A desk of the built image, under an instance and a home of its own, with the command and the
 * socket to reach it.
 */
public final class TestDesk implements AutoCloseable {
  public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  /** {@code -Dsidedesk.image} tries the tests on another build. */
  public static final Path IMAGE =
      ROOT.resolve(System.getProperty("sidedesk.image", "app/target/image"));

  public static final Path COMMAND = IMAGE.resolve("bin/sidedesk");

  /** What the command becomes for all but a call to a running desk. */
  public static final Path LAUNCHER = IMAGE.resolve("libexec/launcher");

  public record Ran(int exit, String out, String err) {}

  public final Path scratch;

  /** The folder that commands run in, and that new agents work in. */
  public Path project;

  public final Map<String, String> env = new HashMap<>();

  public TestDesk(String... variables) {
    try {
      scratch = Files.createTempDirectory("sidedesk-test").toRealPath();
      project = Files.createDirectory(scratch.resolve("project"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    env.putAll(
        Map.of(
            "PATH",
            System.getenv("PATH"),
            "LANG",
            "C.UTF-8",
            "SHELL",
            "/bin/bash",
            "HOME",
            scratch.toString(),
            "SIDEDESK_HOME",
            scratch.resolve("home").toString(),
            "SIDEDESK_INSTANCE",
            "test-" + Text.token()));
    if (Address.MAC) env.put("SIDEDESK_HEADLESS", "1");
    for (int i = 0; i < variables.length; i += 2) env.put(variables[i], variables[i + 1]);
  }

  /** Makes an empty folder the project from now on. */
  public void newProject() throws IOException {
    project = Files.createTempDirectory(scratch, "project");
  }

  public Address address() {
    return Address.of(env);
  }

  public ProcessBuilder process(List<String> line) {
    ProcessBuilder builder = new ProcessBuilder(line).directory(project.toFile());
    builder.environment().clear();
    builder.environment().putAll(env);
    return builder;
  }

  public Ran run(String... arguments) {
    return pipe("", arguments);
  }

  public Ran pipe(String input, String... arguments) {
    return exec(input, Stream.concat(Stream.of(COMMAND.toString()), Stream.of(arguments)).toList());
  }

  /** Runs a program with all three streams piped, and reads them to their ends. */
  public Ran exec(String input, List<String> line) {
    try {
      Process process = process(line).start();
      Future<byte[]> out = inBackground(process.getInputStream()::readAllBytes);
      Future<byte[]> err = inBackground(process.getErrorStream()::readAllBytes);
      try (OutputStream in = process.getOutputStream()) {
        in.write(input.getBytes(UTF_8));
      } catch (IOException stoppedReading) {
        // Its output says why.
      }
      String printed = new String(out.get(120, TimeUnit.SECONDS), UTF_8);
      return new Ran(process.waitFor(), printed, new String(err.get(10, TimeUnit.SECONDS), UTF_8));
    } catch (IOException | InterruptedException | ExecutionException | TimeoutException e) {
      throw new AssertionError(e);
    }
  }

  public static <T> Future<T> inBackground(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Thread.ofPlatform().daemon().start(task);
    return task;
  }

  /** A socket client for an owner, starting the desk if needed. */
  public Agent agent(String owner) {
    if (!answers()) assertThat(run("tabs", "--as", "starter").exit()).isZero();
    return new Agent(this, owner);
  }

  /** Whether a desk takes connections. The socket's file alone may be a dead desk's. */
  public boolean answers() {
    try (Link link = Link.join(address(), Link.hello(project.toString(), env))) {
      return link != null;
    } catch (IOException goingAway) {
      return false;
    }
  }

  public Agent agent() {
    return agent("owner-" + Text.token());
  }

  public ProcessHandle desk() {
    return ProcessLock.holder(address().lock()).orElseThrow();
  }

  public ProcessHandle keeper() {
    return ProcessLock.holder(address().keeperLock()).orElseThrow();
  }

  public void kill() {
    ProcessHandle desk = desk();
    desk.destroyForcibly();
    until(() -> ProcessLock.holder(address().lock()).filter(desk::equals).isEmpty());
  }

  public Path write(String name, String content) {
    try {
      Path file = project.resolve(name);
      Files.createDirectories(file.getParent());
      return Files.writeString(file, content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void until(Callable<Boolean> condition) {
    org.awaitility.Awaitility.await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(25))
        .pollInSameThread()
        .atMost(Duration.ofSeconds(Long.getLong("patience", 30)))
        .until(condition);
  }

  /** Whether a process is there and not merely waiting to be reaped. */
  public static boolean isRunning(long pid) {
    return ProcessHandle.of(pid).flatMap(process -> process.info().command()).isPresent();
  }

  @Override
  public void close() throws IOException {
    run("serve", "stop");
    assertThat(Spawn.isHeld(address().lock()) || Spawn.isHeld(address().keeperLock()))
        .as("a process was left behind")
        .isFalse();
    PrivateFiles.deleteTree(address().folder());
    PrivateFiles.deleteTree(scratch);
  }
}
