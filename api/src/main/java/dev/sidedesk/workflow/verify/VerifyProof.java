package dev.sidedesk.workflow.verify;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Box;
import dev.sidedesk.base.Markdown;
import dev.sidedesk.base.image.Gif;
import dev.sidedesk.base.image.Pictures;
import dev.sidedesk.base.os.Git;
import dev.sidedesk.base.store.OutputFiles;
import dev.sidedesk.page.ProjectPages;
import dev.sidedesk.page.visit.Baselines;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A verification as a Markdown page for a pull request, with pictures. */
record VerifyProof(Path folder, OutputFiles files, ProjectPages project) {
  private static final int MOST_PAGES = 20;
  private static final int GIF_WIDTH = 960;

  /**
   * Throws if the proof would replace a file that it may not. That is known before any flow has
   * run.
   */
  void check() {
    files.check(folder.resolve("README.md"));
    for (String name : requireNonNullElse(folder.toFile().list(), new String[0]))
      if (name.matches("page-\\d+-\\w+-(before|after)\\.png|flow-.*\\.gif"))
        files.check(folder.resolve(name));
  }

  private String safe(String text) {
    return Markdown.escaped(project.owner().fileFilter().apply(text));
  }

  /** {@code replays} are the JPEG pictures of each flow's steps. */
  Path write(Verification result, Map<String, List<byte[]>> replays) {
    StringBuilder page = new StringBuilder("# Verified: " + result.verdict() + "\n\n");
    if (!result.base().isEmpty()) page.append(commit(result.base())).append("\n\n");
    new VerifyReport(result)
        .lines()
        .forEach(line -> page.append("- ").append(safe(line)).append("\n"));
    List<Verification.PageChange> changed =
        result.pages().stream()
            .filter(each -> !each.pictures().isEmpty())
            .limit(MOST_PAGES)
            .toList();
    for (int i = 0; i < changed.size(); i++) {
      Verification.PageChange each = changed.get(i);
      page.append("\n## ")
          .append(safe(VerifyReport.nameOf(each)))
          .append("\n\n| Size | Before | After |\n|---|---|---|\n");
      for (Verification.Picture picture : each.pictures()) {
        String stem = "page-" + (i + 1) + "-" + picture.size();
        page.append(
            "| %s | %s | %s |\n"
                .formatted(
                    picture.size(),
                    copy(
                        project.baselines().before(each.key(), picture.size()),
                        stem + "-before.png",
                        List.of()),
                    copy(
                        project.baselines().after(each.key(), picture.size()),
                        stem + "-after.png",
                        picture.regions())));
      }
    }
    for (Verification.FlowResult flow : result.flows()) {
      page.append("\n## Flow ")
          .append(safe(flow.name()))
          .append("\n\n")
          .append(safe(flow.text()))
          .append("\n");
      List<BufferedImage> frames =
          replays.getOrDefault(flow.name(), List.of()).stream()
              .map(jpeg -> Pictures.toWidth(Pictures.decode(jpeg), GIF_WIDTH))
              .toList();
      if (frames.isEmpty()) continue;
      String name = "flow-" + flow.name().replaceAll("[^\\p{L}\\p{N}_-]", "_") + ".gif";
      files.writePicture(folder.resolve(name), Gif.of(frames));
      page.append("\n![](").append(name).append(")\n");
    }
    return files.writeText(folder.resolve("README.md"), page + "\n", "<!-- %s -->");
  }

  private String commit(String base) {
    Path root = project.owner().root();
    String head =
        Git.read(root, List.of("rev-list", "--ignore-missing", "-1", "HEAD", "--")).strip();
    if (head.isEmpty()) return "Before the first commit.";
    boolean clean =
        project.tree().uncommitted(Long.MAX_VALUE).isEmpty()
            || Changes.of(root, "HEAD").files().stream()
                .allMatch(file -> file.path().startsWith(folder));
    return "Commit `"
        + head.substring(0, 12)
        + "`"
        + (clean ? "" : " with uncommitted changes")
        + (head.equals(base) ? "." : ", against `" + base.substring(0, 12) + "`.");
  }

  private String copy(Path source, String name, List<Box> regions) {
    if (!(Baselines.load(source).orElse(null) instanceof BufferedImage picture)) return "";
    Graphics2D pen = picture.createGraphics();
    pen.setColor(new Color(0xD6146E));
    pen.setStroke(new BasicStroke(2));
    regions.forEach(region ->
        pen.drawRect(
            (int) region.x() - 4,
            (int) region.y() - 4,
            (int) region.width() + 8,
            (int) region.height() + 8));
    pen.dispose();
    files.writePicture(folder.resolve(name), Pictures.png(picture));
    return "![](" + name + ")";
  }
}
