package dev.sidedesk.ui.window.command;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Programs;
import dev.sidedesk.base.store.Settings;
import dev.sidedesk.client.Address;
import dev.sidedesk.ui.fx.QuietWindows;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import javafx.stage.DirectoryChooser;
import javafx.stage.Window;

/** The person's other applications: the folder chooser, the file manager and their editor. */
public final class ExternalApps {
  private static final String OPENER = Address.MAC ? "open" : "xdg-open";
  private static final List<String> USUAL_EDITORS =
      List.of("code", "cursor", "zed", "subl", "idea");

  private ExternalApps() {}

  public static Optional<Path> chooseFolder(Window owner) {
    DirectoryChooser chooser = new DirectoryChooser();
    chooser.setTitle("Open a project's folder");
    QuietWindows.countNativeDialog(1);
    try {
      return Optional.ofNullable(chooser.showDialog(owner)).map(File::toPath);
    } finally {
      QuietWindows.countNativeDialog(-1);
    }
  }

  public static void showInFolder(Path file, Map<String, String> env) {
    start(
        Address.MAC
            ? List.of(OPENER, "-R", file.toString())
            : List.of(OPENER, String.valueOf(file.getParent())),
        env);
  }

  /**
   * Opens a file at a line. An editor that runs in a terminal is not started: its shell line is
   * returned. The file's name is one word of the command, whatever it holds.
   */
  public static Optional<String> edit(Path file, String line, Map<String, String> env) {
    String editor =
        Stream.concat(
                Stream.of(
                    Settings.read(env).editor(),
                    env.getOrDefault("VISUAL", ""),
                    env.getOrDefault("EDITOR", "")),
                USUAL_EDITORS.stream().filter(name -> Programs.exists(name, env)))
            .filter(name -> !name.isBlank())
            .findFirst()
            .orElseThrow(() ->
                new Failure(ErrorCode.NO_PROGRAM, "No editor was found. Name yours in Settings."));
    String name = editor.strip().replaceFirst("\\s.*", "").replaceFirst(".*/", "");
    boolean inTerminal =
        name.matches("n?vim?|nano|micro|hx|kak|pico") || editor.matches(".*emacs.* (-nw|-t)\\b.*");
    String place =
        editor.contains("{file}")
            ? ""
            : switch (name) {
              case "code", "codium", "cursor", "windsurf" -> " --goto {file}:{line}";
              case "zed", "subl", "hx" -> " {file}:{line}";
              case "idea", "webstorm", "pycharm", "kate" -> " --line {line} {file}";
              default -> " +{line} {file}";
            };
    String command =
        (editor + place)
            .replace("{line}", line)
            .replaceAll(
                "[\"']?\\{file}[\"']?", Matcher.quoteReplacement(Text.shellQuote(file.toString())));
    if (inTerminal) return Optional.of(command);
    start(List.of("/bin/sh", "-c", command), env);
    return Optional.empty();
  }

  private static void start(List<String> line, Map<String, String> env) {
    ProcessBuilder builder =
        new ProcessBuilder(line)
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    builder.environment().clear();
    builder.environment().putAll(Programs.inherited(env, Path.of("/")));
    try {
      int code =
          builder
              .start()
              .onExit()
              .thenApply(Process::exitValue)
              .completeOnTimeout(0, 2, TimeUnit.SECONDS)
              .join();
      if (code != 0) throw new IOException("it ended with code " + code);
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.NOT_STARTED, String.join(" ", line) + " did not start: " + e.getMessage());
    }
  }
}
