package dev.sidedesk.base.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.Text;
import dev.sidedesk.client.Address;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the system says of running processes: from /proc, or on macOS from lsof. An unreadable
 * process gives an empty result.
 */
public final class Processes {

  private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s+(\\d+)");

  private Processes() {}

  public static Optional<Path> folderOf(long pid) {
    if (Address.MAC) return lsof('n', "-a", "-d", "cwd", "-p", "" + pid).findFirst().map(Path::of);
    try {
      return Optional.of(Files.readSymbolicLink(Path.of("/proc/" + pid + "/cwd")));
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  /**
   * The command line as ps shows it. The JDK's starts with the real executable, whatever title the
   * program took.
   */
  public static String commandLineOf(ProcessHandle process) {
    try {
      return Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"), ISO_8859_1)
          .replace('\0', ' ')
          .strip();
    } catch (IOException noProc) {
      return process.info().commandLine().orElse("");
    }
  }

  /** The resident set in bytes; 0 for a process that has ended. */
  public static long residentBytes(ProcessHandle process) {
    try {
      String text =
          Address.MAC
              ? "VmRSS: " + Subprocess.outputOf("/bin/ps", "-o", "rss=", "-p", "" + process.pid())
              : Files.readString(Path.of("/proc/" + process.pid() + "/status"), ISO_8859_1);
      Matcher size = RESIDENT.matcher(text);
      return size.find() ? 1024 * Long.parseLong(size.group(1)) : 0;
    } catch (IOException ended) {
      return 0;
    }
  }

  /** Whether a process was started with this variable. It is always false on macOS. */
  public static boolean hasVariable(ProcessHandle process, String name, String value) {
    return value.equals(environmentOf(process).get(name));
  }

  /** The variables that a process was started with. There are none on macOS. */
  public static Map<String, String> environmentOf(ProcessHandle process) {
    try {
      return Stream.of(
              new String(Files.readAllBytes(Path.of("/proc/" + process.pid() + "/environ")), UTF_8)
                  .split("\0"))
          .map(entry -> entry.split("=", 2))
          .filter(parts -> parts.length == 2)
          .collect(Collectors.toMap(parts -> parts[0], parts -> parts[1], (first, _) -> first));
    } catch (IOException unreadable) {
      return Map.of();
    }
  }

  /** A process, its parent, and so on upwards. */
  public static Stream<ProcessHandle> withAncestors(ProcessHandle process) {
    return Stream.iterate(
            Optional.of(process), Optional::isPresent, each -> each.flatMap(ProcessHandle::parent))
        .map(Optional::orElseThrow);
  }

  /**
   * Ends a process and its descendants, by force after 3 s. Their shell and its other jobs stay.
   */
  public static void end(ProcessHandle root) {
    List<ProcessHandle> all = Stream.concat(Stream.of(root), root.descendants()).toList();
    all.forEach(ProcessHandle::destroy);
    Deadline.in(3).poll(20, () -> all.stream().noneMatch(ProcessHandle::isAlive));
    all.forEach(ProcessHandle::destroyForcibly);
  }

  /** The TCP ports that anything listens on. */
  public static Set<Integer> listeningPorts() {
    if (!Address.MAC) return Set.copyOf(listeningSockets(SocketTable.HOST).values());
    return lsof('n', "-iTCP", "-sTCP:LISTEN")
        .map(name -> Integer.valueOf(name.replaceFirst(".*:", "")))
        .collect(Collectors.toSet());
  }

  /** The TCP ports that a process and its descendants listen on, in order. */
  public static List<Integer> portsOf(ProcessHandle root) {
    List<ProcessHandle> all = Stream.concat(Stream.of(root), root.descendants()).toList();
    Stream<Integer> ports;
    if (Address.MAC) {
      String pids = Text.join(",", all, each -> "" + each.pid());
      ports =
          lsof('n', "-a", "-iTCP", "-sTCP:LISTEN", "-p", pids)
              .map(name -> Integer.valueOf(name.replaceFirst(".*:", "")));
    } else {
      Map<String, Integer> listening = listeningSockets(SocketTable.HOST);
      Set<Integer> onHost = Set.copyOf(listening.values());
      Set<String> namespaces = new HashSet<>();
      all.stream()
          .map(SocketTable::of)
          .filter(table -> table.isForeign() && namespaces.add(table.namespace()))
          .forEach(table -> listening.putAll(listeningSockets(table)));
      // A confined server counts once the relay has opened its port on the host.
      listening.values().retainAll(onHost);
      ports =
          all.stream()
              .flatMap(Processes::openFiles)
              .filter(listening::containsKey)
              .map(listening::get);
    }
    return ports.distinct().sorted().toList();
  }

  /**
   * The process that listens on a port. For a port of the ceiling's relay, that is the confined
   * server behind it.
   */
  public static Optional<ProcessHandle> listenerOn(int port) {
    return listeners("-iTCP:" + port, other -> other == port).findFirst();
  }

  /** The processes that listen on some port. */
  public static List<ProcessHandle> listeners() {
    return listeners("-iTCP", _ -> true).toList();
  }

  private static Stream<ProcessHandle> listeners(String lsofFilter, Predicate<Integer> wanted) {
    if (Address.MAC)
      return lsof('p', lsofFilter, "-sTCP:LISTEN")
          .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream());
    return holders(SocketTable.HOST, wanted)
        .flatMap(holder ->
            SocketTable.behind(holder)
                .map(confined -> holders(confined, wanted).filter(server -> !server.equals(holder)))
                .orElseGet(() -> Stream.of(holder)));
  }

  private static Stream<ProcessHandle> holders(SocketTable table, Predicate<Integer> wanted) {
    Map<String, Integer> sockets = listeningSockets(table);
    sockets.values().removeIf(wanted.negate());
    if (sockets.isEmpty()) return Stream.empty();
    return ProcessHandle.allProcesses()
        .filter(process -> openFiles(process).anyMatch(sockets::containsKey));
  }

  /** The listening TCP ports, by their socket's link name in /proc/PID/fd. */
  private static Map<String, Integer> listeningSockets(SocketTable table) {
    Map<String, Integer> found = new HashMap<>();
    table.listeners().forEach(entry -> found.put(entry.link(), entry.address().getPort()));
    return found;
  }

  private static Stream<String> openFiles(ProcessHandle process) {
    return Stream.of(
            requireNonNullElse(new File("/proc/" + process.pid() + "/fd").listFiles(), new File[0]))
        .map(link -> {
          try {
            return Files.readSymbolicLink(link.toPath()).toString();
          } catch (IOException closed) {
            return "";
          }
        });
  }

  /** The values of one field of lsof's machine-readable ({@code -F}) output. */
  private static Stream<String> lsof(char field, String... arguments) {
    Stream<String> command = Stream.of("/usr/sbin/lsof", "-nP", "-F" + field);
    return Subprocess.outputOf(Stream.concat(command, Stream.of(arguments)).toArray(String[]::new))
        .lines()
        .filter(line -> line.indexOf(field) == 0)
        .map(line -> line.substring(1));
  }
}
