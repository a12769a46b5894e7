package dev.sidedesk.terminal.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Starts bash, zsh or fish so that it reads the user's own files and also marks its prompts. */
public final class ShellHooks {
  private ShellHooks() {}

  /** The command line, with {@code env} changed to suit. */
  public static List<String> commandLine(
      String shell, String program, List<String> flags, Map<String, String> env, Path scripts) {
    boolean login =
        flags.stream().anyMatch(flag -> flag.equals("--login") || flag.matches("-i*l[il]*"));
    boolean bare = flags.stream().anyMatch(Set.of("--norc", "-f", "--no-rcs")::contains);
    List<String> line = new ArrayList<>(List.of(program));
    switch (shell) {
      case "bash" -> {
        env.put(
            "_SIDEDESK_FILES",
            login ? (flags.contains("--noprofile") ? "none" : "login") : bare ? "none" : "rc");
        line.addAll(List.of("--rcfile", script(scripts, "hooks.bash", "hooks.bash"), "-i"));
      }
      case "zsh" -> {
        script(scripts, "hooks.zsh", ".zshenv");
        if (env.containsKey("ZDOTDIR")) env.put("_SIDEDESK_ZDOTDIR", env.get("ZDOTDIR"));
        env.put("_SIDEDESK_FILES", bare ? "none" : "rc");
        env.put("ZDOTDIR", scripts.toString());
        line.add(login ? "-il" : "-i");
      }
      default -> {
        line.addAll(flags);
        line.addAll(
            List.of(
                "--init-command", "source '" + script(scripts, "hooks.fish", "hooks.fish") + "'"));
      }
    }
    return line;
  }

  /**
   * The line that gives the hooks to a running shell. Its leading space keeps it out of most
   * histories.
   */
  static String sourceLine(String shell, Path scripts, String nonce) {
    return " source '" + script(scripts, "hooks." + shell, "hooks." + shell) + "' " + nonce;
  }

  private static String script(Path folder, String resource, String name) {
    try {
      PrivateFiles.write(
          folder.resolve(name), Text.resource(ShellHooks.class, resource).getBytes(UTF_8), false);
      return folder.resolve(name).toString();
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.NOT_STARTED,
          "The shell's start-up script could not be written in " + folder + ": " + e.getMessage());
    }
  }
}
