package dev.sidedesk.workflow.up;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.JsonText;
import dev.sidedesk.base.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the scripts of a package.json. */
final class PackageFile {
  private static final List<List<String>> LOCK_FILES =
      List.of(
          List.of("pnpm-lock.yaml", "pnpm"),
          List.of("yarn.lock", "yarn"),
          List.of("bun.lock", "bun"),
          List.of("bun.lockb", "bun"),
          List.of("package-lock.json", "npm"));
  private static final Pattern RUN =
      Pattern.compile("(?:npm|pnpm|yarn|bun) (?:run )?([\\w:-]+)(?: .*)?");

  private PackageFile() {}

  /**
   * The server of one script, or none if there is no such script.
   *
   * @param folders the file's folder, and those above it in the project
   */
  static List<ServerSpec> servers(JsonNode json, String script, List<Path> folders) {
    String line = json.path("scripts").path(script).asText("");
    if (line.isBlank()) return List.of();
    String named = json.path("packageManager").asText().replaceFirst("@.*", "");
    String manager =
        folders.stream()
            .flatMap(each ->
                LOCK_FILES.stream().filter(lock -> Files.exists(each.resolve(lock.getFirst()))))
            .map(List::getLast)
            .findFirst()
            .orElse(named.matches("pnpm|yarn|bun") ? named : "npm");
    return List.of(
        new ServerSpec(
            script,
            manager + " run " + script,
            line,
            folders.getFirst(),
            Map.of(),
            ServerSpec.Port.OWN,
            true,
            ""));
  }

  /** The script that a command such as {@code npm run dev} stands for; otherwise the command. */
  static String scriptOf(String command, Path folder) {
    Matcher run = RUN.matcher(command);
    if (!run.matches()) return command;
    try {
      return new JsonText(Text.withoutByteOrderMark(Text.read(folder.resolve("package.json"))))
          .value()
          .path("scripts")
          .path(run.group(1))
          .asText(command);
    } catch (IOException | Failure unusable) {
      // The package manager will say what is wrong with it.
      return command;
    }
  }
}
