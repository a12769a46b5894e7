package dev.sidedesk.workflow.verify;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.SourceText;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Git;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What git sees as changed in a project against a commit, new files included.
 *
 * @param commit the full id of that commit, or of the empty tree before the first
 */
public record Changes(String commit, List<ChangedFile> files) {
  private static final int MOST_FILES = 2000;
  private static final long MOST_BYTES = 1 << 20;
  private static final Pattern HUNK = Pattern.compile("@@ -\\S+ \\+(\\d+)");

  public enum Mark {
    ADDED,
    REMOVED,
    SAME,
    GAP
  }

  /**
   * One line of a diff. {@code number} is its place in the file as that is now, or of the line that
   * follows.
   */
  public record Line(Mark mark, int number, String text) {}

  /** {@code name} is its path from the project's root. A binary file has no lines. */
  public record ChangedFile(String name, Path path, List<Line> lines) {
    public List<Integer> added() {
      return lines.stream().filter(line -> line.mark() == Mark.ADDED).map(Line::number).toList();
    }
  }

  /** It throws for a base that git does not know. */
  public static Changes of(Path root, String base) {
    String commit = commitOf(root, base);
    List<String> diff =
        List.of(
            "diff",
            "--no-color",
            "--no-ext-diff",
            "--no-textconv",
            "--relative",
            "--find-renames",
            "--ignore-cr-at-eol",
            "--ignore-submodules");
    List<String> names =
        names(
            root,
            Stream.concat(diff.stream(), Stream.of("--name-only", "-z", commit, "--")).toList());
    List<String> untracked =
        names(
            root,
            List.of(
                "ls-files",
                "-z",
                "--others",
                "--exclude-standard",
                "-x",
                ".*/",
                "-x",
                "node_modules",
                "-x",
                "__pycache__"));
    if (names.size() + untracked.size() > MOST_FILES)
      throw Failure.limit(
          (names.size() + untracked.size())
              + " files have changed, and verify takes "
              + MOST_FILES
              + ". Give a nearer \"base\", or have git ignore what is generated.");
    List<ChangedFile> files = new ArrayList<>();
    List<String> sections =
        List.of(
            ("\n"
                    + Git.read(
                        root,
                        Stream.concat(diff.stream(), Stream.of("--unified=3", commit, "--"))
                            .toList()))
                .split("\ndiff --git ", -1));
    int next = 1;
    for (String name : names) {
      // A file that differs only in its line ends has no section. One with an odd name has that in
      // quotes.
      if (next == sections.size()
          || !sections
              .get(next)
              .lines()
              .findFirst()
              .filter(head -> head.endsWith(name) || head.endsWith("\""))
              .isPresent()) continue;
      files.add(new ChangedFile(name, root.resolve(name), linesOf(sections.get(next++))));
    }
    for (String name : untracked) {
      Path path = root.resolve(name);
      if (!Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) continue;
      List<String> text =
          path.toFile().length() > MOST_BYTES
              ? List.of()
              : SourceText.read(path).orElse("").lines().toList();
      files.add(
          new ChangedFile(
              name,
              path,
              IntStream.range(0, text.size())
                  .mapToObj(row -> new Line(Mark.ADDED, row + 1, text.get(row)))
                  .toList()));
    }
    files.sort(Comparator.comparing(ChangedFile::name));
    return new Changes(commit, files);
  }

  private static List<String> names(Path root, List<String> arguments) {
    return Stream.of(Git.read(root, arguments).split("\0"))
        .filter(name -> !name.isEmpty())
        .toList();
  }

  /**
   * Whether the checkout's head still comes from a commit, which a rebase or another branch ends.
   */
  static boolean comesFrom(Path root, String commit) {
    try {
      return !commit.isEmpty() && commitOf(root, commit).equals(commit);
    } catch (Failure unknown) {
      return false;
    }
  }

  private static String commitOf(Path root, String base) {
    try {
      return Git.read(root, List.of("merge-base", "--end-of-options", base, "HEAD")).strip();
    } catch (Failure unknown) {
      if (base.equals("HEAD"))
        return Git.read(root, List.of("hash-object", "-t", "tree", "/dev/null")).strip();
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "git knows no commit or branch "
              + Text.quote(base, 80)
              + " that this one comes from. Give another \"base\".");
    }
  }

  private static List<Line> linesOf(String section) {
    List<Line> lines = new ArrayList<>();
    int number = -1;
    for (String line : section.split("\n", -1)) {
      Matcher hunk = HUNK.matcher(line);
      String text = line.isEmpty() ? "" : line.substring(1).replace("\r", "");
      if (hunk.lookingAt()) {
        number = Integer.parseInt(hunk.group(1));
        if (!lines.isEmpty()) lines.add(new Line(Mark.GAP, number, ""));
        continue;
      }
      if (number < 0) continue;
      if (line.startsWith("+")) lines.add(new Line(Mark.ADDED, number++, text));
      else if (line.startsWith("-")) lines.add(new Line(Mark.REMOVED, number, text));
      else if (line.startsWith(" ")) lines.add(new Line(Mark.SAME, number++, text));
    }
    return lines;
  }
}
