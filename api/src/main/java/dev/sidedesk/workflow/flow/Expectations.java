package dev.sidedesk.workflow.flow;

import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.SecretTexts;
import dev.sidedesk.record.history.DurableTarget;
import dev.sidedesk.record.history.Effect;
import dev.sidedesk.security.secret.CredentialShapes;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses which of a step's effects a replay expects again: the changes that the step caused.
 *
 * @param typed all that the flow enters or chooses
 * @param writes whether the flow sends data, so that its earlier runs may have changed what pages
 *     show
 * @param added the lines that its steps so far have added to lists, each with the end that it went
 *     to
 */
record Expectations(
    Set<String> typed, boolean writes, Timeline timeline, Map<String, String> added) {
  private static final int MOST_REQUESTS = 4;
  private static final int MOST_SENT = 6;

  /** The names of fields whose values differ from run to run. */
  private static final Pattern VARYING_NAME =
      Pattern.compile(
          ".*(?:(?<![a-z])[iI][dD]s?|Ids?|(?i:token|nonce|csrf|key|hash|session|state|version|rev|time|stamp|date|order|position|index|seq|count|total|offset|seed|width|height)|At|_at|\\bts|\\b[xy])");

  /**
   * @param popup the name of the tab that the step opened, if it opened one
   */
  Expectation of(RecordedStep step, Timeline.Observed observed, @Nullable String popup) {
    String url =
        step.all(Effect.Navigated.class).stream()
            .map(Effect.Navigated::address)
            .reduce((_, later) -> later)
            .map(Varying::inPath)
            .filter(path -> !path.equals(Varying.inPath(step.began().address())))
            .orElse(null);
    List<String> requests =
        step.writes().stream()
            .map(request ->
                request.method() + " " + Varying.inPath(request.address()) + " " + request.status())
            .distinct()
            .limit(MOST_REQUESTS)
            .toList();
    TextExpectations texts =
        new TextExpectations(
            this,
            new TextExpectations.Trigger(
                step.has("type"),
                step.isLoad(),
                !requests.isEmpty(),
                requests.stream().anyMatch(request -> request.matches("(PUT|PATCH) .*")),
                false));
    boolean closes = !step.all(Effect.ClosedItself.class).isEmpty();
    if (!closes && !step.has("hover") && !step.has("scroll") && !step.has("size"))
      observed.change().ifPresent(change -> texts.addChanges(change, observed));
    if (!closes) texts.addAwaited(observed);
    Boolean checked =
        step.all(Effect.Checked.class).stream().map(Effect.Checked::on).findFirst().orElse(null);
    // The step itself makes sure of its own field.
    if (step.record().target() instanceof DurableTarget target) texts.values.remove(target.name());
    List<String> announced =
        url != null || closes || !(step.has("click") || step.has("keys"))
            ? List.of()
            : step.all(Effect.Announced.class).reversed().stream()
                .limit(1)
                .map(Effect.Announced::text)
                .filter(each ->
                    each.length() <= 100
                        && !TextExpectations.PASSING.matcher(each).find()
                        && !texts.covers(masked(each)))
                .map(each -> texts.withoutCounts(masked(each), writes))
                .filter(TextExpectations::isTelling)
                .toList();
    List<String> dialogs =
        step.all(Effect.Asked.class).stream()
            .map(asked -> masked(Text.cut(asked.message(), 120)))
            .filter(TextExpectations::isTelling)
            .distinct()
            .toList();
    return new Expectation(
        closes ? null : url,
        requests,
        sent(step, requests, texts),
        List.copyOf(texts.text),
        observed.change().filter(_ -> timeline.beginsWithNoMessage(step)).stream()
            .flatMap(change ->
                texts.text.stream().filter(text -> change.first(text).equals(Verdict.HELD)))
            .limit(1)
            .toList(),
        List.copyOf(texts.more),
        List.copyOf(texts.kept),
        texts.numbers,
        texts.values,
        texts.order,
        announced,
        dialogs,
        List.copyOf(texts.gone),
        checked,
        popup,
        closes);
  }

  /**
   * What steps in other tabs have done to one: what was waited for there, and what shows the flow's
   * own data.
   */
  Expectation elsewhere(Timeline.Observed observed) {
    TextExpectations texts =
        new TextExpectations(this, new TextExpectations.Trigger(false, false, false, false, true));
    observed.change().ifPresent(change -> texts.addChanges(change, observed));
    texts.addAwaited(observed);
    return new Expectation(
        null,
        List.of(),
        List.of(),
        List.copyOf(texts.text),
        List.of(),
        List.copyOf(texts.more),
        List.of(),
        texts.numbers,
        texts.values,
        List.of(),
        List.of(),
        List.of(),
        List.copyOf(texts.gone),
        null,
        null,
        false);
  }

  /**
   * The fields of the step's requests that hold what was entered, and then those that hold a plain
   * word or a small number.
   */
  private List<String> sent(RecordedStep step, List<String> requests, TextExpectations texts) {
    Set<String> counters =
        texts.numbers.stream()
            .flatMap(change -> NumberChange.numbersIn(change.from() + " " + change.to()).stream())
            .map(BigDecimal::toPlainString)
            .collect(Collectors.toSet());
    List<String> entered = new ArrayList<>();
    List<String> plain = new ArrayList<>();
    for (Effect.Sent sent : step.all(Effect.Sent.class)) {
      String request = sent.method() + " " + Varying.inPath(sent.address()) + " ";
      if (requests.stream().noneMatch(each -> each.startsWith(request))) continue;
      for (String field : sent.fields()) {
        boolean named = field.matches("(?s)[^\\s=]{1,60}=.*");
        String name = named ? field.substring(0, field.indexOf('=')) : "";
        String value = named ? field.substring(name.length() + 1) : field;
        if (CredentialShapes.isLabel(name)
            || !masked(name).equals(name)
            || name.matches(".*\\d.*")
            || SecretTexts.isMask(value)) continue;
        String lead = request + (named ? name + "=" : "");
        if (typed.contains(value) && masked(value).equals(value) && !value.isBlank())
          entered.add(lead + value);
        else if (echoes(value))
          typed.stream()
              .filter(
                  text -> text.length() > 2 && value.contains(text) && masked(text).equals(text))
              .sorted()
              .forEach(text -> entered.add(lead + "*" + text + "*"));
        else if (named
            && !name.contains("[]")
            && !VARYING_NAME.matcher(name).matches()
            && !counters.contains(value)
            && value.matches("\\d{1,3}|(?=.*[aeiou])[A-Z]?[a-z]{1,12}( [A-Z]?[a-z]{1,12}){0,3}"))
          plain.add(lead + value);
      }
    }
    return Stream.concat(entered.stream(), plain.stream()).distinct().limit(MOST_SENT).toList();
  }

  String masked(String text) {
    return Varying.inText(text, typed);
  }

  /** Such a line is the flow's own data, and so its coming or going matters. */
  boolean echoes(String line) {
    return echoIn(line).isPresent();
  }

  /** The longest text of the flow's own that a line holds. */
  Optional<String> echoIn(String line) {
    return typed.stream()
        .filter(text -> text.length() > 2 && holds(line, text))
        .max(Comparator.comparingInt(String::length));
  }

  /** A number is not in a longer one. */
  private static boolean holds(String line, String text) {
    return Pattern.compile("(?!(?<=\\d)\\d)" + Pattern.quote(text) + "(?!(?<=\\d)\\d)")
        .matcher(line)
        .find();
  }

  Stream<String> awaitedIn(Timeline.Observed observed) {
    return observed.awaited().stream()
        .filter(wait -> !wait.gone())
        .map(wait -> masked(wait.text()))
        .filter(each -> !each.replace("*", "").isBlank())
        .distinct();
  }
}
