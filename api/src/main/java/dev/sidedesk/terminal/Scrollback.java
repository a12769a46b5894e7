package dev.sidedesk.terminal;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Limits;
import dev.sidedesk.base.Text;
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
  TerminalResult read(@Nullable Integer offset) {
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
    return new TerminalResult.Lines(text, from, to, lines.size(), offset == null, dropped > 0);
  }

  TerminalResult find(String text) {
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
    return new TerminalResult.MatchingLines(
        text,
        hits.size(),
        Math.min(hits.size(), MOST_MATCHES),
        lines.size(),
        Text.join("\n", shown, i -> (i + 1) + ": " + Text.cut(lines.get(i), 400)));
  }
}
