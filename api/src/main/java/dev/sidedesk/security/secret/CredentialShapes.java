package dev.sidedesk.security.secret;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds credentials that nobody saved as secrets, by their own form or by the name that stands
 * before them.
 */
public final class CredentialShapes {
  public static final String MASK = "(credential)";

  /** A credential's place in a text, and a word for what it is, such as access_token or card. */
  public record Match(int start, int end, String name) {}

  private static final String NAME =
      "(?<name>pass(?:word|wd|phrase|code)|(?<![a-z])(?:pass|pwd|pin|otp|cv[cv])|secret(?:[_ -]?key(?:_base)?)?|token|(?:api|access|private|licen[sc]e|auth|signing|encryption)[_ -]?key|credentials?|session[_-]?id|security code|card[_ -]?number)";
  private static final Pattern LABEL =
      Pattern.compile("(?i)" + NAME + "(?: code| again)?\\W*(?:\\(.*\\)\\W*)?$");

  /** Quotes may be escaped, as for JSON inside JSON. */
  private static final String QUOTE = "(?:\\\\{0,3}[\"']|&quot;|&#34;)";

  private static final String QUOTED =
      QUOTE + "(?<value>(?:(?!" + QUOTE + ")[^\\n]){1,400}+[^\\s\"'\\\\&]*+)";
  private static final String BARE = "(?<value>[^\\s\"'\\\\&,;<>(){}\\[\\]]++)";

  /**
   * {@code guessed} says that an ordinary word may stand in that place, so only what looks
   * generated counts.
   */
  private record Shape(String name, boolean guessed, Pattern pattern) {
    Shape(String name, boolean guessed, String pattern) {
      this(name, guessed, Pattern.compile(pattern));
    }
  }

  private static final List<Shape> SHAPES =
      List.of(
          new Shape(
              "private-key",
              false,
              "(?s)(?<value>-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----.*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|\\z))"),
          new Shape("password", false, "://[^/\\s:@\"']{0,64}+:(?<value>[^/\\s\"']{1,256})@"),
          new Shape(
              "token",
              false,
              "(?<![\\w-])(?<value>eyJ[\\w-]{8,}+\\.[\\w.-]{8,}+|(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|whsec_|[sr]k_(?:live|test)_|AIza|ya29\\.)[\\w-]{10,}+|A[KS]IA[A-Z0-9]{16}|SG\\.[\\w-]{16,}+\\.[\\w-]++)"),
          new Shape("key", true, "(?<![\\w-])(?<value>(?:sk-|npm_|hf_)[\\w-]{16,}+)"),
          new Shape(
              "token",
              false,
              "(?i)authorization"
                  + QUOTE
                  + "? ?[:=] ?"
                  + QUOTE
                  + "?(?:(?:bearer|basic|token|digest) )?+"
                  + BARE),
          new Shape("token", true, "(?i)\\bbearer(?: |%20)(?<value>[\\w.~+/=-]++)"),
          new Shape(
              "cookie",
              false,
              "(?i)\\bcookie"
                  + QUOTE
                  + "?: ?"
                  + QUOTE
                  + "?(?<value>[\\w.-]{1,100}+=[^\\n\"\\\\]++)"),
          // As JSON, as code, and as an outline prints a field.
          new Shape(
              "",
              false,
              "(?i)" + NAME + "(?:" + QUOTE + "(?: \\[[^\\]\\n]{1,40}]){0,4})? ?[:=] ?" + QUOTED),
          new Shape("", false, "(?i)" + NAME + "(?:=|%3D)" + BARE),
          new Shape("", true, "(?i)" + NAME + QUOTE + "?(?: ?[:=] ?| is | )" + BARE),
          new Shape(
              "",
              true,
              "(?i)[?&#](?<name>code|key|sig|(?:[\\w-]{0,20})signature|auth|sid|session|jwt|ticket)="
                  + BARE),
          new Shape("", false, "(?i)(?<!\\S)--[\\w-]{0,20}" + NAME + " (?!-)" + BARE),
          new Shape(
              "password",
              false,
              "(?<!\\S)(?:-u|--user) " + QUOTE + "?[a-zA-Z][\\w.@-]{0,63}+:" + BARE),
          // As the record words a step.
          new Shape(
              "",
              false,
              "(?i)typed \"(?<value>[^\"\\n]{1,200}+)\" into [\\w ]{1,20}\"[^\"\\n]{0,40}?"
                  + NAME
                  + "(?![a-z])"));

  private static final Pattern CARD =
      Pattern.compile("(?<![\\w.-])[2-6]\\d{3}(?:[ -]?\\d){9,15}(?![\\w-]|\\.\\d)");

  /** What stands for a credential already, or says that there is none. */
  private static final Pattern NO_VALUE =
      Pattern.compile(
          "(?is)\\{\\{\\s*secret:.*|\\$[{(a-z_][a-z_{(].*|\\((?:credential|password|not recorded|key|masked)\\).*|[*•…]+|true|false|null|undefined|none|bearer|basic");

  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{\\s*secret:\\s*[\\w.-]+\\s*}}");

  private CredentialShapes() {}

  /** Whether a field of this label takes a credential. */
  public static boolean isLabel(String label) {
    return LABEL.matcher(label).find();
  }

  /** Whether a value is more likely a machine's than a word, a number or a path. */
  static boolean looksGenerated(String value) {
    long digits = value.chars().filter(Character::isDigit).count();
    long capitals = value.chars().skip(1).filter(Character::isUpperCase).count();
    boolean hasLower = value.chars().anyMatch(Character::isLowerCase);
    if (value.startsWith("/") || value.contains("://") || value.matches("[\\d.:T+-]+Z?"))
      return false;
    return digits > 0
        ? value.length() >= 7
        : value.length() >= 16 && (hasLower ? capitals >= 4 : !value.contains("_"));
  }

  /** The credentials in order, none of which overlap. */
  public static List<Match> find(String text) {
    List<Match> found = new ArrayList<>();
    for (Shape shape : SHAPES)
      for (Matcher match = shape.pattern().matcher(text); match.find(); ) {
        String value = match.group("value");
        if (!NO_VALUE.matcher(value).matches() && (!shape.guessed() || looksGenerated(value)))
          found.add(
              new Match(
                  match.start("value"),
                  match.end("value"),
                  shape.name().isEmpty() ? match.group("name") : shape.name()));
      }
    CARD.matcher(text)
        .results()
        .filter(card -> passesLuhn(card.group()))
        .forEach(card -> found.add(new Match(card.start(), card.end(), "card")));
    if (found.isEmpty()) return found;
    PLACEHOLDER
        .matcher(text)
        .results()
        .forEach(kept ->
            found.removeIf(each -> each.start() >= kept.start() && each.start() < kept.end()));
    return merged(found);
  }

  static List<Match> merged(List<Match> matches) {
    List<Match> merged = new ArrayList<>();
    for (Match next : matches.stream().sorted(Comparator.comparingInt(Match::start)).toList()) {
      Match last =
          merged.isEmpty() || merged.getLast().end() <= next.start() ? null : merged.removeLast();
      merged.add(
          last == null
              ? next
              : new Match(last.start(), Math.max(last.end(), next.end()), last.name()));
    }
    return merged;
  }

  private static boolean passesLuhn(String number) {
    int[] digits = number.chars().filter(Character::isDigit).map(digit -> digit - '0').toArray();
    return IntStream.range(0, digits.length)
                .map(i ->
                    (digits.length - i) % 2 == 1 ? digits[i] : digits[i] * 2 % 10 + digits[i] / 5)
                .sum()
            % 10
        == 0;
  }

  public static String mask(String text) {
    return replace(text, find(text), _ -> MASK);
  }

  /** The text with each match replaced by what {@code mask} gives for it. */
  public static String replace(String text, List<Match> matches, Function<Match, String> mask) {
    StringBuilder masked = new StringBuilder();
    int at = 0;
    for (Match match : matches) {
      masked.append(text, at, match.start()).append(mask.apply(match));
      at = match.end();
    }
    return matches.isEmpty() ? text : masked.append(text, at, text.length()).toString();
  }
}
