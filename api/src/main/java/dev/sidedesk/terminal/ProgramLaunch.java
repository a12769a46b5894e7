package dev.sidedesk.terminal;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Git;
import dev.sidedesk.base.os.Programs;
import dev.sidedesk.base.store.Settings;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.OpenRequest;
import dev.sidedesk.client.Address;
import dev.sidedesk.security.permission.Ceiling;
import dev.sidedesk.security.permission.Sandbox;
import dev.sidedesk.terminal.probe.ServerProbes;
import dev.sidedesk.terminal.shell.ShellHooks;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What to start for an {@code open}: the command line, its folder and its variables. */
record ProgramLaunch(
    List<String> line, Path folder, Map<String, String> env, String title, boolean marksPrompts) {

  private static final Pattern SHELL =
      Pattern.compile(
          "(\\S*/)?(bash|zsh|fish)(\\s+(-[il]+|--login|--norc|--noprofile|-f|--no-rcs|--no-config|-N))*");
  private static final Pattern SIMPLE = Pattern.compile("([\\w./+-]+)(\\s[^;&|<>()`$\\n]*)?");
  private static final Set<String> BUILT_IN =
      Set.of(
          ". alias cd command declare echo eval exec exit export false for if kill let printf pwd read set source test time trap true type ulimit umask unset until wait while"
              .split(" "));

  static ProgramLaunch of(
      OpenRequest open,
      Caller caller,
      Path scripts,
      String nonce,
      Sandbox sandbox,
      ServerProbes probes) {
    Path folder = caller.workdir(open.workdir());
    Map<String, String> env = Programs.inherited(caller.env(), folder);
    env.putAll(
        Map.of("TERM", "xterm-256color", "COLORTERM", "truecolor", "TERM_PROGRAM", "Sidedesk"));
    sandbox.restrict(env);
    String command =
        open.command() == null || open.command().isBlank()
            ? usersShell(env, folder)
            : open.command().strip();
    String permitted = sandbox.permitted(command, folder);
    Matcher simple = SIMPLE.matcher(command);
    if (simple.matches()
        && !BUILT_IN.contains(simple.group(1))
        && Programs.find(simple.group(1), env, folder).isEmpty()) {
      String name = simple.group(1);
      throw new Failure(
          ErrorCode.NO_PROGRAM,
          name.contains("/")
              ? folder.resolve(name).normalize() + " is not there, or is not executable."
              : "There is no program "
                  + Text.quote(name, 80)
                  + " on PATH. Install it, or give its full path.");
    }
    Matcher shell = SHELL.matcher(command);
    if (!shell.matches()) {
      String program = Programs.find("bash", env, folder).map(Path::toString).orElse("/bin/sh");
      List<Path> shown =
          caller.env().containsKey(ServerProbes.WANTED)
              ? probes.addTo(env, Git.root(caller.root()))
              : List.of();
      List<String> line =
          sandbox.around(
              List.of(program, "-c", permitted),
              folder,
              shown.stream().map(path -> new Ceiling.Mount(path, false)).toList());
      return new ProgramLaunch(line, folder, env, command, false);
    }
    List<String> words = List.of(command.split("\\s+"));
    env.put("_SIDEDESK_MARK", nonce);
    String program = sandbox.program(words.getFirst(), folder);
    List<String> flags = words.subList(1, words.size());
    List<String> hooked = ShellHooks.commandLine(shell.group(2), program, flags, env, scripts);
    List<String> line = sandbox.around(hooked, folder, List.of(new Ceiling.Mount(scripts, false)));
    return new ProgramLaunch(line, folder, env, shell.group(2), true);
  }

  private static String usersShell(Map<String, String> env, Path folder) {
    String chosen = Settings.read(env).shell();
    if (!chosen.isEmpty() && Programs.find(chosen, env, folder).isEmpty())
      throw new Failure(
          ErrorCode.BAD_SETTING,
          "\"shell\" in "
              + Settings.file(env)
              + " is "
              + Text.quote(chosen, 80)
              + ", which is no program that can be run. Give a shell's name or its full path, with no arguments.");
    String shell =
        Stream.of(chosen, env.getOrDefault("SHELL", ""), "bash", "sh")
            .filter(name -> Programs.find(name, env, folder).isPresent())
            .findFirst()
            .orElse("/bin/sh");
    // Terminals on macOS start login shells, and people's files expect it. But path_helper would
    // reorder a PATH that came from a shell, which only our bash start-up undoes.
    return Address.MAC && (shell.endsWith("bash") || !env.containsKey("SHLVL"))
        ? shell + " -l"
        : shell;
  }
}
