package dev.sidedesk.workflow.flow;

import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Doc;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A text whose numbers a step changed, such as "Cart: 1" to "Cart: 2". It holds where they change
 * by as much from wherever they stand, or change to the same values. playwright-support.js does the
 * same.
 */
public record NumberChange(
    @Doc("It is the text before the step.") String from,
    @Doc("It is the text after the step.") String to) {
  static final Pattern NUMBER = Pattern.compile("(?:(?<!\\w)-)?\\d{1,30}(?:[.,]\\d{1,30}){0,9}");
  private static final Pattern TOKEN = Pattern.compile(NUMBER + "|\\p{L}+|\\S");

  void validate() {
    if (numbersIn(to).isEmpty()
        || !shapeOf(from).equals(shapeOf(to))
        || numbersIn(from).equals(numbersIn(to)))
      throw Failure.malformed(
          "\"from\" and \"to\" are one text with other numbers, such as \"Cart: 1\" and \"Cart: 2\".");
  }

  /** What texts share that differ only in numbers and plurals. */
  static String shapeOf(String text) {
    return Text.squeeze(
        NUMBER
            .matcher(text.toLowerCase(Locale.ROOT))
            .replaceAll("#")
            .replaceAll("(?<=\\p{L})s(?!\\p{L})", ""));
  }

  static List<BigDecimal> numbersIn(String text) {
    return NUMBER.matcher(text).results().map(found -> valueOf(found.group())).toList();
  }

  /** The last mark is the decimal one, unless it is a comma before three digits. */
  private static BigDecimal valueOf(String number) {
    return new BigDecimal(number.replaceAll(",(?=\\d{3}$)|[.,](?=.*[.,])", "").replace(',', '.'))
        .stripTrailingZeros();
  }

  /** The numbers of each place where a page has a text of this shape. */
  static List<List<BigDecimal>> readings(String text, String page) {
    String pattern =
        TOKEN
            .matcher(text.toLowerCase(Locale.ROOT))
            .results()
            .map(MatchResult::group)
            .map(token ->
                NUMBER.matcher(token).matches()
                    ? "(?<![\\d.,])(" + NUMBER + ")(?![.,]?\\d)"
                    : token.equals("*")
                        ? ".{0,100}?"
                        : token.matches("\\p{L}+")
                            ? token.replaceFirst("(?<=.)s$", "") + "s?"
                            : Pattern.quote(token))
            .collect(Collectors.joining("\\s*"));
    return Pattern.compile(pattern)
        .matcher(page.toLowerCase(Locale.ROOT))
        .results()
        .map(found ->
            IntStream.rangeClosed(1, found.groupCount())
                .mapToObj(i -> valueOf(found.group(i)))
                .toList())
        .toList();
  }

  /** By how much each number changes. */
  List<BigDecimal> moves() {
    return difference(numbersIn(from), numbersIn(to));
  }

  boolean happened(String before, String now) {
    List<List<BigDecimal>> went = new ArrayList<>(readings(to, before));
    List<List<BigDecimal>> came =
        readings(to, now).stream().filter(each -> !went.remove(each)).toList();
    List<BigDecimal> change = moves();
    return came.contains(numbersIn(to))
        || came.stream()
            .anyMatch(later ->
                went.stream().anyMatch(earlier -> difference(earlier, later).equals(change)));
  }

  private static List<BigDecimal> difference(List<BigDecimal> earlier, List<BigDecimal> later) {
    return IntStream.range(0, later.size())
        .mapToObj(i -> later.get(i).subtract(earlier.get(i)).stripTrailingZeros())
        .toList();
  }

  @Override
  public String toString() {
    return Text.quote(from, 120) + " → " + Text.quote(to, 120);
  }
}
