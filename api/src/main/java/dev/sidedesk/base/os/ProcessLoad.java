package dev.sidedesk.base.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells whether some processes are at work, as a server is while it rebuilds or restarts. */
public final class ProcessLoad {
  private static final long WINDOW_MILLIS = 100;

  /** More than a watcher's polling takes, and less than a build gets on a busy machine. */
  private static final long BUSY_MILLIS = 18;

  private static final Pattern INNER_PID = Pattern.compile("NSpid:.*\\s(\\d+)");

  private Map<ProcessHandle, Long> used = Map.of();
  private long sampled;
  private long idleSince = System.currentTimeMillis();

  /**
   * For how many milliseconds these processes and their descendants are known to have been idle.
   * The first call knows of none.
   */
  public long idleMillis(Supplier<Collection<ProcessHandle>> roots) {
    long now = System.currentTimeMillis();
    if (now - sampled >= WINDOW_MILLIS) {
      Map<ProcessHandle, Long> latest = new HashMap<>();
      roots.get().stream()
          .flatMap(root -> Stream.concat(Stream.of(root), root.descendants()))
          .forEach(each ->
              latest.put(each, each.info().totalCpuDuration().orElse(Duration.ZERO).toMillis()));
      long worked =
          latest.entrySet().stream()
              .mapToLong(each -> each.getValue() - used.getOrDefault(each.getKey(), 0L))
              .sum();
      if (sampled == 0
          || !latest.keySet().equals(used.keySet())
          || worked * WINDOW_MILLIS >= BUSY_MILLIS * (now - sampled)
          || latest.keySet().stream().anyMatch(ProcessLoad::isRunnable)) idleSince = now;
      used = latest;
      sampled = now;
    }
    return sampled - idleSince;
  }

  private static boolean isRunnable(ProcessHandle process) {
    return ProcessTree.stat("" + process.pid()).indexOf("R") == 0;
  }

  /** The leader of the process's group: the job that it belongs to. */
  public static ProcessHandle jobOf(ProcessHandle process) {
    List<String> stat = ProcessTree.stat("" + process.pid());
    return stat.size() < 3
        ? process
        : ProcessHandle.of(Long.parseLong(stat.get(2)))
            .filter(leader -> leader.pid() > 1)
            .orElse(process);
  }

  /** The id by which a process knows itself, which differs inside a sandbox. */
  public static long innerPid(ProcessHandle process) {
    try {
      Matcher inner =
          INNER_PID.matcher(
              Files.readString(Path.of("/proc/" + process.pid() + "/status"), ISO_8859_1));
      return inner.find() ? Long.parseLong(inner.group(1)) : process.pid();
    } catch (IOException noProc) {
      return process.pid();
    }
  }

  /**
   * When a process started, in the system's milliseconds, or 0. The JDK's answer is up to a second
   * early on Linux.
   */
  public static long startTime(ProcessHandle process) {
    try {
      String stat = Files.readString(Path.of("/proc/" + process.pid() + "/stat"), ISO_8859_1);
      long ticks = Long.parseLong(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1)[19]);
      long now = System.currentTimeMillis();
      double uptime =
          Double.parseDouble(Files.readString(Path.of("/proc/uptime")).split(" ", 2)[0]);
      return now - (long) (uptime * 1000) + ticks * 10 - 10;
    } catch (IOException noProc) {
      return process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
    }
  }
}
