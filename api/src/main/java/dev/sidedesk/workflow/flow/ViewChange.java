package dev.sidedesk.workflow.flow;

import dev.sidedesk.base.Text;
import dev.sidedesk.record.history.Phrase;
import dev.sidedesk.record.history.View;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What a step did to the page's view, held against expectations. Saving keeps only those that hold
 * here, and a replay asks the same. playwright-support.js does the same for an exported test.
 *
 * @param baseline what things are counted from: the view before, or, for a step that returned to
 *     another page, the flow's last view of that page
 */
record ViewChange(View before, View baseline, View now) {
  /** The last view of each page that a tab has shown. */
  static final class History {
    private final Map<String, View> pages = new HashMap<>();
    private View last = View.BLANK;

    void add(View view) {
      last = view;
      pages.put(Varying.pathOf(view.address()), view);
    }

    View last() {
      return last;
    }

    ViewChange change(View before, View now) {
      return new ViewChange(
          before,
          samePage(before, now)
              ? before
              : pages.getOrDefault(Varying.pathOf(now.address()), before),
          now);
    }
  }

  static boolean samePage(View one, View other) {
    return Varying.pathOf(one.address()).equals(Varying.pathOf(other.address()));
  }

  /** Whether the baseline shows the same page as the present view. */
  boolean isComparable() {
    return samePage(baseline, now);
  }

  Verdict text(String text) {
    Phrase phrase = new Phrase(text);
    long count = phrase.countIn(now.text());
    if (count > phrase.countIn(before.text())) return Verdict.HELD;
    if (count > 0) return new Verdict.NoCheck(Text.quote(text, 60));
    // A counter that was not shown yet when the flow was saved stands elsewhere once earlier runs
    // have raised it.
    List<List<BigDecimal>> earlier =
        NumberChange.numbersIn(text).isEmpty() || !isComparable()
            ? List.of()
            : NumberChange.readings(text, baseline.text());
    return Verdict.of(
        !earlier.isEmpty() && !earlier.containsAll(NumberChange.readings(text, now.text())),
        "Before, " + Text.quote(text, 120) + " appeared. Now it does not.");
  }

  /** A message with a number in it may be of the data, and one about loading goes by itself. */
  Verdict first(String text) {
    Phrase phrase = new Phrase(text);
    Optional<View.Line> message =
        now.beyond(before).stream()
            .filter(line -> line.prominent() && phrase.isIn(line.text()))
            .findFirst();
    if (message.isEmpty() || !samePage(before, now))
      return new Verdict.NoCheck(Text.quote(text, 60) + " coming first");
    return before.beyond(now).stream()
        .filter(line -> line.prominent() && above(line, before).equals(above(message.get(), now)))
        .map(View.Line::text)
        .filter(old -> !old.matches(".*\\d.*") && !TextExpectations.PASSING.matcher(old).find())
        .findFirst()
        .map(old ->
            Verdict.of(
                false,
                "Before, no message showed until "
                    + Text.quote(text, 120)
                    + ". Now "
                    + Text.quote(old, 120)
                    + " did."))
        .orElse(Verdict.HELD);
  }

  private static String above(View.Line line, View view) {
    int at = view.lines().indexOf(line);
    return at == 0 ? "" : view.lines().get(at - 1).text();
  }

  Verdict more(String text) {
    Phrase phrase = new Phrase(text);
    long earlier = phrase.countIn(baseline.text());
    return Verdict.of(
        phrase.countIn(now.text()) > earlier,
        "Before, "
            + Text.quote(text, 120)
            + " appeared once more. Now it does not."
            + (earlier > 0 ? " What was there before the step does not count." : ""));
  }

  Verdict kept(String text) {
    Phrase phrase = new Phrase(text);
    long earlier = phrase.countIn(baseline.text());
    if (earlier == 0) return new Verdict.NoCheck(Text.quote(text, 60) + " staying");
    return Verdict.of(
        phrase.countIn(now.text()) >= earlier,
        "Before, " + Text.quote(text, 120) + " was still there. Now it is lost.");
  }

  Verdict gone(String text) {
    Phrase phrase = new Phrase(text);
    long earlier = phrase.countIn(baseline.text());
    long count = phrase.countIn(now.text());
    if (earlier == 0 && count == 0)
      return new Verdict.NoCheck(Text.quote(text, 60) + " being gone");
    return Verdict.of(
        count < earlier, "Before, " + Text.quote(text, 120) + " went. Now it is still there.");
  }

  Verdict numbers(NumberChange change) {
    return Verdict.of(
        change.happened(baseline.textWithFields(), now.textWithFields()),
        "Before, "
            + change
            + ". Now it goes from "
            + reading(change, baseline)
            + " to "
            + reading(change, now)
            + ".");
  }

  private static String reading(NumberChange change, View view) {
    return NumberChange.readings(change.to(), view.textWithFields()).stream()
        .findFirst()
        .map(numbers -> Text.join(" and ", numbers, BigDecimal::toPlainString))
        .orElse("nothing");
  }

  Verdict value(String label, String value) {
    Predicate<View> holds =
        view ->
            view.fields().stream()
                .anyMatch(field ->
                    Varying.fits(field.getKey(), label) && Varying.fits(field.getValue(), value));
    if (holds.test(now) && holds.test(before))
      return new Verdict.NoCheck("the value of " + Text.quote(label, 60));
    return Verdict.of(
        holds.test(now),
        "Before, "
            + Text.quote(label, 60)
            + (value.isEmpty() ? " was emptied" : " came to hold " + Text.quote(value, 120))
            + ". Now it does not.");
  }

  Verdict order(List<String> texts) {
    if (inOrder(texts, now) && inOrder(texts, baseline) && now.text().equals(baseline.text()))
      return new Verdict.NoCheck("the order");
    return Verdict.of(
        inOrder(texts, now),
        "Before, the order became "
            + Text.join(", ", texts, text -> Text.quote(text, 40))
            + ". Now it does not.");
  }

  static boolean inOrder(List<String> texts, View view) {
    int found = 0;
    for (View.Line line : view.lines())
      if (found < texts.size() && new Phrase(texts.get(found)).isIn(line.text())) found++;
    return found == texts.size();
  }
}
