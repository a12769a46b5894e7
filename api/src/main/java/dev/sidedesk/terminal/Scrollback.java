package dev.sidedesk.terminal;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Limits;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Reply;
import dev.sidedesk.terminal.screen.Grid;
import dev.sidedesk.terminal.screen.Screen;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * {@code read} and {@code find} over a terminal's lines, numbered from 1 for the oldest that is
 * kept.
 */
final class Scrollback {
  private static final int MOST_MATCHES = 60;

  private final List<String> lines = new ArrayList<>();
  private final long dropped;

  Scrollback(Screen screen) {
    Grid main = screen.mainGrid();
    lines.addAll(main.paragraphs(main.first(), main.end()));
    trim();
    if (screen.isAlternate())
      lines.addAll(screen.grid().paragraphs(screen.grid().first(), screen.grid().end()));
    trim();
    dropped = main.first();
  }

  private void trim() {
    while (!lines.isEmpty() && lines.getLast().isEmpty()) lines.removeLast();
  }

  /** Reads on from {@code offset} lines in; without one, the newest that fit. */
  void read(@Nullable Integer offset, Reply reply) {
    if (offset != null && offset > 0 && offset >= lines.size())
      throw new Failure(
          ErrorCode.PAST_END,
          "The scrollback has "
              + Text.count(lines.size(), "line")
              + ", so offset "
              + offset
              + " is past its end.");
    int from = offset == null ? lines.size() : offset;
    int to = from;
    int room = Limits.READ_CHARACTERS;
    while (offset == null ? from > 0 : to < lines.size()) {
      room -= lines.get(offset == null ? from - 1 : to).length() + 1;
      if (room < 0 && to > from) break;
      if (offset == null) from--;
      else to++;
    }
    String text =
        Text.cutMiddle(
            String.join("\n", lines.subList(from, to)),
            Limits.READ_CHARACTERS,
            "One line is very long.");
    reply.say(
        "Lines "
            + Math.min(to, from + 1)
            + " to "
            + to
            + " of "
            + lines.size()
            + "."
            + (from > 0 && offset == null
                ? " For earlier ones, read with \"offset\": 0 and on."
                : "")
            + (to < lines.size() ? " Go on with \"offset\": " + to + "." : "")
            + (dropped > 0 ? " Older lines are gone." : ""));
    reply.block(text).fields().put("output", text).put("value", text);
  }

  void find(String text, Reply reply) {
    String part = Text.squeeze(text).toLowerCase(Locale.ROOT);
    List<Integer> hits =
        IntStream.range(0, lines.size())
            .filter(i -> Text.squeeze(lines.get(i)).toLowerCase(Locale.ROOT).contains(part))
            .boxed()
            .toList();
    SortedSet<Integer> shown = new TreeSet<>();
    for (int hit : hits.subList(Math.max(0, hits.size() - MOST_MATCHES), hits.size())) {
      for (int i = Math.max(0, hit - 1); i <= Math.min(lines.size() - 1, hit + 1); i++)
        shown.add(i);
    }
    reply.say(
        Text.quote(text, 100)
            + " is in "
            + (hits.isEmpty() ? "none" : hits.size())
            + " of "
            + Text.count(lines.size(), "line")
            + (hits.size() > MOST_MATCHES ? "; these are the last " + MOST_MATCHES + "." : "."));
    reply.snapshot(
        String.join(
            "\n", shown.stream().map(i -> (i + 1) + ": " + Text.cut(lines.get(i), 400)).toList()));
  }
}
