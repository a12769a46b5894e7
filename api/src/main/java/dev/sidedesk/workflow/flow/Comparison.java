package dev.sidedesk.workflow.flow;

import dev.sidedesk.base.Text;
import dev.sidedesk.page.PageProbe;
import dev.sidedesk.record.history.Effect;
import dev.sidedesk.record.history.Phrase;
import dev.sidedesk.record.history.View;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Holds what a page has done since a step began against what the step did when it was saved.
 *
 * @param history the tab's views before this step
 */
record Comparison(
    PageProbe probe, Expectation expect, Flow flow, ViewChange.History history, View before) {

  static String describe(Effect failure, PageProbe probe) {
    return switch (failure) {
      case Effect.Requested request ->
          request.method()
              + " "
              + Text.cut(Varying.pathOf(request.address()), 100)
              + " → "
              + ((request.status() == 0 ? "" : request.status() + " ")
                      + Text.line(request.why(), 200))
                  .strip();
      case Effect.Threw thrown ->
          Text.line(thrown.message(), 200)
              + (probe.placeOf(thrown).isEmpty() ? "" : " at " + probe.placeOf(thrown));
      default -> throw new IllegalArgumentException(failure + " is no failure");
    };
  }

  /**
   * A missing picture, a console error or another site's trouble comes and goes, and is no reason
   * to fail.
   */
  static boolean isSerious(Effect effect, String page) {
    return switch (effect) {
      case Effect.Requested request ->
          request.status() >= 500
              && (Flow.originOf(request.address())
                      .replaceFirst(":\\d+$", "")
                      .equals(Flow.originOf(page).replaceFirst(":\\d+$", ""))
                  || Flow.originOf(page).isEmpty());
      case Effect.Threw thrown ->
          thrown.message().matches("(?s)Un(caught|handled)(?!.*ResizeObserver loop).*");
      default -> false;
    };
  }

  /** How each expectation stands now, in an order that stays. New failures come last. */
  List<Verdict> verdicts() {
    List<Effect> effects = probe.effects();
    List<Verdict> all = new ArrayList<>();
    expect
        .requests()
        .forEach(request -> all.add(compare(Expectation.Request.of(request), effects)));
    if (expect.url() instanceof String path)
      all.add(
          probe.isLoading() || !Varying.isPath(probe.address(), path)
              ? new Verdict.Differs(
                  "Before, it went to "
                      + path
                      + ". Now it is at "
                      + Varying.pathOf(probe.address())
                      + ".",
                  false)
              : Verdict.HELD);
    expect.sent().forEach(field -> all.add(compare(Expectation.Sent.of(field))));
    expect
        .dialogs()
        .forEach(text ->
            all.add(
                Verdict.of(
                    new Phrase(text).isIn(probe.dialogs()),
                    "Before, a dialog said " + Text.quote(text, 120) + ". Now none does.")));
    expect
        .announced()
        .forEach(text ->
            all.add(
                Verdict.of(
                    new Phrase(text).isIn(probe.announced()),
                    "Before, the page announced " + Text.quote(text, 120) + ". Now it does not.")));
    if (expect.closes())
      all.add(Verdict.of(probe.hasClosedItself(), "Before, the tab closed itself. Now it stays."));
    if (expect.isAboutText()) all.addAll(compareViews());
    effects.stream()
        .filter(effect ->
            isSerious(effect, probe.address())
                && !flow.known().contains(Varying.signatureOf(effect)))
        .findFirst()
        .ifPresent(failure ->
            all.add(
                new Verdict.Differs(
                    "Before, nothing failed. Now: " + describe(failure, probe), true)));
    return all;
  }

  private Verdict compare(Expectation.Request wanted, List<Effect> effects) {
    List<Effect.Requested> alike =
        effects.stream()
            .filter(Effect.Requested.class::isInstance)
            .map(Effect.Requested.class::cast)
            .filter(request ->
                request.method().equals(wanted.method())
                    && Varying.isPath(request.address(), wanted.path()))
            .toList();
    if (alike.stream().anyMatch(request -> request.status() == wanted.status()))
      return Verdict.HELD;
    String then =
        "Before, " + wanted.method() + " " + wanted.path() + " → " + wanted.status() + ". Now";
    return alike.isEmpty()
        ? new Verdict.Differs(then + " no such request was answered.", false)
        : new Verdict.Differs(
            then
                + ": "
                + describe(alike.getLast(), probe)
                + (wanted.status() >= 500 && alike.getLast().status() < 400
                    ? ". If that is mended, save the flow again."
                    : ""),
            alike.getLast().status() >= 500);
  }

  private Verdict compare(Expectation.Sent wanted) {
    List<String> fields =
        probe.sent().stream()
            .filter(sent ->
                sent.method().equals(wanted.method())
                    && Varying.isPath(sent.address(), wanted.path()))
            .flatMap(sent -> sent.fields().stream())
            .toList();
    String name = wanted.field().replaceFirst("(?s)(?<==).*", "");
    List<String> named = fields.stream().filter(field -> field.startsWith(name)).limit(3).toList();
    if (fields.isEmpty() && probe.hasUnreadBody(wanted.method()))
      return new Verdict.NoCheck("a body that could not be read");
    return Verdict.of(
        fields.stream().anyMatch(field -> Varying.fits(field, wanted.field())),
        "Before, "
            + wanted.method()
            + " "
            + wanted.path()
            + " sent "
            + Text.quote(wanted.field(), 120)
            + ". Now it "
            + (named.isEmpty()
                ? "does not."
                : "sends " + Text.join(", ", named, field -> Text.quote(field, 120)) + "."));
  }

  private List<Verdict> compareViews() {
    Optional<View> now = probe.view();
    ViewChange change = history.change(before, now.orElse(before));
    List<Verdict> all = new ArrayList<>();
    expect.numbers().forEach(numbers -> all.add(change.numbers(numbers)));
    expect
        .text()
        .forEach(text ->
            all.add(
                new Phrase(text).isIn(probe.announced())
                    ? Verdict.HELD
                    : flow.version() == 1 ? firstFormatsText(text, change) : change.text(text)));
    expect.first().forEach(text -> all.add(change.first(text)));
    expect.more().forEach(text -> all.add(change.more(text)));
    expect.kept().forEach(text -> all.add(change.kept(text)));
    expect.values().forEach((label, value) -> all.add(change.value(label, value)));
    if (!expect.order().isEmpty()) all.add(change.order(expect.order()));
    expect
        .gone()
        .forEach(text ->
            all.add(
                flow.version() == 1
                    ? firstFormatsGone("*" + text + "*", change)
                    : change.gone(text)));
    if (now.isEmpty())
      all.replaceAll(
          _ -> new Verdict.Differs("Before, the page could be read. Now it cannot.", false));
    return all;
  }

  /** Version 1 also had a field's value, and an item that a step added, as {@code text}. */
  private static Verdict firstFormatsText(String text, ViewChange change) {
    Phrase phrase = new Phrase(text);
    Verdict verdict = change.text(text);
    if (verdict instanceof Verdict.NoCheck
        && ViewChange.samePage(change.before(), change.now())
        && change.now().lines().stream()
            .anyMatch(line -> line.inItem() && phrase.isIn(line.text()))) return change.more(text);
    if (!(verdict instanceof Verdict.Differs) || !phrase.isIn(change.now().textWithFields()))
      return verdict;
    return phrase.isIn(change.before().textWithFields())
        ? new Verdict.NoCheck(Text.quote(text, 60))
        : Verdict.HELD;
  }

  /** In version 1 a text is gone too where it has only moved out of sight. */
  private Verdict firstFormatsGone(String text, ViewChange change) {
    Verdict verdict = change.gone(text);
    return verdict instanceof Verdict.Differs && !new Phrase(text).isIn(probe.seenText())
        ? Verdict.HELD
        : verdict;
  }

  /** The lines that the step has brought, messages first. */
  List<String> newLines() {
    return probe.view().stream()
        .flatMap(now -> now.beyond(before).stream())
        .sorted(Comparator.comparing(line -> !line.prominent()))
        .map(View.Line::text)
        .toList();
  }
}
