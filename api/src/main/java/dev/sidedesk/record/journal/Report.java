package dev.sidedesk.record.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.security.secret.FileFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/**
 * A run written up as Markdown and JSON, with its screenshots beside it.
 *
 * @param steps journal entries, each with {@code why} where a plan gave one
 * @param verdict yes, no, or not checked
 */
public record Report(
    String title, JsonNode plan, List<JsonNode> steps, String verdict, String evidence) {
  public static final String NOT_CHECKED = "not checked";

  /** Writes it in a new folder of the owner's, and returns the Markdown file. */
  public Path write(Path ownerFolder, FileFilter filter) throws IOException {
    return new Report(
            filter.apply(title),
            filter.json(plan),
            steps.stream().map(filter::json).toList(),
            verdict,
            filter.apply(evidence))
        .write(ownerFolder);
  }

  private Path write(Path ownerFolder) throws IOException {
    Path folder =
        Files.createTempDirectory(
            PrivateFiles.folder(ownerFolder.resolve("reports")),
            Instant.now().toString().substring(0, 19).replace(':', '-') + "-");
    ObjectNode json =
        Json.object()
            .put("version", 1)
            .put("title", title)
            .put("verdict", verdict)
            .put("evidence", evidence)
            .set("plan", plan);
    StringBuilder text =
        new StringBuilder(
            "# Sidedesk report\n\n"
                + fenced(title)
                + "\n**Verdict: "
                + verdict
                + "**\n\n"
                + fenced(evidence));
    if (!plan.isEmpty()) text.append("\n## Plan\n\n").append(fenced(Json.indented(plan)));
    for (int i = 0; i < steps.size(); i++) {
      JsonNode step = steps.get(i);
      json.withArrayProperty("steps").add(step);
      text.append("\n## Step ")
          .append(i + 1)
          .append(step.path("ok").asBoolean() ? ": done" : ": failed")
          .append("\n\n")
          .append(
              fenced((step.path("why").asText() + "\n" + Json.write(step.path("request"))).strip()))
          .append('\n')
          .append(fenced(step.path("text").asText()));
      Path picture = Path.of(step.path("path").asText());
      if (Files.isRegularFile(picture)) {
        Files.copy(picture, folder.resolve("step-" + (i + 1) + ".jpg"));
        text.append("\n![Screenshot](step-").append(i + 1).append(".jpg)\n");
      }
    }
    PrivateFiles.write(folder.resolve("report.json"), Json.indented(json).getBytes(UTF_8), false);
    PrivateFiles.write(folder.resolve("report.md"), text.toString().getBytes(UTF_8), false);
    return folder.resolve("report.md");
  }

  /** Text in a fence longer than any inside it, so that nothing from a page becomes markup. */
  private static String fenced(String text) {
    String fence = "```";
    while (text.contains(fence)) fence += "`";
    return fence + "text\n" + text + "\n" + fence + "\n";
  }
}
