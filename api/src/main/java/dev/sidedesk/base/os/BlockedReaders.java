package dev.sidedesk.base.os;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.client.Address;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads off /proc what a process group is blocked in. It runs in the keeper because Yama shows a
 * process's system call only to its ancestors.
 */
public final class BlockedReaders {
  private static final boolean ARM = System.getProperty("os.arch", "").equals("aarch64");

  /** The system call numbers of read and readv. */
  private static final Set<String> READS = ARM ? Set.of("63", "65") : Set.of("0", "19");

  /** The system call numbers of select, poll and epoll_wait, with their variants. */
  private static final Set<String> POLLS =
      ARM ? Set.of("72", "73", "22", "441") : Set.of("7", "23", "232", "270", "271", "281", "441");

  private BlockedReaders() {}

  public static Readers of(long group) {
    if (Address.MAC) return Readers.UNKNOWN;
    Set<Readers> found = EnumSet.of(Readers.NONE);
    boolean busy = false;
    for (String pid : requireNonNullElse(new File("/proc").list(), new String[0])) {
      List<String> stat = Character.isDigit(pid.charAt(0)) ? ProcessTree.stat(pid) : List.of();
      if (stat.size() < 3 || !stat.get(2).equals(Long.toString(group))) continue;
      busy |= stat.getFirst().equals("R");
      for (String thread :
          requireNonNullElse(new File("/proc/" + pid + "/task").list(), new String[0]))
        found.add(ofThread(Path.of("/proc", pid, "task", thread)));
    }
    if (busy)
      return found.contains(Readers.READING) || found.contains(Readers.POLLING)
          ? Readers.ALSO_BUSY
          : Readers.NONE;
    return Stream.of(Readers.READING, Readers.POLLING, Readers.UNKNOWN)
        .filter(found::contains)
        .findFirst()
        .orElse(Readers.NONE);
  }

  private static Readers ofThread(Path task) {
    try {
      List<String> call = List.of(Files.readString(task.resolve("syscall")).split(" "));
      if (POLLS.contains(call.getFirst())) return Readers.POLLING;
      return READS.contains(call.getFirst())
              && Files.readSymbolicLink(task.resolve("fd/" + Long.decode(call.get(1))))
                  .toString()
                  .matches("/dev/(tty|console|pts/\\d+)")
          ? Readers.READING
          : Readers.NONE;
    } catch (IOException e) {
      return Files.exists(task) ? Readers.UNKNOWN : Readers.NONE;
    }
  }
}
