package dev.sidedesk.page.watch;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import dev.sidedesk.base.CodeLines;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.SourceText;
import dev.sidedesk.base.Text;
import dev.sidedesk.terminal.probe.Logpoint;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** A logpoint that follows its line through the edits of its file. */
final class WatchedLine {
  /** Ids are told to servers that outlive a desk, and so do not start at the same number twice. */
  private static final AtomicInteger IDS =
      new AtomicInteger((int) (System.currentTimeMillis() % 1_000_000_000));

  private static final Pattern WATCHABLE =
      Pattern.compile("(?i).*\\.([cm]?[jt]sx?|vue|svelte|astro|mdx|html?|py)");

  private final String name;
  private Logpoint point;
  private List<String> lines;
  private boolean gone;

  /** It throws for a line that cannot be watched. */
  WatchedLine(Path file, int line, String log, Path root) {
    name = (file.startsWith(root) ? root.relativize(file) : file).toString();
    lines =
        SourceText.read(file)
            .orElseThrow(() ->
                new Failure(
                    ErrorCode.NO_FILE, "There is no readable text file " + file + " to watch."))
            .lines()
            .toList();
    if (!WATCHABLE.matcher(name).matches())
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          name
              + " cannot be watched. Watches are for JavaScript, what is compiled to it, and Python.");
    if (line > lines.size())
      throw new Failure(
          ErrorCode.NOT_FOUND,
          name
              + " has "
              + Text.count(lines.size(), "line")
              + ", so line "
              + line
              + " cannot be watched.");
    if (!CodeLines.of(name, lines).get(line))
      throw new Failure(
          ErrorCode.NOT_FOUND,
          name
              + ":"
              + line
              + " has no code, so it cannot be watched. Name a line with a statement.");
    point = new Logpoint(IDS.incrementAndGet(), file, line, lines.get(line - 1).strip(), log);
  }

  Logpoint point() {
    return point;
  }

  String at() {
    return name + ":" + point.line();
  }

  boolean isPython() {
    return name.endsWith(".py");
  }

  /** Whether an edit has removed the line. It may come back. */
  boolean isGone() {
    return gone;
  }

  /** Finds the line in the file as that is now. */
  void follow() {
    List<String> now = SourceText.read(point.path()).orElse("").lines().toList();
    gone = false;
    if (now.equals(lines)) return;
    int row = point.line() - 1;
    int moved = row;
    for (AbstractDelta<String> delta : DiffUtils.diff(lines, now).getDeltas()) {
      int into = row - delta.getSource().getPosition();
      if (into >= delta.getSource().size())
        moved += delta.getTarget().size() - delta.getSource().size();
      else if (into >= 0) {
        // It was moved, rewritten or removed.
        int same = point.lineIn(now) - 1;
        moved =
            same < now.size() && now.get(same).strip().equals(point.text())
                ? same
                : delta.getTarget().size() == 0
                    ? -1
                    : delta.getTarget().getPosition()
                        + Math.min(into, delta.getTarget().size() - 1);
        break;
      }
    }
    gone = moved < 0;
    if (gone) return;
    lines = now;
    point = new Logpoint(point.id(), point.path(), moved + 1, now.get(moved).strip(), point.log());
  }
}
