package dev.sidedesk.terminal;

import dev.sidedesk.base.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where the program's answer to some input begins, and how to tell it from the echo of that input.
 *
 * @param from the transcript's offset from which text may count
 * @param typed the lines that were typed
 * @param skipsLine whether the echo was already seen, so that only the rest of its line is left to
 *     skip
 * @param screen the screen before the answer, or null where the present screen counts as it is
 */
record Echo(long from, List<String> typed, boolean skipsLine, @Nullable String screen) {
  private static final Pattern PROMPT_END = Pattern.compile("[$#%>❯]$|\\.\\.\\.$");

  /** The echo for a wait that follows no input: only what was typed earlier. */
  static Echo none(long lastReply, List<String> typedEarlier) {
    return new Echo(lastReply, typedEarlier, false, null);
  }

  /** The text, printed from {@link #from} on, less the echo. */
  String strip(String printed, boolean fromStart) {
    if (typed.isEmpty()) return printed;
    List<String> lines = new ArrayList<>(List.of(printed.split("\n", -1)));
    if (fromStart && skipsLine) lines.removeFirst();
    int due = fromStart && !skipsLine && screen != null ? 0 : typed.size();
    for (int i = 0; i < lines.size(); i++) {
      String line = Text.squeeze(lines.get(i));
      boolean last = i == lines.size() - 1;
      if (line.isEmpty()) continue;
      if (due < typed.size() && (i == 0 || typed.size() > 1) && line.contains(typed.get(due))) {
        lines.set(
            i, after(lines.get(i), line.lastIndexOf(typed.get(due)) + typed.get(due).length()));
        due++;
      } else if (last && due < typed.size() && endsWithStartOf(line, typed.get(due), i == 0)) {
        lines.set(i, "");
      } else if (isRetypedAtPrompt(line, last)) {
        lines.set(i, "");
      }
    }
    return String.join("\n", lines);
  }

  /** The rest of a line after so many characters other than white space. */
  private static String after(String line, int characters) {
    int at = 0;
    for (int seen = 0; seen < characters; at++)
      seen += Text.squeeze(line.substring(at, at + 1)).length();
    return line.substring(at);
  }

  /** Whether an unfinished line could be the echo still arriving. */
  private static boolean endsWithStartOf(String line, String input, boolean atCursor) {
    if (atCursor && input.startsWith(line)) return true;
    for (int at = Math.max(1, line.length() - input.length()); at < line.length(); at++) {
      if (line.charAt(at) == input.charAt(0)
          && input.regionMatches(0, line, at, line.length() - at)
          && PROMPT_END.matcher(line.substring(Math.max(0, at - 3), at)).find()) return true;
    }
    return false;
  }

  /** Input typed ahead is echoed once by the kernel, and again when a prompt gets to it. */
  private boolean isRetypedAtPrompt(String line, boolean unfinished) {
    for (String input : typed.subList(0, Math.min(50, typed.size()))) {
      if (line.endsWith(input)
          && PROMPT_END.matcher(line.substring(0, line.length() - input.length())).find())
        return true;
      if (unfinished && screen != null && endsWithStartOf(line, input, false)) return true;
    }
    return false;
  }

  /** A screen's text with every copy of the input taken out, and no white space. */
  String stripAll(String text) {
    String squeezed = Text.squeeze(text);
    for (String input : typed.subList(0, Math.min(200, typed.size())))
      squeezed = squeezed.replace(input, "\0");
    return squeezed;
  }
}
