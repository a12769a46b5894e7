package dev.sidedesk.workflow.flow;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Markdown;
import dev.sidedesk.base.store.OutputFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import okio.ByteString;

/** Replays as a Markdown page with a picture for each step, for a pull request. */
final class Proof {
  private Proof() {}

  /** Throws if the proof of these flows would replace a file that it may not. */
  static void check(List<String> names, Path folder, OutputFiles files) {
    files.check(folder.resolve("README.md"));
    for (String file : requireNonNullElse(folder.toFile().list(), new String[0]))
      if (names.stream().anyMatch(name -> file.matches(Pattern.quote(stem(name)) + "-\\d+\\.jpg")))
        files.check(folder.resolve(file));
  }

  /** The file of a step's picture; the start is step 0. */
  static String pictureName(String flow, int step) {
    return stem(flow) + "-" + step + ".jpg";
  }

  private static String stem(String flow) {
    return flow.replaceAll("[^\\p{L}\\p{N}_-]", "_");
  }

  static Path write(
      List<Outcome> outcomes, Path folder, UnaryOperator<String> redaction, OutputFiles files) {
    UnaryOperator<String> safe = text -> Markdown.escaped(redaction.apply(text));
    StringBuilder page = new StringBuilder();
    for (Outcome outcome : outcomes) {
      page.append("# ")
          .append(safe.apply(outcome.name()))
          .append("\n\n")
          .append(safe.apply(outcome.summary()))
          .append("\n\n");
      for (int i = 0; i < outcome.done().size(); i++) {
        Outcome.Step step = outcome.done().get(i);
        page.append("## ")
            .append(i == 0 ? "Start" : "Step " + i)
            .append(outcome.failure() != null && i == outcome.failedStep() ? ", failed" : "")
            .append("\n\n")
            .append(safe.apply(step.words()))
            .append("\n\n");
        step.expect()
            .inWords()
            .forEach(check -> page.append("- ").append(safe.apply(check)).append("\n"));
        if (!(step.picture() instanceof ByteString picture)) continue;
        String file = pictureName(outcome.name(), i);
        files.writePicture(folder.resolve(file), picture.toByteArray());
        page.append(step.expect().count() > 0 ? "\n" : "")
            .append("![](")
            .append(file)
            .append(")\n\n");
      }
    }
    return files.writeText(
        folder.resolve("README.md"), page.toString().strip() + "\n\n", "<!-- %s -->");
  }
}
