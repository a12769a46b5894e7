package dev.sidedesk.page.code;

import dev.sidedesk.base.CodeLines;
import dev.sidedesk.base.Text;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The style rules of a file, each with its lines and the selector that finds what it styles. */
public final class StyleRules {
  private static final Pattern STYLE_ELEMENT = Pattern.compile("(?is)<style\\b[^>]*>(.*?)</style>");
  private static final Pattern TOKEN =
      Pattern.compile(
          "\"(?:\\\\.|[^\"\\\\\\n])*+\"|'(?:\\\\.|[^'\\\\\\n])*+'|url\\([^)]*\\)|#\\{[^}]*}|[{};]");

  /**
   * {@code media} are the conditions on the viewport's size around it, and {@code lines} count from
   * 1.
   */
  public record Rule(String selector, List<String> media, List<Integer> lines) {}

  private StyleRules() {}

  public static boolean isSheet(Path file) {
    return file.toString().matches("(?is).*\\.(css|scss|less|pcss)");
  }

  public static boolean mayBeIn(Path file) {
    return isSheet(file) || file.toString().matches("(?is).*\\.(vue|svelte|astro|html?)");
  }

  /** The rules of a style sheet, or of the style elements of a component or a page. */
  public static List<Rule> in(Path file, String text) {
    List<Rule> rules = new ArrayList<>();
    if (!mayBeIn(file)) return rules;
    String code =
        String.join("\n", CodeLines.withoutComments(file.toString(), text.lines().toList()));
    if (isSheet(file)) read(code, 0, code.length(), rules);
    else
      STYLE_ELEMENT
          .matcher(code)
          .results()
          .forEach(element -> read(code, element.start(1), element.end(1), rules));
    return rules;
  }

  private static void read(String code, int from, int to, List<Rule> rules) {
    int[] breaks = IntStream.range(0, to).filter(at -> code.charAt(at) == '\n').toArray();
    // A selector of "@" stands for a block whose content styles no element by itself, such as
    // keyframes or a mixin.
    Deque<Rule> open = new ArrayDeque<>(List.of(new Rule("", List.of(), new ArrayList<>())));
    int start = from;
    for (Matcher token = TOKEN.matcher(code).region(from, to); token.find(); ) {
      if (token.group().length() > 1) continue;
      String part = code.substring(start, token.start());
      Rule outer = open.getFirst();
      if (token.group().equals("{")) {
        open.push(nested(outer, part.strip()));
        if (!open.getFirst().selector().matches("@|")) rules.add(open.getFirst());
      }
      int first =
          -Arrays.binarySearch(breaks, start + part.length() - part.stripLeading().length());
      if (!part.isBlank())
        IntStream.range(0, (int) part.strip().lines().count())
            .forEach(row -> open.getFirst().lines().add(first + row));
      if (token.group().equals("}") && open.size() > 1) open.pop();
      start = token.end();
    }
  }

  private static Rule nested(Rule outer, String head) {
    List<String> media = new ArrayList<>(outer.media());
    if (head.matches("(?s)@media[^$@#]*")
        && head.matches("(?s).*(width|height).*")
        && !head.matches("(?s).*(print|prefers|hover|pointer).*"))
      media.add(head.substring(6).strip());
    String selector =
        outer.selector().equals("@") || head.contains("#{")
            ? "@"
            : head.matches("(?s)@(media|supports|layer|container|scope|include)\\b.*")
                ? outer.selector()
                : head.startsWith("@") || head.startsWith("%")
                    ? "@"
                    : outer.selector().isEmpty()
                        ? head
                        : Text.join(
                            ", ",
                            List.of(head.split(",(?![^(]*\\))", -1)),
                            each ->
                                each.strip().matches("&[-_\\w].*")
                                    ? outer.selector() + each.strip().substring(1)
                                    : (each.contains("&") ? each : "& " + each)
                                        .replace("&", ":is(" + outer.selector() + ")"));
    return new Rule(selector, media, new ArrayList<>());
  }
}
