package dev.sidedesk.page.handler;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Everyday spellings of dates and times, as the values that date fields take. It refuses rather
 * than guesses.
 */
public final class Dates {
  private Dates() {}

  private static final Pattern TIME =
      Pattern.compile(
          "(?<![\\d:./-])(?:(\\d{1,2})(?::(\\d\\d)(?::(\\d\\d))?\\s*([ap])?|[.h](\\d\\d)\\s*([ap])|\\s*([ap]))(?:(?<=[ap])\\.?m\\b\\.?|(?<![ap]))|(noon|midday|midnight))");
  private static final List<Locale> LANGUAGES =
      Stream.of("en", "de", "fr", "es", "it", "nl", "pt").map(Locale::of).toList();

  /** The value for a field of the given type. */
  public static String normalise(String type, String given) {
    String text =
        given
            .strip()
            .toLowerCase(Locale.ROOT)
            .replace('\u202F', ' ')
            .replace('\u00A0', ' ')
            .replaceAll("(?<=\\d)t(?=\\d)", " ");
    if (text.isEmpty()) return "";
    try {
      return switch (type) {
        case "time" ->
            time(
                text.replaceFirst("^(\\d{1,2})[.h](\\d\\d)$", "$1:$2")
                    .replaceFirst("^(\\d\\d)(\\d\\d)$", "$1:$2"),
                true);
        case "datetime-local" ->
            date(TIME.matcher(text).replaceFirst(" "), given) + "T" + time(text, false);
        case "month" -> month(text, given);
        case "week" -> week(text, given);
        default -> date(text, given).toString();
      };
    } catch (DateTimeException | NumberFormatException e) {
      String example =
          Map.of(
                  "time",
                  "14:30",
                  "datetime-local",
                  "2027-03-04 14:30",
                  "month",
                  "2027-03",
                  "week",
                  "2027-W09")
              .getOrDefault(type, "2027-03-04");
      throw new Failure(
          ErrorCode.BAD_DATE,
          Text.quote(given, 60) + " is not a valid " + type + ". Write it as " + example + ".");
    }
  }

  private static String time(String text, boolean alone) {
    Matcher match = TIME.matcher(text);
    if (!(alone ? match.matches() : match.find())) throw new DateTimeException(text);
    if (match.group(8) != null) return match.group(8).equals("midnight") ? "00:00" : "12:00";
    int hour = Integer.parseInt(match.group(1));
    String half =
        requireNonNullElse(
            match.group(4),
            requireNonNullElse(match.group(6), requireNonNullElse(match.group(7), "")));
    if (!half.isEmpty() && (hour < 1 || hour > 12)) throw new DateTimeException(text);
    int minute =
        Integer.parseInt(
            requireNonNullElse(match.group(2), requireNonNullElse(match.group(5), "0")));
    return LocalTime.of(
            half.isEmpty() ? hour : hour % 12 + (half.equals("p") ? 12 : 0),
            minute,
            Integer.parseInt(requireNonNullElse(match.group(3), "0")))
        .toString();
  }

  private static List<String> numbers(String text) {
    return Pattern.compile("\\d+").matcher(text).results().map(MatchResult::group).toList();
  }

  /**
   * The month that a word of the text names, or 0. Words that are neither months, weekdays nor
   * filler are refused.
   */
  private static int namedMonth(String text) {
    int found = 0;
    for (String word :
        Pattern.compile("\\p{IsLatin}+").matcher(text).results().map(MatchResult::group).toList()) {
      if (word.matches(
          "st|nd|rd|th|of|the|at|on|de|er|(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?"))
        continue;
      int month =
          LANGUAGES.stream()
              .flatMap(language ->
                  Stream.of(Month.values())
                      .filter(each ->
                          word.length() >= 3
                              && each.getDisplayName(TextStyle.FULL, language)
                                  .toLowerCase(language)
                                  .startsWith(word)))
              .findFirst()
              .orElseThrow(() -> new DateTimeException(word))
              .getValue();
      if (found != 0) throw new DateTimeException(text);
      found = month;
    }
    return found;
  }

  private static LocalDate date(String text, String given) {
    int relative =
        List.of("yesterday", "today", "tomorrow")
            .indexOf(text.replaceFirst("\\bat\\b", "").strip());
    if (relative >= 0) return LocalDate.now(ZoneId.systemDefault()).plusDays(relative - 1);
    int month = namedMonth(text);
    List<String> parts =
        numbers(text.strip().replaceFirst("^(\\d{4})(\\d\\d)(\\d\\d)$", "$1-$2-$3"));
    if (parts.size() != (month == 0 ? 3 : 2)) throw new DateTimeException(text);
    List<Integer> n = parts.stream().map(Integer::parseInt).toList();
    if (parts.getFirst().length() == 4)
      return LocalDate.of(n.getFirst(), month == 0 ? n.get(1) : month, n.getLast());
    if (parts.getLast().length() != 4)
      throw new Failure(
          ErrorCode.AMBIGUOUS,
          Text.quote(given, 60) + " needs a year of four digits, as in 2027-03-04.");
    if (month != 0) return LocalDate.of(n.getLast(), month, n.getFirst());
    int first = n.get(0);
    int second = n.get(1);
    if (first > 12 || second > 12 || first == second)
      return LocalDate.of(n.getLast(), Math.min(first, second), Math.max(first, second));
    throw new Failure(
        ErrorCode.AMBIGUOUS,
        Text.quote(given, 60)
            + " could be "
            + reading(LocalDate.of(n.getLast(), first, second))
            + " or "
            + reading(LocalDate.of(n.getLast(), second, first))
            + ". Give one of these.");
  }

  private static String reading(LocalDate date) {
    return date
        + " ("
        + date.format(DateTimeFormatter.ofPattern("d MMMM uuuu", Locale.ENGLISH))
        + ")";
  }

  private static String month(String text, String given) {
    int month = namedMonth(text);
    List<String> parts =
        numbers(text).stream().sorted(Comparator.comparing(part -> part.length() != 4)).toList();
    if (parts.size() != (month == 0 ? 2 : 1)) return YearMonth.from(date(text, given)).toString();
    if (parts.getFirst().length() != 4) throw new DateTimeException(text);
    return YearMonth.of(
            Integer.parseInt(parts.getFirst()),
            month == 0 ? Integer.parseInt(parts.getLast()) : month)
        .toString();
  }

  private static String week(String text, String given) {
    List<String> parts =
        numbers(text).stream().sorted(Comparator.comparing(part -> part.length() != 4)).toList();
    LocalDate day =
        parts.size() == 2 && text.matches(".*\\b(w|week ?)\\d.*|.*\\dw\\d.*")
            ? LocalDate.parse(
                "%s-W%02d-1".formatted(parts.getFirst(), Integer.parseInt(parts.getLast())),
                DateTimeFormatter.ISO_WEEK_DATE)
            : date(text, given);
    return day.format(DateTimeFormatter.ISO_WEEK_DATE).substring(0, 8);
  }
}
