package dev.sidedesk.base.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The listening TCP sockets of one Linux network namespace, read through a process or thread that
 * is in it.
 *
 * @param proc that one's folder in /proc
 */
public record SocketTable(Path proc) {
  /** The table of the namespace that this process was started in. */
  public static final SocketTable HOST = new SocketTable(Path.of("/proc/self"));

  private static final String LISTEN = "0A";

  /**
   * A listening socket.
   *
   * @param link what a descriptor of it links to in /proc/PID/fd
   */
  public record Entry(InetSocketAddress address, String link) {}

  static SocketTable of(ProcessHandle process) {
    return new SocketTable(Path.of("/proc/" + process.pid()));
  }

  /**
   * The table of a thread that has left the host's namespace while its process stayed, as the
   * ceiling's relay has one.
   */
  static Optional<SocketTable> behind(ProcessHandle relay) {
    return Stream.of(
            requireNonNullElse(new File("/proc/" + relay.pid() + "/task").listFiles(), new File[0]))
        .map(thread -> new SocketTable(thread.toPath()))
        .filter(SocketTable::isForeign)
        .findFirst();
  }

  /** The namespace's identity; empty once the process has ended. */
  String namespace() {
    try {
      return Files.readSymbolicLink(proc.resolve("ns/net")).toString();
    } catch (IOException ended) {
      return "";
    }
  }

  boolean isForeign() {
    String namespace = namespace();
    return !namespace.isEmpty() && !namespace.equals(HOST.namespace());
  }

  /** Whether a process runs in this table's namespace. */
  public boolean hasMember(ProcessHandle process) {
    String namespace = of(process).namespace();
    return !namespace.isEmpty() && namespace.equals(namespace());
  }

  public List<Entry> listeners() {
    List<Entry> found = new ArrayList<>();
    for (String table : List.of("net/tcp", "net/tcp6")) {
      try (Stream<String> lines = Files.lines(proc.resolve(table))) {
        // The kernel lists listeners first, and a busy machine has thousands of connections after
        // them.
        lines
            .skip(1)
            .map(line -> List.of(line.strip().split("\\s+")))
            .takeWhile(fields -> fields.get(3).equals(LISTEN))
            .forEach(fields ->
                found.add(new Entry(address(fields.get(1)), "socket:[" + fields.get(9) + "]")));
      } catch (IOException | UncheckedIOException absent) {
        // IPv6 may be switched off, or the process has ended.
      }
    }
    return found;
  }

  /**
   * Parses ADDRESS:PORT in hexadecimal, where each 32 bits of the address are in the processor's
   * byte order.
   */
  private static InetSocketAddress address(String text) {
    int colon = text.indexOf(':');
    ByteBuffer bytes = ByteBuffer.allocate(colon / 2).order(ByteOrder.nativeOrder());
    for (int at = 0; at < colon; at += 8) bytes.putInt(HexFormat.fromHexDigits(text, at, at + 8));
    try {
      return new InetSocketAddress(
          InetAddress.getByAddress(bytes.array()),
          HexFormat.fromHexDigits(text, colon + 1, text.length()));
    } catch (UnknownHostException e) {
      throw new IllegalArgumentException(text, e);
    }
  }

  /**
   * The counts of TCP sockets in use. They are far cheaper to read than the listeners, and nearly
   * always change with them.
   */
  public String counts() {
    StringBuilder counts = new StringBuilder();
    for (String file : List.of("net/sockstat", "net/sockstat6")) {
      try (InputStream in = new FileInputStream(proc.resolve(file).toFile())) {
        String text = new String(in.readNBytes(128), ISO_8859_1);
        int from = text.indexOf("inuse ");
        if (from >= 0)
          text.substring(from + 6)
              .chars()
              .takeWhile(Character::isDigit)
              .forEach(counts::appendCodePoint);
        counts.append(' ');
      } catch (IOException absent) {
        // IPv6 may be switched off.
      }
    }
    return counts.toString();
  }
}
