package dev.sidedesk.base.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.NativeLibrary;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.Spawn;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Notes when some files are opened, by any process, through Linux's inotify. The JDK's watcher
 * tells only of changes. On macOS it notes nothing.
 */
public final class FileOpens implements AutoCloseable {
  private static final int NONBLOCK_AND_CLOEXEC = 0x800 | 0x80000;
  private static final int IN_OPEN = 0x20;
  private static final int EVENT_BYTES = 16;

  public record Open(Path file, long time) {}

  private final List<Open> opens = new CopyOnWriteArrayList<>();
  private volatile boolean closed;

  public FileOpens(List<Path> files) {
    if (Address.MAC) return;
    int queue = call("inotify_init1", NONBLOCK_AND_CLOEXEC);
    if (queue < 0) return;
    Map<Integer, Path> watches = new HashMap<>();
    files.forEach(file ->
        watches.put(
            call("inotify_add_watch", queue, (file + "\0").getBytes(UTF_8), IN_OPEN), file));
    Thread.startVirtualThread(() -> listen(queue, watches));
  }

  /** The events carry no time, so they are taken as they come. */
  private void listen(int queue, Map<Integer, Path> watches) {
    byte[] events = new byte[64 * EVENT_BYTES];
    for (; !closed; Spawn.pause(2)) {
      int length = call("read", queue, events, (long) events.length);
      for (int at = 0; at < length; at += EVENT_BYTES)
        if (watches.get(ByteBuffer.wrap(events).order(ByteOrder.nativeOrder()).getInt(at))
            instanceof Path file) opens.add(new Open(file, System.currentTimeMillis()));
    }
    call("close", queue);
  }

  private static int call(String function, Object... arguments) {
    return NativeLibrary.getInstance("c").getFunction(function).invokeInt(arguments);
  }

  /** The openings so far, each a few milliseconds late. */
  public List<Open> all() {
    return List.copyOf(opens);
  }

  @Override
  public void close() {
    closed = true;
  }
}
