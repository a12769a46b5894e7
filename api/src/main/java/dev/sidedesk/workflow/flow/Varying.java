package dev.sidedesk.workflow.flow;

import dev.sidedesk.base.Text;
import dev.sidedesk.page.net.Glob;
import dev.sidedesk.record.history.Effect;
import dev.sidedesk.security.secret.CredentialShapes;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes out of a text what differs from run to run, and matches what is left. */
final class Varying {
  private static final String MONTH =
      "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\\.?";
  private static final String ID =
      "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|(?=[\\w-]*\\d)(?=[\\w-]*[a-z])(?:\\p{XDigit}{7,}|\\w{16,}|(?=[\\w-]*\\d[a-z]+\\d)[\\w-]{5,})";
  private static final Pattern IN_TEXT =
      Pattern.compile(
          "(?i)(?<![\\w$€£.,])(?:"
              + String.join(
                  "|",
                  "\\d{4}-\\d\\d-\\d\\d(?:[T ][\\d:.]+(?:Z|[+-][\\d:]+)?)?",
                  "\\d{1,4}[/.]\\d\\d?[/.]\\d{2,4}",
                  "(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? )?(?:"
                      + MONTH
                      + " \\d\\d?(?:st|nd|rd|th)?|\\d\\d? "
                      + MONTH
                      + ")(?:,? \\d{4})?",
                  "\\d\\d?:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?(?:\\s?[ap]\\.?m\\.?)?",
                  "(?:\\d+|an?|a few|less than a) ?(?:sec(?:ond)?|min(?:ute)?|hour|day|[smhd])s? ago|just now|now$",
                  "\\d+(?:\\.\\d+)? ?(?:ms|s|µs|seconds)",
                  "(?<=#)\\d+",
                  "[\\w.+-]+@[\\w-]+(?:\\.[\\w-]+)+",
                  "(?<=\\b(?:id|no\\.|number|order|ticket|invoice|ref|reference|code)[ :#]{1,3})[A-Z]{0,4}-?\\d[\\w-]*",
                  ID,
                  "(?:[A-Z]{1,4}-)?\\d{4,}(?![.,]\\d| ?[$€£])")
              + ")(?!\\w)");
  private static final Pattern IN_PATH =
      Pattern.compile(
          "(?i)(?<=[/=.]|[a-z]-)(?:"
              + ID
              + "|\\d+|[\\w.+-]+(?:@|%40)[\\w-]+(?:\\.[\\w-]+)+)(?=[/.&]|$)");

  private static final Pattern MIXED_CASE =
      Pattern.compile("(?<![\\w-])(?=[\\w-]*[a-z])(?=[\\w-]*[A-Z])[\\w-]{12,}");
  private static final Pattern WORD =
      Pattern.compile(
          "(?<![^_-])[A-Z]?[a-z]+(?![^_-])|(?=[A-Z]?[a-z]*[aeiou]|[AEIOU])[A-Z]?[a-z]{3,}");

  private Varying() {}

  /** An id in base 62 or 64 may have no digit. It differs from a name in holding few words. */
  private static boolean isRandom(String token) {
    int inWords = WORD.matcher(token).results().mapToInt(word -> word.group().length()).sum();
    return 2 * inWords < token.replaceAll("[_-]", "").length();
  }

  private static String withoutRandomTokens(String text, Collection<String> typed) {
    return MIXED_CASE
        .matcher(text)
        .replaceAll(found ->
            isRandom(found.group())
                    && typed.stream().noneMatch(each -> each.contains(found.group()))
                ? "*"
                : "$0");
  }

  /** {@code typed} holds what the flow itself enters, which is the same each time. */
  static String inText(String text, Collection<String> typed) {
    return IN_TEXT
        .matcher(
            withoutRandomTokens(
                CredentialShapes.replace(text, CredentialShapes.find(text), _ -> "*"), typed))
        .replaceAll(found ->
            typed.stream()
                    .anyMatch(each ->
                        (" " + each + " ")
                            .matches("(?s).*\\W" + Pattern.quote(found.group()) + "\\W.*"))
                ? Matcher.quoteReplacement(found.group())
                : "*")
        .replaceAll("\\(password\\)|\\{\\{secret:[\\w.-]+}}|…$", "*")
        .replaceAll("\\*([ ,*]*\\*)+", "*");
  }

  /** An address's path, with its fragment where that is a route or stands alone, and no query. */
  static String pathOf(String address) {
    String path =
        address
            .substring(Flow.originOf(address).length())
            .replaceFirst("\\?[^#]*", "")
            .replaceFirst("\\?.*|#.*[=&].*|#$", "");
    return path.isEmpty() ? "/" : path.replace(" ", "%20");
  }

  static String inPath(String address) {
    return IN_PATH
        .matcher(withoutRandomTokens(pathOf(address), List.of()))
        .replaceAll("*")
        .replaceAll("\\(password\\)|\\{\\{secret:[\\w.-]+}}|…$", "*");
  }

  static boolean isPath(String address, String saved) {
    return Stream.of(saved.split("\\*", -1))
        .map(Pattern::quote)
        .collect(Collectors.collectingAndThen(Collectors.joining("[^/]*"), Pattern::compile))
        .matcher(pathOf(address))
        .matches();
  }

  /** What two occurrences of a failure share, on either engine. */
  static String signatureOf(Effect failure) {
    return switch (failure) {
      case Effect.Requested request ->
          request.method()
              + " "
              + inPath(request.address())
              + " "
              + (request.status() == 0 ? "failed" : request.status())
              + (request.mocked() ? " mocked" : "");
      // The engines word their own errors differently, and agree only on the type.
      case Effect.Threw thrown ->
          Text.line(
              inText(
                  thrown
                      .message()
                      .replaceFirst(
                          "^Uncaught( \\(in promise\\))?|^Unhandled rejection:", "Uncaught")
                      .replaceFirst("(?s)(?<=(Type|Reference|Syntax|Range)Error).*", ""),
                  List.of()),
              100);
      default -> throw new IllegalArgumentException(failure + " is no failure");
    };
  }

  /** Whether a whole text is a saved one, whatever its white space and letter case. */
  static boolean fits(String text, String saved) {
    return new Glob(Text.squeeze(saved).toLowerCase(Locale.ROOT))
        .matches(Text.squeeze(text).toLowerCase(Locale.ROOT));
  }
}
