package dev.sidedesk.base.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.pty4j.unix.PtyHelpers;
import com.sun.jna.Native;
import dev.sidedesk.base.Deadline;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Ends a program and all that it started. pty4j's own destroy reaches none of an interactive
 * shell's jobs.
 */
public final class ProcessTree {
  private ProcessTree() {}

  private static final int SIGHUP = 1;
  private static final int SIGKILL = 9;
  private static final int SIGTERM = 15;

  static {
    Native.register(ProcessTree.class, "c");
  }

  private static native int getsid(int pid);

  /** Sends SIGHUP and SIGTERM to the session of {@code leader}, then SIGKILL to what survives. */
  public static void end(long leader, boolean leaderAlive) {
    Set<ProcessHandle> doomed = members(leader, leaderAlive);
    signal(doomed, SIGHUP);
    signal(doomed, SIGTERM);
    awaitEnd(doomed, 1);
    for (int round = 0; round < 5; round++) {
      doomed.addAll(members(leader, false));
      doomed.removeIf(process -> !isRunning(process));
      if (doomed.isEmpty()) return;
      signal(doomed, SIGKILL);
      awaitEnd(doomed, 0.2);
    }
  }

  /** The leader's descendants, and the orphans that are still in its session, with theirs. */
  private static Set<ProcessHandle> members(long leader, boolean leaderAlive) {
    Set<ProcessHandle> members = new HashSet<>();
    if (leaderAlive) ProcessHandle.of(leader).ifPresent(members::add);
    ProcessHandle.allProcesses()
        .filter(process -> process.pid() > 0 && getsid((int) process.pid()) == leader)
        .forEach(members::add);
    for (ProcessHandle member : List.copyOf(members)) {
      if (member.parent().filter(members::contains).isEmpty())
        member.descendants().forEach(members::add);
    }
    return members;
  }

  /** The fields of /proc/PID/stat after the name: state, parent, group, session. */
  static List<String> stat(String pid) {
    try (InputStream in = new FileInputStream("/proc/" + pid + "/stat")) {
      String line = new String(in.readNBytes(256), ISO_8859_1);
      return List.of(line.substring(line.lastIndexOf(')') + 1).strip().split(" ", 5));
    } catch (IOException ended) {
      return List.of();
    }
  }

  private static boolean isRunning(ProcessHandle process) {
    List<String> stat = stat(Long.toString(process.pid()));
    return process.isAlive() && (stat.isEmpty() || !stat.getFirst().equals("Z"));
  }

  private static void signal(Set<ProcessHandle> processes, int signal) {
    for (ProcessHandle process : processes) {
      if (process.isAlive()) PtyHelpers.getInstance().kill((int) process.pid(), signal);
    }
  }

  private static void awaitEnd(Set<ProcessHandle> processes, double seconds) {
    Deadline.in(seconds).poll(3, () -> processes.stream().noneMatch(ProcessTree::isRunning));
  }
}
