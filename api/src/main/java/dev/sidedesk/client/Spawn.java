package dev.sidedesk.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * Starts the desk or the keeper as a process that outlives its starter and holds none of its
 * streams.
 */
public final class Spawn {
  private Spawn() {}

  /** Tells a new desk that its first call is likely to start Chromium, and to need no JavaFX. */
  public static final String CHROMIUM_FIRST = "_SIDEDESK_CHROMIUM_FIRST";

  private static final long START_MILLIS = 60_000;

  /**
   * A shell that passes on the desk's exit code, and is ended once the desk answers. A JVM with a
   * living child takes 300 ms longer to exit.
   */
  private static final List<String> GO_BETWEEN =
      List.of("/bin/sh", "-c", "\"$@\"; exit $?", "sidedesk");

  /** The {@code sidedesk} command of the running image. */
  public static Path command() {
    return Path.of(System.getProperty("sidedesk.image", "."), "bin", "sidedesk");
  }

  public static Process detached(Address address, Map<String, String> env, List<String> arguments)
      throws IOException {
    return detached(address, env, List.of(), arguments);
  }

  /** The same, with {@code wrapper} before the command. */
  public static Process detached(
      Address address, Map<String, String> env, List<String> wrapper, List<String> arguments)
      throws IOException {
    List<String> line = new ArrayList<>(wrapper);
    // Where there is no setsid, as on macOS, the process leaves its starter's session by itself.
    if (Files.isExecutable(Path.of("/usr/bin/setsid"))) line.add("/usr/bin/setsid");
    line.add(command().toString());
    line.addAll(arguments);
    ProcessBuilder builder =
        new ProcessBuilder(line)
            .directory(new File("/"))
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(address.startLog().toFile()));
    builder.environment().clear();
    builder.environment().putAll(env);
    for (String name : List.of("SIDEDESK_HOME", "SIDEDESK_PERMISSIONS")) {
      String path = env.getOrDefault(name, "");
      if (!path.isEmpty() && !path.equals("none"))
        builder.environment().put(name, Path.of(path).toAbsolutePath().toString());
    }
    try {
      address.prepare();
      if (address.startLog().toFile().length() > 1 << 20) Files.delete(address.startLog());
      return builder.start();
    } catch (IOException e) {
      throw Unreachable.isDenial(e) ? Unreachable.denied(address) : e;
    }
  }

  /** Joins the running desk, or starts one and joins whichever wins the lock. */
  public static Link joinOrStart(
      Address address, Map<String, Object> hello, Map<String, String> env) throws IOException {
    Process started = null;
    long logStart = address.startLog().toFile().length();
    long startedAt = 0;
    for (long end = System.currentTimeMillis() + START_MILLIS;
        System.currentTimeMillis() < end;
        pause(8)) {
      Link link = Link.join(address, hello);
      if (link != null) {
        if (started != null) started.destroyForcibly();
        return link;
      }
      if (started != null && !started.isAlive() && started.exitValue() != 0) break;
      // One that lost the lock exits 0; the winner may have been a desk that was just stopping.
      if ((started == null || (!started.isAlive() && System.currentTimeMillis() - startedAt > 500))
          && !isHeld(address.lock())) {
        started =
            detached(
                address,
                Display.withPersonsScreen(env),
                GO_BETWEEN,
                List.of("serve", "--detached"));
        startedAt = System.currentTimeMillis();
      }
    }
    byte[] log =
        Files.exists(address.startLog()) ? Files.readAllBytes(address.startLog()) : new byte[0];
    int from = (int) Math.min(log.length, Math.max(logStart, log.length - 1000));
    throw new Unreachable(
        "not_started",
        ("The desk did not start. Run `sidedesk serve` to see why, or `sidedesk serve stop` if one hangs.\n"
                + new String(log, from, log.length - from, UTF_8))
            .strip());
  }

  /**
   * Whether a process holds the lock. The holder itself must not ask: closing the file would
   * release it.
   */
  public static boolean isHeld(Path lock) {
    try (FileChannel file = FileChannel.open(lock, StandardOpenOption.READ)) {
      return file.tryLock(0, Long.MAX_VALUE, true) == null;
    } catch (IOException e) {
      return false;
    } catch (OverlappingFileLockException e) {
      return true;
    }
  }

  public static void pause(long millis) {
    LockSupport.parkNanos(millis * 1_000_000);
  }
}
