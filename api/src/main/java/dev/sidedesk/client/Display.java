package dev.sidedesk.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds the person's screen for a caller whose host dropped it from the environment. */
public final class Display {
  private Display() {}

  private static final List<String> NAMES =
      List.of("DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR");

  /** Whether a variable such as {@code SIDEDESK_HEADLESS} is switched on. */
  public static boolean isOn(Map<String, String> env, String name) {
    return !List.of("", "0", "false", "no")
        .contains(env.getOrDefault(name, "").toLowerCase(Locale.ROOT));
  }

  /** Whether the environment names a screen that can be reached. */
  public static boolean isThere(Map<String, String> env) {
    if (Address.MAC) return !env.containsKey("SSH_CONNECTION");
    String display = env.getOrDefault("DISPLAY", "");
    if (!display.startsWith(":")) return !display.isEmpty();
    String socket = "/tmp/.X11-unix/X" + display.substring(1).replaceFirst("\\..*", "");
    // A server that was killed leaves its socket's file behind.
    try (SocketChannel _ = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
      return true;
    } catch (IOException refused) {
      return listensAbstractly(socket);
    }
  }

  private static boolean listensAbstractly(String socket) {
    try {
      return Files.readString(Path.of("/proc/net/unix"), ISO_8859_1).contains("@" + socket + "\n");
    } catch (IOException e) {
      return false;
    }
  }

  /**
   * The environment, with the screen of the nearest ancestor that has one. A named instance never
   * looks.
   */
  public static Map<String, String> withPersonsScreen(Map<String, String> env) {
    if (Address.MAC
        || !env.getOrDefault("DISPLAY", "").isEmpty()
        || !env.getOrDefault("SIDEDESK_INSTANCE", "").isEmpty()) return env;
    return withAncestorsScreen(env, ProcessHandle.current());
  }

  /**
   * The environment, with the screen variables of the process or its nearest ancestor that has
   * them.
   */
  public static Map<String, String> withAncestorsScreen(
      Map<String, String> env, ProcessHandle from) {
    for (ProcessHandle process = from; process != null; process = process.parent().orElse(null)) {
      Map<String, String> found = new HashMap<>();
      try {
        for (String entry :
            new String(Files.readAllBytes(Path.of("/proc/" + process.pid() + "/environ")), UTF_8)
                .split("\0", -1)) {
          int equals = entry.indexOf('=');
          if (equals > 0 && NAMES.contains(entry.substring(0, equals)))
            found.put(entry.substring(0, equals), entry.substring(equals + 1));
        }
      } catch (IOException anotherUsers) {
        continue;
      }
      if (isThere(found)) {
        Map<String, String> merged = new HashMap<>(env);
        merged.putAll(found);
        return merged;
      }
    }
    return env;
  }
}
