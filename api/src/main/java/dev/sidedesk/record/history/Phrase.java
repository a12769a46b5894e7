package dev.sidedesk.record.history;

import dev.sidedesk.base.Text;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A text to look for in a page, whatever its white space and letter case. A * spans at most a short
 * line. It fits only whole words and numbers, or "1 left" would be found in "11 left" and "saved"
 * in "unsaved".
 */
public record Phrase(String text) {
  /** Scripts without letter case often put no space between words. */
  private static final String LETTER = "\\p{Ll}";

  /** A part of a page's text, with a * at each end that cuts a word or a number there. */
  public static Phrase partOf(String page, String part) {
    return Stream.of(part, part + "*", "*" + part)
        .map(Phrase::new)
        .filter(phrase -> phrase.isIn(page))
        .findFirst()
        .orElse(new Phrase("*" + part + "*"));
  }

  public boolean isIn(String page) {
    return matcher(page).find();
  }

  public long countIn(String page) {
    return matcher(page).results().count();
  }

  private Matcher matcher(String page) {
    String wanted = Text.squeeze(text).toLowerCase(Locale.ROOT);
    String inner =
        Stream.of(wanted.split("\\*+"))
            .filter(part -> !part.isEmpty())
            .map(part ->
                part.codePoints()
                    .mapToObj(point -> Pattern.quote(Character.toString(point)))
                    .collect(Collectors.joining(" *")))
            .collect(Collectors.joining(".{0,100}?"));
    String before =
        wanted.matches("\\d.*")
            ? "(?<!\\d|\\d[.,])"
            : wanted.matches(LETTER + ".*") ? "(?<!" + LETTER + ")" : "";
    String after =
        wanted.matches(".*\\d")
            ? "(?![.,]?\\d)"
            : wanted.matches(".*" + LETTER) ? "(?!" + LETTER + ")" : "";
    StringBuilder spaced = new StringBuilder(page.length());
    page.chars().forEach(c -> spaced.append(Text.isSpace((char) c) ? ' ' : (char) c));
    return Pattern.compile(before + inner + after)
        .matcher(spaced.toString().toLowerCase(Locale.ROOT));
  }
}
