package dev.sidedesk.workflow.flow;

import dev.sidedesk.record.history.View;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the counts and totals that a step moved, and that it would move again on other data. */
record NumberChanges(Expectations flow, TextExpectations.Trigger cause) {
  private static final Pattern TOTAL = Pattern.compile("total|\\bsum\\b|balance");

  List<NumberChange> in(ViewChange change, List<View.Line> came, List<View.Line> went) {
    List<NumberChange> numbers = new ArrayList<>();
    Map<String, List<String>> earlier =
        byShape(went.stream().map(View.Line::text), change.baseline(), change.now());
    byShape(came.stream().map(View.Line::text), change.now(), change.baseline())
        .forEach((shape, later) -> {
          List<String> before = earlier.getOrDefault(shape, List.of());
          // A share moves by another amount once there is more data.
          if (later.size() != 1
              || before.size() != 1
              || (shape.contains("%") && flow.writes())
              || flow.timeline().isRestless(later.getFirst())) return;
          NumberChange candidate = new NumberChange(before.getFirst(), later.getFirst());
          List<BigDecimal> reached = NumberChange.numbersIn(candidate.to());
          // A number that was entered or cleared is a value, which a second run may find in place.
          boolean set =
              reached.stream()
                  .allMatch(number ->
                      flow.typed().contains(number.toPlainString())
                          || (number.signum() == 0 && !cause.elsewhere()));
          // The first entry in an empty list makes its total what was entered.
          boolean total =
              cause.wrote()
                  && !cause.replaces()
                  && TOTAL.matcher(shape).find()
                  && NumberChange.numbersIn(candidate.from()).stream()
                      .allMatch(number -> number.signum() == 0);
          if (!flow.masked(candidate.to()).equals(candidate.to()) && !isSum(candidate)) return;
          if ((set && !total && (cause.types() || !isStepOfOne(candidate)))
              || reached.equals(NumberChange.numbersIn(candidate.from()))
              || !change.numbers(candidate).equals(Verdict.HELD)) return;
          if (!change.isComparable() && !shape.matches(".*\\p{L}.*")) return;
          numbers.add(candidate);
        });
    return numbers;
  }

  /** A long number is masked as an id. With nothing else about it that says so, it may be a sum. */
  private String maskedButForSums(String line) {
    String shortened = line.replaceAll("(?<!\\w)\\d{4,9}(?!\\w)", "12");
    return flow.masked(shortened).equals(shortened) ? line : flow.masked(line);
  }

  /**
   * Whether each number stayed, or moved by one or by what was entered, which a random id does not.
   */
  private boolean isSum(NumberChange change) {
    return change.moves().stream()
        .map(BigDecimal::abs)
        .allMatch(move ->
            move.toPlainString().matches("[01]")
                || flow.typed().stream()
                    .anyMatch(text -> NumberChange.numbersIn(text).equals(List.of(move))));
  }

  private static boolean isStepOfOne(NumberChange change) {
    return change.moves().getFirst().abs().compareTo(BigDecimal.ONE) == 0;
  }

  /** These lines, and the fields of one view that the other lacks, where they have numbers. */
  private Map<String, List<String>> byShape(Stream<String> lines, View view, View other) {
    Stream<String> fields =
        view.fields().stream()
            .filter(field ->
                !cause.types()
                    && !field.getKey().isEmpty()
                    && NumberChange.NUMBER.matcher(field.getValue()).matches()
                    && !other.fields().contains(field))
            .map(field -> field.getKey() + ": " + field.getValue());
    return Stream.concat(lines, fields)
        .filter(line -> line.length() <= TextExpectations.LONGEST)
        .map(this::maskedButForSums)
        .filter(NumberChange.NUMBER.asPredicate())
        .collect(
            Collectors.groupingBy(NumberChange::shapeOf, LinkedHashMap::new, Collectors.toList()));
  }
}
