package dev.sidedesk.terminal;

import dev.sidedesk.client.Address;
import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.Caller;
import dev.sidedesk.tab.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What to start for an {@code open}: the command line, its folder and its variables. */
record Launch(
    List<String> line, Path folder, Map<String, String> env, String title, boolean marksPrompts) {
  /** The launcher's and the desk's own variables, and those that describe the opener's terminal. */
  private static final Pattern NOT_INHERITED =
      Pattern.compile(
          "_JPACKAGE_LAUNCHER|_SIDEDESK_.*|SIDEDESK_AGENT|OPENROUTER_API_KEY|CLAUDE_PLUGIN_OPTION_.*|COLUMNS|LINES|TMUX|TMUX_PANE|STY|TERM_PROGRAM_VERSION|TERM_SESSION_ID|TERMINFO|VTE_VERSION|OLDPWD|_");

  private static final Pattern SHELL =
      Pattern.compile(
          "(\\S*/)?(bash|zsh|fish)(\\s+(-[il]+|--login|--norc|--noprofile|-f|--no-rcs|--no-config|-N))*");
  private static final Pattern SIMPLE = Pattern.compile("([\\w./+-]+)(\\s[^;&|<>()`$\\n]*)?");
  private static final Set<String> BUILT_IN =
      Set.of(
          ". alias cd command declare echo eval exec exit export false for if kill let printf pwd read set source test time trap true type ulimit umask unset until wait while"
              .split(" "));

  static Launch of(Action.Open open, Caller caller, Path scripts, String nonce) {
    Path folder = open.workdir() == null ? caller.cwd() : caller.resolve(open.workdir());
    if (!Files.isDirectory(folder) || !Files.isExecutable(folder))
      throw new Failure(
          "no_folder", "There is no folder " + folder + " to run in. Check \"workdir\".");
    Map<String, String> env = variables(caller.env(), folder);
    String command =
        open.command() == null || open.command().isBlank()
            ? usersShell(env, folder)
            : open.command().strip();
    Matcher simple = SIMPLE.matcher(command);
    if (simple.matches()
        && !BUILT_IN.contains(simple.group(1))
        && Programs.find(simple.group(1), env, folder).isEmpty()) {
      String name = simple.group(1);
      throw new Failure(
          "no_program",
          name.contains("/")
              ? folder.resolve(name).normalize() + " is not there, or is not executable."
              : "There is no program "
                  + Text.quote(name, 80)
                  + " on PATH. Install it, or give its full path.");
    }
    Matcher shell = SHELL.matcher(command);
    if (!shell.matches())
      return new Launch(
          List.of(
              Programs.find("bash", env, folder).map(Path::toString).orElse("/bin/sh"),
              "-c",
              command),
          folder,
          env,
          command,
          false);
    List<String> words = List.of(command.split("\\s+"));
    env.put("_SIDEDESK_MARK", nonce);
    return new Launch(
        ShellHooks.commandLine(
            shell.group(2), words.getFirst(), words.subList(1, words.size()), env, scripts),
        folder,
        env,
        shell.group(2),
        true);
  }

  private static String usersShell(Map<String, String> env, Path folder) {
    String shell =
        Stream.of(env.getOrDefault("SHELL", ""), "bash", "sh")
            .filter(name -> Programs.find(name, env, folder).isPresent())
            .findFirst()
            .orElse("/bin/sh");
    // Terminals on macOS start login shells, and people's files expect it.
    return Address.MAC ? shell + " -l" : shell;
  }

  private static Map<String, String> variables(Map<String, String> opener, Path folder) {
    Map<String, String> env = new HashMap<>(opener);
    if (env.containsKey("_JPACKAGE_LAUNCHER"))
      env.keySet().removeAll(List.of("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"));
    // The command's script sets a UTF-8 locale for the JVM where the opener had none, and keeps
    // theirs here.
    String locale = env.get("_SIDEDESK_LC_ALL");
    if (locale != null) env.compute("LC_ALL", (_, _) -> locale.isEmpty() ? null : locale);
    env.keySet().removeIf(name -> NOT_INHERITED.matcher(name).matches());
    env.putAll(
        Map.of(
            "TERM",
            "xterm-256color",
            "COLORTERM",
            "truecolor",
            "TERM_PROGRAM",
            "Sidedesk",
            "PWD",
            folder.toString()));
    if (Stream.of("LC_ALL", "LC_CTYPE", "LANG")
        .allMatch(name -> env.getOrDefault(name, "").isEmpty()))
      env.put("LANG", Address.MAC ? "en_US.UTF-8" : "C.UTF-8");
    return env;
  }
}
