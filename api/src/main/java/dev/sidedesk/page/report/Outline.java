package dev.sidedesk.page.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Limits;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Reply;
import dev.sidedesk.page.script.Frames;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A page's outline through all its frames: bounded, compared with an earlier one, or searched. */
public final class Outline {
  private static final String HOW =
      "Use \"find\" for a line, \"scroll\" to bring others into view, or \"read\" for the text.";
  private static final int ROOM = Limits.OUTLINE_CHARACTERS - 300;
  private static final int MOST_MATCHES = 60;
  private static final String FOCUSED = " [focused]";
  static final String UNCHANGED = "nothing changed";

  /** {@code flagged} means in view or, in a search, matching. */
  private record Line(int depth, String text, boolean flagged) {
    String unfocused() {
      return printed().replace(FOCUSED, "");
    }

    String printed() {
      return "  ".repeat(Math.min(depth, 16)) + Text.cut(text, 1500);
    }
  }

  private final List<Line> lines = new ArrayList<>();

  /**
   * A line as a frame gives it. {@code frame} is the child frame whose outline belongs below it.
   */
  private record Row(int depth, String text, boolean flagged, @Nullable String frame) {}

  private record Rows(List<Row> rows, @Nullable String title) {}

  private Optional<String> title = Optional.empty();

  private final boolean readable;

  private Outline(Frames frames, ObjectNode arguments) {
    readable = add(frames, frames.top(), arguments, 0, true);
  }

  /** An outline that no agent's next one is compared with. */
  public static Outline of(Frames frames) {
    return new Outline(frames, Json.object().put("budget", Limits.OUTLINE_CHARACTERS));
  }

  /**
   * A tab's outline with this {@code number}. What changed after number {@code since} is not folded
   * away.
   */
  static Outline numbered(Frames frames, int number, int since) {
    return new Outline(
        frames,
        Json.object()
            .put("budget", Limits.OUTLINE_CHARACTERS)
            .put("number", number)
            .put("since", since));
  }

  /** Adds a frame's lines; false if it cannot be read. */
  private boolean add(
      Frames frames, String frame, ObjectNode arguments, int depth, boolean inView) {
    Optional<Rows> answer =
        frames
            .ask(frame, arguments.has("find") ? "search" : "outline", arguments, Rows.class)
            .ifKnown();
    if (depth == 0) title = answer.map(Rows::title);
    for (Row row : answer.map(Rows::rows).orElse(List.of())) {
      Line line = new Line(depth + row.depth(), row.text(), row.flagged() && inView);
      lines.add(line);
      if (row.frame() instanceof String child
          && !add(
              frames, child, arguments, line.depth() + 1, line.flagged() || arguments.has("find")))
        lines.set(
            lines.size() - 1,
            new Line(
                line.depth(),
                line.text() + " [cannot be read: not loaded yet, or closed to scripts]",
                line.flagged()));
    }
    return answer.isPresent();
  }

  /** The page's title, which comes with a numbered outline. */
  Optional<String> title() {
    return title;
  }

  boolean isReadable() {
    return readable;
  }

  boolean isEmpty() {
    return lines.isEmpty();
  }

  /** The outline within its limit: what is in view, and as much around it as fits. */
  public String text() {
    int length = lines.stream().mapToInt(line -> line.printed().length() + 1).sum();
    boolean folded = lines.stream().anyMatch(line -> line.text().startsWith("…"));
    if (length <= (folded ? ROOM : Limits.OUTLINE_CHARACTERS))
      return String.join("\n", lines.stream().map(Line::printed).toList())
          + (folded ? "\n[Repetition is folded. " + HOW + "]" : "");
    BitSet kept = new BitSet();
    int room = ROOM;
    List<Integer> order =
        new ArrayList<>(
            IntStream.range(0, lines.size()).filter(i -> lines.get(i).flagged()).boxed().toList());
    // Wrappers are in view wherever the page stands, so the middle line in view is the place to
    // spread from.
    int middle = order.isEmpty() ? 0 : order.get(order.size() / 2);
    order.addAll(
        IntStream.range(0, lines.size())
            .filter(i -> !lines.get(i).flagged())
            .boxed()
            .sorted(Comparator.comparingInt(i -> i < middle ? 3 * (middle - i) : i - middle))
            .toList());
    for (int i : order) {
      room -=
          lines.get(i).printed().length()
              + 1
              + (i > 0 && !kept.get(i - 1) && !kept.get(i + 1) ? 30 : 0);
      if (room < 0) break;
      kept.set(i);
    }
    StringJoiner text = new StringJoiner("\n");
    for (int i = 0; i < lines.size(); i++) {
      if (kept.get(i)) {
        text.add(lines.get(i).printed());
      } else {
        int next = kept.nextSetBit(i) < 0 ? lines.size() : kept.nextSetBit(i);
        text.add("… " + Text.count(next - i, "line") + " left out");
        i = next - 1;
      }
    }
    return text.add(
            "[The outline is cut to "
                + kept.cardinality()
                + " of "
                + lines.size()
                + " lines, around what is in view. "
                + HOW
                + "]")
        .toString();
  }

  /** The line of the element that has the focus. */
  Optional<String> focus() {
    return lines.stream()
        .map(Line::text)
        .filter(text -> text.contains(FOCUSED))
        .reduce((_, inner) -> inner);
  }

  /** The text without the focus, which moves at any click. */
  public String withoutFocus() {
    return text().replace(FOCUSED, "");
  }

  /**
   * The lines that changed since an earlier outline, the focus aside; empty if the whole says it
   * better.
   */
  Optional<String> changesSince(Outline before) {
    List<String> old = before.lines.stream().map(Line::unfocused).toList();
    List<String> now = lines.stream().map(Line::unfocused).toList();
    Set<String> known = new HashSet<>(old);
    if (now.stream().filter(line -> !known.contains(line)).count()
            + Math.max(0, old.size() - now.size())
        > 600) return Optional.empty();
    StringJoiner changes = new StringJoiner("\n");
    for (AbstractDelta<String> delta : DiffUtils.diff(old, now).getDeltas()) {
      Set<String> refs =
          delta.getTarget().getLines().stream()
              .map(Outline::start)
              .filter(word -> word.matches("e\\d+"))
              .collect(Collectors.toSet());
      // A changed element is shown once, as it is now.
      int indent =
          Stream.of(delta.getSource(), delta.getTarget())
              .flatMap(side -> side.getLines().stream())
              .mapToInt(line -> line.length() - line.stripLeading().length())
              .min()
              .orElse(0);
      delta.getSource().getLines().stream()
          .filter(line -> !refs.contains(start(line)))
          .forEach(line -> changes.add("- " + Text.cut(line.substring(indent), 160)));
      delta.getTarget().getLines().forEach(line -> changes.add("+ " + line.substring(indent)));
    }
    boolean folded = lines.stream().anyMatch(line -> line.text().startsWith("…"));
    if (changes.length() == 0) return Optional.of(UNCHANGED);
    String text =
        "Changes (+ new or changed, - gone" + (folded ? " or folded away" : "") + "):\n" + changes;
    return text.length() < text().length() ? Optional.of(text) : Optional.empty();
  }

  private static String start(String line) {
    return line.strip().replaceFirst("(?s) .*", "");
  }

  /**
   * Puts the matching lines in the reply, each with its ancestors and what is just inside and
   * around it.
   */
  public static void find(Frames frames, String wanted, Reply reply) {
    Outline outline = new Outline(frames, Json.object().put("find", wanted));
    if (!outline.readable) throw frames.unreadable(frames.top());
    List<Line> lines = outline.lines;
    List<Integer> hits =
        IntStream.range(0, lines.size()).filter(i -> lines.get(i).flagged()).boxed().toList();
    SortedSet<Integer> shown = new TreeSet<>();
    int told = 0;
    for (int room = ROOM; told < Math.min(hits.size(), MOST_MATCHES); told++) {
      int hit = hits.get(told);
      Set<Integer> more = new HashSet<>(Set.of(hit));
      for (int i = hit - 1, depth = lines.get(hit).depth(); i >= 0 && depth > 0; i--) {
        if (lines.get(i).depth() >= depth) continue;
        depth = lines.get(i).depth();
        more.add(i);
      }
      boolean row = lines.get(hit).text().matches("(?s)(e\\d+ )?row .*");
      for (int i = hit + 1;
          !row
              && i < Math.min(lines.size(), hit + 4)
              && lines.get(i).depth() >= lines.get(hit).depth();
          i++) more.add(i);
      more.removeAll(shown);
      room -= more.stream().mapToInt(i -> lines.get(i).printed().length() + 1).sum();
      if (room < 0) break;
      shown.addAll(more);
    }
    reply.say(
        Text.quote(wanted, 100)
            + " is in "
            + (hits.isEmpty() ? "none" : hits.size())
            + " of "
            + Text.count(lines.size(), "outline line")
            + (told < hits.size()
                ? "; these are the first " + told + ". Search for more exact text."
                : "."));
    reply.snapshot(String.join("\n", shown.stream().map(i -> lines.get(i).printed()).toList()));
  }
}
