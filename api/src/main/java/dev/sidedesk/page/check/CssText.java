package dev.sidedesk.page.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The places of rules in the text of CSS, or of a language that nests it. A page's own model of a
 * sheet has no positions.
 */
final class CssText {
  private static final Pattern TOKEN =
      Pattern.compile(
          "/\\*(?s:.*?)\\*/|(?<=^|\\s)//[^\\n]*|\"(?:\\\\.|[^\"\\\\\\n])*+\"|'(?:\\\\.|[^'\\\\\\n])*+'|url\\([^)'\"]*\\)|\\\\.|[#@]\\{[^}]*}|</?style[^>]*>|[{};]");

  /** What build tools add to a selector to scope it. */
  private static final Pattern SCOPING =
      Pattern.compile("\\[data-(v|astro-cid)-[\\w-]+]|:where\\(\\.svelte-\\w+\\)|\\.svelte-\\w+");

  /** {@code own} is its selector as written, and {@code whole} has those around it too. */
  private record Rule(String own, String whole, int start, List<Integer> declarations) {}

  /** Both count from 0. */
  record Position(int line, int column) {}

  /** A declaration that is not found in its rule gets the rule's position. */
  record Found(Position rule, Position declaration) {}

  private final String text;
  private final List<Rule> rules = new ArrayList<>();

  CssText(String text) {
    this.text = text;
    Deque<Rule> open = new ArrayDeque<>(List.of(new Rule("", "", 0, new ArrayList<>())));
    int from = 0;
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      char kind = text.charAt(token.start());
      while (from < token.start() && Character.isWhitespace(text.charAt(from))) from++;
      if (kind == '{') {
        String prelude =
            text.substring(from, token.start()).replaceAll("(?s)/\\*.*?\\*/", "").strip();
        Rule outer = open.getFirst();
        if (prelude.startsWith("@")) open.push(outer);
        else {
          rules.add(
              new Rule(
                  normal(
                      outer.whole().isEmpty() || prelude.contains("&") ? prelude : "& " + prelude),
                  outer.whole().isEmpty()
                      ? prelude
                      : prelude.contains("&")
                          ? prelude.replace("&", outer.whole())
                          : outer.whole() + " " + prelude,
                  from,
                  new ArrayList<>()));
          open.push(rules.getLast());
        }
      } else if (kind == ';' || kind == '}') {
        open.getFirst().declarations().add(from);
        if (kind == '}' && open.size() > 1) open.pop();
      } else if (kind != '<' && (kind != '/' || from < token.start())) continue;
      from = token.end();
    }
  }

  /** An engine writes a selector in its own way. */
  private static String normal(String selector) {
    return SCOPING
        .matcher(selector)
        .replaceAll("")
        .replaceAll("\\._([\\w-]+)_[a-z0-9]{5}_\\d+", ".$1")
        .replace("::", ":")
        .replaceAll("[\\s\"'*\\\\]", "")
        .toLowerCase(Locale.ROOT);
  }

  Optional<Found> find(Declaration wanted) {
    String selector = normal(wanted.selector());
    List<Rule> alike =
        rules.stream()
            .filter(rule ->
                rule.own().equals(selector)
                    || (rule.own().contains("&") && normal(rule.whole()).equals(selector)))
            .toList();
    if (alike.isEmpty()) return Optional.empty();
    Rule rule = alike.get(Math.min(wanted.ordinal(), alike.size() - 1));
    // The engine may have joined longhands into a shorthand, or split one.
    int declaration =
        Stream.of(
                Pattern.quote(wanted.property()) + "\\s*:",
                Pattern.quote(wanted.property().replaceFirst("(?<=\\w)-.*", "")))
            .map(Pattern::compile)
            .flatMap(name ->
                rule.declarations().reversed().stream()
                    .filter(at -> name.matcher(text).region(at, text.length()).lookingAt()))
            .findFirst()
            .orElse(rule.start());
    return Optional.of(new Found(positionOf(rule.start()), positionOf(declaration)));
  }

  private Position positionOf(int offset) {
    return new Position(
        (int) text.chars().limit(offset).filter(c -> c == '\n').count(),
        offset - text.lastIndexOf('\n', offset - 1) - 1);
  }
}
