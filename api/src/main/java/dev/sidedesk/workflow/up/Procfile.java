package dev.sidedesk.workflow.up;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a Procfile: one process to a line. */
final class Procfile {
  private static final Pattern PROCESS = Pattern.compile("([\\w-]+)\\s*:\\s*(.+)");

  /** It runs once for a deployment, and may migrate a database. */
  private static final String RELEASE = "release";

  static final String WEB = "web";

  private final Map<String, String> commands = new LinkedHashMap<>();

  Procfile(String text) {
    List<String> lines = text.lines().map(String::strip).toList();
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).isEmpty() || lines.get(i).startsWith("#")) continue;
      Matcher line = PROCESS.matcher(lines.get(i));
      if (!line.matches()) throw Failure.malformed("Line " + (i + 1) + " is not NAME: COMMAND.");
      if (commands.put(line.group(1), line.group(2)) != null)
        throw Failure.malformed("Line " + (i + 1) + " names " + line.group(1) + " a second time.");
    }
  }

  List<String> names() {
    return List.copyOf(commands.keySet());
  }

  /** The names of the processes that keep running: all of them, or {@code web} alone. */
  List<String> lasting(boolean all) {
    return names().stream()
        .filter(name -> all ? !name.equalsIgnoreCase(RELEASE) : name.equalsIgnoreCase(WEB))
        .toList();
  }

  /**
   * Some processes as servers. {@code web}, or else the first, is waited for and gets the base
   * port.
   */
  List<ServerSpec> servers(List<String> names, Path folder, Map<String, String> dotEnv) {
    String main = names.stream().filter(WEB::equalsIgnoreCase).findFirst().orElse(names.getFirst());
    Map<String, String> env = new HashMap<>(dotEnv);
    String given = requireNonNullElse(env.remove("PORT"), "");
    int base =
        given.matches("[1-9]\\d{0,4}") && Integer.parseInt(given) < 65_536
            ? Integer.parseInt(given)
            : 5000;
    List<ServerSpec> servers = new ArrayList<>();
    int others = 0;
    for (String name : names) {
      String command = requireNonNull(commands.get(name));
      int port = name.equals(main) ? base : Math.min(base + 100 * ++others, 65_000);
      servers.add(
          new ServerSpec(
              name,
              command,
              PackageFile.scriptOf(command, folder),
              folder,
              env,
              new ServerSpec.Port(ServerSpec.Binding.OFFERED, port),
              name.equals(main),
              ""));
    }
    return servers;
  }
}
