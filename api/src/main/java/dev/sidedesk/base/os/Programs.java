package dev.sidedesk.base.os;

import dev.sidedesk.client.Address;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds programs on PATH as a shell would, and prepares their environment. */
public final class Programs {
  private Programs() {}

  /** The launcher's and the desk's own variables, and those that describe the opener's terminal. */
  private static final Pattern NOT_INHERITED =
      Pattern.compile(
          "_JPACKAGE_LAUNCHER|_SIDEDESK_.*|SIDEDESK_AGENT|OPENROUTER_API_KEY|CLAUDE_PLUGIN_OPTION_.*|COLUMNS|LINES|TMUX|TMUX_PANE|STY|TERM_PROGRAM_VERSION|TERM_SESSION_ID|TERMINFO|VTE_VERSION|OLDPWD|_");

  /**
   * The environment for a program in {@code folder}: its opener's, less what must not be inherited.
   */
  public static Map<String, String> inherited(Map<String, String> opener, Path folder) {
    Map<String, String> env = new HashMap<>(opener);
    if (env.containsKey("_JPACKAGE_LAUNCHER"))
      env.keySet().removeAll(List.of("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"));
    // The launcher sets a UTF-8 locale for the JVM where the opener had none, and keeps
    // theirs here.
    String locale = env.get("_SIDEDESK_LC_ALL");
    if (locale != null) env.compute("LC_ALL", (_, _) -> locale.isEmpty() ? null : locale);
    if (env.containsKey("_SIDEDESK_IBUS")) env.remove("IBUS_ENABLE_SYNC_MODE");
    env.keySet().removeIf(name -> NOT_INHERITED.matcher(name).matches());
    env.put("PWD", folder.toString());
    if (Stream.of("LC_ALL", "LC_CTYPE", "LANG")
        .allMatch(name -> env.getOrDefault(name, "").isEmpty()))
      env.put("LANG", Address.MAC ? "en_US.UTF-8" : "C.UTF-8");
    return env;
  }

  public static boolean exists(String name, Map<String, String> env) {
    return findFirst(env, name).isPresent();
  }

  /** The first of these programs that is installed. */
  public static Optional<Path> findFirst(Map<String, String> env, String... names) {
    return Stream.of(names).flatMap(name -> find(name, env, Path.of("/")).stream()).findFirst();
  }

  public static Optional<Path> find(String name, Map<String, String> env, Path cwd) {
    if (name.isEmpty() || name.indexOf(0) >= 0) return Optional.empty();
    Stream<Path> places =
        name.contains("/")
            ? Stream.of(cwd)
            : Stream.of(env.getOrDefault("PATH", "/usr/local/bin:/usr/bin:/bin").split(":"))
                .map(cwd::resolve);
    return places
        .map(folder -> folder.resolve(name))
        .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
        .findFirst();
  }
}
